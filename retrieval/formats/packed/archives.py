"""Several files, loose or in a ZIP. Each is read by its extension, and is its segments' document."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial

from retrieval.formats import plain
from retrieval.formats.contents import Contents, NumberedSegments, Survey, Tally
from retrieval.formats.extensions import READERS, survey_by_extension
from retrieval.formats.files import File, extension
from retrieval.formats.labels import language_of_name
from retrieval.formats.packed.bundles import Bundle, survey_bundle
from retrieval.formats.packed.zips import open_zip
from retrieval.formats.papers import prose
from retrieval.formats.sides import Languages, choose_sides, other_languages, settle_languages

_OTHER_KINDS = "files of other kinds"
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.[^/]*$|~\$|Thumbs\.db$|desktop\.ini$)")
_PAPERWORK = re.compile(r"(^|/)(readme|licen[sc]e|copying|notice)(\.txt|\.md)?$", re.IGNORECASE)
_LANGUAGE_SUFFIX = re.compile(r"\.[^.]+?(\.txt)?(\.gz)?$", re.IGNORECASE)


def survey(file: File, asked: Languages) -> Contents:
    return survey_bundle(file, asked, partial(_open, [file]))


def survey_many(whole: File, files: Sequence[File], asked: Languages) -> Contents:
    """Files that are given together count like those of one ZIP. `whole` names them in messages."""
    return survey_bundle(whole, asked, partial(_open, files))


@contextmanager
def _open(files: Sequence[File]) -> Iterator[Bundle]:
    bundle = Bundle()
    loose: dict[str, File] = {}
    with ExitStack() as stack:
        for file in files:
            if READERS.get(extension(file.name)) == "packed.archives":
                _sort_into(bundle, stack.enter_context(open_zip(file)))
            elif loose.setdefault(file.name, file) is not file:
                _sort_into(bundle, {file.name: file})
        _sort_into(bundle, loose)
        # A paper states no language and has no translations, so any other file settles those better.
        bundle.documents.sort(key=lambda part: extension(part[0].name) in READERS)
        yield bundle


def _sort_into(bundle: Bundle, members: dict[str, File]) -> None:
    if any(extension(path) == ".tex" for path in members):
        from retrieval.formats.papers.latex import assemble  # pylatexenc is slow to import.

        members = assemble(members)
    aligned: dict[str, list[File]] = defaultdict(list)
    for path, member in members.items():
        if _LITTER.search(path):
            continue
        kind = extension(path)
        part = member, partial(_as_document, path, survey_by_extension)
        if kind == ".zip":
            raise member.error(None, "It is a ZIP within a ZIP.", "Unpack it, and import what it holds.")
        if _PAPERWORK.search(path):
            bundle.passed_over[_OTHER_KINDS] += 1
        elif kind in READERS:
            (bundle.documents if kind in prose.READERS else bundle.parts).append(part)
        elif language_of_name(path):
            aligned[_LANGUAGE_SUFFIX.sub("", path)].append(member)
        elif kind == ".txt":
            bundle.documents.append(part)
        else:
            bundle.passed_over[_OTHER_KINDS] += 1
    for stem, sides in aligned.items():
        bundle.parts.append((sides[0], partial(_as_document, stem, partial(_survey_aligned, sides))))


def _survey_aligned(sides: list[File], file: File, asked: Languages) -> Contents:
    """Files that differ only in their language, such as `news.en` and `news.de`."""
    if len(sides) == 1:
        return survey_by_extension(file, asked)
    tags = tuple(language_of_name(side.name) for side in sides)
    if not any(asked):
        problem = f"Its text comes in {', '.join(tags)}, and nothing says which is the source."
        raise file.error(None, problem, "Say which is the source language and which the target language.")
    languages = settle_languages(file, tags, asked)
    if not (chosen := choose_sides(tags, languages)):
        raise other_languages(file, tags, languages)
    return plain.survey_pair(sides[chosen[0]], sides[chosen[1]].quiet(), languages)


def _as_document(document: str, survey: Survey, file: File, asked: Languages) -> Contents:
    contents = survey(file, asked)

    def read(tally: Tally) -> NumberedSegments:
        for line, segment in contents.read(tally):
            segment.document = segment.document or document
            yield line, segment

    return replace(contents, read=read)

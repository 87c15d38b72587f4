"""Draws a run's inputs from its corpora, and derives from each a corpus that has nothing of them."""

import tempfile
from contextlib import ExitStack
from itertools import chain, count
from typing import BinaryIO

from django.conf import settings
from django.core.files import File

from retrieval.errors import InputError
from retrieval.evaluation.splitting import Split, normalised
from retrieval.formats.writing import write_segments
from retrieval.index.manifest import Manifest
from webapp.corpora.exporting import segments_of
from webapp.corpora.importing import start_import
from webapp.corpora.indexing import store_of
from webapp.corpora.models import UNDETERMINED, Corpus
from webapp.corpora.word_vectors import TRAINED
from webapp.jobs.turns import Turn
from webapp.locking import locked
from webapp.projects.models import Role, User
from webapp.runs.inputs import add_chunks
from webapp.runs.models import Run
from webapp.runs.snapshot import link_index

_FILE = "not-held-out.jsonl"


def hold_out(turn: Turn, run: Run, corpora: list[Corpus]) -> None:
    split = Split(**run.plan["split"])
    turn.progress(0.1, "Drawing the sample")
    sample = split.sample((s.source, s.target) for s in chain.from_iterable(map(segments_of, corpora)))
    held_out = {normalised(source) for source, _ in sample}
    # The right to start the run was checked then. Its author may have left or changed their name since.
    editors = [each.user for each in run.project.memberships.exclude(role=Role.VIEWER)]
    author = max(editors, key=lambda user: user.username == run.author)
    with ExitStack() as stack:
        files: list[BinaryIO] = []
        for corpus in corpora:
            turn.progress(0.2, f"Copying the rest of {corpus}")
            files.append(stack.enter_context(tempfile.TemporaryFile(dir=settings.HOME)))
            rest = (segment for segment in segments_of(corpus) if split.keeps(segment.source, held_out))
            languages = {"source_language": corpus.source_language, "target_language": corpus.target_language}
            write_segments(rest, files[-1], name=_FILE, **languages)
            if not files[-1].tell():
                raise InputError(f"Nothing of “{corpus}” would be left to search. Leave it out of the run.")
        with locked(run):
            turn.confirm()
            derived = [_derive(author, c, split, file) for c, file in zip(corpora, files, strict=True)]
            run.plan["derived"] = [corpus.pk for corpus in derived]
            origins = [{"name": corpus.name, "revision": corpus.revision} for corpus in corpora]
            run.signature["inputs"] = {"held_out": run.plan["split"], "from": origins}
            run.save()
            add_chunks(run, sample)


def _derive(author: User, corpus: Corpus, split: Split, file: BinaryIO) -> Corpus:
    stem = f"{corpus.name[:50]} less {split.size:,}, seed {split.seed}"
    names = (stem + (f" ({number})" if number > 1 else "") for number in count(1))
    name = next(name for name in names if not corpus.project.corpora.filter(name=name).exists())
    job = start_import(
        author,
        corpus.project,
        name,
        File(file, _FILE),
        source_language=corpus.source_language,
        target_language="" if corpus.target_language == UNDETERMINED else corpus.target_language,
    )
    derived = Corpus.objects.get(pk=job.arguments["corpus_id"])
    derived.penalty, derived.meaning, derived.model = corpus.penalty, corpus.meaning, corpus.model
    derived.word_vectors = "" if corpus.word_vectors == TRAINED else corpus.word_vectors
    derived.save()
    # What was learned or trained on the whole corpus has seen the sample, so none of that is passed on.
    derived.paraphrase_sets.set(corpus.paraphrase_sets.exclude(learned_from__isnull=False))

    def vectors_alone(old: Manifest) -> Manifest:
        """A vector depends on nothing but its text and the model."""
        new = Manifest(0, old.language, old.target_language, {}, old.model, old.sentences, old.words)
        new.fasttext = old.fasttext if derived.word_vectors else []
        return new

    link_index(store_of(corpus), derived.folder, vectors_alone)
    return derived

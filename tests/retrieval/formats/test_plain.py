import gzip
import subprocess
import sys

import pytest

from retrieval.errors import FormatError
from retrieval.formats.lines import read_inputs
from retrieval.formats.reading import read_segments

TEXT = "Die Größe ändert sich für alle.\nSchöne Grüße aus München.\n"


@pytest.fixture
def aligned(desk):
    def read(source, target, names=("a.txt", "b.txt"), **options):
        paths = desk.save(source, "left"), desk.save(target, "right")
        return read_segments(paths[0], name=names[0], target_path=paths[1], target_name=names[1], **options)

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_any_usual_encoding_and_line_end(desk, encoding, line_end):
    content = TEXT.replace("\n", line_end).encode(encoding)
    assert desk.pairs("text.txt", content) == [(line, "") for line in TEXT.splitlines()]


def test_a_single_word_in_a_windows_code_page(desk):
    assert desk.pairs("text.txt", "Größe\n".encode("cp1252")) == [("Größe", "")]


def test_accents_may_come_long_after_an_ascii_start(desk):
    assert desk.pairs("text.txt", "plain words\n" * 30_000 + "Größe")[-1] == ("Größe", "")


def test_a_change_of_encoding_is_refused_at_its_line(desk):
    error = desk.error("text.txt", b"plain words\n" * 30_000 + "Größe\n".encode("cp1252"))
    assert (error.file, error.line) == ("text.txt", 30_001)


def test_a_few_tabs_or_indents_do_not_make_a_table(desk):
    assert desk.pairs("text.txt", "\tOne\n\tTwo\na)\tThree\n") == [
        ("One", ""),
        ("Two", ""),
        ("a)\tThree", ""),
    ]


def test_unequal_files_give_both_counts(aligned):
    with pytest.raises(FormatError, match=r"a\.txt: It has 100 lines, but b\.txt has 99"):
        list(aligned("one\n" * 100, "eins\n" * 99))


def test_empty_lines_at_the_end_do_not_make_files_unequal(aligned):
    assert len(list(aligned("one\ntwo", "eins\nzwei\n\n\n"))) == 2


def test_odd_line_ends_and_empty_lines_shift_nothing(aligned):
    reading = aligned("one\u2028more\ntwo\x0cpages\rhere\n\nfour\nfive\n", "eins\nzwei\ndrei\n\nfünf\n")
    assert [(s.position, s.source, s.target) for s in reading] == [
        (1, "one\u2028more", "eins"),
        (2, "two\x0cpages\rhere", "zwei"),
        (5, "five", "fünf"),
    ]
    assert reading.skipped == {"no source text": 1, "no translation": 1}


@pytest.mark.parametrize(
    ("names", "languages"),
    [
        (("train.en.gz", "train.de.gz"), ("en", "de")),
        (("a.pt_BR.txt", "a.deu"), ("pt-BR", "de")),
        (("train.src", "train.tgt"), ("", "")),
        (("data.val", "data.dev"), ("", "")),
    ],
)
def test_names_give_languages_only_when_they_plainly_are_codes(aligned, names, languages):
    reading = aligned(gzip.compress(b"one\n"), b"eins\n", names)
    assert (reading.source_language, reading.target_language) == languages
    assert next(iter(reading)).source == "one"


def test_files_given_the_wrong_way_round_go_by_their_names(aligned):
    reading = aligned("eins\n", "one\n", ("a.de", "a.en"), source_language="en", target_language="de")
    assert [(s.source, s.target) for s in reading] == [("one", "eins")]


def test_files_named_for_other_languages_are_refused(aligned):
    with pytest.raises(FormatError, match="fr and it, not en and de"):
        aligned("un\n", "uno\n", ("a.fr", "a.it"), source_language="en", target_language="de")


def test_one_file_of_text_cannot_fill_a_memory(desk):
    assert "no translations into de" in desk.error("a.txt", "one\n", "en", "de").problem


def test_inputs_keep_their_empty_lines():
    assert read_inputs(b"\xef\xbb\xbfone\r\n\r\nthree\xe2\x80\xa8too\r\n", "in") == [
        "one",
        "",
        "three\u2028too",
    ]
    assert read_inputs(b"", "in") == []


def test_progress_rises_to_one(desk):
    steps = []
    desk.pairs("text.txt", "some words\n" * 100_000, progress=steps.append)
    assert steps == sorted(steps)
    assert steps[0] < 0.5
    assert steps[-1] == 1


def test_importing_the_readers_loads_no_heavy_library():
    modules = "retrieval.formats.reading, retrieval.formats.rules, retrieval.formats.writing"
    code = (
        f"import sys, {modules}; print(sorted({{'lxml', 'openpyxl', 'numba', 'django'}} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"

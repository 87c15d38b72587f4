"""Files that are hostile, huge or broken get a clear refusal, and never another kind of error."""

import gzip
import subprocess
import sys
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from retrieval.errors import FormatError
from retrieval.formats.limits import MAX_SEGMENT_CHARACTERS, MAX_ZIP_MEMBERS
from retrieval.formats.reading import read_segments
from retrieval.formats.rules import read_rules
from retrieval.formats.writing import EXTENSIONS
from retrieval.records import Segment

SEGMENTS = [Segment(f'Turn <g id="1">left</g>, "{n}"', f"Größe\n{n}", "[plural 0]", "a") for n in range(3)]
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
READ_UNDER_A_CAP = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (400 * 2**20,) * 2)
from retrieval.formats.reading import read_segments
list(read_segments(sys.argv[1], name=sys.argv[2]))
"""


def test_an_entity_cannot_read_a_file(desk):
    secret = desk.save("the secret", "secret")
    doctype = f'<!DOCTYPE tmx [<!ENTITY x SYSTEM "{secret.as_uri()}">]>'
    error = desk.error("a.tmx", desk.tmx({"en": "&x;", "de": "x"}, doctype=doctype))
    assert "declares XML entities" in error.problem


def test_an_external_dtd_is_not_loaded(desk):
    dtd = desk.save('<!ENTITY x "the secret">', "secret.dtd")
    doctype = f'<!DOCTYPE tmx SYSTEM "{dtd.as_uri()}">'
    assert "&x; is not part of XML" in desk.error("a.tmx", desk.tmx({"en": "&x;"}, doctype=doctype)).problem


@pytest.mark.parametrize("unit", [{"en": "&e9;", "de": "x"}, '<tu changeid="&e9;"/>'])
def test_entities_cannot_multiply(desk, unit):
    content = desk.tmx(unit, doctype=f'<!DOCTYPE tmx [<!ENTITY e0 "ha">{LAUGHS}]>')
    assert "declares XML entities" in desk.error("a.tmx", content).problem


def test_entities_in_a_workbook(desk):
    content = desk.zip({"xl/sharedStrings.xml": '<!DOCTYPE sst [<!ENTITY x "y">]><sst><si>&x;</si></sst>'})
    assert "declares XML entities" in desk.error("a.xlsx", content).problem


@pytest.mark.parametrize(
    ("name", "start", "filler", "cause"),
    [
        ("a.txt", "", "word ", "more than 1,000,000 characters"),
        ("a.csv", 'en,de\none,"', "word ", "more than 1,000,000 characters"),
        ("a.jsonl", '{"source": "', "word ", "more than 1,000,000 characters"),
        ("a.po", 'msgid ""\n', '"word"\n', "more than 1,000,000 characters"),
        ("a.tmx", "<tmx><body><tu><tuv><seg>", "word ", "far too large"),
        ("a.tmx", "<tmx><body><tu><tuv><seg>", "<ph/>", "far too large"),
        ("a.xlf", '<xliff><file><body><trans-unit id="', "word ", "far too large"),
    ],
)
def test_a_segment_of_100_megabytes_is_refused_under_a_memory_cap(desk, name, start, filler, cause):
    path = desk.save(start + filler * (100_000_000 // len(filler)))
    result = subprocess.run(
        [sys.executable, "-c", READ_UNDER_A_CAP, path, name], capture_output=True, text=True
    )
    path.unlink()
    assert f"FormatError: {name}, line" in result.stderr
    assert cause in result.stderr


def test_the_segment_limit_is_exact(desk):
    assert len(desk.pairs("a.txt", "x" * MAX_SEGMENT_CHARACTERS)) == 1
    assert desk.error("a.txt", "one\n" + "x" * (MAX_SEGMENT_CHARACTERS + 1)).line == 2


def test_deep_nesting(desk):
    assert "nested" in desk.error("a.tmx", desk.tmx({"en": "<hi>" * 1500 + "</hi>" * 1500})).problem


def test_bombs(desk):
    text = ("word " * 200 + "\n").encode() * 30_000
    small = gzip.compress(text[:10_000_000])
    for name, content in [
        ("a.txt.gz", gzip.compress(text)),
        ("a.zip", desk.zip({"a.txt": text})),
        ("a.zip", desk.zip({f"{n}.txt.gz": small for n in range(50)})),
        ("a.xlsx", desk.zip({"xl/sharedStrings.xml": text})),
    ]:
        assert "250 times its size" in desk.error(name, content).problem


@pytest.mark.parametrize("path", ["../a.txt", "/a.txt", "b/../../a.txt", "..\\a.txt", "C:a.txt"])
def test_zip_paths_that_climb_out(desk, path):
    assert "leads out" in desk.error("a.zip", desk.zip({path: "one"})).problem


def test_zips_within_zips_and_zips_of_too_many_files(desk):
    assert "within a ZIP" in desk.error("a.zip", desk.zip({"b.zip": desk.zip({"a.txt": "one"})})).problem
    content = desk.zip({f"{n}.txt": "" for n in range(MAX_ZIP_MEMBERS + 1)})
    assert "more than 20,000 files" in desk.error("a.zip", content).problem


@pytest.mark.parametrize("name", ["a.tmx", "a.xlf", "a.po", "a.jsonl", "a.xlsx", "a.tsv.gz"])
def test_files_cut_short(desk, name):
    content, _ = desk.export(name, SEGMENTS)
    assert "cut short" in desk.error(name, content[:-5]).problem


@pytest.mark.parametrize("name", ["a.docx", "a.pdf", "a.txt", "a.csv", "a.tmx", "a.xlsx", "a.zip", "a.po"])
@pytest.mark.parametrize("content", [b"", bytes(range(256)) * 4])
def test_empty_and_binary_files(desk, name, content):
    assert desk.error(name, content).file == name


def test_a_missing_file(desk):
    with pytest.raises(FormatError, match="no such file"):
        read_segments(desk.folder / "absent", name="absent.tmx")


@pytest.fixture(scope="module")
def samples(desk):
    files = {f"a{kind}": desk.export(f"a{kind}", SEGMENTS)[0] for kind in EXTENSIONS}
    rules = {
        "ppdb": b"[X] ||| a ||| b ||| p(e|f)=1.5\n" * 3,
        "meteor": b"0.5\na\nb\n" * 3,
        "two": b"a,b,0.5\n" * 3,
    }
    return files | rules | {"a.zip": desk.zip(files), "a.tsv.gz": gzip.compress(files["a.tsv"])}


PIECES = st.binary(max_size=4) | st.sampled_from([b'"', b"\n", b"\t", b",", b"<", b"&", b"\\", b"[", b"|||"])


@pytest.mark.parametrize(
    "name", [*(f"a{kind}" for kind in EXTENSIONS), "a.zip", "a.tsv.gz", "ppdb", "meteor", "two"]
)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), PIECES), min_size=1, max_size=4))
def test_damaged_files_give_storable_text_or_a_format_error(desk, samples, name, edits):
    content = bytearray(samples[name])
    for place, length, piece in edits:
        start = int(place * len(content))
        content[start : start + length] = piece
    texts = []
    with suppress(FormatError):
        texts += (segment.source + segment.target for segment in desk.open(name, content))
    with suppress(FormatError):
        texts += (rule.phrase + rule.paraphrase for rule in read_rules(desk.save(content), name=name))
    assert all(text.strip() and b"\0" not in text.encode() for text in texts)


@pytest.mark.parametrize(
    ("name", "bare", "translated"),
    [
        ("a.jsonl", '{"source": "door", "target": ""}\n', '{"source": "door", "target": "Tor"}\n'),
        ("a.jsonl", '{"en": "door", "de": null}\n', '{"en": "door", "de": "Tor"}\n'),
        ("a.tsv", "door\t\n", "door\tTor\n"),
    ],
)
def test_translations_that_begin_far_down_are_never_dropped_in_silence(desk, name, bare, translated):
    assert desk.error(name, bare * 300 + translated).line == 301


def test_nor_are_those_of_a_tmx(desk):
    content = desk.tmx(*[{"en": "door"}] * 1100, {"en": "door", "de": "Tor"})
    assert "Translations begin here" in desk.error("a.tmx", content).problem
    assert desk.pairs("a.tmx", content, "en", "de") == [("door", "Tor")]

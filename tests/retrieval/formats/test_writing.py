import csv
from dataclasses import replace
from datetime import UTC, datetime
from io import BytesIO, StringIO

import polib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from openpyxl import load_workbook

from retrieval.errors import FormatError
from retrieval.formats.papers.paper import Paper, Sentence
from retrieval.formats.writing import EXTENSIONS
from retrieval.records import Segment

FULL_FORMATS = [kind for kind in EXTENSIONS if kind not in (".txt", ".xliff")] + [".tmx.gz"]
TAGS = [
    *(
        '<g id="1">',
        "</g>",
        '<x id="2"/>',
        "<hi>",
        "</hi>",
        '<pc id="1">',
        "</pc>",
        '<mrk mtype="seg">',
        "</mrk>",
    ),
    *(
        '<bpt i="1">&lt;b&gt;</bpt>',
        '<ept i="1">&lt;/b&gt;</ept>',
        '<ph id="1">a<sub>b</sub></ph>',
        "<ph>&</ph>",
    ),
    *('<ph type="x-quiltwork-tag">a</ph>', '<cp hex="0007"/>', "<b>", "&amp;", "]]>", "<", "&"),
]
SYNTAX = [*"\"',;|=+-@ \\#", "_x000D_", "[plural 0]", "[plural 1]", "[translation 2]", "sep=;", "word", "en"]


def segments_of(characters, *extra):
    pieces = (
        st.sampled_from([*TAGS, *extra])
        | st.sampled_from([*SYNTAX, *extra])
        | st.text(characters, max_size=3)
    )
    text = st.lists(pieces, max_size=6).map("".join)
    words = text.filter(str.strip)
    date = st.datetimes(datetime(1970, 1, 1), timezones=st.just(UTC)).map(lambda d: d.replace(microsecond=0))
    segment = st.builds(Segment, words, words, text, text, st.none(), text, st.none() | date)
    return st.lists(segment, min_size=1, max_size=4)


def round_trip(desk, kind, segments, *languages):
    content, lost = desk.export(f"a{kind}", segments, *languages)
    reading = desk.open(f"a{kind}", content)
    assert (reading.source_language, reading.target_language) == (languages or ("en", "de"))
    return [replace(segment, position=None) for segment in reading], lost


@pytest.mark.parametrize("kind", FULL_FORMATS)
@given(segments=segments_of(st.characters(categories="LMNPSZ"), "\n"))
def test_export_then_import_changes_nothing(desk, kind, segments):
    assert round_trip(desk, kind, segments) == (segments, {})


@pytest.mark.parametrize("kind", FULL_FORMATS)
@given(segments=segments_of(st.characters(), *"\t\r\n\0\4\f\x85\ufeff\uffff\ud800"))
def test_any_change_is_reported(desk, kind, segments):
    segments = [replace(s, source=s.source + ".", target=s.target + ".") for s in segments]
    again, lost = round_trip(desk, kind, segments)
    changed = sum(before != after for before, after in zip(segments, again, strict=True))
    assert changed <= lost.total() <= 2 * changed


@pytest.mark.parametrize("kind", FULL_FORMATS)
@pytest.mark.parametrize("languages", [("de", "fr"), ("id", "no"), ("zh-Hant-TW", "haw"), ("en-GB", "en-US")])
def test_languages_survive(desk, kind, languages):
    segments = [Segment("eins", "un"), Segment("eins", "une")]
    assert round_trip(desk, kind, segments, *languages) == (segments, {})


@pytest.mark.parametrize("kind", FULL_FORMATS)
def test_a_corpus_without_translations(desk, kind):
    segments = [Segment("One, two", document="paper"), Segment("Three")]
    assert round_trip(desk, kind, segments, "en", "") == (segments, {})


def test_the_source_of_a_german_french_memory_is_marked_de(desk):
    tmx = etree.fromstring(desk.export("a.tmx", [Segment("eins", "un")], "de", "fr")[0])
    assert tmx.find("header").get("srclang") == "de"
    assert tmx.xpath("//tuv/@xml:lang") == ["de", "fr"]


@pytest.mark.parametrize(
    ("name", "text", "elements"),
    [
        ("a.tmx", '<bpt i="1">&lt;b&gt;</bpt>x<ept i="1">&lt;/b&gt;</ept>', ["bpt", "ept"]),
        ("a.tmx", '<bpt i="1">&lt;b&gt;</bpt>unpaired', ["ph"]),
        ("a.tmx", "a <b>literal</b> tag", []),
        ("a.xlf", '<g id="1">x</g><x id="2"/>', ["g", "x"]),
        ("a.xlf", '<pc id="1">x</pc>', ["bpt", "ept"]),
    ],
)
def test_only_a_formats_own_valid_elements_are_written(desk, name, text, elements):
    root = etree.fromstring(desk.export(name, [Segment(text, text)])[0])
    assert [etree.QName(element).localname for element in next(root.iter("seg", "{*}source"))] == elements


def test_a_formula_stays_text_in_a_spreadsheet(desk):
    segments = [Segment("=1+1", "@SUM(A1)", "-2", "#N/A")]
    row = load_workbook(BytesIO(desk.export("a.xlsx", segments)[0])).active[2][:4]
    assert [(cell.value, cell.data_type) for cell in row] == [
        (v, "s") for v in ("=1+1", "@SUM(A1)", "-2", "#N/A")
    ]
    for name, separator in (("a.csv", ","), ("a.tsv", "\t")):
        rows = list(csv.reader(StringIO(desk.export(name, segments)[0].decode()), delimiter=separator))
        assert rows[1][:3] == ["'=1+1", "'@SUM(A1)", "'-2"]


def test_another_reader_accepts_our_po_with_rival_translations(desk):
    content, _ = desk.export("a.po", [Segment('Say "hi"\n', "Hallo\n"), Segment('Say "hi"\n', "Servus\n")])
    catalogue = polib.pofile(content.decode(), check_for_duplicates=True)
    assert [(e.msgid, e.msgstr) for e in catalogue] == [('Say "hi"\n', "Hallo\n"), ('Say "hi"\n', "Servus\n")]


def test_plain_text_reports_what_it_leaves_out(desk):
    content, lost = desk.export("a.txt", [Segment("one\ntwo", "eins"), Segment("three", "drei", author="AB")])
    assert content == b"one two\nthree\n"
    assert sorted(lost.values()) == [1, 1, 2]


def test_a_segment_too_long_for_excel_is_reported_not_cut(desk):
    segments = [Segment("x" * 40_000, "y"), Segment("one", "eins")]
    assert round_trip(desk, ".xlsx", segments) == (
        segments[1:],
        {"segments left out as too long for a cell": 1},
    )


@pytest.mark.parametrize(
    ("name", "languages", "cause"),
    [
        ("a.docx", ("en", "de"), "which format"),
        ("a.tmx", ("", "de"), "languages"),
        ("a.csv", ("en", ""), "language"),
    ],
)
def test_what_cannot_be_written_is_refused(desk, name, languages, cause):
    with pytest.raises(FormatError, match=cause):
        desk.export(name, [Segment("one", "eins")], *languages)


@pytest.mark.parametrize("kind", FULL_FORMATS)
def test_a_paper_keeps_its_title_authors_year_and_key(desk, kind):
    paper = Paper("a.pdf", '=On "Cellars" & <Sheds>', ("First Author", "Second Author"), 2020, "first2020")
    segments = [Segment("No paper.", position=1), Sentence("Pears keep.", "", "", "a.pdf", 2, paper=paper)]
    content, lost = desk.export(f"a{kind}", segments, target="")
    assert (list(desk.open(f"a{kind}", content)), lost) == (segments, {})


def test_plain_text_owns_up_to_dropping_a_paper(desk):
    _, lost = desk.export("a.txt", [Sentence("Pears keep.", paper=Paper("", "On Cellars"))], target="")
    assert lost == {"contexts, documents, authors or dates left out": 1}

import json
import textwrap
import time
from contextlib import suppress
from io import BytesIO

import docx
import pytest
from docx.oxml import parse_xml
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter

from retrieval.errors import FormatError
from retrieval.formats.corrections import Corrections
from retrieval.formats.papers.drafts import draft_text
from retrieval.formats.papers.paper import Paper, describe
from retrieval.formats.papers.wrapping import Unwrapper
from retrieval.formats.reading import read_many, read_segments
from tests.papers import pdf_of, scanned_pdf, two_column_pdf

FRUIT = ["apples", "pears", "plums", "quinces", "melons", "lemons", "cherries", "grapes", "dates", "limes"]
SENTENCES = [
    f"As Doe et al. (2019) show in Fig. 2, {one} keep con|sid|er|ably longer than {other} in a ﬁne cellar."
    for one in FRUIT[:3]
    for other in FRUIT[3:]
]
PRINTED = [sentence.replace("|", "").replace("ﬁ", "fi") for sentence in SENTENCES]
PARAGRAPHS = [" ".join(SENTENCES[start : start + 3]) for start in range(0, len(SENTENCES), 3)]


def sentences(desk, name, content, **options):
    return [segment.source for segment in desk.open(name, content, **options)]


def paper_of(desk, name, content):
    return next(iter(desk.open(name, content))).paper


@pytest.mark.parametrize("across", [False, True])
def test_two_columns_are_read_in_order_without_heads_or_references(desk, across):
    references = ["Jo Doe. 2019. Keeping fruit for the winter. In Proceedings of the Orchard."]
    pdf = two_column_pdf(PARAGRAPHS, title="On Cellars", references=references, rows=11, across=across)
    assert sentences(desk, "a.pdf", pdf) == PRINTED


def test_a_pdf_gives_its_title_authors_and_year(desk):
    pdf = two_column_pdf(PARAGRAPHS, title="On Cellars", authors="First Author and Second Author", year=2020)
    assert paper_of(desk, "a.pdf", pdf) == Paper(
        "a.pdf", "On Cellars", ("First Author", "Second Author"), 2020
    )


def test_a_footnote_a_table_and_a_caption_do_not_cut_a_sentence(desk):
    page = [
        (60, 112, 10, "We keep the fruit in a cellar that is cool and"),
        (60, 100, 10, "dry, and we turn each piece of it with great"),
        (60, 70, 8, "The cellar was lent to us."),
        (310, 700, 10, "Apples in straw 23.1 55.0"),
        (310, 688, 10, "Apples in paper 25.4 51.2"),
        (310, 660, 10, "Table 1: Days until the first spot."),
        (310, 620, 10, "care once a week."),
    ]
    assert sentences(desk, "a.pdf", pdf_of([page])) == [
        "We keep the fruit in a cellar that is cool and dry, and we turn each piece of it with great care "
        "once a week.",
        "The cellar was lent to us.",
    ]


def test_a_pdf_that_cannot_be_read_is_named_with_the_cause(desk):
    locked, writer = BytesIO(), PdfWriter(BytesIO(two_column_pdf(PARAGRAPHS)))
    writer.encrypt("secret")
    writer.write(locked)
    assert "It has no text" in desk.error("a.pdf", scanned_pdf()).problem
    assert "password" in desk.error("a.pdf", locked.getvalue()).problem
    assert "cut short" in desk.error("a.pdf", two_column_pdf(PARAGRAPHS)[:900]).problem


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("an experi-", "ment", "an experiment"),
        ("a rule-", "based one", "a rule-based one"),
        ("state-of-the-", "art", "state-of-the-art"),
        ("we pre-", "train", "we pre-train"),
        ("with-", "out", "without"),
        ("non-", "English", "non-English"),
        ("first-", "and second", "first- and second"),
        ("请先保存", "文件", "请先保存文件"),
    ],
)
def test_hyphens_at_the_ends_of_lines(first, second, joined):
    assert Unwrapper(["we pre-train the model with it and try it out"]).join([first, second]) == joined


LATEX = r"""\documentclass{article}
\newcommand{\system}{Patch\xspace}
\title{On \emph{Cellars}\thanks{Funded.}}
\author{First M\"uller\\ A University \and Second Author$^{1}$}
\date{May 2021}
\begin{document}\maketitle
\section{Introduction}\label{sec:one}
Fruit keeps well~\citep[p.~3]{doe}, as \citet{roe} say of ``\textbf{cool}'' rooms. % Not this.
\system{} saves 5\% of $k$ crates\footnote{Or {more}.} in Fig.~\ref{f} and Eq.~2.
\begin{table}\caption{Not this either.}\end{table}
The loss is
\begin{equation} L = \sum_i x_i, \end{equation}
where $x_i$ is small.
\begin{thebibliography}{9}\bibitem{doe} A book about fruit.\end{thebibliography}
\end{document}
Nor this."""


def test_latex(desk):
    assert sentences(desk, "a.tex", LATEX) == [
        "Fruit keeps well, as […] say of “cool” rooms.",
        "Patch saves 5% of k crates in Fig. […] and Eq. 2.",
        "The loss is […], where […] is small.",
    ]
    assert paper_of(desk, "a.tex", LATEX) == Paper(
        "a.tex", "On Cellars", ("First Müller", "Second Author"), 2021
    )


def test_a_latex_project_is_one_paper(desk):
    main = r"\title{Cellars}\begin{document}It starts. \input{parts/b}\includegraphics{plot}\end{document}"
    files = {"p/main.tex": main, "p/parts/b.tex": r"It goes on.\input{main}", "p/plot.pdf": scanned_pdf()}
    reading = desk.open("a.zip", desk.zip(files))
    assert [(s.source, s.paper.title, s.position) for s in reading] == [
        ("It starts.", "Cellars", 1),
        ("It goes on.", "Cellars", 2),
    ]
    assert reading.unread == []


MARKDOWN = """---
title: "On Cellars"
author:
  - First Author
  - name: Second Author
date: 2021-05-01
---
# Introduction
Fruit *keeps* well [@doe, p. 3] in [cool rooms](cellar.html), if $t < 5$
holds. It costs $5 or $6.

    print("Not this.")

| Not | this. |
|---|---|

## References
A book about fruit.
"""


def test_markdown(desk):
    assert paper_of(desk, "a.md", MARKDOWN.replace("\n", " \n")).title == "On Cellars"
    assert sentences(desk, "a.md", MARKDOWN) == [
        "Fruit keeps well in cool rooms, if […] holds.",
        "It costs $5 or $6.",
    ]
    assert paper_of(desk, "a.md", MARKDOWN) == Paper(
        "a.md", "On Cellars", ("First Author", "Second Author"), 2021
    )


@pytest.fixture
def word_file():
    document, stream = docx.Document(), BytesIO()
    document.add_heading("On Cellars", 0)
    paragraph = document.add_paragraph("Fruit keeps well. It ")._p
    for change, text in ("del", "<w:delText>rots.</w:delText>"), ("ins", "<w:t>ripens.</w:t>"):
        paragraph.append(
            parse_xml(f'<w:{change} xmlns:w="{paragraph.nsmap["w"]}"><w:r>{text}</w:r></w:{change}>')
        )
    document.add_table(1, 1).cell(0, 0).text = "In a table."
    document.add_heading("References", 1)
    document.add_paragraph("A book about fruit.")
    document.save(stream)
    return stream.getvalue()


def test_word(desk, word_file):
    assert sentences(desk, "a.docx", word_file) == ["Fruit keeps well.", "It ripens."]
    assert paper_of(desk, "a.docx", word_file) == Paper("a.docx", "On Cellars")
    assert "not a Word document" in desk.error("a.docx", desk.zip({"a.txt": "Text"})).problem


def test_a_draft_keeps_all_of_its_text(desk, word_file):
    assert draft_text(desk.save(LATEX.replace("\n", "\r\n")), "a.tex") == LATEX
    assert draft_text(desk.save(word_file), "a.docx").split("\n\n")[1:3] == [
        "Fruit keeps well. It ripens.",
        "In a table.",
    ]
    with pytest.raises(FormatError, match="as a draft"):
        draft_text(desk.save(scanned_pdf()), "a.pdf")


BIBTEX = r"""@string{orchard = "The Orchard"}
@InProceedings{doe-2019,
  title = "On {C}ellars", booktitle = orchard # " 2",
  author = {M{\"u}ller, First and Second Author and others},
  year = 2019,
  abstract = {Fruit keeps {well}, for 50% longer.
    It costs $5, or "little".},
}
@book{roe, title = {No Abstract}}
"""


def test_prose_after_a_list_of_references_is_read_on(desk):
    chapter = (
        "We keep the fruit in a cellar that is cool and dry. We turn each piece of it with great care. " * 4
    )
    entries = "\n\n".join(
        f"Doe, Jo. {year}. Keeping fruit for the winter. Orchard Press." for year in (2001, 2002)
    )
    found = sentences(desk, "a.txt", f"{chapter}\n\nReferences\n\n{entries}\n\n" * 2)
    assert (len(found), any("winter" in sentence for sentence in found)) == (16, False)


def test_a_cell_called_reference_does_not_end_a_word_document(desk):
    document, stream = docx.Document(), BytesIO()
    document.add_table(1, 1).cell(0, 0).text = "Reference"
    document.add_paragraph("The pears kept best.")
    document.save(stream)
    assert sentences(desk, "a.docx", stream.getvalue()) == ["The pears kept best."]


def test_bibtex(desk):
    reading = desk.open("a.bib", BIBTEX)
    assert [s.source for s in reading] == ["Fruit keeps well, for 50% longer.", 'It costs $5, or "little".']
    assert reading.skipped == {"entries without text": 1}
    authors = ("First Müller", "Second Author")
    assert paper_of(desk, "a.bib", BIBTEX) == Paper("doe-2019", "On Cellars", authors, 2019, "doe-2019")


def test_abstracts_as_json_lines(desk):
    line = json.dumps(
        {
            "id": "p1",
            "year": 2020,
            "title": "Cellars",
            "authors": ["A B"],
            "abstract": "It is cool. It is dry.",
        }
    )
    assert sentences(desk, "a.jsonl", line) == ["It is cool.", "It is dry."]
    assert paper_of(desk, "a.jsonl", line) == Paper("p1", "Cellars", ("A B",), 2020, "p1")


@pytest.mark.parametrize(
    "authors", ["Jo Doe, Al Roe", "Doe, Jo; Roe, Al", "Doe, Jo and Roe, Al", "Jo Doe, and Al Roe"]
)
def test_authors_in_one_string(authors):
    assert describe("a", authors=authors).authors == ("Jo Doe", "Al Roe")


@pytest.mark.parametrize("width", [60, 79, 5000])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_a_text_file_of_paragraphs_gives_its_sentences(desk, width, between):
    paragraphs = [textwrap.fill(" ".join(PRINTED[start : start + 3]), width) for start in range(0, 21, 3)]
    assert sentences(desk, "a.txt", between.join(paragraphs)) == PRINTED


def test_a_text_file_of_sentences_stays_as_it_is_unless_corrected(desk):
    lines = [*PRINTED, "Two here. They stay together.", "a line with no full stop"]
    assert sentences(desk, "a.txt", "\n".join(lines)) == lines
    assert "Two here." in sentences(desk, "a.txt", "\n".join(lines), corrections=Corrections(layout="prose"))
    paragraph = " ".join(PRINTED)
    assert sentences(desk, "a.txt", paragraph, corrections=Corrections(layout="lines")) == [paragraph]


def test_bad_files_are_named_and_the_rest_is_read(desk):
    files = {
        "broken.txt": b"\x00\x01\x02" * 50,
        "scan.pdf": scanned_pdf(),
        "more.zip": desk.zip({"b.md": "It is dry.", "empty.tex": ""}),
        "a.tex": "It is cool.",
    }
    reading = read_many([(desk.save(content, name), name) for name, content in files.items()])
    assert sorted((s.document, s.source) for s in reading) == [
        ("a.tex", "It is cool."),
        ("b.md", "It is dry."),
    ]
    assert sorted(problem.partition(":")[0] for problem in reading.unread) == [
        "broken.txt",
        "more.zip/empty.tex",
        "scan.pdf",
    ]


@pytest.mark.parametrize("name", ["a.tex", "a.md", "a.bib", "a.txt"])
@pytest.mark.parametrize(
    "piece", ["{", "[", "$a", "\\cite[", "\\begin{a}", "\\title{", "et al. 1", "a = ", "a-\n", "\\input{a}"]
)
def test_endless_markup_takes_no_endless_time(desk, name, piece):
    start = time.process_time()
    with suppress(FormatError):
        sentences(desk, name, "@a{b, abstract = {" + piece * 10_000, corrections=Corrections(layout="prose"))
    assert time.process_time() - start < 3


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.data())
def test_damaged_papers_give_text_or_a_message(desk, data):
    samples = {
        "a.tex": LATEX.encode(),
        "a.md": MARKDOWN.encode(),
        "a.bib": BIBTEX.encode(),
        "a.pdf": two_column_pdf(PARAGRAPHS[:1]),
    }
    name = data.draw(st.sampled_from(list(samples)))
    content = samples[name]
    start, end = (data.draw(st.integers(0, len(content))) for _ in range(2))
    with suppress(FormatError):
        for sentence in sentences(desk, name, content[:start] + content[end:]):
            assert sentence == " ".join(sentence.split())


@pytest.mark.realdata
def test_the_acl_abstracts_give_their_published_sentences(data):
    reading = read_segments(data / "academic/acl-abstracts.jsonl.gz", name="acl-abstracts.jsonl.gz")
    found = {segment.source for segment in reading}
    published = [s.source for s in read_segments(data / "academic/acl-sentences.en.gz", name="acl.en.gz")]
    assert sum(sentence in found for sentence in published) > 0.97 * len(published)

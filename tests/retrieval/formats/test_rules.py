import gzip
import math
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from retrieval.errors import FormatError
from retrieval.formats.rules import read_rules, write_rules
from retrieval.records import Rule

RULES = [Rule("buy", "purchase"), Rule("in order to", "to")]


@pytest.fixture(scope="module")
def read(desk):
    return lambda content, name="rules.txt", **options: read_rules(desk.save(content), name=name, **options)


@pytest.mark.parametrize("separator", ["\t", ",", ", ", ";", "|", " ||| ", " => ", " -> ", " → ", " = "])
@pytest.mark.parametrize("top", ["", "Phrase{}Paraphrase\n", "My rules\n\nfrom{}to\n"])
def test_two_columns_with_any_usual_separator(read, separator, top):
    content = (top + "buy{}purchase\r\n\r\nin order to{}to").replace("{}", separator)
    assert list(read(content, both_ways=False)) == RULES


def test_two_columns_are_read_both_ways_by_default(read):
    assert list(read("buy purchase\n")) == [Rule("buy", "purchase"), Rule("purchase", "buy")]


@pytest.mark.parametrize(
    "content", ["a\tb\t0.5", "0.5\ta\tb", "a;b;0,5", "a,b,50%", "score,paraphrase,phrase,note\n.5,b,a,fine"]
)
def test_a_score_column(read, content):
    assert list(read(content, both_ways=False)) == [Rule("a", "b", 0.5)]


def test_quotes_are_tokens_in_tsv_and_quoting_in_csv(read):
    assert list(read('"\t\'the\n" an "\t"\n', both_ways=False)) == [Rule('"', "'the"), Rule('" an "', '"')]
    assert list(read('"so, then",so\n', both_ways=False)) == [Rule("so, then", "so")]


def test_a_workbook(read):
    book, stream = Workbook(), BytesIO()
    for row in [("Phrase", "Synonym"), ("buy", "purchase"), ("in order to", "to")]:
        book.active.append(row)
    book.save(stream)
    assert list(read(stream.getvalue(), "rules.xlsx", both_ways=False)) == RULES


@pytest.mark.parametrize(
    ("tokens", "phrase"),
    [
        ("do n't", "don't"),
        ("ca n’t", "can’t"),
        ("we 'll see the eu 's plan", "we'll see the eu's plan"),
        ("-LRB- a -rrb-", "( a )"),
        ("`` and\\/or ''", '" and/or "'),
        ("it &apos;s", "it's"),
        ("the 'sea", "the 'sea"),
    ],
)
def test_tokenisation_is_undone(read, tokens, phrase):
    assert next(iter(read(f"{tokens}\tx"))).phrase == phrase


def test_ppdb_1(read):
    reading = read(
        "[VB] ||| do n't ||| do not ||| p(LHS|e)=9 p(e|f,LHS)=7 p(e|f)=2.0 p(f|e)=5 ||| 0-0\n"
        "[NP] ||| the [NN,1] 's ||| [NN,1] ||| p(e|f)=1 ||| 0-0\n"
    )
    assert list(reading) == [Rule("don't", "do not", math.exp(-2))]
    assert reading.skipped == {"has nonterminals": 1}


@pytest.mark.parametrize(("rating", "score"), [(4, 0.75), (7.1, 1), (0.4, 0)])
def test_ppdb_2(read, rating, score):
    line = f"[NN] ||| girl ||| child ||| PPDB2.0Score={rating} -logp(e1|e2)=3 ||| 0-0 ||| ForwardEntailment\n"
    assert list(read(gzip.compress(line.encode()))) == [Rule("girl", "child", score, "ForwardEntailment")]


def test_meteor_even_where_phrases_are_numbers(read):
    rules = read("0.25\n00\n000\n1.0E-4\n, a\n; a\n12.5\nx\ny\n\n")
    assert list(rules) == [Rule("00", "000", 0.25), Rule(", a", "; a", 0.0001), Rule("x", "y", 1)]


@pytest.mark.parametrize(
    ("content", "line"),
    [
        ("a\tb\nc\td\nalone\n", 3),
        ("a\tb\nc\td\ne\tf\tg\n", 3),
        ("a\tb\t0.5\nc\td\t85\n", 2),
        ("a\tb\tc\n", 1),
        ("This is only prose\n", 1),
        ("0.5\na\nb\n0.5\nc\n", 4),
        ("[X] ||| a ||| b ||| p(e|f)=1\n[X] ||| a", 2),
        ("[X] ||| a ||| b ||| p(e|f)=nan\n", 1),
        ("", None),
    ],
)
def test_a_bad_table_is_refused_at_its_line(read, content, line):
    with pytest.raises(FormatError) as raised:
        list(read(content))
    assert (raised.value.file, raised.value.line) == ("rules.txt", line)


PHRASES = st.lists(st.text('abß保"#,;|=0[]', min_size=1), min_size=1, max_size=3).map(" ".join)
FRACTIONS = st.none() | st.floats(0, 1)
LABELS = st.sampled_from(["", "Equivalence"])


@given(
    st.lists(
        st.builds(Rule, PHRASES, PHRASES, FRACTIONS, LABELS, FRACTIONS, st.none() | st.booleans()), min_size=1
    )
)
def test_written_rules_read_back_the_same_and_one_way(read, rules):
    stream = BytesIO()
    write_rules(rules, stream)
    assert list(read(stream.getvalue())) == rules


def test_a_cell_that_a_spreadsheet_quoted_loses_its_quotes_and_no_other_does(read):
    rules = read('so-called\t"the ""so-called"" one"\n"hi"\t" hello\n', both_ways=False)
    assert list(rules) == [Rule("so-called", 'the "so-called" one'), Rule('"hi"', '" hello')]


def test_scores_are_not_taken_for_paraphrases(read):
    with pytest.raises(FormatError, match="only one column of phrases"):
        list(read("phrase\tscore\nbuy\t0.5\n"))


def test_an_exported_phrase_is_no_formula_and_reads_back_unchanged(read):
    rules, stream = [Rule("=1+1", "@two"), Rule('"=1+1"', "'-ish")], BytesIO()
    write_rules(rules, stream)
    assert stream.getvalue().splitlines()[1].startswith(b"'=1+1\t'@two\t")
    assert list(read(stream.getvalue())) == rules

"""Alpha and kappa against known values and slow definitions, and ratings as people save them."""

from collections import Counter
from io import BytesIO
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from retrieval.errors import FormatError
from retrieval.evaluation.agreement import Rating, agreement, pairwise_kappa
from retrieval.evaluation.study_levels import LEVELS
from retrieval.evaluation.study_ratings import read_ratings
from retrieval.formats.files import File


def read(content, level="nominal", name="ratings.csv"):
    data = content.encode() if isinstance(content, str) else content
    return read_ratings(File.of(data, name), level)


def table(**annotators):
    rows = (
        f"{i},{who},{value}\n" for who, line in annotators.items() for i, value in enumerate(line.split())
    )
    return read("item,annotator,value\n" + "".join(rows))


def test_a_gap_is_not_a_label():
    assert agreement(table(A="y n y n", B="y n _ n", C="_ n y n"), "nominal").alpha == 1


def test_nominal_alpha():
    found = agreement(table(A="a a b b", B="a b b b", C="a _ b _"), "nominal")
    assert (found.alpha, found.raw_agreement) == pytest.approx((0.625, 0.8))
    assert (found.items, found.annotators) == (4, 3)


def test_kappa_rests_on_the_items_that_both_rated():
    [pair] = pairwise_kappa(table(A="y y n n y y", B="y n n n _ _"))
    assert (pair.kappa, pair.items, pair.raw_agreement) == (0.5, 4, 0.75)


def test_weighted_kappa_counts_a_near_miss_for_less():
    [pair] = pairwise_kappa(
        [Rating(i, who, v) for who, vs in enumerate([(1, 2, 3), (1, 3, 3)]) for i, v in enumerate(vs)],
        "ordinal",
    )
    assert pair.kappa == pytest.approx(1 - (1 / 3) / (15 / 9))


@pytest.mark.parametrize("level", LEVELS)
def test_one_label_for_everything_leaves_alpha_undefined(level):
    ratings = [Rating(item, who, 2.0) for item in range(3) for who in "AB"]
    found = agreement(ratings, level)
    assert (found.alpha, found.interval, found.raw_agreement) == (None, None, 1)
    assert "same value" in found.reason
    assert pairwise_kappa(ratings, level)[0].kappa is None


def test_items_rated_once_say_nothing():
    assert agreement(table(A="y _", B="_ n"), "nominal").reason == "No item was rated by two annotators."


@pytest.mark.realdata
@pytest.mark.parametrize(("level", "alpha"), list(zip(LEVELS, [0.086204, 0.583841, 0.587222], strict=True)))
def test_asset_ratings(data, level, alpha):
    found = agreement(read((data / "ratings/asset-meaning.csv").read_bytes(), level), level)
    assert found.alpha == pytest.approx(alpha, abs=1e-6)
    assert alpha - 0.1 < found.interval[0] < alpha < found.interval[1] < alpha + 0.1


def slow_alpha(units, level):
    values = [value for unit in units for value in unit]
    counts = Counter(values)

    def distance(a, b):
        between = (
            sum(n for v, n in counts.items() if min(a, b) <= v <= max(a, b)) - (counts[a] + counts[b]) / 2
        )
        return {"nominal": a != b, "ordinal": between**2, "interval": (a - b) ** 2}[level]

    def disagreement(group):
        return sum(distance(*pair) for pair in permutations(group, 2)) / (len(group) - 1)

    return 1 - sum(map(disagreement, units)) / disagreement(values) if len(counts) > 1 else None


@given(
    st.lists(st.lists(st.sampled_from([0.0, 1.0, 2.5, 9.0]), min_size=2, max_size=4), min_size=1, max_size=5),
    st.sampled_from(LEVELS),
)
def test_alpha_equals_its_definition(units, level):
    ratings = [Rating(item, who, value) for item, unit in enumerate(units) for who, value in enumerate(unit)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("retrieval.evaluation.agreement._interval", lambda *_: None)
        assert agreement(ratings, level).alpha == pytest.approx(slow_alpha(units, level), abs=1e-9)


def test_the_order_of_rows_changes_nothing():
    ratings = table(A="a a b b c", B="a b b b c", C="a _ b _ a")
    assert agreement(ratings[::-1], "nominal") == agreement(ratings, "nominal")


def test_copies_within_a_cluster_do_not_narrow_the_interval():
    once = table(A="a a b b a b a b", B="a b b b a b b a")
    copies = [Rating((item, copy), who, value) for item, who, value in once for copy in range(20)]
    (low, high), (loose_low, loose_high) = (
        agreement(copies, "nominal", **options).interval
        for options in ({"cluster": lambda item: item[0]}, {})
    )
    assert high - low > 3 * (loose_high - loose_low)


@pytest.mark.parametrize(
    "content",
    [
        "item,annotator,value\n1,Zoë,2.5\n2,Zoë,3\n3,Zoë,NA\n",
        "Pilot study\n\nValue;Rater ID;Item;Remark\n2,5;Zoë;1;odd\n;;;\n3,0;Zoë ;2;\n3;Zoë;2;\n",
        "item\tannotator\tvalue\r\n1\tZoë\t2.5\r\n2\tZoë\t3\r\n".encode("utf-16"),
    ],
)
def test_a_table_is_read_however_it_was_saved(content):
    assert read(content, "interval") == [("1", "Zoë", 2.5), ("2", "Zoë", 3)]


def test_a_workbook():
    book, stream = Workbook(), BytesIO()
    for row in [["Pilot"], ["item", "annotator", "value"], [1, "A", 2.5]]:
        book.active.append(row)
    book.save(stream)
    assert read(stream.getvalue(), "interval", "ratings.xlsx") == [("1", "A", 2.5)]


def test_labels_ignore_letter_case_and_how_a_number_is_spelled():
    assert agreement(table(A="Yes no 1 1.1 1.10", B="yes NO 1.0 1.1 1.10"), "nominal").alpha == 1
    assert len({rating.value for rating in table(A="1.1 1.10")}) == 2


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("1,A,good", "line 2: “good” is not a number"),
        ("1,A,1e999", "is not a number"),
        ("1,A,1\n1,A,2", "line 3: “A” gave “1” another value on line 2"),
        ('1,A,"1,234"', "decimals or thousands"),
        ("1,A,1\n2,A,1\n3,A,2,5", "line 4: The row has 4 cells"),
        ('1,A,"2,5"\n2,A,1.500', "line 3: The mark in “1.500”"),
        (",A,1", "no item or no annotator"),
        ("", "holds no ratings"),
    ],
)
def test_a_doubtful_table_is_refused_with_its_line(rows, message):
    with pytest.raises(FormatError, match=message):
        read(f"item,annotator,value\n{rows}\n", "ordinal")

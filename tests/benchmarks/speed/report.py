"""The results as Markdown."""

from collections import defaultdict

from tests.benchmarks.speed.timing import INTERFACES
from tests.benchmarks.speed.verdicts import gaps, targets

GAPS_SHOWN = 30
METHOD = """\
Each figure is the median over rounds of the mean for one input, in milliseconds and, in brackets, in scans.
A call that takes longer than the budget is timed once. Searches have their default options. Their short
inputs are four words, and long ones are sentences run together up to the limit. A page with matches draws
the map too. A short document has 10 segments, an ordinary one 1,000 and a long one 20,000. The inputs are
those of legal/test, or held out of the other corpus. Corpora above 200,000 segments are made by recombining
real sentences with their translations, and have no vectors. FastText vectors are trained on a sample.
Judgments are simulated."""


def line(results):
    """One group, as it comes."""
    first = results[0]
    shown = (f"{row.side} {_time(row)} {_notes(row)}".strip() for row in results)
    return f"- {', '.join(filter(None, [first.feature, first.inputs]))}: {'; '.join(shown)}"


def markdown(results, known):
    parts, by_corpus = [METHOD], defaultdict(list)
    for row in results:
        by_corpus[row.corpus].append(row)
    for corpus, rows in by_corpus.items():
        parts += [f"## {corpus}: {rows[0].segments:,} segments", *_tables_of(rows)]
    reached = list(targets(results, known))
    ranked = [
        [_number(gap.ratio), gap.what, gap.against] for gap in gaps(results, known, reached)[:GAPS_SHOWN]
    ]
    parts += _table(["Times", "Gap, the worst first", "Against"], ranked, "## Gaps")
    parts += _table(["Target", "Measured", "Must", "Aim", "Verdict"], [*map(_target, reached)], "## Targets")
    failed = [[" ".join(row.key), row.cell.error] for row in results if row.cell.error]
    return "\n\n".join(parts + _table(["Cell", "Error"], failed, "## Failures"))


def _tables_of(results):
    features, others = defaultdict(dict), []
    for row in results:
        if row.side in INTERFACES:
            features[row.feature, row.inputs][row.side] = _time(row)
        if row.side not in INTERFACES or row.cell.figures:
            others.append([row.feature, row.side, _time(row), f"{row.cell.inputs:,}", _notes(row)])
    rows = [[*key, *(cells.get(side, "") for side in INTERFACES)] for key, cells in features.items()]
    return [
        *_table(["Feature", "Inputs", *INTERFACES], rows),
        *_table(["Feature", "Of", "ms (scans)", "Timed", "Notes"], others),
    ]


def _target(target):
    number = _scans if target.unit == "scans" else _number
    limits = ("" if limit is None else number(limit) for limit in (target.must, target.aim))
    return [target.title, f"{number(target.value)} {target.unit}".strip(), *limits, target.verdict]


def _table(header, rows, *title):
    cells = [header, ["---"] * len(header), *rows]
    lines = (
        "| " + " | ".join(" ".join(cell.replace("|", "/").split()) for cell in row) + " |" for row in cells
    )
    return [*title, "\n".join(lines)] if rows else []


def _time(row):
    if row.seconds is None:
        return "FAILED"
    return _number(1000 * row.seconds) + (f" ({_scans(row.seconds / row.scan)})" if row.scan else "")


def _notes(row):
    figures = ((name, value) for name, value in row.cell.figures.items() if value is not None)
    return ", ".join(
        f"{name}: {value if isinstance(value, str) else _number(value)}" for name, value in figures
    )


def _scans(scans):
    return f"1/{_number(1 / scans)}" if scans <= 0.5 else _number(scans)


def _number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.4g}" if 0.98 < value < 1 else f"{value:.3g}"

"""The targets with their Must and Aim, and the gaps, worked out from the results."""

from typing import NamedTuple

from tests.benchmarks.speed.timing import INTERFACES

IN_SCANS = {
    "plain": ("`plain` top-1, exact, text in and results out", 1 / 50, 1 / 100),
    "weighted": ("`weighted` top-1 with learned rules", 1 / 10, 1 / 25),
    "balanced": ("`balanced`, apart from embedding the input", 1 / 2, 1 / 5),
    "search page": ("A search page with its map, warm, embedding included", 10, 5),
}
LEAST_COSINE = 0.99


class Target(NamedTuple):
    title: str
    value: float
    unit: str
    must: float
    aim: float | None = None
    at_least: bool = False

    def shortfall(self, limit):
        """Above 1 if the limit is missed."""
        return limit / max(self.value, 1e-9) if self.at_least else self.value / limit

    @property
    def verdict(self):
        if self.shortfall(self.must) > 1:
            return "MISSED"
        return "met" if self.aim is None else "Aim met" if self.shortfall(self.aim) <= 1 else "Must met"


class Gap(NamedTuple):
    ratio: float
    what: str
    against: str


def targets(results, known):
    """`known` also holds earlier runs. Only the growth of building draws on those."""
    sound = {row.key: row for row in results if row.seconds is not None}
    for row in sound.values():
        beside = {key[3]: other for key, other in sound.items() if key[:3] == row.key[:3]}
        for target in _targets_of(row, beside, known):
            yield target._replace(title=f"{target.title} ({row.corpus})")


def _targets_of(row, beside, known):
    figures, subject = row.cell.figures, row.feature.partition(" ")[2]
    match row.feature.partition(" ")[0], row.side:
        case "targets", side if side in IN_SCANS and "scan" in beside:
            title, must, aim = IN_SCANS[side]
            yield Target(title, row.times(beside["scan"]), "scans", must, aim)
        case "targets", "API match" if routes := [each for side, each in beside.items() if "GET" in side]:
            empty = min(routes, key=lambda each: each.seconds)
            yield Target("A match through the API, warm", row.times(empty), f"× `{empty.side}`", 2, 1.5)
        case "targets", "command match" if "check" in beside:
            yield Target("One `match` from the command line", row.times(beside["check"]), "× `check`", 2, 1.3)
        case "targets", "embedding" if original := beside.get("sentence-transformers"):
            yield Target("Embedding a corpus", original.times(row), "× as fast", 1.8, 2.5, at_least=True)
            yield Target(
                "Its mean cosine to the original", figures["mean cosine"], "", LEAST_COSINE, None, True
            )
        case "threads", "2 at once" if one := beside.get("1 at once"):
            yield Target(f"Two threads, `{subject}`", one.times(row), "× as fast", 1.7, at_least=True)
        case "growth", "whole" if tenth := beside.get("tenth"):
            growth = row.times(tenth) * 10 * tenth.cell.figures["segments"] / row.segments
            yield Target(f"Ten times the corpus: {subject}", growth, "× as long", 10, 4)
        case "memory", _:
            yield Target("A server's memory (RSS)", figures["RSS GB"], "GB", 2)
            shared = figures["share of the index's pages in both"]
            yield Target(
                "The share of its index's pages that a second one shares", shared, "", 0.9, None, True
            )
        case "import" | "index" | "learning", _ if row.corpus.isdecimal():
            yield from _growth_of_building(row, known.get((str(int(row.corpus) // 10), *row.key[1:])))


def _growth_of_building(row, tenth):
    if tenth and tenth.seconds:
        title, scale = f"Ten times the corpus: {row.feature}, {row.side}", 10 * tenth.segments / row.segments
        yield Target(title, scale * row.seconds / tenth.seconds, "× as long", 12)
        if (name := "seconds with learning") in row.cell.figures:
            growth = scale * row.cell.figures[name] / tenth.cell.figures[name]
            yield Target(f"{title}, with learning", growth, "× as long", 12)


def gaps(results, known, reached):
    """The worst first. An interface is held against the library's time plus its own when it does nothing."""
    seconds = {row.key: row.seconds for row in results if row.seconds is not None}
    found = [Gap(each.shortfall(each.aim or each.must), each.title, "its target") for each in reached]
    for (corpus, feature, inputs, side), own in seconds.items():
        library = seconds.get((corpus, feature, inputs, "library"))
        # The page has no matches without a map, so it is compared under `search`.
        if library and side in INTERFACES[1:] and not (side == "page" and feature.startswith("match")):
            idle = known.get((corpus, "nothing", "", "command" if side == "command" else "API"))
            floor = (idle and idle.seconds) or 0
            what = f"{', '.join(filter(None, [feature, inputs, side]))} ({corpus})"
            against = f"{1000 * own:,.1f} ms, against {1000 * library:,.1f} + {1000 * floor:,.1f}"
            found.append(Gap(own / (library + floor), what, against))
    return sorted((gap for gap in found if gap.ratio > 1), reverse=True)

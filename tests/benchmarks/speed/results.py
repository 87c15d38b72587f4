"""What has been measured. It is written to a JSON file after every group, beside what that file held."""

import json
from dataclasses import asdict, dataclass
from statistics import median

from tests.benchmarks.speed.timing import Cell


@dataclass
class Result:
    corpus: str
    segments: int
    feature: str
    inputs: str
    side: str
    cell: Cell
    scan: float | None
    """The seconds of a scan of this corpus in the same run."""
    date: str

    @property
    def key(self):
        return self.corpus, self.feature, self.inputs, self.side

    @property
    def seconds(self):
        return median(self.cell.rounds) if self.cell.rounds else None

    def times(self, other):
        """How many times as long as another side of its group it takes, compared round by round."""
        return median(own / theirs for own, theirs in zip(self.cell.rounds, other.cell.rounds, strict=False))


class Results:
    def __init__(self, path):
        self.path, self.fresh = path, []
        stored = json.loads(path.read_text(encoding="utf-8")) if path.exists() else []
        rows = (Result(**row | {"cell": Cell(**row["cell"])}) for row in stored)
        self.known = {row.key: row for row in rows}

    def add(self, results):
        self.fresh += results
        self.known |= {row.key: row for row in results}
        draft = self.path.with_suffix(".part")
        draft.write_text(json.dumps([asdict(row) for row in self.known.values()], indent=1), encoding="utf-8")
        draft.replace(self.path)

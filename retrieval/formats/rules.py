"""Reads and writes paraphrase tables, one rule at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from retrieval.formats.files import File, extension
from retrieval.formats.lines import first_lines
from retrieval.formats.published_rules import is_meteor, is_ppdb, read_meteor, read_ppdb
from retrieval.formats.rule_columns import HEADER, ONE_WAY, VERDICTS, rules_in_rows, split_rule_lines
from retrieval.formats.text_export import quoted_cell
from retrieval.records import Progress, Rule


class RuleReading:
    """Iterate for the rules. `skipped` is complete at the end."""

    def __init__(self, file: File, both_ways: bool) -> None:
        self._file, self._both_ways = file, both_ways
        self.skipped: Counter[str] = Counter()

    def __iter__(self) -> Iterator[Rule]:
        self.skipped.clear()
        is_empty = True
        for rule in self._rules():
            if rule.phrase and rule.paraphrase:
                is_empty = False
                yield rule
            else:
                self.skipped["one side is empty"] += 1
        if is_empty:
            reasons = "".join(f" ({reason}: {count:,})" for reason, count in self.skipped.items())
            remedy = "Use two columns of phrases, PPDB's lexical or phrasal rules, or METEOR's table."
            raise self._file.error(None, f"It holds no usable rules{reasons}.", remedy)

    def _rules(self) -> Iterator[Rule]:
        file = self._file
        if extension(file.name) in (".xlsx", ".xlsm"):
            return self._workbook_rules()
        sample = first_lines(file)
        if is_ppdb(sample):
            return read_ppdb(file, self.skipped)
        if is_meteor(sample):
            return read_meteor(file)
        return rules_in_rows(file, *split_rule_lines(file, sample), self._both_ways, self.skipped)

    def _workbook_rules(self) -> Iterator[Rule]:
        from retrieval.formats.tables.xlsx import open_sheets  # openpyxl is slow to import.

        with open_sheets(self._file) as sheets:
            for sheet in sheets:
                yield from rules_in_rows(
                    sheet.file, sheet.sample, sheet.rows(), self._both_ways, self.skipped
                )


def read_rules(
    path: str | Path, *, name: str, both_ways: bool = True, progress: Progress | None = None
) -> RuleReading:
    """Open a table of two columns, PPDB or METEOR's, gzipped or not. Its content tells which.

    `both_ways` adds the reverse of each rule in two columns. The published tables list each direction.
    """
    return RuleReading(File.at(path, name, progress), both_ways)


def write_rules(rules: Iterable[Rule], stream: BinaryIO) -> None:
    """A TSV that `read_rules` reads back as the same one-way rules."""
    verdicts: dict[bool | None, str] = {verdict: word for word, verdict in VERDICTS.items()}
    stream.write("\t".join(HEADER).encode() + b"\n")
    for rule in rules:
        score, trust = ("" if number is None else str(number) for number in (rule.score, rule.trust))
        cells = rule.phrase, rule.paraphrase, score, rule.entailment, trust, verdicts.get(rule.verdict, "")
        texts = (quoted_cell(" ".join(cell.split()), "\t") for cell in cells)
        stream.write("\t".join([*texts, ONE_WAY]).encode() + b"\n")

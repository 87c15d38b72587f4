"""The rules of one search: several tables, and the verdicts that override them."""

from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from retrieval.index.ragged import first_at_least
from retrieval.kernels import Ints, leaf
from retrieval.paraphrases.table import APPROVED, Rules, RuleTable, rule_key
from retrieval.records import Rule

Item = RuleTable | Rule | tuple[str, str]
Paraphrases = RuleTable | Iterable[Item]


@dataclass(frozen=True, eq=False)
class Rulebook:
    tables: list[RuleTable]
    judged: Ints
    """Ascending keys of the rules that a person has approved or rejected."""


# A caller passes the same list to call after call, and compiling it takes far longer than a search.
_recent: deque[tuple[list[Item], Rulebook]] = deque(maxlen=8)


def as_rulebook(paraphrases: Paraphrases) -> Rulebook:
    items: list[Item] = [paraphrases] if isinstance(paraphrases, RuleTable) else list(paraphrases)
    for known, rulebook in tuple(_recent):
        if known == items:
            return rulebook
    tables = [item for item in items if isinstance(item, RuleTable)]
    loose = [
        item if isinstance(item, Rule) else Rule(*item) for item in items if not isinstance(item, RuleTable)
    ]
    if loose:
        tables.append(RuleTable.build(loose))
    judged = np.sort(np.concatenate([np.zeros(0, np.int64), *(table.judged_keys for table in tables)]))
    rulebook = Rulebook([table for table in tables if len(table)], judged)
    _recent.appendleft((items, rulebook))
    return rulebook


@leaf
def is_in_force(rules: Rules, rule: int, judged: Ints) -> bool:
    """A judged rule is in force only as the approved copy, wherever else it is listed."""
    if len(judged) == 0 or rules.standings[rule] == APPROVED:
        return True
    key = rule_key(rules, rule)
    place = first_at_least(judged, 0, len(judged), key)
    return place == len(judged) or judged[place] != key

"""The rules of a table that one memory trusts, arranged to be looked up from the input's side."""

from contextlib import suppress
from typing import NamedTuple
from weakref import WeakKeyDictionary

import editdistance
import numpy as np

from retrieval.errors import DamagedIndexError
from retrieval.index.arrays import frozen, read_record, write_record
from retrieval.index.index import Index
from retrieval.index.ragged import starts_of
from retrieval.index.side import row_tokens
from retrieval.kernels import Ints, kernel
from retrieval.paraphrases.rulebook import is_in_force
from retrieval.paraphrases.table import Rules, RuleTable
from retrieval.paraphrases.trie import ROOT, child
from retrieval.paraphrases.trust import MIN_TRUST, judge

# Raise this when trust is judged otherwise, so that no stored judgment is read again.
_VERSION = 1
_STORED_FROM = 1000

# An *offer* is a trusted rule whose whole replacement stands in the input. These are its columns, and the
# words of its left side follow. START and END bound the reduced replacement; COST and SAVING are hundredths.
TABLE, RULE, TRUST, START, END, HEAD, TAIL, COST, SAVING, LENGTH, LEFT = range(11)


class Checked(NamedTuple):
    right_starts: Ints
    rules: Ints
    percents: Ints
    distances: Ints
    """The plain edit distance of each rule's sides."""


_checked: "WeakKeyDictionary[object, WeakKeyDictionary[RuleTable, dict[tuple[str, str], Checked]]]" = (
    WeakKeyDictionary()
)


def check_table(index: Index, table: RuleTable) -> Checked:
    """Judge the table once for each learned snapshot. A stored index keeps the outcome on disk."""
    languages = index.language, index.target_language
    with suppress(KeyError):
        return _checked[index.learned or index][table][languages]
    path = None
    if index.cache and len(table) >= _STORED_FROM:
        identity = "-".join((table.compiled.identity.tobytes().hex(), *languages, str(_VERSION)))
        path = index.cache.with_suffix(f".{identity}.checked")
    checked = None
    with suppress(DamagedIndexError):
        checked = path and read_record(path, Checked, mapped=False)
    if not checked:
        checked = _check(index, table)
        if path:
            with suppress(OSError):  # A full disk must not stop a search.
                write_record(path, checked)
    _checked.setdefault(index.learned or index, WeakKeyDictionary()).setdefault(table, {})[languages] = (
        checked
    )
    return checked


def _check(index: Index, table: RuleTable) -> Checked:
    rules = table.compiled.rules
    percents, _ = judge(index, table)
    trusted = np.flatnonzero(percents >= 100 * MIN_TRUST)
    trusted = trusted[np.argsort(rules.right[trusted], kind="stable")]
    tokens, starts = rules.phrases.tokens.data, rules.phrases.starts.data
    distances = [
        editdistance.eval(tokens[starts[left] : starts[left + 1]], tokens[starts[right] : starts[right + 1]])
        for left, right in zip(rules.left[trusted].tolist(), rules.right[trusted].tolist(), strict=True)
    ]
    right_starts = starts_of(np.bincount(rules.right[trusted], minlength=len(rules.phrase_keys)))
    return frozen(
        Checked(right_starts, trusted, percents[trusted].astype(np.int32), np.array(distances, np.int32))
    )


@kernel
def find_offers(
    rules: Rules, checked: Checked, judged: Ints, query: Ints, side_ids: Ints, table: int, width: int
) -> Ints:
    """The offers for a query in the table's ids, with their left sides in the ids that `side_ids` maps to."""
    found = [(0, 0, 0)][:0]
    for start in range(len(query)):
        node = ROOT
        for end in range(start + 1, len(query) + 1):
            node = child(rules.trie, node, query[end - 1])
            if node < 0:
                break
            for place in range(checked.right_starts[node], checked.right_starts[node + 1]):
                known = is_in_force(rules, checked.rules[place], judged)
                for word in row_tokens(rules.phrases, rules.left[checked.rules[place]]):
                    known &= side_ids[word] > 0
                if known:
                    found.append((place, start, end))
    offers = np.zeros((len(found), LEFT + width), np.int32)
    for number, (place, start, end) in enumerate(found):
        rule, offer = checked.rules[place], offers[number]
        left = row_tokens(rules.phrases, rules.left[rule])
        offer[TABLE], offer[RULE], offer[TRUST] = table, rule, checked.percents[place]
        offer[HEAD], offer[TAIL], offer[LENGTH] = rules.heads[rule], rules.tails[rule], len(left)
        offer[START], offer[END] = start + offer[HEAD], end - offer[TAIL]
        offer[COST] = (100 - offer[TRUST]) * checked.distances[place]
        offer[SAVING] = offer[TRUST] * checked.distances[place]
        for depth, word in enumerate(left):
            offer[LEFT + depth] = side_ids[word]
    return offers

"""Writing the next edition of a set's rules: hidden chunks, compiled, and then published by one update.

So an import is all or nothing, never holds SQLite's write lock for long, and no search waits for compiling.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy

import numpy as np
from django.db import transaction
from django.db.models import Max
from filelock import FileLock

from retrieval.errors import InputError
from retrieval.paraphrases.reduction import rule_type
from retrieval.records import Progress, Rule
from webapp.batches import batches
from webapp.bulk import considerate_transaction, insert_rows, refresh_statistics
from webapp.jobs.turns import Turn
from webapp.paraphrases.compiling import catalogue_of, compile_edition, remove_other_editions
from webapp.paraphrases.keys import MAX_SIDE_CHARACTERS, key_of, side_key
from webapp.paraphrases.models import ParaphraseSet, StoredRule
from webapp.paraphrases.rows import CHUNK, RULE_FIELDS, delete_some
from webapp.paraphrases.verdicts import MAX_VERDICTS, TOO_MANY_VERDICTS

MAX_RULES = 20_000_000
_COLUMNS = ("paraphrase_set_id", "key", "type", *RULE_FIELDS)


@contextmanager
def sole_writer(paraphrase_set: ParaphraseSet) -> Iterator[None]:
    """Raises `filelock.Timeout` while another job writes the set's rows. A worker that dies lets go."""
    with FileLock(paraphrase_set.folder / "writing.lock", blocking=False):
        paraphrase_set.refresh_from_db()
        yield


def purge(turn: Turn, paraphrase_set: ParaphraseSet) -> None:
    """Remove the rows and files that were replaced, or never published."""
    rows = paraphrase_set.rows
    for hidden in (
        rows.filter(pk__gt=paraphrase_set.last_rule),
        rows.filter(pk__lte=paraphrase_set.after_rule),
    ):
        while delete_some(hidden):
            turn.confirm()
    remove_other_editions(paraphrase_set)


class Draft:
    """The next edition of a set, for its `sole_writer`. It adds to the published rules, or replaces them."""

    def __init__(self, turn: Turn, paraphrase_set: ParaphraseSet, *, replacing: bool = False) -> None:
        purge(turn, paraphrase_set)
        self._turn, self._published, self._next = turn, paraphrase_set, copy(paraphrase_set)
        if replacing:
            self._next.after_rule, self._next.size = paraphrase_set.last_rule, 0
        self._keys = catalogue_of(paraphrase_set).sorted_keys if self._next.size else np.empty(0, np.int64)
        self.added = self.present = 0
        self.skipped: Counter[str] = Counter()
        self.judged: list[Rule] = []
        """The rules that came with a verdict, as those of an export do."""

    def add(self, rules: Iterable[Rule]) -> None:
        for chunk in batches(self._usable(rules), CHUNK):
            fresh = self._unseen([key_of(rule.phrase, rule.paraphrase) for rule in chunk])
            self.added, self.present = self.added + len(fresh), self.present + len(chunk) - len(fresh)
            if len(self._keys) > MAX_RULES:
                raise InputError(f"A set holds at most {MAX_RULES:,} rules. Take a smaller table.")
            set_id, rows = self._next.pk, []
            for place, key in fresh:
                r = chunk[place]
                kind = rule_type(r.phrase, r.paraphrase)
                rows.append((set_id, key, kind, r.phrase, r.paraphrase, r.score, r.entailment, r.trust))
            with considerate_transaction():
                self._turn.confirm()
                insert_rows(StoredRule, _COLUMNS, rows)

    def compile(self, progress: Progress) -> None:
        if self.added > CHUNK:
            refresh_statistics(StoredRule)
        self._next.size += self.added
        self._next.last_rule = self._next.rows.aggregate(last=Max("pk"))["last"] or self._next.last_rule
        if self._next.edition != self._published.edition:
            compile_edition(self._next, progress)

    @contextmanager
    def publishing(self) -> Iterator[None]:
        """The transaction that makes the draft count. Whatever must change with it belongs inside."""
        live = ParaphraseSet.objects.exclude(stage=ParaphraseSet.Stage.DELETED)
        with transaction.atomic():
            self._published.refresh_from_db(from_queryset=live.select_for_update(no_key=True))
            self._turn.confirm(final=True)
            self._next.stage = ParaphraseSet.Stage.READY
            self._next.save(update_fields=["after_rule", "last_rule", "size", "stage"])
            self._published.refresh_from_db()
            yield
        purge(self._turn, self._published)

    def _usable(self, rules: Iterable[Rule]) -> Iterator[Rule]:
        wordless = side_key("")
        for rule in rules:
            if max(len(rule.phrase), len(rule.paraphrase)) > MAX_SIDE_CHARACTERS:
                self.skipped[f"a side is longer than {MAX_SIDE_CHARACTERS} characters"] += 1
            elif wordless in (sides := (side_key(rule.phrase), side_key(rule.paraphrase))):
                self.skipped["one side is empty"] += 1
            elif sides[0] == sides[1]:
                self.skipped["both sides are the same words"] += 1
            else:
                if rule.verdict is not None:
                    self.judged.append(rule)
                    if len(self.judged) > MAX_VERDICTS:
                        raise InputError(TOO_MANY_VERDICTS)
                yield rule

    def _unseen(self, keys: Sequence[int]) -> list[tuple[int, int]]:
        """The first place and the key of each rule that the set lacks, in order. It has them from now on."""
        distinct, firsts = np.unique(np.array(keys, np.int64), return_index=True)
        slots = self._keys.searchsorted(distinct)
        fresh = slots == self._keys.searchsorted(distinct, side="right")
        self._keys = np.insert(self._keys, slots[fresh], distinct[fresh])
        return [(place, keys[place]) for place in np.sort(firsts[fresh]).tolist()]

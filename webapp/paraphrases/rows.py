"""Reading and removing a set's rows, a few thousand at a time, so that no query or lock lasts long."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from retrieval.records import Rule
from webapp.paraphrases.models import ParaphraseSet, StoredRule

CHUNK = 5_000
RULE_FIELDS = ("phrase", "paraphrase", "score", "entailment", "trust")


def read_rows(paraphrase_set: ParaphraseSet, *fields: str) -> Iterator[list[tuple[Any, ...]]]:
    """Chunks of the published rows in order, each row as its id and then `fields`."""
    rows = (
        paraphrase_set.rows.filter(pk__lte=paraphrase_set.last_rule).order_by("pk").values_list("pk", *fields)
    )
    after = paraphrase_set.after_rule
    while chunk := list(rows.filter(pk__gt=after)[:CHUNK]):
        yield chunk
        after = chunk[-1][0]


def rule_of(row: StoredRule) -> Rule:
    return Rule(*(getattr(row, field) for field in RULE_FIELDS))


def delete_some(rows: QuerySet[StoredRule]) -> int:
    """Delete the first chunk of `rows`, and say how many that was."""
    ids = list(rows.order_by("pk").values_list("pk", flat=True)[:CHUNK])
    return rows.filter(pk__range=(ids[0], ids[-1])).delete()[0] if ids else 0

"""A set as a TSV that imports as the same rules and verdicts."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import replace

from django.http import StreamingHttpResponse

from retrieval.formats.rules import write_rules
from retrieval.records import Rule
from webapp.corpora.downloads import streamed
from webapp.paraphrases.models import ParaphraseSet
from webapp.paraphrases.rows import RULE_FIELDS, read_rows


def download_rules(paraphrase_set: ParaphraseSet) -> StreamingHttpResponse:
    """Streamed, so that the download of millions of rules begins at once."""
    return streamed(f"{paraphrase_set.name}.tsv", _pieces(paraphrase_set))


def _pieces(paraphrase_set: ParaphraseSet) -> Iterator[bytes]:
    header = _written([])
    yield header
    judged = {verdict.key: verdict.rule for verdict in paraphrase_set.verdicts.order_by("pk")}
    for chunk in read_rows(paraphrase_set, "key", *RULE_FIELDS):
        rules = [
            replace(Rule(*fields), verdict=judged.pop(key).verdict) if key in judged else Rule(*fields)
            for _, key, *fields in chunk
        ]
        yield _written(rules).removeprefix(header)
    yield _written(judged.values()).removeprefix(header)


def _written(rules: Iterable[Rule]) -> bytes:
    stream = io.BytesIO()
    write_rules(rules, stream)
    return stream.getvalue()

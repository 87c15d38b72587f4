"""Characters that are not text, and numbers too large for a database, in every request."""

from dataclasses import replace
from itertools import product
from urllib.parse import urlsplit

import pytest

from tests.webapp.everywhere.api_routes import API
from tests.webapp.everywhere.asking import Ask, File, Visitor, values_of
from tests.webapp.everywhere.page_routes import PAGES


@pytest.fixture
def visit(furnished, owner):
    made = furnished(owner)
    return Visitor(owner, made.project), values_of(made)


def test_nul_and_lone_surrogates_are_refused_with_the_reason(visit):
    visitor, values = visit
    spoilt = [Ask("", "GET /runs/{run}/evaluation/files/a%00"), Ask("", "GET /api/v1/runs/?page=%00")]
    for ask in [*PAGES, *API]:
        has_file = File in map(type, ask.body.values())
        letters = "\0\ud83d" if ask.is_api and not has_file else "\0"
        fields = [name for name, value in ask.body.items() if not isinstance(value, File)]
        for name, letter in product(fields[-1:], letters):
            spoilt.append(replace(ask, body=ask.body | {name: f"a{letter}"}))
    nested = {"name": "A", "weights": {"none": [{"\0": 1}]}}
    spoilt.append(Ask("", "PATCH /api/v1/translations/{document}/", nested))
    answers = {ask.line: visitor.send(ask, values) for ask in spoilt}
    assert [line for line, got in answers.items() if got.status_code != 400 or b"NUL" not in got.body] == []
    assert len(answers) > 70


def test_a_number_too_large_for_the_database_finds_nothing(visit):
    visitor, values = visit
    faults = []
    for ask in [*PAGES, *API]:
        for name in sorted(name for name in ask.names if isinstance(values[name], int)):
            in_path = f"{{{name}}}" in urlsplit(ask.path).path
            for number in [2**63] if in_path else [2**63, "9" * 5000]:
                response = visitor.send(ask, values | {name: number})
                status, changed = response.status_code, response.changed - {"INSERT corpora_checkup"}
                if changed or (status != 404 if in_path else status >= 500):
                    faults.append(f"{ask.line} with a huge {name}: {status}, changed {changed}")
    assert not faults, "\n".join(faults)

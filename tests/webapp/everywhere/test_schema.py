"""Schemathesis sends what the OpenAPI schema allows, and what it does not, to the real application.

QUILTWORK_TEST_EXAMPLES sets the number of requests to each operation, for a longer run.
"""

import os
import re
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
import requests
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from drf_spectacular.generators import SchemaGenerator
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi import checks

from tests.webapp.everywhere.api_routes import API
from tests.webapp.everywhere.asking import PLACEHOLDER, File, Visitor, filled, taken_back, values_of
from webapp.projects.tokens import issue_token

EXAMPLES = int(os.environ.get("QUILTWORK_TEST_EXAMPLES", 3))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


@pytest.fixture
def operations():
    schema = schemathesis.openapi.from_dict(SchemaGenerator().get_schema(public=True))
    schema.app = WSGIHandler()
    return [result.ok() for result in schema.get_all_operations()]


@contextmanager
def keeping_the_connection():
    """As Django's own test client does, or the test's transaction would be lost."""
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    try:
        yield
    finally:
        for signal in request_started, request_finished:
            signal.connect(close_old_connections)


def working_request(operation, values):
    """A request to the operation that is known to succeed, and the real ids in its path."""
    pattern = PLACEHOLDER.sub(r"(?P<\1>[^/]+)", operation.path)
    for ask in API:
        found = re.fullmatch(pattern, urlsplit(filled(ask.path, values)).path)
        # In rules/review/, the word is no id.
        if found and ask.method == operation.method.upper() and found.groupdict().get("id", "0").isdecimal():
            return ask, found.groupdict()
    raise AssertionError(f"The schema has {operation.label}, which api_routes.py lacks.")


def test_the_api_keeps_to_its_schema_and_has_no_server_error(operations, furnished, owner):
    made = furnished(owner)
    visitor, values = Visitor(owner, made.project), values_of(made)
    headers = {"Authorization": f"Token {issue_token(owner, 'Schemathesis')}"}
    faults = []
    for operation in operations:
        ask, path = working_request(operation, values)
        real = {name: value for name, value in ask.body.items() if not isinstance(value, File)}
        try:
            check_success(operation.Case(path_parameters=path), visitor.send(ask, values))
            fuzz_operation(operation, path, filled(real, values), headers)
        except (AssertionError, BaseExceptionGroup) as error:
            faults.append(f"{operation.label}: {getattr(error, 'exceptions', error)}"[:1500])
    assert not faults, "\n".join(faults)
    assert len(operations) > 90


def check_success(case, response):
    assert response.status_code < 300
    request = requests.Request(case.method, "http://localhost/").prepare()
    headers = {name: [value] for name, value in response.items()}
    answer = schemathesis.Response(response.status_code, headers, response.body, request, 0, verify=False)
    case.validate_response(answer, CHECKS)


def fuzz_operation(operation, path, real, headers):
    modes = (operation.as_strategy(mode, path_parameters=path) for mode in schemathesis.GenerationMode)

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(modes), st.randoms(use_true_random=False))
    def fuzz(case, random):
        # Most fields come from the working request, or nearly every case would stop at an unknown id.
        if isinstance(case.body, dict):
            case.body = case.body | {name: value for name, value in real.items() if random.random() < 0.8}
        with keeping_the_connection(), taken_back():
            response = case.call(headers=headers)
        case.validate_response(response, CHECKS)

    fuzz()

"""Every route, with every method, as each kind of visitor."""

from collections import defaultdict
from urllib.parse import urlsplit

import pytest
from django.urls import URLResolver, get_resolver, resolve

from tests.webapp.everywhere.api_routes import API
from tests.webapp.everywhere.asking import Ask, Visitor, filled, ids_of, values_of
from tests.webapp.everywhere.page_routes import PAGES
from webapp.judgments.links import token_of
from webapp.projects.access import default_project, first_owner
from webapp.projects.models import Project, User

ASKS = [*PAGES, *API]
METHODS = {"GET", "POST", "PUT", "PATCH", "DELETE"}
MEMBERS = {"viewer", "editor", "owner"}
ADMITTED = {
    "nobody": {"nobody", "annotator", "outsider", *MEMBERS},
    "newcomer": {"nobody", "annotator", "outsider"},
    "account": {"outsider", *MEMBERS},
    "annotator": {"annotator"},
    "viewer": MEMBERS,
    "editor": {"editor", "owner"},
    "owner": {"owner"},
    "author": {"owner"},
    "no one": set(),
}
# What a GET keeps in order to be quicker next time.
CACHES = {"INSERT corpora_checkup", "UPDATE corpora_checkup", "UPDATE translating_address"}


def confidential(text):
    return f"{text} Confidential"


@pytest.fixture
def made(furnished):
    """The outsider is the first account, which runs the server. That opens no project to it."""
    default_project()
    return furnished(User.objects.create_user("client"), confidential)


def routes(patterns):
    for pattern in patterns:
        yield from routes(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern]


def harmless(made):
    """Values that a page may repeat without giving anything away."""
    return values_of(made) | {"text": "The buyer pays.", "name": "New", "project_name": "New"}


def secrets_of(made):
    """By the least rank that may ever be sent them, whether or not a request is allowed."""
    return {
        "author": [*map(confidential, ["Draft", "Script", "more"]), made.annotator.key.hex],
        "editor": [confidential("P-1"), token_of(made.annotator.link), made.study.completion_code],
        "viewer": ["Confidential", "Käufer"],
    }


def is_refused(ask, who, response):
    status = response.status_code
    if ask.rank in ("no one", "newcomer", "annotator"):
        return status == {"no one": 404, "newcomer": 302, "annotator": 403}[ask.rank]
    if who in ("nobody", "annotator"):
        return status == 401 if ask.is_api else status == 302 and response.url.startswith("/login/")
    if who in MEMBERS:
        return status == (404 if ask.rank == "author" else 403)
    if ask.refusal or "{" in urlsplit(ask.path).path:
        return status == (ask.refusal or 404)
    return status in (400, 404)


def faults_in(ask, who, response, secrets):
    status, changed = response.status_code, response.changed
    if who in ADMITTED[ask.rank] or (ask.own and who == "outsider"):
        if status >= 400 or response.get("Location", "").startswith("/login/?"):
            yield f"was refused with {status}: {response.body[:200]}"
        elif bool(changed - CACHES) != ask.writes:
            yield f"was answered {status}, and changed {changed or 'nothing'}"
    elif changed or not is_refused(ask, who, response):
        yield f"should be refused, yet was answered {status}, and changed {changed or 'nothing'}"
    hidden = {secret for rank in secrets if who not in ADMITTED[rank] for secret in secrets[rank]}
    # Whoever holds a link is meant to see the text that it opens, and an annotator their code.
    if ask.rank == who == "annotator" or "_secret" in ask.path:
        hidden -= {*secrets["viewer"], secrets["editor"][-1]}
    sent = f"{response.headers} {response.body.decode(errors='replace')}".lower()
    yield from (f"revealed {secret}" for secret in hidden if secret.lower() in sent)


def faults_in_other_methods(visitor, asks, values):
    path = asks[0].path
    methods = {ask.method for ask in asks}
    # A page with a form takes any other method for a GET.
    is_form = not asks[0].is_api and methods == {"GET", "POST"}
    for method in sorted(METHODS - methods):
        response = visitor.send(Ask("", f"{method} {path}"), values)
        if response.changed or (response.status_code != 405 and not is_form):
            yield f"{method} {path} has no expectation, yet is answered {response.status_code}"


def test_every_route_admits_those_it_should_and_refuses_all_others(made):
    values, secrets, expected = harmless(made), secrets_of(made), defaultdict(list)
    for ask in ASKS:
        found = resolve(urlsplit(filled(ask.path, values)).path)
        expected[found.func, found.url_name].append(ask)
    every_route = routes(get_resolver().url_patterns)
    unknown = [str(route.pattern) for route in every_route if (route.callback, route.name) not in expected]
    assert unknown == [], "Say in page_routes.py or api_routes.py who may use these."

    visitors = {role: Visitor(getattr(made, role), made.project) for role in sorted(MEMBERS)}
    # The outsider's session still names the project, as that of a former member does.
    visitors["outsider"] = Visitor(first_owner(), made.project)
    visitors |= {"nobody": Visitor(), "annotator": Visitor(token=values["study_link"])}
    unsigned = values | {"study_link": f"{made.annotator.link.key.hex}.unsigned"}
    owner = visitors["owner"]
    faults = [fault for asks in expected.values() for fault in faults_in_other_methods(owner, asks, values)]
    # Reading comes first, since after a change that is taken back a search has to rebuild the index.
    for ask in sorted(ASKS, key=lambda ask: ask.writes):
        for public, names in (False, visitors), (True, ["outsider", "nobody"]):
            Project.objects.filter(pk=made.project.pk).update(public=public)
            for name in names:
                response = visitors[name].send(ask, values if name == "annotator" else unsigned)
                who = "viewer" if public and name == "outsider" and ask.rank != "newcomer" else name
                case = f"{ask.line} as {name}{' of a public project' * public}"
                faults += [f"{case} {fault}" for fault in faults_in(ask, who, response, secrets)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("owns_both", [False, True])
def test_an_id_from_another_project_is_refused_wherever_it_stands(made, furnished, owns_both):
    own = furnished(User.objects.create_user("neighbour"))
    if owns_both:
        made.project.memberships.create(user=own.owner, role="owner")
    visitor, values, faults, tried = Visitor(own.owner, own.project), values_of(own), [], 0
    for ask in ASKS:
        foreign = {name: pk for name, pk in ids_of(made).items() if name in ask.names}
        # Whoever is in both may use either, but may not mix them.
        for name, pk in foreign.items() if len(foreign) > owns_both else ():
            response, tried = visitor.send(ask, values | {name: pk}), tried + 1
            changed = response.changed - CACHES - ({"INSERT writing_draft"} if name == ask.lenient else set())
            shown = b"confidential" in response.body.lower() and not owns_both
            # A page may answer 200, with the refusal beside its form.
            accepted = response.status_code < 400 and ask.is_api
            if changed or shown or accepted or response.status_code >= 500:
                faults.append(f"{ask.line} with another {name}: {response.status_code}, changed {changed}")
    assert not faults, "\n".join(faults)
    assert tried > 100

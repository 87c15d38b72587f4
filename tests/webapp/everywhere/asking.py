"""Sends one request to a furnished project, notes what it changed, and takes that back."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.cookies import SimpleCookie
from urllib.parse import quote

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction
from django.test import Client

from webapp.judgments.links import token_of
from webapp.paraphrases.keys import key_of
from webapp.projects.resets import issue_reset
from webapp.projects.tokens import issue_token, use_token

PLACEHOLDER = re.compile(r"\{(\w+)}")
WRITE = re.compile(r'(INSERT|UPDATE|DELETE)\b[A-Z ]*"(?!django_session|axes_)(\w+)"')


@dataclass
class Ask:
    """A request, and the least rank that may make it. `{memory}` and the like stand for ids."""

    rank: str
    line: str
    body: dict = field(default_factory=dict)
    writes: bool | None = None
    """Whether it changes anything when allowed. By default, all but a GET do."""
    own: bool = False
    """It is about the current project, so an outsider gets the same page about one of their own."""
    refusal: int | None = None
    """Its status for an id that the visitor cannot see, if that is not the usual one."""
    lenient: str = ""
    """An id that is only a wish, and is ignored unless it is one of the visitor's own."""

    def __post_init__(self):
        self.method, self.path = self.line.split()
        self.is_api = self.path.startswith("/api/")
        self.writes = self.method != "GET" if self.writes is None else self.writes
        self.names = set(PLACEHOLDER.findall(f"{self.path} {self.body}"))


@dataclass
class File:
    name: str
    content: str


def ids_of(made):
    """The ids of a project's things. No other project has the same."""
    project, memory = made.project, made.memory
    held = ["project", "memory", "papers", "rules", "run", "study", "unanswered_study", "judgment", "shared"]
    held += ["document", "address", "draft", "pending", "job", "busy_run", "stopped_run", "other_memory"]
    things = {name: getattr(made, name) for name in held}
    things |= {
        "segment": memory.segments.first(),
        "upload": memory.uploads.get(),
        "link": made.annotator.link,
        "invitation": project.invitations.get(),
        "member": made.spare.memberships.get(),
        "token": made.owner.tokens.get(name=made.dress("Script")),
    }
    return {name: thing.pk for name, thing in things.items()} | {"frozen": made.frozen[0]}


def values_of(made):
    """Its ids, and whatever else the requests need."""
    inputs = made.run.results.filter(method="dp").values("input", "reference")
    cell = made.run.evaluation.cells.first()
    return ids_of(made) | {
        "text": made.dress("The purchaser pays the bill today."),
        "name": made.line("New"),
        "project_name": made.project.name,
        "memory_name": made.memory.name,
        "results_for_run": "\n".join(json.dumps({**each, "examples": []}) for each in inputs),
        "rule": key_of("buyer", "purchaser"),
        "grid": cell.grid,
        "row": cell.row,
        "column": cell.column,
        "study_link": token_of(made.annotator.link),
        "key": made.annotator.key.hex,
        "invitation_secret": made.invitation_secret,
        "reset_secret": issue_reset(made.spare).split("/")[2],
        "address_secret": made.address_secret,
    }


def filled(template, values):
    match template:
        case str() if whole := PLACEHOLDER.fullmatch(template):
            return values[whole[1]]
        case str():
            return PLACEHOLDER.sub(lambda found: str(values[found[1]]), template)
        case list():
            return [filled(item, values) for item in template]
        case dict():
            return {name: filled(item, values) for name, item in template.items()}
        case File():
            return SimpleUploadedFile(
                filled(template.name, values), filled(template.content, values).encode()
            )
    return template


class Visitor:
    """Has a session for the pages, whose current project is `project`, and a token for the API."""

    def __init__(self, user=None, project=None, token=None):
        self.browser = Client(raise_request_exception=False)
        if user:
            self.browser.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
            session = self.browser.session
            session["project"] = project.pk
            session.save()
            use_token(token := issue_token(user, "Walk"))
        headers = {"Authorization": f"Token {token}"} if token else {}
        self.program = Client(raise_request_exception=False, headers=headers)

    def send(self, ask, values, follow=False):
        """The response, with its `body` and what it `changed`."""
        path = PLACEHOLDER.sub(lambda found: quote(str(values[found[1]]), safe=""), ask.path)
        client, body = self.program if ask.is_api else self.browser, filled(ask.body, values)
        cookies = dict(client.cookies)
        with taken_back() as changed:
            if ask.method == "POST" and (not ask.is_api or File in map(type, ask.body.values())):
                response = client.post(path, body, follow=follow)
            elif ask.method == "GET":
                response = client.get(path, follow=follow)
            else:
                response = client.generic(ask.method, path, json.dumps(body), "application/json")
            response.body, response.changed = response.getvalue(), changed
        client.cookies = SimpleCookie(cookies)
        return response


@contextmanager
def taken_back():
    """Gives a set that afterwards names what the block had changed, in the database and among the uploads."""
    changed, log, folder = set(), [], settings.HOME / "uploads"
    files = {path: path.read_bytes() for path in folder.iterdir()}

    def note_writes(execute, sql, parameters, many, context):
        outcome = execute(sql, parameters, many, context)
        if sql.startswith("SAVEPOINT"):
            log.append(sql)
        elif sql.startswith("ROLLBACK TO"):
            del log[log.index(sql.removeprefix("ROLLBACK TO ")) :]
        elif (write := WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            log.append(" ".join(write.groups()))
        return outcome

    with transaction.atomic(), connection.execute_wrapper(note_writes):
        yield changed
        changed.update(entry for entry in log if not entry.startswith("SAVEPOINT"))
        transaction.set_rollback(True)
    # Indexes need no restoring, since they follow the database by themselves.
    for path in files.keys() ^ set(folder.iterdir()):
        changed.add("uploads")
        path.write_bytes(files[path]) if path in files else path.unlink()

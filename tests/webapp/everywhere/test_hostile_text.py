"""Markup, formulas and line breaks in every name and text stay text, wherever they come out."""

import csv
import json
import re
from collections import Counter
from email.message import EmailMessage
from html.parser import HTMLParser
from io import BytesIO, StringIO
from zipfile import ZipFile

import polib
from lxml import etree
from openpyxl import load_workbook

from tests.webapp.everywhere.api_routes import API
from tests.webapp.everywhere.asking import Visitor, values_of
from tests.webapp.everywhere.page_routes import PAGES

FORMULA = re.compile(r"[=+\-@\t\r](?![\d.e-]*$)")


def hostile(text):
    return f"=1\" onx=\"' onx='><x-evil>{text} \\evil{{%&\r\n@x,=x\t=x"


class Page(HTMLParser):
    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        assert tag != "style"
        assert tag != "script" or "src" in given or given["type"] == "application/json"
        assert not [name for name in given if name == "style" or re.match("(hx-)?on", name)], given
        assert not [text for text in given.values() if re.match(r"\s*(javascript|js):", text or "")]


def check_html(body):
    assert b"<x-evil" not in body
    Page().feed(body.decode())


def check_xml(body):
    for element in etree.fromstring(body).iter():
        assert "evil" not in str(element.tag)
        assert "onx" not in element.attrib


def check_table(body, delimiter=","):
    rows = list(csv.reader(StringIO(body.decode("utf-8-sig"), newline=""), delimiter=delimiter))
    assert len(set(map(len, rows))) == 1
    assert not [cell for row in rows for cell in row if FORMULA.match(cell)]


def check_workbook(body):
    cells = [cell for sheet in load_workbook(BytesIO(body)) for row in sheet.iter_rows() for cell in row]
    assert not [cell.value for cell in cells if cell.data_type == "f"]


def check_latex(body):
    unescaped = re.sub(r"\\[%&]", "", body.decode().replace("% Needs", ""))
    assert "\\evil" not in unescaped
    assert "%" not in unescaped
    for table in unescaped.split("\\toprule")[1:]:
        assert len({row.count("&") for row in table.splitlines() if row.endswith("\\\\")}) == 1


def check_markdown(body):
    assert not re.search(rb"(?<!\\)<x-evil|^@x", body, re.MULTILINE)


def check_po(body):
    assert any("<x-evil>" in entry.msgid for entry in polib.pofile(body.decode()))
    assert not re.search(rb"^@x", body, re.MULTILINE)


CHECKS = {
    "html": check_html,
    **dict.fromkeys(["svg", "tmx", "xlf"], check_xml),
    "csv": check_table,
    "tsv": lambda body: check_table(body, "\t"),
    "xlsx": check_workbook,
    "tex": check_latex,
    "md": check_markdown,
    "po": check_po,
    "json": json.loads,
    "jsonl": lambda body: [json.loads(line) for line in body.splitlines()],
}


def contents(response):
    """Each document in the response, with its kind."""
    assert response["X-Content-Type-Options"] == "nosniff"
    message = EmailMessage()
    for name in {"Content-Type", "Content-Disposition"} & set(response.headers):
        message[name] = response[name]
        assert not message[name].defects
    if not message.is_attachment():
        yield message.get_content_subtype(), response.body
        return
    name = message.get_filename()
    assert not re.search(r'[\r\n"/\\]', name)
    if name.endswith(".zip"):
        archive = ZipFile(BytesIO(response.body))
        yield from ((member.rpartition(".")[2], archive.read(member)) for member in archive.namelist())
    else:
        yield name.rpartition(".")[2], response.body


def test_hostile_text_stays_text_everywhere(furnished, owner):
    owner.username = hostile("owner")
    owner.save()
    made = furnished(owner, hostile)
    visitor, values = Visitor(owner, made.project), values_of(made)
    requests = [(ask, values) for ask in sorted([*PAGES, *API], key=lambda ask: ask.writes)]
    of_studies = [ask for ask in PAGES if re.search("GET.*(results|preview|s.csv)", ask.line)]
    for study in made.studies.values():
        requests += [(ask, values | {"study": study.pk}) for ask in of_studies if "study" in ask.names]
    faults, met = [], Counter()
    for ask, given in requests:
        response = (Visitor() if ask.rank == "newcomer" else visitor).send(ask, given, follow=True)
        try:
            assert response.status_code < 400 or ask.rank == "no one", response.body[:300]
            assert "unsafe" not in response["Content-Security-Policy"] or ask.path == "/api/docs/"
            for kind, body in contents(response):
                # Plain text, and the schema's YAML, have no markup to break out of.
                if body and kind not in ("txt", "plain", "vnd.oai.openapi"):
                    CHECKS[kind](body)
                    met[kind] += b"evil" in body or kind == "xlsx"
        except Exception as error:
            faults.append(f"{ask.line}: {error!r}")
    assert not faults, "\n".join(faults)
    assert [kind for kind in CHECKS if not met[kind]] == []
    assert met["html"] > 100

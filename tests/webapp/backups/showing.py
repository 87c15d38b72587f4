"""All that an installation shows its first owner, as JSON, so that two installations can be compared.

`lasting` is what every later version must show of the same data, though it may add fields. `exact` is what
only the same version must.
"""

import csv
import io
import json
from urllib.parse import urlsplit

from django.apps import apps
from django.test import Client
from django.urls import resolve
from lxml import html

from webapp.projects.access import first_owner

SENTENCES = ["The purchaser pays the bill today.", "It is due in 7 days.", "The results show the fee."]


def own_models():
    configs = [app for app in apps.get_app_configs() if app.name.startswith("webapp.")]
    return [model for app in configs for model in app.get_models(include_auto_created=True)]


def rows():
    """Every value of every table, read by Django's models and not by the code that makes backups."""

    def spelled(value):
        return bytes(value).hex() if isinstance(value, bytes | memoryview) else repr(value)

    tables = {
        model._meta.db_table: list(model._base_manager.order_by("pk").values()) for model in own_models()
    }
    return json.loads(json.dumps(tables, default=spelled))


class Owner:
    def __init__(self):
        self.client = Client(headers={"Host": "localhost"})
        user = first_owner()
        self.client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")

    def ask(self, path, **body):
        url = f"/api/v1/{path}"
        response = self.client.post(url, body, "application/json") if body else self.client.get(url)
        assert response.status_code == 200, (path, response.getvalue())
        return response.getvalue().decode("utf-8-sig")

    def json(self, path, **body):
        return json.loads(self.ask(path, **body))

    def ids(self, path, **wanted):
        return sorted(each["id"] for each in self.json(path)["results"] if wanted.items() <= each.items())

    def export(self, path):
        text = self.ask(path)
        if path.endswith(("jsonl", "jsonl/")):
            return [json.loads(line) for line in text.split("\n") if line]
        return list(csv.DictReader(io.StringIO(text, newline=""))) if "csv" in path else text

    def pages(self):
        """Follows the links from the home page, to two addresses of each route. Returns each one's status."""
        statuses, waiting = {}, ["/"]
        while waiting:
            path = waiting.pop(0)
            visited = statuses.setdefault(resolve(path).route, {})
            if path not in visited and len(visited) < 2:
                response = self.client.get(path)
                visited[path], content = response.status_code, response.getvalue()
                if content and response["Content-Type"].startswith("text/html"):
                    links = html.fromstring(content).xpath("//a/@href[starts-with(., '/')]")
                    waiting += [urlsplit(link).path for link in links if "export" not in link]
        return {path: status for visited in statuses.values() for path, status in visited.items()}


def shown():
    owner = Owner()
    corpora, runs, studies = owner.ids("corpora/"), owner.ids("runs/", state="done"), owner.ids("studies/")
    documents = owner.ids("translations/")
    lasting = [
        *(f"corpora/{pk}/export/?format=jsonl" for pk in corpora),
        *(f"paraphrase-sets/{pk}/export/" for pk in owner.ids("paraphrase-sets/")),
        *(f"runs/{pk}/export/?format=jsonl" for pk in runs),
        *(f"studies/{pk}/export/judgments.jsonl/" for pk in studies),
        *(f"translations/{pk}/download/" for pk in documents),
        "judgments/export/judgments.jsonl/",
    ]
    exact = [
        *(f"corpora/{pk}/export/?format=csv" for pk in corpora),
        *(f"runs/{pk}/export/?format=csv" for pk in runs),
        *(f"studies/{pk}/export/judgments.csv/" for pk in studies),
        *(f"translations/{pk}/report/" for pk in documents),
        *(f"runs/{pk}/evaluation/files/source-coverage.tex" for pk in runs[:1]),
        "judgments/export/judgments.csv/",
    ]
    lasting, exact = ({path: owner.export(path) for path in paths} for paths in (lasting, exact))
    for pk in corpora:
        for text in SENTENCES:
            for method in "plain", "dp":
                found = owner.json(f"corpora/{pk}/match/", text=text, method=method, limit=50)["matches"]
                scores = sorted([match["id"], match["target"], round(match["score"], 6)] for match in found)
                lasting[f"{method} in {pk}: {text}"] = scores
            for search in "match", "cover":
                exact[f"{search} in {pk}: {text}"] = owner.json(f"corpora/{pk}/{search}/", text=text)
        lasting[f"concordance of {pk}"] = owner.json(f"corpora/{pk}/concordance/", text="the fee")["count"]
        exact[f"phrases of {pk}"] = owner.json(f"corpora/{pk}/phrases/", pattern="the ?")
    return {"lasting": lasting, "exact": exact}


def everything():
    return {"rows": rows(), **shown()}

import csv
import io
import json

import pytest
from django.core.files.base import ContentFile
from openpyxl import load_workbook

from tests.webapp.runs.memory import INPUTS, inputs_file
from webapp.runs.models import Run


@pytest.fixture
def run(start, run_jobs):
    run = start("plain", "jaccard:size=1", "cov-form")
    run_jobs()
    run.refresh_from_db()
    return run


def positions(client, run, **query):
    return [result.position for result in client.get(run.get_absolute_url(), query).context["page"]]


def exported(client, run, format):
    return b"".join(client.get(f"/runs/{run.pk}/export/", {"format": format}).streaming_content)


@pytest.mark.parametrize(
    "files",
    [
        {"file": ("in.txt", b"The fee.\r\nA bill.\r\n"), "references": ("ref.txt", b"Die Gebuehr.\nEine.\n")},
        {"file": ("in.csv", b"Input;Reference\nThe fee.;Die Gebuehr.\n\nA bill.;Eine.\n")},
        {"file": ("in.tsv", "de\ten\nDie Gebuehr.\tThe fee.\nEine.\tA bill.\n".encode("utf-16"))},
    ],
)
def test_the_form_starts_a_run_from_files_as_people_save_them(client_of, editor, memory, run_jobs, files):
    sent = {field: ContentFile(content, name) for field, (name, content) in files.items()}
    form = {"corpora": memory.pk, "covering": "jaccard", "size": 2, "more": "dp:punctuation=false", **sent}
    response = client_of(editor).post("/runs/new/", form)
    run_jobs()
    run = Run.objects.get()
    assert response.url == run.get_absolute_url()
    assert list(run.kinds) == ["jaccard 2", "dp S2"]
    pairs = run.results.filter(method="dp S2").values_list("input", "reference")
    assert list(pairs) == [("The fee.", "Die Gebuehr."), ("A bill.", "Eine.")]


@pytest.mark.parametrize(
    ("form", "message"),
    [
        ({"matching": "plain"}, "Give either a file"),
        ({"hold_out": 3}, "Choose from 1 to"),
        ({"hold_out": 3, "more": "best"}, "There is no method “best”"),
        ({"hold_out": 3, "more": "jaccard:sise=3"}, "no option “sise”"),
        ({"hold_out": 3, "more": "jaccard:size=0"}, "Size: "),
        ({"hold_out": 3, "more": "jaccard:label=a\nfuzzy:label=a"}, "“a” is taken"),
        ({"hold_out": -1, "matching": "plain"}, "Hold out: "),
    ],
)
def test_a_run_that_cannot_work_is_refused_with_the_reason(client_of, editor, memory, form, message):
    assert message in client_of(editor).post("/runs/new/", {"corpora": memory.pk, **form}).text
    assert not Run.objects.exists()


def test_inputs_are_sorted_and_filtered(client_of, viewer, run):
    client = client_of(viewer)
    assert positions(client, run, sort="percent") == [3, 4, 2, 1]
    assert positions(client, run, band="85-100") == [2]
    assert positions(client, run, method="cov-form", least=50, most=99, band="100", compare="") == [2]
    assert "has no method" in client.get(run.get_absolute_url(), {"method": "other"}).text


def test_two_methods_are_compared(client_of, viewer, start, run_jobs):
    run = start("cov-form", "jaccard:size=1", file=inputs_file([INPUTS[0], ("buyer seller", "Käufer")]))
    run_jobs()
    query = {"method": "cov-form", "compare": "jaccard 1", "sort": "-difference"}
    response = client_of(viewer).get(run.get_absolute_url(), query)
    assert [(row.position, row.difference) for row in response.context["page"]] == [(2, 50), (1, 0)]
    assert "on 1 of these inputs, behind on 0 and level on 1" in response.text
    assert "+25.0 points" in response.text


def test_an_input_opens_on_the_map_with_its_text_as_text(client_of, viewer, run):
    page = client_of(viewer).get(f"/runs/{run.pk}/inputs/4/", {"method": ["jaccard 1", "cov-form"]}).text
    assert page.count("<coverage-map") == 2
    assert "<b>nothing" not in page
    assert client_of(viewer).get(f"/runs/{run.pk}/inputs/5/").status_code == 404


def test_exports_hold_the_results_and_the_signature(client_of, viewer, run):
    client = client_of(viewer)
    lines = [json.loads(line) for line in exported(client, run, "jsonl").splitlines()]
    assert len(lines) == 12
    assert lines[0]["matches"][0]["source"] == INPUTS[0][0]
    assert lines[1]["signature"]["options"]["size"] == 1
    rows = list(csv.DictReader(io.StringIO(exported(client, run, "csv").decode("utf-8-sig"))))
    assert "jaccard 1 (method=jaccard, size=1)" in rows[0]["signature"]
    assert {row["input"] for row in rows if row["position"] == "3"} == {"'=Zebras sleep."}
    book = load_workbook(io.BytesIO(exported(client, run, "xlsx")))
    assert {cell.data_type for cell in book["Results"]["B"]} == {"s"}
    assert book["Results"].max_row == len(rows) + 1
    assert "Memory (revision 1" in dict(book["Signature"].values)["corpora"]


def test_the_api_starts_cancels_resumes_lists_and_deletes(
    client_of, editor, viewer, outsider, memory, run_jobs
):
    client = client_of(editor)
    body = {"corpora": [memory.pk], "hold_out": 4, "methods": ["plain", {"method": "dp", "label": "paper"}]}
    assert client_of(viewer).post("/api/v1/runs/", body, "application/json").status_code == 403
    assert client_of(outsider).post("/api/v1/runs/", body, "application/json").status_code == 400
    url = f"/api/v1/runs/{client.post('/api/v1/runs/', body, 'application/json').json()['id']}/"
    assert client.post(f"{url}cancel/").json()["state"] == "cancelled"
    assert client.get(f"{url}export/").status_code == 400
    assert client.post(f"{url}resume/").json()["state"] == "preparing"
    run_jobs()
    assert client.get(url).json()["progress"] == 1
    results = client.get(f"{url}results/", {"method": "paper", "compare": "plain"}).json()["results"]
    assert [(row["method"], row["difference"]) for row in results] == [("paper", 0)] * 4
    assert client_of(outsider).get(f"{url}results/").status_code == 404
    assert client_of(viewer).delete(url).status_code == 403
    assert client.delete(url).status_code == 204


def test_a_file_sent_to_the_api_keeps_the_corpuss_own_paraphrases(client_of, editor, memory):
    body = {"corpora": [memory.pk], "methods": ["plain"], "file": inputs_file()}
    assert client_of(editor).post("/api/v1/runs/", body).json()["size"] == len(INPUTS)
    assert Run.objects.get().plan["sets"] is None

"""Making a study, and what its links and keys open."""

import pytest
from django.test import Client

from tests.webapp.runs.finished import make_run
from webapp.judgments.links import token_of
from webapp.judgments.models import Study

JSON = "application/json"


def test_making_a_study_through_the_api(client_of, editor, viewer, outsider, memory):
    run = make_run(memory, ["A red car stops at the gate", "Two dogs wait"], ["cov-form", "jaccard", "plain"])

    def post(user=editor, methods=("cov-form", "jaccard"), **design):
        chosen = [{"run": run.pk, "method": method} for method in methods]
        body = {"name": "Pilot", "consent": "I agree.", "practice": 0, "methods": chosen, **design}
        return client_of(user).post("/api/v1/studies/", body, JSON)

    refusals = {
        "no finished run": post(outsider),
        "not change it": post(viewer),
        "exactly two": post(task="compare", methods=["jaccard"]),
        "needs covering methods": post(task="mark", methods=["plain"]),
        "2 to 9 steps": post(scale="Good"),
        "fewer practice items": post(practice=2),
        "a match that used a paraphrase": post(task="paraphrase", methods=["plain"]),
        "judgments_per_item": post(judgments_per_item=0),
    }
    assert [reason for reason, reply in refusals.items() if reason not in reply.text] == []
    assert not Study.objects.exists()
    made = post().json()
    assert (made["task"], made["inputs"], made["same_size"], made["judged"]) == ("rate", 2, True, 0)
    assert client_of(editor).get(f"/api/v1/studies/{made['id']}/preview/").json()["screens"][0]["turn"] == 1


def test_methods_of_several_runs_meet_on_their_shared_inputs(client_of, owner, memory):
    runs = [make_run(memory, ["Two dogs wait", other], ["jaccard"]) for other in ("A red car", "An old man")]
    client = client_of(owner)
    form = client.get("/studies/new/").context["form"]
    values = {field.name: field.value() for field in form if field.value() is not None}
    chosen = [f"{run.pk}:jaccard" for run in runs]
    assert (
        client.post("/studies/new/", {**values, "name": "Two", "practice": 0, "chosen": chosen}).status_code
        == 302
    )
    study = Study.objects.get()
    assert (study.inputs, study.labels) == (1, [f"jaccard (run {run.pk})" for run in runs])
    assert f"0 of {3 * study.size} judgments" in client.get("/studies/").text


def test_a_study_keeps_its_design_and_can_be_deleted_only_without_answers(make_study, join, client_of, owner):
    study, client = make_study(), client_of(owner)
    join(study, "P-17").answer(value=1)
    api, page = f"/api/v1/studies/{study.pk}/", client.get(study.get_absolute_url()).text
    assert "P-17" in page
    assert study.completion_code in page
    client.patch(api, {"name": "Renamed", "seed": 9}, JSON)
    assert Study.objects.values_list("name", "seed").get() == ("Renamed", 1)
    assert client.delete(api).status_code == 400
    client.delete(f"{api}annotators/1/")
    assert client.delete(api).status_code == 204


def test_the_consent_text_is_fixed_once_someone_agreed(make_study, join, client_of, owner):
    study = make_study()

    def change(text):
        return client_of(owner).patch(f"/api/v1/studies/{study.pk}/", {"consent": text}, JSON).status_code

    assert change("Another text.") == 200
    join(study)
    assert change("A third.") == 400


def test_an_annotator_reaches_their_own_study_alone(make_study, join, visit):
    ours, theirs = make_study(), make_study()
    annotator = join(ours)
    assert annotator.post("screen", link=token_of(theirs.links.get())).status_code == 403
    signature = annotator.own["link"].split(".")[1]
    assert annotator.post("welcome", link=f"{theirs.links.get().key.hex}.{signature}").status_code == 403
    assert annotator.post("answer", turn=2, answer={"value": 1}).status_code == 400
    assert annotator.post("answer", turn=1, answer={"text": "a" * 3_000_000}).status_code in (400, 413)
    assert visit(ours).post("join", consent=False).status_code == 400
    assert Client().get("/annotate/").status_code == 200
    assert Client().get(f"/studies/{ours.pk}/preview/").status_code == 302


def test_joining_again_is_harmless_but_a_participant_id_opens_nothing(make_study, join, visit):
    study = make_study()
    annotator = join(study, "P-1")
    assert annotator.post("join", consent=True, participant="P-1").json() == annotator.screen
    assert "already joined" in visit(study).post("join", consent=True, participant="P-1").text
    assert study.annotators.count() == 1


def test_a_revoked_link_shuts_people_out_and_keeps_their_answers(make_study, join, client_of, editor):
    study = make_study()
    annotator = join(study)
    annotator.answer(value=1)
    client_of(editor).delete(f"/api/v1/studies/{study.pk}/links/{study.links.get().pk}/")
    assert [annotator.post(name).status_code for name in ("welcome", "screen")] == [403, 403]
    assert study.assignments.filter(value=1).count() == 1


@pytest.mark.parametrize(
    ("url", "warns"), [("", True), ("http://127.0.0.1:8000", True), ("https://tm.example.org", False)]
)
def test_the_page_warns_of_a_link_to_this_machine(make_study, client_of, owner, settings, url, warns):
    study, settings.PUBLIC_URL = make_study(), url
    page = client_of(owner).get(study.get_absolute_url()).text
    assert f"{url}/annotate/#{token_of(study.links.get())}" in page
    assert ("QUILTWORK_URL" in page) == warns

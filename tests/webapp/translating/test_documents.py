from django.core.files.base import ContentFile

from retrieval.formats.documents.opening import open_document
from retrieval.translating.filling_options import FillOptions
from webapp.corpora.removal import start_deletion
from webapp.translating import steps
from webapp.translating.documents import add_document, start_analysis
from webapp.translating.models import Document


def test_a_document_is_added_analysed_filled_weighed_and_downloaded(
    client_of, editor, memory, xliff, run_jobs
):
    client = client_of(editor)
    page = client.post("/translate/new/", {"file": xliff, "memory": memory.pk, "pretranslate": "on"}).url
    assert "still at work" in client.post(f"{page}work/", follow=True).text
    run_jobs()
    assert "2 of 6 translated, 1 to review" in client.get(page).text
    client.post(page, Document.objects.get().weights | {"100": 50})
    client.post(f"{page}work/", {"extras": ""})
    run_jobs()
    assert "Words covered" in client.get(page).text
    assert "\n100%,2,6,23,50.0,3.0,0,0\n" in client.get(f"{page}analysis.csv").getvalue().decode()
    content = client.get(f"{page}download/").getvalue()
    assert [unit.state for unit in open_document(content, name="a.xlf").units[:3]] == [
        "translated",
        "draft",
        "empty",
    ]
    assert content.count(b"<alt-trans") == 2
    assert "manual.xlf" in client.get("/translate/").text


def test_an_untouched_document_downloads_as_it_came(client_of, viewer, owner, document, xliff, run_jobs):
    start_analysis(owner, document)
    run_jobs()
    assert (
        client_of(viewer).get(f"/api/v1/translations/{document.pk}/download/").getvalue()
        == xliff.open().read()
    )


def test_a_sixty_percent_match_is_in_its_band_whatever_the_threshold(owner, memory, run_jobs):
    document = add_document(owner, ContentFile(b"Total of them: none", "a.txt"), memory)
    for threshold in (0.5, 0.8):
        start_analysis(owner, document, FillOptions(threshold))
        run_jobs()
        assert document.rows.values_list("percent", "band").get() == (60, "50-74")


def test_context_matches_and_repetitions_reach_across_steps(owner, memory, run_jobs, monkeypatch):
    monkeypatch.setattr(steps, "ROWS_PER_STEP", 1)
    text = b"Open the lid.\nThe lid is safe to open\nClose the lid.\nNew\nNew"
    start_analysis(owner, document := add_document(owner, ContentFile(text, "a.txt"), memory))
    run_jobs()
    assert [row.band for row in document.rows.all()] == ["context", "context", "100", "none", "repetitions"]


def test_text_typed_while_the_job_matches_is_not_overwritten(owner, document, run_jobs, monkeypatch):
    def look_up_while_typing(*arguments, look_up=steps.look_up, **options):
        document.rows.filter(number=1).update(target="Mine", state="draft")
        return look_up(*arguments, **options)

    monkeypatch.setattr(steps, "look_up", look_up_while_typing)
    start_analysis(owner, document, FillOptions())
    run_jobs()
    assert [row.target for row in document.rows.all()[:2]] == ["Mine", "Der Deckel kann geöffnet werden"]


def test_the_api_does_the_same(client_of, editor, memory, xliff, run_jobs):
    client = client_of(editor)
    added = client.post(
        "/api/v1/translations/", {"file": xliff, "memory": memory.pk, "new_memory": "Client"}
    ).json()
    url = f"/api/v1/translations/{added['id']}/"
    assert (added["also"], added["analysis"], added["size"]) == ([memory.pk], None, 7)
    assert client.post(f"{url}pretranslate/", {"threshold": 1}, "application/json").status_code == 202
    run_jobs()
    changed = client.patch(url, {"weights": {"none": 50}}, "application/json").json()
    assert (changed["progress"]["done"], changed["progress"]["draft"], changed["also"]) == (2, 0, [memory.pk])
    assert changed["analysis"]["bands"][-1]["weighted_words"] == 1
    assert client.get(f"{url}segments/").json()["results"][0]["filled_at"] == 100
    assert client.delete(url).status_code == 204
    assert not Document.objects.exists()


def test_a_bad_file_or_memory_is_named_and_nothing_is_stored(
    client_of, owner, outsider, memory, xliff, make_corpus
):
    french = make_corpus([("Lid", "Couvercle")], "French", target_language="fr")
    foreign = make_corpus([("Lid", "Deckel")], project=outsider.memberships.get().project)
    foreign.project.memberships.create(user=owner, role="viewer")
    for values, message in [
        ({"file": ContentFile(b"<xliff>", "a.xlf")}, "cut short"),
        ({"also": [french.pk]}, "is en → fr"),
        ({"also": [foreign.pk]}, "another project"),
        ({"new_memory": "French"}, "French"),
    ]:
        response = client_of(owner).post(
            "/api/v1/translations/", {"file": xliff.open(), "memory": memory.pk, **values}
        )
        assert response.status_code == 400
        assert message in response.json()["detail"]
    assert not Document.objects.exists()


def test_a_document_outlives_its_memory(client_of, owner, memory, document, run_jobs, make_corpus):
    start_deletion(owner, memory)
    run_jobs()
    client, page = client_of(owner), document.get_absolute_url()
    assert client.get(f"{page}download/").status_code == 200
    assert "Choose another" in client.post("/translate/matches/", {"document": document.pk, "number": 1}).text
    client.post(f"{page}settings/", {"memory": make_corpus([("Close the lid.", "Zu!")], "Other").pk})
    assert "Zu!" in client.post("/translate/matches/", {"document": document.pk, "number": 1}).text

import pytest
from django.apps import apps
from django.core.management import CommandError, call_command

from tests.webapp.everywhere.furnishing import PASSWORD, furnish
from webapp.closing.projects import judgments_in
from webapp.judgments.managing import withdraw
from webapp.judgments.models import Annotator
from webapp.projects.access import create_project, readable_projects, role_in
from webapp.projects.models import Project, User
from webapp.projects.tokens import issue_token, use_token
from webapp.translating.amagama.addresses import memories_behind


def test_a_project_goes_with_all_it_holds_but_never_with_a_judgment(client_of, owner, run_jobs, home):
    made, browser = furnish(owner), client_of(owner)
    url = f"/projects/{made.project.pk}/delete/"
    assert "cannot be deleted" in browser.post(url, {"name": "Manuals"}).text
    made.project.judgments.all().delete()
    assert "cannot be deleted" in browser.post(url, {"name": "Manuals"}).text
    for annotator in Annotator.objects.all():
        withdraw(annotator)
    Project.objects.update(public=True)

    asked = browser.post(url, {"name": "Manual"}).text
    for told in "not its name", "Corpora: 2", "Segments: 17", "Studies: 6":
        assert told in asked
    assert browser.post(url, {"name": " manuals"}).status_code == 302
    assert not readable_projects(made.editor)
    assert memories_behind(made.address_secret) is None
    run_jobs()
    ours = [model for model in apps.get_models() if model.__module__.startswith("webapp.")]
    assert {model.__name__ for model in ours if model.objects.exists()} == {"User", "Token"}
    for folder in "indexes", "paraphrases", "runs", "uploads":
        assert [path for path in home.glob(f"{folder}/**/*") if path.is_file() and path.stat().st_size] == []


def test_closing_an_account_keeps_its_judgments_and_its_projects(client_of, owner, run_jobs):
    made = furnish(User.objects.create_user("leaver", password=PASSWORD))
    judged, browser, other_browser = judgments_in(made.project), client_of(made.owner), client_of(made.owner)
    create_project(made.owner, "Unused")
    asked = browser.post("/account/close/", {"password": "wrong"}).text
    for told in "not your password", "Saved drafts that are deleted: 1", "passes to owner", "Unused":
        assert told in asked
    closed = browser.post("/account/close/", {"password": PASSWORD}, follow=True)
    assert "Your account is closed" in closed.text
    run_jobs()
    assert other_browser.get("/project/").status_code == 302
    assert use_token(made.token_secret) is None
    assert judgments_in(made.project) == judged
    assert "a former member" in client_of(made.viewer).get("/judgments/").text
    assert role_in(owner, made.project) == "owner"
    assert not Project.objects.filter(name="Unused").exists()


def test_the_command_asks_before_it_shuts_someone_out(editor, monkeypatch, capsys):
    token = issue_token(editor, "Script")
    call_command("accounts")
    assert "editor (never signed in): editor of 'Manuals'" in capsys.readouterr().out
    monkeypatch.setattr("builtins.input", lambda question: "")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("close_account", "editor")
    assert "API tokens that are deleted: 1" in capsys.readouterr().out
    assert use_token(token)
    monkeypatch.setattr("builtins.input", lambda question: "y")
    call_command("close_account", "editor")
    assert use_token(token) is None


def test_the_first_account_stays_or_the_second_would_run_the_server(client_of, owner, editor):
    with pytest.raises(CommandError, match="first account"):
        call_command("close_account", "owner", "--yes")
    page = client_of(owner).post("/account/close/", {"password": "a long password"}, follow=True)
    assert "first account" in page.text
    assert User.objects.filter(pk=owner.pk).exists()


def test_each_large_deletion_first_says_what_will_go(client_of, owner):
    made, browser = furnish(owner), client_of(owner)
    told = {
        f"/corpora/{made.memory.pk}/delete/": "14 segments",
        f"/corpora/{made.memory.pk}/uploads/{made.memory.uploads.get().pk}/undo/": "14 of its 14",
        f"/paraphrases/{made.rules.pk}/delete/": "4 imported rules",
        f"/runs/{made.run.pk}/delete/": "12 results",
        f"/studies/{made.unanswered_study.pk}/delete/": f"{made.unanswered_study.size} items",
        f"/studies/{made.study.pk}/delete/": "cannot be deleted",
        f"/translate/{made.document.pk}/delete/": "4 segments",
    }
    assert [url for url, words in told.items() if words not in browser.get(url).text] == []

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from retrieval.errors import InputError
from webapp.projects.access import create_project
from webapp.projects.members import accept, change_role, find_invitation, invite
from webapp.projects.models import PasswordReset, User
from webapp.projects.resets import issue_member_reset, issue_reset, set_password
from webapp.projects.tokens import issue_token, use_token

NEW = dict.fromkeys(["new_password1", "new_password2"], "woad and madder")


def ask_for_link(client, member):
    return client.post(reverse("projects:reset-member", args=[member.pk]), follow=True)


def test_an_owners_link_sets_the_password_once_and_ends_every_old_way_in(client, client_of, owner, editor):
    old_browser, token = client_of(editor), issue_token(editor, "Script")
    link = ask_for_link(client_of(owner), editor.memberships.get()).context["link"]
    assert link.split("/")[-2] not in str(list(PasswordReset.objects.values()))
    assert "too common" in client.post(link, dict.fromkeys(NEW, "password")).text
    assert old_browser.get("/project/").status_code == 200
    assert client.post(link, NEW, follow=True).context["user"] == editor
    assert old_browser.get("/project/").url.startswith("/login/")
    assert use_token(token) is None
    assert Client().get(link).status_code == 404
    assert User.objects.get(pk=editor.pk).check_password("woad and madder")


def test_a_reset_ends_the_links_that_the_account_had_made(client, owner, project, viewer):
    invitation, for_viewer = invite(owner, project, "owner"), issue_reset(viewer, owner)
    client.post(issue_reset(owner), NEW)
    assert find_invitation(invitation) is None
    assert client.get(for_viewer).status_code == 404


def test_inviting_someone_gives_no_hold_on_their_account(client_of, outsider, owner, editor):
    bait = outsider.memberships.get().project
    for victim, reason in (editor, "also in a project that you do not own"), (owner, "runs the server"):
        accept(find_invitation(invite(outsider, bait, "viewer")), victim)
        page = ask_for_link(client_of(outsider), victim.memberships.get(project=bait)).text
        assert reason in page
        assert f"quiltwork reset_password {victim}" in page
        assert "Manuals" not in page
    assert not PasswordReset.objects.exists()


def test_being_an_editor_in_their_other_project_is_not_enough(owner, editor, outsider):
    for user in owner, editor:
        outsider.memberships.get().project.memberships.create(user=user, role="editor")
    with pytest.raises(InputError, match="do not own"):
        issue_reset(editor, owner)


def test_nobody_makes_a_link_for_themselves(owner, editor):
    change_role(owner, editor.memberships.get(), "owner")
    with pytest.raises(InputError, match="your own password"):
        issue_member_reset(editor, editor.memberships.get())


def make_colleague_the_only_owner(owner, editor, project):
    project.memberships.create(user=User.objects.create_user("colleague"), role="owner")
    change_role(owner, owner.memberships.get(), "editor")


def save_a_draft(owner, editor, project):
    editor.drafts.create(project=project, saved=timezone.now())


def share_elsewhere(owner, editor, project):
    public = create_project(User.objects.create_user("stranger"), public=True)
    editor.shared_results.create(project=public, text="A", result={})


LATER = {
    "they get another project": lambda owner, editor, project: create_project(editor),
    "they save a draft": save_a_draft,
    "they share in another's public project": share_elsewhere,
    "they are removed": lambda owner, editor, _: change_role(owner, editor.memberships.get(), None),
    "its maker is no longer an owner": make_colleague_the_only_owner,
    "they change their password": lambda _, editor, project: set_password(editor, "remembered it"),
    "a newer link is made": lambda owner, editor, _: issue_reset(editor, owner),
    "a day passes": lambda *_: PasswordReset.objects.update(expires=timezone.now()),
}


@pytest.mark.parametrize("event", LATER)
def test_an_unused_link_stops_working_when(event, client, owner, editor, project):
    link = issue_reset(editor, owner)
    assert client.get(link).status_code == 200
    LATER[event](owner, editor, project)
    assert client.post(link, NEW).status_code == 404


def test_a_session_from_before_a_reset_joins_no_project(client, owner, editor, outsider):
    invitation = find_invitation(invite(outsider, outsider.memberships.get().project, "viewer"))
    client.post(issue_reset(editor, owner), NEW)
    with pytest.raises(InputError, match="Sign in again"):
        accept(invitation, editor)


def test_the_command_resets_any_account_and_lifts_a_pause(client, owner, project, capsys, settings):
    for _ in range(10):
        client.post("/login/", {"username": "owner", "password": "wrong"})
    settings.PUBLIC_URL = "https://tm.example.org"
    call_command("reset_password", "Owner")
    client.post(capsys.readouterr().out.strip().removeprefix(settings.PUBLIC_URL), NEW)
    assert Client().post("/login/", {"username": "owner", "password": "woad and madder"}).status_code == 302
    with pytest.raises(CommandError, match="no account named “nobody”"):
        call_command("reset_password", "nobody")

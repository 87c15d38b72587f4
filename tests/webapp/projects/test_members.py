import pytest
from django.urls import reverse
from django.utils import timezone

from retrieval.errors import InputError
from webapp.projects.access import can_edit, readable_projects, role_in
from webapp.projects.members import change_role, find_invitation, invite
from webapp.projects.models import Invitation, User

ACCOUNT = {"username": "newcomer", "password1": "linen and indigo", "password2": "linen and indigo"}


def test_an_invitation_makes_one_account_with_its_role(client, client_of, owner, project, settings):
    settings.PUBLIC_URL = "https://tm.example.org"
    link = (
        client_of(owner)
        .post(reverse("projects:invite", args=[project.pk]), {"role": "viewer"})
        .context["link"]
    )
    path = link.removeprefix("https://tm.example.org")
    assert client_of(owner).post(path).url == reverse("projects:settings")
    assert "already has that name" in client.post(path, ACCOUNT | {"username": "OWNER"}).text
    client.post(path, ACCOUNT)
    assert role_in(User.objects.get(username="newcomer"), project) == "viewer"
    assert client.get(path).status_code == 404


def test_someone_with_an_account_joins_with_it(client_of, owner, outsider, project):
    client = client_of(outsider)
    client.post(reverse("join", args=[invite(owner, project, "editor")]))
    assert can_edit(outsider, project)
    assert client.get(reverse("corpora:list")).context["project"] == project


def test_an_invitation_expires(owner, project):
    secret = invite(owner, project, "editor")
    Invitation.objects.update(expires=timezone.now())
    assert find_invitation(secret) is None


def test_the_links_of_a_removed_owner_stop_working(owner, editor, project):
    secret = invite(owner, project, "owner")
    change_role(owner, editor.memberships.get(), "owner")
    assert find_invitation(secret)
    change_role(editor, owner.memberships.get(), None)
    assert find_invitation(secret) is None


@pytest.mark.parametrize("role", [None, "editor"])
def test_a_project_keeps_its_last_owner(owner, editor, role):
    with pytest.raises(InputError, match="needs an owner"):
        change_role(owner, owner.memberships.get(), role)


def test_whoever_leaves_their_last_project_gets_one_of_their_own(client_of, viewer, project):
    url = reverse("projects:remove-member", args=[viewer.memberships.get().pk])
    shown = client_of(viewer).post(url, follow=True).context["project"]
    assert list(readable_projects(viewer)) == [shown] != [project]


def test_a_public_project_is_read_but_not_changed_by_everyone(outsider, project):
    assert project not in readable_projects(outsider)
    project.public = True
    project.save()
    assert project in readable_projects(outsider)
    assert not can_edit(outsider, project)

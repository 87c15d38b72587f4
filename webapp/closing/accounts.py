"""Closing an account. What it did in projects stays there, and its judgments lose only their name."""

from django.db import transaction

from retrieval.errors import InputError
from webapp.closing.projects import contents_of, judgments_in, start_project_deletion
from webapp.corpora.previews import drop
from webapp.projects.access import first_owner
from webapp.projects.models import Membership, Project, Role, User


def consequences_of_closing(user: User) -> list[str]:
    """For people to read before they agree. Raises if the account cannot be closed."""
    _check(user)
    deleted = {
        "API tokens": user.tokens.count(),
        "Addresses for other tools": user.addresses.count(),
        "Saved drafts": user.drafts.count(),
    }
    return [
        *(f"{name} that are deleted: {count:,}" for name, count in deleted.items() if count),
        *(f"Judgments that stay, without the name: {count:,}" for count in [user.judgments.count()] if count),
        *(
            f"The empty project {project.name!r} is deleted"
            if _is_empty(project)
            else f"The project {project.name!r} has no other owner, so it passes to {first_owner()}"
            for project in _owned_alone(user)
        ),
    ]


@transaction.atomic
def close_account(user: User) -> None:
    """Its sessions, tokens and links end with it."""
    _check(user)
    # A change of roles takes the same lock, so no project loses its last two owners at once.
    list(Project.objects.select_for_update(no_key=True).filter(pk__in=user.memberships.values("project")))
    for project in _owned_alone(user):
        if _is_empty(project):
            start_project_deletion(user, project)
        else:
            project.memberships.update_or_create(user=first_owner(), defaults={"role": Role.OWNER})
    drop(user.pending_imports.all())
    user.delete()


def _check(user: User) -> None:
    if user == first_owner():
        raise InputError(
            f"{user} is the first account, which commands act as, so it cannot be closed. "
            f"To hand it to someone else, run: quiltwork reset_password {user}"
        )


def _owned_alone(user: User) -> list[Project]:
    owners = Membership.objects.filter(role=Role.OWNER)
    shared = owners.exclude(user=user).values("project")
    return [each.project for each in owners.filter(user=user).exclude(project__in=shared)]


def _is_empty(project: Project) -> bool:
    return not (contents_of(project) or judgments_in(project) or project.memberships.count() > 1)

"""Who is in a project: invitations, roles, and the rule that it always keeps an owner."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from retrieval.errors import InputError
from webapp.projects.access import require_owner
from webapp.projects.models import Invitation, Membership, Project, Role, User
from webapp.projects.tokens import digest_of

INVITATION_LIFETIME = timedelta(days=7)


def invite(inviter: User, project: Project, role: str) -> str:
    """Returns the secret of a link that one person can use."""
    require_owner(inviter, project)
    secret = secrets.token_urlsafe(32)
    project.invitations.create(
        inviter=inviter, role=role, digest=digest_of(secret), expires=timezone.now() + INVITATION_LIFETIME
    )
    return secret


def open_invitations() -> QuerySet[Invitation]:
    """A link dies with its maker's ownership, or someone who was removed could let themselves back in."""
    return Invitation.objects.filter(
        expires__gt=timezone.now(),
        project__memberships__user=F("inviter"),
        project__memberships__role=Role.OWNER,
    )


def find_invitation(secret: str) -> Invitation | None:
    return open_invitations().filter(digest=digest_of(secret)).first()


@transaction.atomic
def accept(invitation: Invitation, user: User) -> None:
    """Use up the link. `user` may be an account that has not been saved yet."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise InputError("Someone has just used this invitation. Ask for a new one.")
    if user.pk is None:
        user.save()
    # A reset must not be checked before this and take effect after it.
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, password=user.password):
        raise InputError("Your password has just been changed. Sign in again.")
    invitation.project.memberships.get_or_create(user=user, defaults={"role": invitation.role})


@transaction.atomic
def change_role(user: User, membership: Membership, role: str | None) -> None:
    """Without a role the member is removed. Anyone may remove themselves."""
    project = Project.objects.select_for_update(no_key=True).get(pk=membership.project_id)
    if role or membership.user != user:
        require_owner(user, project)
    other_owners = project.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
    if role != Role.OWNER and not other_owners.exists():
        raise InputError("A project needs an owner. Make someone else one first.")
    if role:
        project.memberships.filter(pk=membership.pk).update(role=role)
    else:
        membership.delete()

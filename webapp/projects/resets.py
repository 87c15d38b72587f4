"""One-time links to choose a new password.

Whoever holds such a link can take the account over, and anyone can become an owner by making a project. So an
owner's link works only while the account reaches nothing that the owner cannot reach already.
"""

import secrets
from datetime import timedelta

from axes.utils import reset as forget_failed_sign_ins
from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from retrieval.errors import InputError
from webapp.projects.access import first_owner, require_owner
from webapp.projects.models import Invitation, Membership, PasswordReset, Role, User
from webapp.projects.tokens import digest_of

RESET_LIFETIME = timedelta(days=1)


def issue_reset(user: User, issuer: User | None = None) -> str:
    """The path of a link, which replaces any earlier one. Only the command line has no issuer."""
    if issuer and (reason := _beyond(issuer, user)):
        raise InputError(
            f"You cannot make a password link for {user}, because {reason}, and whoever has the link gets "
            f"the whole account. Whoever runs the server can make one with: quiltwork reset_password {user}"
        )
    secret = secrets.token_urlsafe(32)
    link = {"issuer": issuer, "digest": digest_of(secret), "expires": timezone.now() + RESET_LIFETIME}
    PasswordReset.objects.update_or_create(user=user, defaults=link)
    return reverse("reset", args=[secret])


def issue_member_reset(owner: User, membership: Membership) -> str:
    require_owner(owner, membership.project)
    if membership.user == owner:
        # Or a browser left open would be enough to take the account, without its password.
        raise InputError("Change your own password under Your account.")
    return issue_reset(membership.user, owner)


def find_reset(secret: str) -> PasswordReset | None:
    reset = PasswordReset.objects.filter(digest=digest_of(secret), expires__gt=timezone.now()).first()
    return None if reset is None or (reset.issuer and _beyond(reset.issuer, reset.user)) else reset


@transaction.atomic
def use_reset(secret: str, password: str) -> User:
    """Someone else may have had the account, so all that it handed out for getting back in ends too."""
    # Joining a project takes the same lock, so the account gains nothing between the check and the change.
    holder = PasswordReset.objects.filter(digest=digest_of(secret)).values("user")
    user = User.objects.select_for_update(no_key=True).filter(pk__in=holder).first()
    if user is None or find_reset(secret) is None:
        raise InputError("This link has just stopped working. Ask for a new one.")
    set_password(user, password)
    user.tokens.all().delete()
    Invitation.objects.filter(inviter=user).delete()
    PasswordReset.objects.filter(issuer=user).delete()
    forget_failed_sign_ins(username=user.username)
    return user


@transaction.atomic
def set_password(user: User, password: str) -> None:
    """Every session is tied to the password's hash, so they all end."""
    user.set_password(password)
    user.save(update_fields=["password"])
    PasswordReset.objects.filter(user=user).delete()


def _beyond(issuer: User, user: User) -> str:
    """What the account has that the issuer must not get, if anything. It names no other project."""
    owned = issuer.memberships.filter(role=Role.OWNER).values("project")
    if user == first_owner():
        return "that account runs the server"
    if user.memberships.exclude(project__in=owned).exists():
        return "they are also in a project that you do not own"
    if not user.memberships.exists():
        return "they are in none of your projects"
    if user.drafts.exists():
        return "they have saved drafts, which nobody else may read"
    if any(work.exclude(project__in=owned).exists() for work in (user.judgments, user.shared_results)):
        return "they have judged or shared results in a project that you do not own"
    return ""

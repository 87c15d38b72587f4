"""The links by which annotators join.

The token follows a `#`, so no browser sends it in an address, and no server or proxy can log it.
"""

from uuid import UUID

from django.core import signing
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.urls import reverse

from retrieval.errors import InputError
from webapp.judgments import pool
from webapp.judgments.models import Annotator, Link, Study
from webapp.projects.access import require_editor
from webapp.projects.addresses import public_address
from webapp.projects.models import User

MAX_LINKS = 500
MAX_ANNOTATORS = 5000
NO_ENTRY = "This link does not work. It may be cut short, or it has been revoked."


def _signer() -> signing.Signer:
    return signing.Signer(salt="quiltwork.study-link", sep=".")


def token_of(link: Link) -> str:
    return _signer().sign(link.key.hex)


def address_of(request: HttpRequest, link: Link) -> str:
    return f"{public_address(request)}{reverse('judgments:annotate')}#{token_of(link)}"


def personal_address(request: HttpRequest, annotator: Annotator) -> str:
    """Lets them go on in another browser."""
    return f"{address_of(request, annotator.link)}&key={annotator.key.hex}"


def add_link(user: User, study: Study, label: str) -> Link:
    require_editor(user, study.project)
    if study.links.count() >= MAX_LINKS:
        raise InputError(f"A study has at most {MAX_LINKS} links. Any number of people can share one.")
    return study.links.create(label=label)


def revoke_link(user: User, link: Link) -> None:
    """Those who joined by it are shut out too. Their answers stay."""
    require_editor(user, link.study.project)
    link.revoked = True
    link.save(update_fields=["revoked"])


def _link_key(token: str) -> str:
    try:
        return _signer().unsign(token)
    except signing.BadSignature:
        raise PermissionDenied(NO_ENTRY) from None


def open_link(token: str) -> Link:
    if link := Link.objects.select_related("study").filter(key=_link_key(token), revoked=False).first():
        return link
    raise PermissionDenied(NO_ENTRY)


def find_annotator(token: str, key: UUID) -> Annotator:
    admitted = Annotator.objects.filter(link__key=_link_key(token), link__revoked=False)
    if annotator := admitted.filter(key=key).first():
        return annotator
    raise PermissionDenied(NO_ENTRY)


def join(link: Link, key: UUID, participant: str) -> Annotator:
    """The browser makes up the key, so that it can ask again when the reply is lost."""
    with pool.locked(link.study_id) as study:
        if known := Annotator.objects.filter(key=key).first():
            if known.link_id != link.pk:
                raise InputError("That key is in use. Make another.")
            return known
        if participant and study.annotators.filter(participant=participant).exists():
            raise InputError(
                "Someone has already joined with this participant id. Go on in the browser in which you "
                "began, or ask the researcher for your personal link."
            )
        pool.release_abandoned(study)
        has_work = study.is_open and study.items.filter(position__isnull=False).exists()
        if not has_work or study.joined >= MAX_ANNOTATORS:
            raise InputError("This study needs no more annotators at the moment. Thank you.")
        study.joined += 1
        study.save(update_fields=["joined"])
        return study.annotators.create(link=link, key=key, number=study.joined, participant=participant)

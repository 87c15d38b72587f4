"""Addresses with a secret in their path, since the protocol's clients send no credentials."""

import secrets
from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse

from retrieval.errors import InputError
from webapp.corpora.models import UNDETERMINED, Corpus
from webapp.projects.access import Visitor, can_edit, readable_projects, require_editor
from webapp.projects.addresses import public_address
from webapp.projects.models import User
from webapp.projects.tokens import digest_of
from webapp.translating.access import check_memories
from webapp.translating.models import Address


def readable_addresses(user: Visitor) -> QuerySet[Address]:
    return Address.objects.filter(project__in=readable_projects(user))


@transaction.atomic
def issue_address(user: User, name: str, memories: Sequence[Corpus]) -> tuple[Address, str]:
    """The address and its secret, which cannot be had again."""
    project = memories[0].project
    require_editor(user, project)
    for memory in memories:
        check_memories(project, [memory], like=memory)
        if memory.target_language == UNDETERMINED:
            raise InputError(
                f"Tools ask by language. Name the target language of “{memory}” in its settings."
            )
    secret = secrets.token_hex(32)
    address = project.addresses.create(user=user, name=name, digest=digest_of(secret))
    address.memories.set(memories)
    return address, secret


def revoke_address(user: User, address: Address) -> None:
    require_editor(user, address.project)
    address.delete()


def url_of(request: HttpRequest, secret: str) -> str:
    return public_address(request) + reverse("translating:amagama", args=[secret, ""])


def memories_behind(secret: str) -> list[Corpus] | None:
    """None if the secret opens nothing. An address ends with its maker's right to edit the project."""
    addresses = Address.objects.filter(digest=digest_of(secret), user__is_active=True)
    address = addresses.select_related("user", "project").first()
    if address is None or not can_edit(address.user, address.project):
        return None
    address.note_use()
    return list(address.memories.filter(stage=Corpus.Stage.READY))

"""API tokens. A secret is shown once and stored as a hash, so a copy of the database opens nothing."""

import hashlib
import secrets

from webapp.projects.models import Token, User


def digest_of(secret: str) -> str:
    # A secret has 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()


def issue_token(user: User, name: str) -> str:
    secret = secrets.token_hex(32)
    Token.objects.create(user=user, name=name, digest=digest_of(secret))
    return secret


def use_token(secret: str) -> Token | None:
    tokens = Token.objects.filter(digest=digest_of(secret), user__is_active=True)
    token = tokens.select_related("user").first()
    if token:
        token.note_use()
    return token

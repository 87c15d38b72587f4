"""Finding an account by its name, for commands."""

from retrieval.errors import InputError
from webapp.projects.models import User


def find_account(name: str) -> User:
    accounts = User.objects.filter(username__iexact=name.strip())
    if user := accounts.filter(username=name).first() or accounts.first():
        return user
    raise InputError(f"There is no account named “{name}”. List them with: quiltwork accounts")

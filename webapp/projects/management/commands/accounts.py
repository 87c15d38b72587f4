from typing import Any

from webapp.commands import QuiltworkCommand
from webapp.projects.access import default_project
from webapp.projects.models import User


class Command(QuiltworkCommand):
    help = "List the accounts, with their projects and last sign-in."

    def handle(self, **options: Any) -> None:
        default_project()
        for user in User.objects.order_by("pk").prefetch_related("memberships__project"):
            # Anyone can name a project, and repr keeps a name's control characters from the terminal.
            roles = ", ".join(f"{each.role} of {each.project.name!r}" for each in user.memberships.all())
            seen = f"signed in {user.last_login:%Y-%m-%d}" if user.last_login else "never signed in"
            self.stdout.write(f"{user} ({seen}): {roles or 'in no project'}")

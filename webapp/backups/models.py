import uuid

from django.db import models


class Restoration(models.Model):
    """Committed together with a backup's rows. After a crash it tells whether the files must follow."""

    key = models.UUIDField(default=uuid.uuid4, unique=True)
    backed_up = models.DateTimeField()
    restored = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"The backup of {self.backed_up:%Y-%m-%d %H:%M} UTC"

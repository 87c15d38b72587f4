from typing import ClassVar

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone


class User(AbstractUser):
    """An account. The first owner has no usable password until they follow their one-time link."""


class Role(models.TextChoices):
    VIEWER = "viewer"
    EDITOR = "editor"
    OWNER = "owner"


class Project(models.Model):
    """Owns everything but accounts and their tokens."""

    name = models.CharField(max_length=100)
    public = models.BooleanField("readable by everyone who is signed in", default=False)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Holding(models.Model):
    """Something with a name and a page of its own that a project holds, such as a corpus or a study."""

    page: ClassVar[str]
    """The name of its page's route."""

    name = models.CharField(max_length=100)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse(self.page, args=[self.pk])


class Membership(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_role_per_project")]

    def __str__(self) -> str:
        return f"{self.user}, {self.role} of {self.project}"


class Invitation(models.Model):
    """A one-time link into a project. Only the hash of its secret is kept."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    inviter = models.ForeignKey(User, models.CASCADE, related_name="+")
    role = models.CharField(max_length=10, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Invitation to {self.project} as {self.role}"


class PasswordReset(models.Model):
    """A one-time link to choose a new password. Without an issuer it comes from the command line."""

    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    issuer = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Password reset for {self.user}"


class Credential(models.Model):
    """A secret that a program presents again and again. Only its hash is kept."""

    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created = models.DateTimeField(auto_now_add=True)
    last_used = models.DateField(null=True)

    class Meta:
        abstract = True
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def note_use(self) -> None:
        """Only the day is noted, so that searching does not write to the database."""
        if self.last_used != (today := timezone.localdate()):
            type(self)._default_manager.filter(pk=self.pk).update(last_used=today)


class Token(Credential):
    """Lets a program act as its user through the API."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")

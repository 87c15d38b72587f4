"""Judgments hold copies of what was shown and refer to no corpus, segment or run, so they outlive them."""

import secrets
import uuid

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from webapp.projects.models import Holding, Project, User
from webapp.runs.models import rows_of
from webapp.search.plain import Json


def between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def new_code() -> str:
    return secrets.token_hex(4).upper()


class Judgment(models.Model):
    """What a member said, in place, about one match or example."""

    class Kind(models.TextChoices):
        RATING = "rating"
        SPAN = "span"
        PARAPHRASE = "paraphrase"
        NOTE = "note"

    project = models.ForeignKey(Project, models.CASCADE, related_name="judgments")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="judgments")
    result = models.JSONField(help_text="The match object or cover object that was shown.")
    row = models.PositiveIntegerField(help_text="Which of its matches or examples, from 0.")
    subject = models.CharField(max_length=64, help_text="A hash of the input, source and target.")
    kind = models.CharField(max_length=10, choices=Kind)
    place = models.CharField(max_length=60, blank=True, help_text="A span's or a paraphrase's offsets.")
    rating = models.PositiveSmallIntegerField(null=True)
    text = models.TextField(blank=True, help_text="The note, or the words that are wrong.")
    verdict = models.JSONField(null=True, help_text="The set that got a verdict, and what it held before.")
    changed = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "subject", "author", "kind", "place"], name="one_judgment_per_place"
            )
        ]

    def __str__(self) -> str:
        return f"Judgment {self.pk}"

    @property
    def segment(self) -> Json:
        return rows_of(self.result)[self.row]


class Study(Holding):
    """Hands out items, copied from runs, for people to judge blind."""

    page = "judgments:study"

    class Task(models.TextChoices):
        RATE = "rate", "Rate each example or match"
        COMPARE = "compare", "Compare two methods blind"
        MARK = "mark", "Mark what the examples really cover"
        PARAPHRASE = "paraphrase", "Say whether a paraphrase keeps the meaning"
        POST_EDIT = "post-edit", "Post-edit the best match"

    project = models.ForeignKey(Project, models.CASCADE, related_name="studies")
    name = models.CharField(max_length=100, help_text="Annotators do not see it.")
    task = models.CharField(max_length=10, choices=Task, default=Task.RATE)
    question = models.CharField(max_length=300, blank=True, help_text="Empty for the task's usual one.")
    instructions = models.TextField(max_length=20_000, blank=True, help_text="Do not name the methods.")
    consent = models.TextField(
        "consent text", max_length=20_000, help_text="It is fixed once someone has agreed to it."
    )
    scale = models.TextField(
        max_length=1000,
        default="Useless\nOf little use\nUseful\nVery useful",
        help_text="Two to nine steps, one a line, the lowest first.",
    )
    slider = models.BooleanField("a slider from 0 to 100, between the first and the last step", default=False)
    same_size = models.BooleanField("both sides get the same number of examples", default=True)
    inputs = models.PositiveIntegerField(
        default=100, validators=between(1, 5000), help_text="The most to draw from the runs."
    )
    examples = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(1, 20), help_text="The most per method. Empty for all."
    )
    judgments_per_item = models.PositiveSmallIntegerField(default=3, validators=between(1, 50))
    items_per_annotator = models.PositiveIntegerField(
        null=True, blank=True, validators=between(1, 100_000), help_text="Empty for no limit."
    )
    practice = models.PositiveSmallIntegerField(
        "practice items", default=2, validators=between(0, 20), help_text="They come first and do not count."
    )
    check_every = models.PositiveSmallIntegerField(
        "items per attention check", default=20, validators=between(0, 1000), help_text="0 for no checks."
    )
    hold_minutes = models.PositiveSmallIntegerField(
        "minutes to answer", default=15, validators=between(1, 10_080), help_text="Then others may get it."
    )
    seed = models.PositiveIntegerField(
        default=1, validators=between(0, 2**31 - 1), help_text="For the sample, the order and the sides."
    )
    completion_code = models.CharField(
        max_length=100, blank=True, default=new_code, help_text="Shown at the end, for a crowd platform."
    )
    simulated = models.BooleanField("label its judgments as simulated, not people's", default=False)
    is_open = models.BooleanField("open: hand out items", default=True)
    methods = models.JSONField(default=list, help_text="Each has a `label`, its `run` and its `signature`.")
    size = models.PositiveIntegerField(default=0, help_text="Its items, apart from practice and checks.")
    groups = models.PositiveIntegerField(default=0, help_text="How many of them one person can judge.")
    checks = models.PositiveSmallIntegerField(default=0)
    left_out = models.PositiveIntegerField(default=0, help_text="The inputs that gave nothing to judge.")
    joined = models.PositiveIntegerField(default=0, help_text="Numbers the annotators, erased ones too.")

    @property
    def steps(self) -> list[str]:
        return [line.strip() for line in self.scale.splitlines() if line.strip()]

    @property
    def labels(self) -> list[str]:
        return [method["label"] for method in self.methods]

    @property
    def answers(self) -> "models.QuerySet[Assignment]":
        return self.assignments.filter(answered__isnull=False)

    @property
    def quota(self) -> int:
        """The most items that one annotator judges."""
        return min(self.groups, self.items_per_annotator or self.groups)


class Item(models.Model):
    class Kind(models.TextChoices):
        REAL = "real"
        PRACTICE = "practice"
        CHECK = "check"

    study = models.ForeignKey(Study, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    number = models.PositiveIntegerField(help_text="From 1 within its kind, in the seeded order.")
    input = models.PositiveIntegerField(help_text="The same for all items of one input.")
    group = models.IntegerField(help_text="Nobody gets two items of one group.")
    shown = models.JSONField(help_text="All that an annotator's browser gets.")
    hidden = models.JSONField(help_text="By method, what it claims; or the answer that a check expects.")
    subject = models.CharField(max_length=64, blank=True, db_index=True, help_text="As a judgment's.")
    free = models.PositiveSmallIntegerField(default=0, help_text="How often it is still to be handed out.")
    position = models.PositiveIntegerField(null=True, help_text="Its place in the pool, while `free` > 0.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["study", "kind", "number"], name="one_item_a_number")]
        indexes = [models.Index(fields=["study", "position", "number"], name="pool")]

    def __str__(self) -> str:
        return f"{self.kind} item {self.number}"


class Link(models.Model):
    """Its token is its key, signed, so a copy of the database opens nothing."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="links")
    # Unlike an id, it is not given out again after an older backup is restored.
    key = models.UUIDField(default=uuid.uuid4, unique=True)
    label = models.CharField(max_length=100, blank=True)
    revoked = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.label or "Link"


class Annotator(models.Model):
    """Someone who has consented. Their browser holds the link's token and their own key."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="annotators")
    link = models.ForeignKey(Link, models.CASCADE, related_name="annotators")
    key = models.UUIDField(unique=True)
    number = models.PositiveIntegerField()
    participant = models.CharField(max_length=100, blank=True, help_text="Their id on a crowd platform.")
    consented = models.DateTimeField(auto_now_add=True)
    excluded = models.BooleanField(default=False)
    finished = models.BooleanField(default=False)
    turns = models.PositiveIntegerField(default=0, help_text="The items handed out to them, of any kind.")
    done = models.PositiveIntegerField(default=0, help_text="Those that they have answered.")
    checks = models.PositiveSmallIntegerField(default=0, help_text="The checks handed out to them.")
    cursor = models.PositiveIntegerField(default=0, help_text="The pool has nothing for them before this.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["study", "number"], name="one_annotator_a_number")]

    def __str__(self) -> str:
        return f"A{self.number}"


class Assignment(models.Model):
    """An item in one annotator's hands and, once they have answered, their judgment of it."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="assignments", db_index=False)
    annotator = models.ForeignKey(Annotator, models.CASCADE, related_name="assignments", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="assignments")
    turn = models.PositiveIntegerField(help_text="From 1 for each annotator: the only id that they see.")
    group = models.IntegerField()
    flipped = models.BooleanField(default=False, help_text="Whether the second method was shown first.")
    counted = models.BooleanField(default=False, help_text="Whether it takes one of the item's places.")
    expires = models.DateTimeField(null=True, help_text="Set while it takes a place without an answer.")
    answer = models.JSONField(null=True)
    value = models.FloatField(null=True, help_text="The answer as the number that is analysed.")
    seconds = models.FloatField(null=True, help_text="Active time.")
    passed = models.BooleanField(null=True, help_text="For an attention check.")
    answered = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["annotator", "turn"], name="one_assignment_a_turn"),
            models.UniqueConstraint(fields=["annotator", "group"], name="one_assignment_a_group"),
        ]
        indexes = [models.Index(fields=["study", "expires"], name="holds")]

    def __str__(self) -> str:
        return f"Turn {self.turn} of annotator {self.annotator_id}"

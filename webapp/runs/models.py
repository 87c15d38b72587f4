import uuid
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models

from retrieval.evaluation.bands import BANDS, band_of
from webapp.jobs.models import Job
from webapp.projects.access import Visitor, readable_projects
from webapp.projects.models import Holding, Project
from webapp.search.plain import Json


def snapshot_folder(key: str) -> Path:
    return settings.HOME / "runs" / key


def rows_of(result: Json) -> list[Json]:
    """The matches of a match object, or the examples of a cover object."""
    rows: list[Json] = result["matches" if "matches" in result else "examples"]
    return rows


class Run(Holding):
    """A batch of inputs through several methods. It refers to no corpus, so it outlives them."""

    page = "runs:detail"

    class State(models.TextChoices):
        PREPARING = "preparing"
        RUNNING = "running"
        DONE = "done"
        CANCELLED = "cancelled"
        FAILED = "failed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    author = models.CharField(max_length=150, blank=True)
    methods = models.JSONField(default=list, help_text="Each has a `label`, a `kind` and its `options`.")
    signature = models.JSONField(default=dict, help_text="Everything else that the results depend on.")
    state = models.CharField(max_length=10, choices=State, default=State.PREPARING)
    error = models.TextField(blank=True)
    size = models.PositiveIntegerField(default=0, help_text="The number of inputs.")
    has_references = models.BooleanField(default=False)
    plan = models.JSONField(default=dict, help_text="The corpora, sets and sample that were asked for.")
    # Counts the starts. A job names its own, so one from before a resumption cannot stop the run again.
    start = models.PositiveIntegerField(default=1)
    key = models.UUIDField(default=uuid.uuid4, unique=True)

    @property
    def active(self) -> bool:
        return self.state in (self.State.PREPARING, self.State.RUNNING)

    @property
    def kinds(self) -> dict[str, str]:
        """The kind of each method, by its label."""
        return {method["label"]: method["kind"] for method in self.methods}

    @property
    def languages(self) -> tuple[str, str]:
        """Of the inputs, and of the translations."""
        first = (self.signature.get("corpora") or [self.signature])[0]
        return first.get("source_language", ""), first.get("target_language", "")

    @property
    def progress(self) -> float:
        if self.state == self.State.DONE:
            return 1.0
        waiting = self.chunks.aggregate(inputs=models.Sum("size"))["inputs"]
        return 1 - waiting / self.size if waiting else 0.0

    @property
    def folder(self) -> Path:
        """Holds its snapshot until it is done."""
        return snapshot_folder(self.key.hex)

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(project=self.project_id, arguments__run_id=self.pk)


class Chunk(models.Model):
    """Inputs that wait for a worker. The transaction that stores their results deletes it."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="chunks")
    first = models.PositiveIntegerField(help_text="The position of its first input.")
    size = models.PositiveIntegerField()
    inputs = models.JSONField(help_text="Pairs of an input and its reference.")
    outside = models.JSONField(null=True, help_text="By label, what an outside system found for each input.")
    job = models.BigIntegerField(null=True, help_text="The id of the job that has taken it.")

    class Meta:
        ordering = ["first"]

    def __str__(self) -> str:
        return f"Inputs from {self.first} of run {self.run_id}"


class Vocabulary(models.Model):
    """The words of what a run searched, which its evaluation needs when the snapshot is long gone."""

    run = models.OneToOneField(Run, models.CASCADE, related_name="vocabulary")
    counts = models.JSONField(help_text="For the source and the target side, how often each word occurs.")
    complete = models.BooleanField(default=True, help_text="False if only the results' own words are known.")

    def __str__(self) -> str:
        return f"The words of run {self.run_id}"


class Result(models.Model):
    """What one method found for one input."""

    class Kind(models.TextChoices):
        MATCH = "match"
        COVER = "cover"

    run = models.ForeignKey(Run, models.CASCADE, related_name="results")
    position = models.PositiveIntegerField(help_text="The input's place in the run, from 1.")
    input = models.TextField()
    reference = models.TextField(blank=True)
    method = models.CharField(max_length=100, help_text="The label of one of the run's methods.")
    kind = models.CharField(max_length=5, choices=Kind)
    result = models.JSONField(help_text="The match object or cover object, as a search returns it.")
    score = models.FloatField(null=True, help_text="The best match's score; 0 when there is no match.")
    band = models.CharField(max_length=10, blank=True, choices=[(band, band) for band in BANDS])
    coverage = models.FloatField(null=True)
    found = models.PositiveSmallIntegerField(default=0, help_text="The number of matches or examples.")

    class Meta:
        ordering = ["position", "pk"]
        constraints = [models.UniqueConstraint(fields=["run", "method", "position"], name="one_result_each")]
        indexes = [models.Index(fields=["run", "position"])]

    def __str__(self) -> str:
        return f"{self.method} on input {self.position}"

    @classmethod
    def of(cls, run: Run, position: int, reference: str, method: str, result: Json) -> "Result":
        """An unsaved row, with the sortable figures read off the result."""
        figures: dict[str, Any]
        if "matches" in result:
            score = result["matches"][0]["score"] if result["matches"] else 0.0
            figures = {"kind": cls.Kind.MATCH, "score": score, "band": band_of(score)}
        else:
            figures = {"kind": cls.Kind.COVER, "coverage": result["coverage"]}
        row = cls(run=run, position=position, input=result["input"], reference=reference, **figures)
        row.method, row.result = method, result
        row.found = len(row.rows)
        return row

    @property
    def rows(self) -> list[Json]:
        return rows_of(self.result)


def readable_runs(user: Visitor) -> models.QuerySet[Run]:
    return Run.objects.filter(project__in=readable_projects(user))

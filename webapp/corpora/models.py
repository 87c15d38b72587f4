import hashlib
import uuid
from pathlib import Path

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from retrieval import records
from retrieval.formats import sides
from webapp.jobs.models import Job
from webapp.projects.models import Holding, Project, User

UNDETERMINED = sides.UNDETERMINED
"""The target language of a memory whose translations came without one."""

UNREAD_IN_REPORT = 5


class Collection(Holding):
    """A corpus or a paraphrase set. Jobs fill it and empty it, and people see it only in between."""

    class Stage(models.TextChoices):
        NEW = "new"  # made for an import that has not been published yet
        READY = "ready"
        DELETED = "deleted"  # a job is removing its rows

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READY)
    # Names the folder of its derived files. Unlike an id, it cannot come round again with a new database.
    key = models.UUIDField(default=uuid.uuid4, unique=True)

    class Meta:
        abstract = True


class Corpus(Collection):
    """Segments in one language. With a target language it is a translation memory."""

    page = "corpora:detail"

    project = models.ForeignKey(Project, models.CASCADE, related_name="corpora")
    source_language = models.CharField(max_length=35)
    target_language = models.CharField(max_length=35, blank=True)
    meaning = models.BooleanField(default=True, help_text="Whether sentence vectors are built.")
    model = models.CharField(max_length=500, blank=True, help_text="The sentence model behind the vectors.")
    penalty = models.FloatField(
        default=0,
        validators=[MinValueValidator(0), MaxValueValidator(1)],
        help_text="From 0 to 1. Ranks this memory's matches lower when several are searched.",
    )
    word_vectors = models.CharField(max_length=255, blank=True, help_text="Where FastText vectors came from.")
    size = models.PositiveIntegerField(default=0, help_text="The number of segments.")
    revision = models.PositiveBigIntegerField(default=0, help_text="Counts the changes to the segments.")

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"], condition=~models.Q(stage="deleted"), name="one_corpus_per_name"
            )
        ]

    @property
    def languages(self) -> str:
        return " → ".join(filter(None, [self.source_language, self.target_language]))

    @property
    def folder(self) -> Path:
        return settings.HOME / "indexes" / self.key.hex

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(project=self.project_id, arguments__corpus_id=self.pk)


class Upload(models.Model):
    """One imported file. Its occurrences count only while it is published."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="uploads")
    name = models.TextField()
    author = models.CharField(max_length=150, blank=True)
    fingerprint = models.CharField(max_length=64)
    published = models.BooleanField(default=False)
    repeat = models.BooleanField(default=False, help_text="Whether the same file had been imported before.")
    added = models.PositiveIntegerField(default=0)
    present = models.PositiveIntegerField(default=0, help_text="Entries that the corpus had already.")
    skipped = models.JSONField(default=dict, help_text="The number of entries left out, by reason.")
    unread = models.JSONField(
        default=list, help_text="The files that could not be read, each with the cause."
    )
    documents = models.PositiveIntegerField(default=0, help_text="The number of documents in it.")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def report(self) -> str:
        reasons = "; ".join(f"{reason}: {count:,}" for reason, count in self.skipped.items())
        skipped = f"{sum(self.skipped.values()):,} skipped" + (f" ({reasons})" if reasons else "")
        counts = f"{self.added:,} added, {self.present:,} already present, {skipped}"
        source = f", from {self.documents:,} documents" if self.documents > 1 else ""
        unread = [f"Not read: {problem}" for problem in self.unread[:UNREAD_IN_REPORT]]
        if more := len(self.unread[UNREAD_IN_REPORT:]):
            unread.append(f"The corpus's page names {more:,} more that were not read.")
        return " ".join([f"{counts}{source}.", *unread])


class PendingImport(models.Model):
    """Files that wait while the person who sent them looks at their preview."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="pending_imports")
    user = models.ForeignKey(User, models.CASCADE, related_name="pending_imports")
    corpus = models.ForeignKey(Corpus, models.CASCADE, null=True, related_name="+")
    files = models.JSONField()
    target_file = models.JSONField(null=True)
    choices = models.JSONField(default=dict, help_text="What was filled in beside the files.")
    created = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"Files of user {self.user_id}"


class Document(models.Model):
    """A paper, or any other text that segments were found in."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="documents")
    digest = models.BinaryField(max_length=16)
    name = models.TextField(help_text="Its file, or its id in a file of many.")
    title = models.TextField(blank=True)
    authors = models.JSONField(default=list)
    year = models.PositiveSmallIntegerField(null=True)
    key = models.TextField(blank=True, help_text="Its citation key.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="one_document_per_digest")]

    def __str__(self) -> str:
        return self.title or self.name


class SegmentQuerySet(models.QuerySet["Segment"]):
    def visible(self) -> "SegmentQuerySet":
        """Leaves out what only an unfinished or undone upload holds."""
        return self.filter(models.Exists(Occurrence.objects.counted().filter(segment=models.OuterRef("pk"))))


class Segment(models.Model):
    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="segments")
    digest = models.BinaryField(max_length=16)
    source = models.TextField()
    target = models.TextField(blank=True)
    context = models.TextField(blank=True)

    objects = SegmentQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["corpus", "digest"], name="one_segment_per_digest")]

    def __str__(self) -> str:
        return self.source


def digest_of(segment: Segment | records.Segment) -> bytes:
    """What makes a segment unique in its corpus. The lengths keep the three texts apart."""
    source, target, context = segment.source, segment.target, segment.context
    key = f"{len(source)},{len(target)},{source}{target}{context}"
    return hashlib.blake2b(key.encode(), digest_size=16).digest()


class OccurrenceQuerySet(models.QuerySet["Occurrence"]):
    def counted(self) -> "OccurrenceQuerySet":
        return self.filter(models.Q(upload=None) | models.Q(upload__published=True))


class Occurrence(models.Model):
    """One place where a segment was found. Without an upload, it is where a person typed or edited it."""

    segment = models.ForeignKey(Segment, models.CASCADE, related_name="occurrences")
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="occurrences")
    document = models.ForeignKey(
        Document, models.CASCADE, null=True, related_name="occurrences", db_index=False
    )
    position = models.BigIntegerField(null=True)
    author = models.TextField(blank=True)
    date = models.DateTimeField(null=True)

    objects = OccurrenceQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(
                fields=["document", "position"],
                condition=models.Q(document__isnull=False),
                name="places_in_documents",
            )
        ]

    def __str__(self) -> str:
        return f"Segment {self.segment_id} in upload {self.upload_id}"


class Checkup(models.Model):
    """What the last look for duplicates and doubtful pairs found."""

    corpus = models.OneToOneField(Corpus, models.CASCADE, related_name="checkup")
    revision = models.PositiveBigIntegerField()
    findings = models.JSONField(help_text="For each check, the groups of segment ids that it lists.")
    norms = models.JSONField(help_text="What is usual in this corpus, to check an edited pair against.")

    def __str__(self) -> str:
        return f"Checkup of corpus {self.corpus_id}"


class Change(models.Model):
    """What one revision touched. It is kept until the index has it, which so survives any crash."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="changes")
    revision = models.PositiveBigIntegerField()
    segment_ids = models.JSONField()

    def __str__(self) -> str:
        return f"Revision {self.revision} of corpus {self.corpus_id}"

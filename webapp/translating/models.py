from django.db import models

from webapp.corpora.models import Corpus
from webapp.jobs.models import Job
from webapp.projects.models import Credential, Holding, Project, User


class Document(Holding):
    """A file that is being translated."""

    page = "translating:detail"

    project = models.ForeignKey(Project, models.CASCADE, related_name="translations")
    name = models.TextField()  # A file's name can be longer than a typed one.
    source_language = models.CharField(max_length=35)
    target_language = models.CharField(max_length=35)
    memory = models.ForeignKey(
        Corpus, models.SET_NULL, null=True, related_name="+", help_text="Where confirmed segments go."
    )
    also = models.ManyToManyField(Corpus, related_name="+", help_text="Memories that are only read.")
    sentences = models.BooleanField(null=True, help_text="Whether paragraphs are split into sentences.")
    marks_drafts = models.BooleanField(default=True)
    size = models.PositiveIntegerField(help_text="The number of segments.")
    weights = models.JSONField(default=dict, help_text="Each band's share of the full price, in percent.")
    counts = models.JSONField(null=True)
    has_gains = models.BooleanField(default=False)
    analysed = models.DateTimeField(null=True)

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(project=self.project_id, arguments__translation_id=self.pk)

    @property
    def memories(self) -> list[Corpus]:
        """Those that still exist, the one that is written to first."""
        chosen = [self.memory, *self.also.all()]
        return [corpus for corpus in chosen if corpus and corpus.stage == Corpus.Stage.READY]


class Original(models.Model):
    """The file as it came. A download is this file with the rows' translations written into it."""

    document = models.OneToOneField(Document, models.CASCADE, related_name="original")
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"The file of document {self.document_id}"


class Row(models.Model):
    """One segment of a document, with its translation so far."""

    class State(models.TextChoices):
        EMPTY = "empty"
        DRAFT = "draft"
        TRANSLATED = "translated"  # in the file as it came, or by a certain match
        CONFIRMED = "confirmed"  # by a person, and so in the memory

    document = models.ForeignKey(Document, models.CASCADE, related_name="rows", db_index=False)
    number = models.PositiveIntegerField(help_text="From 1.")
    source = models.TextField()
    context = models.TextField(blank=True)
    note = models.TextField(blank=True)
    tags = models.JSONField(null=True)
    locked = models.BooleanField()
    needs_context = models.BooleanField()
    target = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State)
    version = models.PositiveIntegerField(help_text="Counts the changes to the target since the upload.")
    percent = models.PositiveSmallIntegerField(
        null=True, help_text="Of the best match at the last analysis. 101 is a context match."
    )
    band = models.CharField(max_length=20, blank=True)
    filled_at = models.PositiveSmallIntegerField(null=True, help_text="The percent of the match filled in.")
    candidates = models.JSONField(null=True)
    # No foreign key: the memory's segments are deleted in bulk, and a stale id only finds nothing.
    stored_id = models.BigIntegerField(null=True, db_index=True, help_text="The segment that it confirmed.")
    stored_digest = models.BinaryField(null=True, help_text="Set if confirming added that segment.")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_row_per_number")]
        indexes = [models.Index(fields=["document", "state", "locked"], name="rows_by_state")]

    def __str__(self) -> str:
        return self.source


class Address(Credential):
    """Lets other tools read some memories by the amaGama protocol."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="addresses")
    user = models.ForeignKey(User, models.CASCADE, related_name="addresses")
    memories = models.ManyToManyField(Corpus, related_name="+")

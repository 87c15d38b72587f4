from pathlib import Path

from django.conf import settings
from django.db import models

from retrieval.records import Rule
from retrieval.text.languages import same_language
from webapp.corpora.models import Collection, Corpus
from webapp.jobs.models import Job
from webapp.projects.models import Project


class ParaphraseSet(Collection):
    """Rules that were imported, typed in, or learned from one corpus."""

    page = "paraphrases:detail"

    project = models.ForeignKey(Project, models.CASCADE, related_name="paraphrase_sets")
    name = models.CharField(max_length=120)
    language = models.CharField(max_length=35, blank=True, help_text="Empty when it is not known.")
    corpora = models.ManyToManyField(
        Corpus, blank=True, related_name="paraphrase_sets", help_text="The corpora that use it by default."
    )
    learned_from = models.OneToOneField(Corpus, models.CASCADE, null=True, related_name="learned_set")
    # The rows that count are those with after_rule < id <= last_rule. One writer at a time appends hidden
    # rows, and publishes them by moving `last_rule`; moving `after_rule` as well replaces the older ones.
    after_rule = models.BigIntegerField(default=0)
    last_rule = models.BigIntegerField(default=0)
    size = models.PositiveIntegerField(default=0, help_text="The number of imported or learned rules.")
    revision = models.PositiveBigIntegerField(default=0, help_text="Counts the changes to the verdicts.")

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["project", "name"],
                condition=models.Q(learned_from=None) & ~models.Q(stage="deleted"),
                name="one_paraphrase_set_per_name",
            )
        ]

    @property
    def folder(self) -> Path:
        """Learned rules quote their corpus, so their files lie in its folder and are deleted with it."""
        parent = self.learned_from.folder if self.learned_from else settings.HOME
        return parent / "paraphrases" / self.key.hex

    @property
    def edition(self) -> str:
        return f"{self.after_rule}-{self.last_rule}"

    @property
    def rules(self) -> "models.QuerySet[StoredRule]":
        return self.rows.filter(pk__gt=self.after_rule, pk__lte=self.last_rule)

    @property
    def jobs(self) -> models.QuerySet[Job]:
        return Job.objects.filter(project=self.project_id, arguments__set_id=self.pk)

    def suits(self, language: str) -> bool:
        return not self.language or same_language(self.language, language)


class StoredRule(models.Model):
    """A one-way rule as its file or corpus gave it. It never changes: people give verdicts on it."""

    paraphrase_set = models.ForeignKey(ParaphraseSet, models.CASCADE, related_name="rows", db_index=False)
    key = models.BigIntegerField()
    phrase = models.TextField()
    paraphrase = models.TextField()
    type = models.SmallIntegerField()
    score = models.FloatField(null=True)
    entailment = models.TextField(blank=True)
    trust = models.FloatField(null=True)

    class Meta:
        # The only index, and one that an import appends to. The catalogue finds rules by key or by text.
        indexes = [models.Index(fields=["paraphrase_set", "id"], name="rules_of_a_set")]

    def __str__(self) -> str:
        return f"{self.phrase} → {self.paraphrase}"


class Verdict(models.Model):
    """A person's decision on a rule, tied to its words alone. Accepting a rule that the set lacks adds it."""

    paraphrase_set = models.ForeignKey(ParaphraseSet, models.CASCADE, related_name="verdicts", db_index=False)
    key = models.BigIntegerField()
    phrase = models.TextField()
    paraphrase = models.TextField()
    type = models.SmallIntegerField()
    accepted = models.BooleanField()
    author = models.CharField(max_length=150)
    date = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["paraphrase_set", "key"], name="one_verdict_per_rule")]

    def __str__(self) -> str:
        return f"{self.phrase} → {self.paraphrase}"

    @property
    def rule(self) -> Rule:
        return Rule(self.phrase, self.paraphrase, verdict=self.accepted)


class RuleUse(models.Model):
    """How often a rule fired when a sample of a corpus's segments was matched against the rest."""

    corpus = models.ForeignKey(Corpus, models.CASCADE, related_name="rule_uses")
    key = models.BigIntegerField()
    count = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Rule {self.key} in corpus {self.corpus_id}"

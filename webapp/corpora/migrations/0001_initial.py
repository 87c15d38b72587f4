import uuid

import django.core.validators
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("projects", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("source_language", models.CharField(max_length=35)),
                ("target_language", models.CharField(blank=True, max_length=35)),
                (
                    "meaning",
                    models.BooleanField(default=True, help_text="Whether sentence vectors are built."),
                ),
                (
                    "model",
                    models.CharField(
                        blank=True, help_text="The sentence model behind the vectors.", max_length=500
                    ),
                ),
                (
                    "penalty",
                    models.FloatField(
                        default=0,
                        help_text="From 0 to 1. Ranks this memory's matches lower when several are searched.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(1),
                        ],
                    ),
                ),
                (
                    "word_vectors",
                    models.CharField(
                        blank=True, help_text="Where FastText vectors came from.", max_length=255
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[("new", "New"), ("ready", "Ready"), ("deleted", "Deleted")],
                        default="ready",
                        max_length=10,
                    ),
                ),
                ("size", models.PositiveIntegerField(default=0, help_text="The number of segments.")),
                (
                    "revision",
                    models.PositiveBigIntegerField(
                        default=0, help_text="Counts the changes to the segments."
                    ),
                ),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corpora",
                        to="projects.project",
                    ),
                ),
            ],
            options={
                "ordering": ["name", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Checkup",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveBigIntegerField()),
                (
                    "findings",
                    models.JSONField(help_text="For each check, the groups of segment ids that it lists."),
                ),
                (
                    "norms",
                    models.JSONField(
                        help_text="What is usual in this corpus, to check an edited pair against."
                    ),
                ),
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkup",
                        to="corpora.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("revision", models.PositiveBigIntegerField()),
                ("segment_ids", models.JSONField()),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="corpora.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Document",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BinaryField(max_length=16)),
                ("name", models.TextField(help_text="Its file, or its id in a file of many.")),
                ("title", models.TextField(blank=True)),
                ("authors", models.JSONField(default=list)),
                ("year", models.PositiveSmallIntegerField(null=True)),
                ("key", models.TextField(blank=True, help_text="Its citation key.")),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="documents",
                        to="corpora.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PendingImport",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("files", models.JSONField()),
                ("target_file", models.JSONField(null=True)),
                ("choices", models.JSONField(default=dict, help_text="What was filled in beside the files.")),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="corpora.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending_imports",
                        to="projects.project",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pending_imports",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Segment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.BinaryField(max_length=16)),
                ("source", models.TextField()),
                ("target", models.TextField(blank=True)),
                ("context", models.TextField(blank=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="segments",
                        to="corpora.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Upload",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("author", models.CharField(blank=True, max_length=150)),
                ("fingerprint", models.CharField(max_length=64)),
                ("published", models.BooleanField(default=False)),
                (
                    "repeat",
                    models.BooleanField(
                        default=False, help_text="Whether the same file had been imported before."
                    ),
                ),
                ("added", models.PositiveIntegerField(default=0)),
                (
                    "present",
                    models.PositiveIntegerField(default=0, help_text="Entries that the corpus had already."),
                ),
                (
                    "skipped",
                    models.JSONField(default=dict, help_text="The number of entries left out, by reason."),
                ),
                (
                    "unread",
                    models.JSONField(
                        default=list, help_text="The files that could not be read, each with the cause."
                    ),
                ),
                (
                    "documents",
                    models.PositiveIntegerField(default=0, help_text="The number of documents in it."),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="uploads",
                        to="corpora.corpus",
                    ),
                ),
            ],
            options={
                "ordering": ["-pk"],
            },
        ),
        migrations.CreateModel(
            name="Occurrence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.BigIntegerField(null=True)),
                ("author", models.TextField(blank=True)),
                ("date", models.DateTimeField(null=True)),
                (
                    "document",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="corpora.document",
                    ),
                ),
                (
                    "segment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="corpora.segment",
                    ),
                ),
                (
                    "upload",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="occurrences",
                        to="corpora.upload",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(
                condition=models.Q(("stage", "deleted"), _negated=True),
                fields=("project", "name"),
                name="one_corpus_per_name",
            ),
        ),
        migrations.AddConstraint(
            model_name="document",
            constraint=models.UniqueConstraint(fields=("corpus", "digest"), name="one_document_per_digest"),
        ),
        migrations.AddConstraint(
            model_name="segment",
            constraint=models.UniqueConstraint(fields=("corpus", "digest"), name="one_segment_per_digest"),
        ),
        migrations.AddIndex(
            model_name="occurrence",
            index=models.Index(
                condition=models.Q(("document__isnull", False)),
                fields=["document", "position"],
                name="places_in_documents",
            ),
        ),
    ]

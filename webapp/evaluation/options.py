"""Starting an evaluation. The page, the API and the command all validate its options here."""

from typing import Any

from rest_framework import serializers

from retrieval.errors import InputError
from retrieval.evaluation.options import DEFAULT_BERTSCORE_MODEL, EvaluationOptions
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import start_job
from webapp.locking import locked
from webapp.projects.access import first_owner, require_editor
from webapp.projects.models import User
from webapp.runs.inputs import MAX_INPUTS
from webapp.runs.models import Run
from webapp.runs.serializers import MAX_SEED, optional_number

DEFAULTS = EvaluationOptions()
# Any editor may choose these. Another name makes the server download anything, or open any folder.
OFFERED_MODELS = (
    DEFAULT_BERTSCORE_MODEL,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "FacebookAI/xlm-roberta-base",
    "FacebookAI/roberta-base",
    "distilbert/distilbert-base-uncased",
)


class EvaluationOptionsSerializer(serializers.Serializer[Any]):
    seed = serializers.IntegerField(
        min_value=0, max_value=MAX_SEED, default=DEFAULTS.seed, help_text="Draws the samples and resamples."
    )
    against = serializers.CharField(
        default="",
        allow_blank=True,
        help_text="The method to test the others against. By default jaccard, dpga.",
    )
    bertscore = serializers.CharField(
        default="", allow_blank=True, max_length=500, help_text="A model's name or folder. If empty, none."
    )
    bertscore_layer = optional_number("By default, the layer three quarters up.", 200)
    bertscore_sample = serializers.IntegerField(
        min_value=1, max_value=MAX_INPUTS, default=DEFAULTS.bertscore_sample, help_text="The inputs to score."
    )
    bertscore_half = serializers.BooleanField(
        default=DEFAULTS.bertscore_half, help_text="Whether to compute in bfloat16."
    )
    rescale = serializers.BooleanField(
        default=DEFAULTS.rescale, help_text="Whether unrelated sentences get a BERTScore of 0."
    )


def start_evaluation(user: User, run: Run, options: dict[str, Any]) -> Job:
    """`options` have been validated."""
    require_editor(user, run.project)
    if options["bertscore"] not in ("", *OFFERED_MODELS) and user != first_owner():
        raise InputError(
            f"Only the server's first owner can name other models than {', '.join(OFFERED_MODELS)}."
        )
    EvaluationOptions(**options).check(list(run.kinds))
    with locked(run):
        if run.state != Run.State.DONE:
            raise InputError("A run can be evaluated once it is done.")
        if run.jobs.filter(kind="evaluate_run", state__in=ACTIVE, ending="").exists():
            raise InputError("This run is being evaluated. Wait for that, or cancel it.")
        title = f"Evaluate the run {run}"
        return start_job("evaluate_run", run.project, title, run_id=run.pk, start=run.start, options=options)

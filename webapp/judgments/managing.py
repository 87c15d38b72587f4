"""What researchers do to a study that is under way."""

from django.db.models import Count, F, Max, Q, QuerySet, Sum

from retrieval.errors import InputError
from webapp.judgments import pool
from webapp.judgments.models import Annotator, Item, Study
from webapp.projects.access import Visitor, readable_projects, require_editor, require_owner
from webapp.projects.models import User
from webapp.search.plain import Json

CHANGEABLE = (
    "name", "question", "instructions", "consent", "completion_code", "hold_minutes", "is_open"
)  # fmt: skip


def readable_studies(user: Visitor) -> QuerySet[Study]:
    return Study.objects.filter(project__in=readable_projects(user)).select_related("project")


def with_progress(studies: QuerySet[Study]) -> QuerySet[Study]:
    judged = Q(assignments__counted=True, assignments__answered__isnull=False)
    return studies.annotate(
        judged=Count("assignments", filter=judged), wanted=F("size") * F("judgments_per_item")
    ).order_by("-pk")


def annotators_of(study: Study) -> QuerySet[Annotator]:
    real = Q(assignments__item__kind=Item.Kind.REAL, assignments__answered__isnull=False)
    return (
        study.annotators.select_related("link")
        .annotate(
            judged=Count("assignments", filter=real),
            surplus=Count("assignments", filter=real & Q(assignments__counted=False, excluded=False)),
            checks_passed=Count("assignments", filter=Q(assignments__passed=True)),
            checks_failed=Count("assignments", filter=Q(assignments__passed=False)),
            seconds=Sum("assignments__seconds", filter=real, default=0),
            last_answer=Max("assignments__answered"),
        )
        .order_by("number")
    )


def change_study(user: User, known: Study, changes: Json) -> None:
    require_editor(user, known.project)
    with pool.locked(known.pk) as study:
        consent = changes.get("consent", study.consent)
        if consent.split() != study.consent.split() and study.annotators.exists():
            raise InputError("People have agreed to the consent text, so it can no longer change.")
        Study.objects.filter(pk=study.pk).update(**{n: changes[n] for n in CHANGEABLE if n in changes})
    known.refresh_from_db()


def delete_study(user: User, known: Study) -> None:
    require_editor(user, known.project)
    with pool.locked(known.pk) as study:
        if study.answers.exists():
            raise InputError("This study holds judgments, so it cannot be deleted. Close it instead.")
        study.delete()


def exclude(user: User, annotator: Annotator, excluded: bool) -> None:
    """Their items are handed out again. If they are included later, what was replaced is surplus."""
    require_owner(user, annotator.study.project)
    with pool.locked(annotator.study_id) as study:
        if not study.annotators.filter(pk=annotator.pk, excluded=not excluded).update(excluded=excluded):
            return
        if excluded:
            pool.release(study, annotator.assignments.all())
            return
        answers = annotator.assignments.filter(answered__isnull=False)
        answers.filter(item__free__gt=0).update(counted=True)
        pool.take(Item.objects.filter(pk__in=answers.filter(counted=True).values("item")))


def erase(user: User, annotator: Annotator) -> None:
    require_owner(user, annotator.study.project)
    withdraw(annotator)


def withdraw(annotator: Annotator) -> None:
    """The one way in which a study's judgments are deleted. The participant id goes with them."""
    with pool.locked(annotator.study_id) as study:
        pool.release(study, annotator.assignments.all())
        annotator.delete()

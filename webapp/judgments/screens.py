"""Everything that an annotator's browser is sent. None of it names a method, a score, a run or an item."""

from webapp.judgments.models import Annotator, Assignment, Item, Study
from webapp.judgments.tasks import task_of
from webapp.judgments.tasks.compare import mirrored
from webapp.search.plain import Json

PREVIEWED = 10


def welcome_screen(study: Study) -> Json:
    return {
        "task": study.task,
        "question": study.question or task_of(study).question,
        "instructions": study.instructions,
        "consent": study.consent,
        "steps": study.steps,
        "slider": study.slider,
        "most": study.practice + study.checks + study.quota,
    }


def screen_of(study: Study, annotator: Annotator, assignment: Assignment) -> Json:
    shown, answer = assignment.item.shown, assignment.answer
    if assignment.flipped:
        shown, answer = {**shown, "sides": shown["sides"][::-1]}, answer and mirrored(answer)
    return {
        "turn": assignment.turn,
        "done": annotator.done,
        "practice": assignment.item.kind == Item.Kind.PRACTICE,
        "item": shown,
        "answer": answer,
        "seconds": assignment.seconds or 0,
    }


def last_screen(study: Study, annotator: Annotator) -> Json:
    code = study.completion_code if annotator.done else ""
    return {"turn": annotator.turns + 1, "done": annotator.done, "item": None, "completion_code": code}


def preview_screens(study: Study) -> list[Json]:
    """The practice items, the first real ones and a check, as if each had been answered in turn."""
    items = [
        *study.items.filter(kind=Item.Kind.PRACTICE).order_by("number"),
        *study.items.filter(kind=Item.Kind.REAL).order_by("number")[:PREVIEWED],
        *study.items.filter(kind=Item.Kind.CHECK, number=1),
    ]
    screens = [
        screen_of(study, Annotator(done=done), Assignment(item=item, turn=done + 1))
        for done, item in enumerate(items)
    ]
    last = last_screen(study, Annotator(done=len(items), turns=len(items)))
    # Viewers see the preview too, and the code is what annotators are paid for.
    return [*screens, last | {"completion_code": study.completion_code and "(the study's code)"}]

"""Judging a match or an example where it is shown.

A judgment is about an input and a segment, so it shows wherever those two meet again, under any method.
"""

import hashlib
import json
from collections import defaultdict
from typing import Any

from django.db import transaction
from django.db.models import Avg, Count, QuerySet

from retrieval.errors import InputError
from webapp.judgments.models import Assignment, Judgment
from webapp.judgments.rule_verdicts import reject_rule, restore_rule
from webapp.projects.access import Visitor, readable_projects
from webapp.projects.models import Project, User
from webapp.runs.models import rows_of
from webapp.search.plain import Json

Kind = Judgment.Kind
BEST_RATING = 5


def readable_judgments(user: Visitor) -> QuerySet[Judgment]:
    return Judgment.objects.filter(project__in=readable_projects(user)).select_related("author")


def subject_of(text: str, segment: Json) -> str:
    return hashlib.sha256(json.dumps([text, segment["source"], segment["target"] or ""]).encode()).hexdigest()


def places_in(text: str, segment: Json) -> list[Json]:
    """What can be marked as wrong: an example's spans, or a match's paraphrases."""
    kind, side = (Kind.SPAN, "example") if "spans" in segment else (Kind.PARAPHRASE, "source")
    places = []
    for part in segment.get("spans") or segment.get("paraphrases", ()):
        start, end, first, last = part["start"], part["end"], part[f"{side}_start"], part[f"{side}_end"]
        sides = part.get("from", segment["source"][first:last]), part.get("to", text[start:end])
        label = " ≈ ".join(dict.fromkeys(sides))
        places.append({"kind": kind, "place": f"{start}-{end} {first}-{last}", "text": label})
    return places


@transaction.atomic
def judge(user: User, project: Project, result: Json, row: int, kind: str, part: int, value: Any) -> None:
    """Whoever can read a result may judge it. An empty `value` takes their judgment back."""
    if row >= len(rows_of(result)):
        raise InputError("The result has no such match or example.")
    segment = rows_of(result)[row]
    fields = _fields(result["input"], segment, kind, part, value)
    key = {"subject": subject_of(result["input"], segment), "kind": kind, "place": fields.pop("place", "")}
    User.objects.select_for_update(no_key=True).get(pk=user.pk)  # Two requests of theirs take turns.
    for earlier in project.judgments.filter(author=user, **key):
        take_back(user, earlier)
    if value:
        verdict = reject_rule(user, project, segment, part) if kind == Kind.PARAPHRASE else None
        project.judgments.create(author=user, result=result, row=row, verdict=verdict, **key, **fields)


@transaction.atomic
def take_back(user: User, judgment: Judgment) -> None:
    if judgment.verdict:
        restore_rule(user, judgment.project, judgment.verdict)
    judgment.delete()


def _fields(text: str, segment: Json, kind: str, part: int, value: Any) -> Json:
    if kind == Kind.RATING:
        return {"rating": value}
    if kind == Kind.NOTE:
        return {"text": value}
    places = places_in(text, segment)
    if part >= len(places) or places[part]["kind"] != kind:
        raise InputError(f"The result has no such {kind}.")
    return {"place": places[part]["place"], "text": places[part]["text"]}


def judgments_beside(user: User, project_id: int, result: Json) -> list[Json]:
    """For each match or example: its places, what members said, and how studies rated it."""
    subjects = [subject_of(result["input"], segment) for segment in rows_of(result)]
    said, rated = defaultdict(list), defaultdict(list)
    judgments = Judgment.objects.filter(project=project_id, subject__in=subjects).order_by("pk")
    for each in judgments.select_related("author").defer("result"):
        shown = {name: getattr(each, name) for name in ("kind", "place", "rating", "text")}
        said[each.subject].append(
            {**shown, "author": author_of(each), "mine": each.author == user, "rule_off": bool(each.verdict)}
        )
    answers = Assignment.objects.filter(item__subject__in=subjects, counted=True, answered__isnull=False)
    means = answers.filter(study__project=project_id).values_list(
        "item__subject", "study__name", "study__simulated", "study"
    )
    for subject, name, simulated, _, mean, count in means.annotate(Avg("value"), Count("pk")):
        rated[subject].append({"study": name, "simulated": simulated, "mean": mean, "count": count})
    return [
        {"places": places_in(result["input"], segment), "judgments": said[subject], "studies": rated[subject]}
        for subject, segment in zip(subjects, rows_of(result), strict=True)
    ]


def author_of(judgment: Judgment) -> str:
    return judgment.author.username if judgment.author else "a former member"

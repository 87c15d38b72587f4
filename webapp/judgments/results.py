"""A study's results as plain JSON. They rest on the counted answers to real items alone."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from operator import itemgetter
from statistics import fmean
from typing import Any

import numpy as np

from retrieval.evaluation.agreement import Rating
from retrieval.evaluation.study_spans import Marking, overlap, rank_correlation, span_agreement, word_ratings
from webapp.judgments.measures import Answer, measures_of
from webapp.judgments.models import Item, Study
from webapp.judgments.ratings import agreement_of
from webapp.judgments.tasks import task_of
from webapp.judgments.tasks.task import touched
from webapp.search.plain import Json, plain

DISPUTED = 10


def results_of(study: Study) -> Json:
    answers = counted_answers(study)
    by_item = defaultdict(list)
    for answer in answers:
        by_item[answer.item].append(answer)
    return {
        "simulated": study.simulated,
        "judgments": len(answers),
        "annotators": len({answer.annotator for answer in answers}),
        **measures_of(study, answers),
        "agreement": agreement_of(ratings_in(study, answers), task_of(study).level, cluster=itemgetter(0)),
        "spans": _spans(study, answers) if study.task == Study.Task.MARK else None,
        "automatic": _automatic(study, by_item),
        "disputed": _disputed(study, by_item),
    }


def counted_answers(study: Study) -> list[Answer]:
    columns = "item", "annotator__number", "value", "seconds", "answer", "flipped"
    rows: list[Any] = list(study.answers.filter(counted=True).order_by("pk").values_list(*columns))
    items = Item.objects.in_bulk({pk for pk, *_ in rows})
    return [Answer(items[pk], *rest) for pk, *rest in rows]


def ratings_in(study: Study, answers: Sequence[Answer]) -> list[Rating]:
    """What agreement is measured on. An item's name starts with its input's number."""
    if study.task == Study.Task.MARK:
        return word_ratings(map(_marking, answers))
    return [Rating((a.item.input, a.item.number), a.annotator, a.value) for a in answers]


def _automatic(study: Study, by_item: dict[Item, list[Answer]]) -> Json:
    """Each item's automatic score beside people's mean. In a comparison it is the first method's lead."""
    points = []
    for item, answers in by_item.items():
        scores = [item.hidden[label]["score"] for label in study.labels if label in item.hidden]
        score = scores[0] - scores[1] if study.task == Study.Task.COMPARE else fmean(scores)
        points.append([score, fmean(answer.value for answer in answers)])
    x, y = np.array(points).reshape(-1, 2).T
    return {"spearman": plain(rank_correlation([item.input for item in by_item], x, y)), "points": points}


def _spans(study: Study, answers: Sequence[Answer]) -> Json:
    markings = list(map(_marking, answers))
    methods = []
    for method in study.labels:
        pairs = [
            (marking.input, frozenset(answer.item.hidden[method]["words"]), marking.words)
            for answer, marking in zip(answers, markings, strict=True)
            if method in answer.item.hidden
        ]
        methods.append({"method": method, **{name: plain(found) for name, found in overlap(pairs).items()}})
    return {"f1": plain(span_agreement(markings)), "methods": methods}


def _disputed(study: Study, by_item: dict[Item, list[Answer]]) -> list[Json]:
    """By the mean distance between two people's answers; for marked words, the share that differs."""

    def spread(answers: list[Answer]) -> float:
        if study.task != Study.Task.MARK:
            return fmean(abs(a.value - b.value) for a, b in combinations(answers, 2))
        return fmean(len(a.words ^ b.words) / a.length for a, b in combinations(map(_marking, answers), 2))

    spreads = {item: spread(answers) for item, answers in by_item.items() if len(answers) > 1}
    return [
        {
            "item": item.number,
            "distance": spreads[item],
            "methods": [label for label in study.labels if label in item.hidden],
            "shown": item.shown,
            "answers": [
                {"annotator": f"A{a.annotator}", "answer": task_of(study).describe(item.shown, a.given)}
                for a in sorted(by_item[item], key=lambda answer: answer.annotator)
            ],
        }
        for item in sorted(spreads, key=lambda item: (-spreads[item], item.number))[:DISPUTED]
        if spreads[item]
    ]


def _marking(answer: Answer) -> Marking:
    item, words = answer.item, answer.item.shown["words"]
    marked = frozenset(touched(words, answer.given["spans"]))
    return Marking(item.input, item.number, answer.annotator, marked, len(words))

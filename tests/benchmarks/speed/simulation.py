"""Fills a data folder with simulated studies. As a program, it prints what their annotators send.

python -m tests.benchmarks.speed.simulation JUDGMENTS...
"""

import json
import os
import random
import sys
from uuid import uuid4

UNJUDGED = 500
METHODS = ("first", "second")


def simulated_study(project, items, **design):
    from webapp.judgments.models import Item

    methods = [{"label": label, "kind": "cover", "run": "Simulated", "signature": {}} for label in METHODS]
    study = project.studies.create(
        name="Simulated", simulated=True, practice=0, size=items, groups=items, methods=methods, **design
    )
    example = {"source": "A red car stops here", "target": "Ein rotes Auto hält hier", "language": "de"}
    rows = (
        Item(
            study=study,
            kind=Item.Kind.REAL,
            **dict.fromkeys(["number", "group", "position"], number),
            input=(number + 1) // 2,
            shown={"input": f"Sentence {number}", "language": "en", "examples": [example]},
            hidden={METHODS[number % 2]: {"score": number % 7 / 7}},
            free=study.judgments_per_item,
        )
        for number in range(1, items + 1)
    )
    Item.objects.bulk_create(rows, batch_size=2000)
    study.links.create()
    return study


def annotator_after(project, judgments):
    """Two people made them: one is far ahead, so half of the items that they judged are still in the pool."""
    from django.utils import timezone

    from webapp.judgments.models import Assignment

    ahead, chance = judgments * 2 // 3, random.Random(0)
    study = simulated_study(project, ahead + UNJUDGED, judgments_per_item=2)
    given = {"counted": True, "answered": timezone.now(), "seconds": 5, "study": study}
    for number, (done, free) in enumerate([(judgments - ahead, 0), (ahead, 1)], 1):
        own = {"number": number, "turns": done, "done": done, "cursor": done}
        annotator = study.annotators.create(link=study.links.get(), key=uuid4(), **own)
        judged = study.items.filter(number__lte=done)
        rows = (
            Assignment(
                annotator=annotator, item_id=pk, turn=turn, group=turn, answer={"value": v}, value=v, **given
            )
            for pk, turn in judged.values_list("pk", "number")
            for v in [chance.randint(1, 4)]
        )
        Assignment.objects.bulk_create(rows, batch_size=2000)
        judged.filter(free=2).update(free=free, **({} if free else {"position": None}))
    return annotator


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "webapp.settings"
    import django

    django.setup()
    from webapp.judgments.links import token_of
    from webapp.projects.access import default_project

    annotators = {judgments: annotator_after(default_project(), int(judgments)) for judgments in sys.argv[1:]}
    visits = {
        judgments: {"study": each.study_id, "link": token_of(each.link), "key": str(each.key)}
        for judgments, each in annotators.items()
    }
    print(json.dumps(visits))


if __name__ == "__main__":
    main()

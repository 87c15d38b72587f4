"""A project with one of everything, made through the functions that the pages call.

Its sentences are model-written and its judgments are simulated. It needs no sentence model and no worker.
"""

import json
from itertools import product
from types import SimpleNamespace
from uuid import uuid4

from django.core.files.base import ContentFile

from webapp.corpora.importing import start_import
from webapp.corpora.previews import hold
from webapp.evaluation.options import EvaluationOptionsSerializer, start_evaluation
from webapp.jobs.models import ACTIVE, State
from webapp.jobs.running import run_turn
from webapp.judgments import annotating, in_place, links
from webapp.judgments.designing import create_study
from webapp.judgments.models import Study
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.verdicts import judge
from webapp.projects.access import create_project
from webapp.projects.members import invite
from webapp.projects.models import User
from webapp.projects.tokens import issue_token
from webapp.runs.methods import read_method
from webapp.runs.starting import start_run
from webapp.search.options import validated
from webapp.search.scope import Scope
from webapp.search.sharing import share_result, sign
from webapp.translating.amagama.addresses import issue_address
from webapp.translating.documents import add_document, start_analysis
from webapp.translating.reviewing import save_row
from webapp.writing.drafts import save_draft

PASSWORD = "linen and indigo"
WHO = {"The buyer": "Der Käufer", "The seller": "Der Verkäufer", "A tenant": "Ein Mieter"}
DOES = {"pays": "zahlt", "checks": "prüft"}
WHAT = {"the fee": "die Gebühr", "the bill": "die Rechnung"}
PAIRS = [
    *(
        (f"{who} {does} {what} today.", f"{WHO[who]} {DOES[does]} heute {WHAT[what]}.")
        for who, does, what in product(WHO, DOES, WHAT)
    ),
    ("The buyer pays the fee today.", "Heute zahlt der Käufer die Gebühr."),
    ("It is due in 5 days.", "Sie ist in 6 Tagen fällig."),
]
INPUTS = [
    ("The purchaser pays the bill today.", "Der Käufer zahlt heute die Rechnung."),
    ("A tenant checks the fee at noon.", "Ein Mieter prüft mittags die Gebühr."),
    ("The seller pays in 5 days.", "Der Verkäufer zahlt in 5 Tagen."),
]
ABSTRACT = ["We measure the fee.", "The results show that the buyer pays.", "We thank the seller."]
ANSWERS = {
    "rate": lambda number: {"value": number},
    "compare": lambda number: {"value": ["first", "second"][number % 2]},
    "mark": lambda number: {"spans": []},
    "paraphrase": lambda number: {"value": "yes"},
}


def furnish(owner, name="Manuals", dress=str):
    """Returns all that it made, by name. `dress` turns each name and text into the one that is stored.

    The editor and the viewer are called after the project, and have `PASSWORD`.
    """
    made = SimpleNamespace(owner=owner, dress=dress, line=lambda text: " ".join(dress(text).split()))
    made.project = create_project(owner, dress(name))
    for add in _people, _corpora, _rules, _run, _studies, _judgments, _document, _personal:
        add(made)
    assert not made.project.jobs.exclude(state=State.DONE), made.project.jobs.values_list("title", "error")
    return made


def jsonl(rows, name):
    return ContentFile("".join(json.dumps(row) + "\n" for row in rows).encode(), name)


def finish_jobs(project):
    while job := project.jobs.filter(state__in=ACTIVE).order_by("heartbeat").first():
        run_turn(job.pk)


def _people(made):
    for role in "editor", "viewer":
        user = User.objects.create_user(made.dress(f"{role}{made.project.pk}"), password=PASSWORD)
        made.project.memberships.create(user=user, role=role)
        setattr(made, role, user)
    made.invitation_secret = invite(made.owner, made.project, "viewer")


def _corpora(made):
    dress = made.dress

    def imported(name, rows, **languages):
        file = jsonl(rows, f"{dress(name.lower())}.jsonl")
        job = start_import(made.owner, made.project, made.line(name), file, meaning=False, **languages)
        finish_jobs(made.project)
        return made.project.corpora.get(pk=job.arguments["corpus_id"])

    details = {"context": dress("Contract"), "author": dress("Translator"), "document": dress("Lease")}
    pairs = [{"source": dress(source), "target": dress(target), **details} for source, target in PAIRS]
    made.memory = imported("Memory", pairs, source_language="en", target_language="de")
    paper = {"id": dress("p1"), "title": dress("Fees"), "authors": [dress("Author")], "year": 2020}
    made.papers = imported(
        "Papers", [{**paper, "abstract": " ".join(map(dress, ABSTRACT))}], source_language="en"
    )


def _rules(made):
    file = ContentFile(b"buyer\tpurchaser\nbill\tinvoice\n", f"{made.dress('rules')}.tsv")
    job = start_rule_import(made.owner, made.project, made.line("Rules"), file, corpora=[made.memory])
    finish_jobs(made.project)
    made.rules = made.project.paraphrase_sets.get(pk=job.arguments["set_id"])
    judge(made.editor, made.rules, "buyer", "purchaser", True)
    judge(made.editor, made.rules, made.dress("fee"), made.dress("charge"), True)


def _run(made):
    inputs = [{"source": made.dress(source), "target": made.dress(target)} for source, target in INPUTS]
    methods = ["plain", "dp", "cov-form", {"method": "jaccard", "label": made.line("jaccard")}]
    made.run = start_run(
        made.editor,
        Scope([made.memory]),
        list(map(read_method, methods)),
        name=made.line("Trial"),
        file=jsonl(inputs, f"{made.dress('inputs')}.jsonl"),
    )
    finish_jobs(made.project)
    start_evaluation(made.editor, made.run, validated(EvaluationOptionsSerializer, {}))
    finish_jobs(made.project)


def _studies(made):
    """One of each task with two annotators' answers, and one that nobody has begun."""
    dress, labels = made.dress, list(made.run.kinds)

    def designed(task):
        texts = {"name": "Pilot", "question": "Useful?", "instructions": "Read on.", "consent": "I agree."}
        design = {"task": task, "practice": 0, "check_every": 0, "examples": 1, "simulated": True}
        study = Study(project=made.project, **design, **{name: dress(text) for name, text in texts.items()})
        study.scale = "\n".join(map(made.line, ["Useless", "Useful", "Very useful"]))
        methods = labels[:2] if task in ("paraphrase", "post-edit") else labels[2:]
        return create_study(made.editor, study, [(made.run.pk, label) for label in methods])

    answers = {**ANSWERS, "post-edit": lambda number: {"text": dress("Er zahlt."), "keystrokes": number}}
    made.studies = {task: designed(task) for task in Study.Task.values}
    for task, study in made.studies.items():
        link = links.add_link(made.editor, study, dress("Crowd"))
        for number in 1, 2:
            annotator = links.join(link, uuid4(), dress(f"P-{number}"))
            screen = annotating.show(annotator)
            while screen["item"]:
                screen = annotating.answer(annotator, screen["turn"], answers[task](number), 2.0)
    made.study, made.unanswered_study = made.studies["rate"], designed("rate")
    made.annotator = made.study.annotators.first()


def _judgments(made):
    matching, covering = (made.run.results.get(position=1, method=m).result for m in ("dp", "cov-form"))
    in_place.judge(made.viewer, made.project, matching, 0, "rating", 0, 4)
    in_place.judge(made.viewer, made.project, covering, 0, "span", 0, True)
    in_place.judge(made.owner, made.project, matching, 0, "note", 0, made.dress("Close enough."))
    made.judgment = made.project.judgments.get(author=made.owner)
    made.frozen = [sign(made.project.pk, part) for part in (matching, covering)]
    made.shared = share_result(made.owner, made.frozen)


def _document(made):
    lines = "".join(made.line(source) + "\n" for source, _ in [PAIRS[1], *INPUTS])
    file = ContentFile(lines.encode(), f"{made.dress('lease')}.txt")
    made.document = add_document(made.editor, file, made.memory)
    start_analysis(made.editor, made.document)
    finish_jobs(made.project)
    save_row(made.editor, made.document.rows.get(number=2), made.dress(INPUTS[0][1]))
    made.address, made.address_secret = issue_address(made.editor, made.dress("Weblate"), [made.memory])


def _personal(made):
    """What only the owner's own account can see."""
    made.token_secret = issue_token(made.owner, made.dress("Script"))
    made.draft = save_draft(made.owner, made.papers, made.dress("Draft"), made.dress(ABSTRACT[0]))
    file = jsonl([{"source": made.dress("Yes"), "target": made.dress("Ja")}], f"{made.dress('more')}.jsonl")
    made.pending = hold(made.owner, made.project, made.memory, file, None)

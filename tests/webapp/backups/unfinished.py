"""Adds to a furnished project the work that is half done, so that every table has a row."""

from django.contrib.auth.models import Permission
from django.utils import timezone

from tests.webapp.everywhere.furnishing import INPUTS, finish_jobs, jsonl
from webapp.backups.models import Restoration
from webapp.corpora.changes import record_change
from webapp.corpora.checkups import checkup_of
from webapp.corpora.importing import start_import
from webapp.corpora.models import Segment
from webapp.corpora.segments import save_segment
from webapp.jobs.running import claim, run_turn
from webapp.locking import locked
from webapp.paraphrases.keys import key_of
from webapp.projects.resets import issue_reset
from webapp.runs.control import cancel_run
from webapp.runs.methods import read_method
from webapp.runs.starting import start_run
from webapp.search.scope import Scope


def leave_unfinished(made):
    """A run stopped with its snapshot, an edit that no index has, and an import that a worker holds."""
    made.document.also.add(made.memory)
    checkup_of(made.memory)
    finish_jobs(made.project)
    made.memory.rule_uses.get_or_create(key=key_of("buyer", "purchaser"), defaults={"count": 1})
    # Django's own rights, which Quiltwork does not use.
    made.viewer.groups.create(name="Unused")
    made.viewer.user_permissions.add(Permission.objects.first())
    inputs = jsonl([{"source": source} for source, _ in INPUTS], "inputs.jsonl")
    run = start_run(made.owner, Scope([made.memory]), [read_method("dp")], name="Stopped", file=inputs)
    while "snapshot" not in run.plan:
        run_turn(made.project.jobs.filter(state="queued").order_by("heartbeat").first().pk)
        run.refresh_from_db()
    cancel_run(made.owner, run)
    save_segment(made.owner, Segment(corpus=made.papers, source="The results show a high fee."))
    finish_jobs(made.project)
    made.papers.refresh_from_db()
    with locked(made.papers):
        record_change(made.papers, [made.papers.segments.first().pk], growth=0)
    late = jsonl([{"source": "It came late.", "target": "Es kam spät."}], "late.jsonl")
    languages = {"source_language": "en", "target_language": "de"}
    claim(start_import(made.owner, made.project, "Late", late, meaning=False, **languages).pk)
    Restoration.objects.create(backed_up=timezone.now())
    issue_reset(made.viewer)

"""Run in the server's shell: furnishes a project, and prints what the tour needs to find its pages."""

import json

from tests.webapp.everywhere.furnishing import furnish
from webapp.jobs.models import State
from webapp.projects.access import first_owner
from webapp.projects.resets import issue_reset
from webapp.runs.models import Run
from webapp.samples.loading import CORPUS_NAME

KINDS = ["project", "memory", "papers", "rules", "run", "study", "unanswered_study"]
KINDS += ["judgment", "shared", "document", "draft", "pending"]


def stage():
    made = furnish(first_owner())
    project = made.project
    project.corpora.filter(pk=made.memory.pk).update(name=CORPUS_NAME)
    job = project.jobs.create(kind="learn", title=f"Learn the words of {CORPUS_NAME}", state=State.RUNNING)
    found = {
        **{kind: getattr(made, kind).pk for kind in KINDS},
        "job": job.pk,
        "failed_job": project.jobs.create(kind="learn", title="Learn", state=State.FAILED, error="No.").pk,
        "busy_run": project.runs.create(name="Busy", state=Run.State.RUNNING, methods=made.run.methods).pk,
        "upload": made.memory.uploads.get().pk,
        "member": project.memberships.get(user=made.viewer).pk,
        "studies": [study.pk for study in made.studies.values()],
        "invitation": made.invitation_secret,
        "reset": issue_reset(made.viewer),
        "viewer": made.viewer.username,
    }
    print(json.dumps(found, default=str))

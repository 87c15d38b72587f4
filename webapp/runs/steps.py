"""A run's jobs. One prepares it; then any number take its chunks, a few a step, until none is left."""

import shutil
from time import monotonic

from django.db import transaction

from retrieval.errors import InputError
from retrieval.evaluation.recall import count_words
from webapp.corpora.models import Corpus
from webapp.jobs.files import require_room
from webapp.jobs.models import Job
from webapp.jobs.running import run_turn
from webapp.jobs.turns import Turn
from webapp.locking import locked
from webapp.paraphrases.access import sets_of
from webapp.paraphrases.models import ParaphraseSet
from webapp.runs.chunks import results_of
from webapp.runs.control import halt, queue_jobs
from webapp.runs.holding_out import hold_out
from webapp.runs.methods import methods_of
from webapp.runs.models import Result, Run, Vocabulary, snapshot_folder
from webapp.runs.readiness import awaited_job, needed_kinds
from webapp.runs.snapshot import snapshot_of, take_snapshot
from webapp.search.scope import Scope, rows_by_id

# A worker is idle for a moment between two steps, while its next message passes through Redis.
STEP_SECONDS = 3


def prepare_run(turn: Turn, *, run_id: int, start: int, key: str) -> bool:
    run = Run.objects.get(pk=run_id, start=start)
    if run.state != Run.State.PREPARING:
        return True
    corpora, kinds = _corpora(run), needed_kinds(methods_of(run))
    to_split = run.plan["split"] and "derived" not in run.plan
    if to_split:
        kinds = [kind for kind in kinds if kind == "embed"]  # The derived corpus inherits the vectors alone.
    for corpus in corpora:
        if job := awaited_job(corpus, kinds, turn.checkpoint.setdefault("asked", [])):
            return _help_with(turn, job)
    if to_split:
        hold_out(turn, run, corpora)
        return False
    turn.progress(0.9, "Taking a snapshot")
    # Each attempt has its own folder, so a worker that was given up for dead spoils nothing.
    take_snapshot(run, Scope(corpora, _sets(run)), f"{turn.job.pk}-{turn.job.attempt}")
    counts, signature, plan = count_words(snapshot_of(run).indexes), run.signature, run.plan
    with locked(run):
        turn.confirm(final=True)
        run.signature, run.plan = signature, plan
        Vocabulary.objects.create(run=run, counts=counts)
        queue_jobs(run)
    turn.report(f"{run.size:,} inputs.", link=run.get_absolute_url())
    return True


def work_on_run(turn: Turn, *, run_id: int, start: int, key: str) -> bool:
    due = monotonic() + STEP_SECONDS
    while _take_chunk(turn, Run.objects.get(pk=run_id, start=start)):
        if monotonic() >= due:
            return False
    return True


def _take_chunk(turn: Turn, run: Run) -> bool:
    """Returns whether there was one."""
    with locked(run):
        turn.confirm()
        chunk = run.chunks.filter(job=turn.job.pk).first() or run.chunks.filter(job=None).first()
        if chunk:
            run.chunks.filter(pk=chunk.pk).update(job=turn.job.pk)
    if chunk:
        require_room()
        results, progress = [], run.progress
        for result in results_of(run, chunk):
            turn.progress(progress)
            results.append(result)
        with transaction.atomic():
            # Outside the run's lock, which workers would queue for. If the chunk is no longer this job's,
            # `confirm` takes it all back.
            Result.objects.bulk_create(results, ignore_conflicts=True)
            with locked(run):
                turn.confirm()
                chunk.delete()
                if not run.chunks.exists():
                    run.state = Run.State.DONE
                    run.save(update_fields=["state"])
    if run.state == Run.State.DONE:
        shutil.rmtree(run.folder, ignore_errors=True)
    turn.report("", link=run.get_absolute_url())
    return chunk is not None


def abandon_work_on_run(turn: Turn, *, run_id: int, start: int, key: str) -> None:
    """One job that fails or is cancelled stops the whole run."""
    run = Run.objects.filter(pk=run_id).first()
    if run is None:
        shutil.rmtree(snapshot_folder(key), ignore_errors=True)
        return
    with locked(run):
        if run.active and run.start == start:
            halt(run, turn.job.error)
            if "snapshot" not in run.plan:
                shutil.rmtree(run.folder, ignore_errors=True)


abandon_prepare_run = abandon_work_on_run


def _help_with(turn: Turn, job: Job) -> bool:
    """Taking the awaited job's turn lets a command, or a lone worker, get on with it."""
    note = f"Waiting for: {job.title}"
    turn.progress(0.8 * job.progress, note)
    return False if run_turn(job.pk) else turn.wait(note)


def _corpora(run: Run) -> list[Corpus]:
    ids = run.plan.get("derived", run.plan["corpora"])
    found = run.project.corpora.exclude(stage=Corpus.Stage.DELETED).in_bulk(ids)
    if len(found) < len(ids):
        raise InputError("One of the run's corpora was deleted, or its import was stopped. Start a new run.")
    return [found[pk] for pk in ids]


def _sets(run: Run) -> list[ParaphraseSet] | None:
    """Rules that were learned from a whole corpus give way to those learned without the sample."""
    if run.plan["sets"] is None:
        return None
    derived = dict(zip(run.plan["corpora"], run.plan.get("derived", ()), strict=False))
    sets: list[ParaphraseSet] = []
    for each in rows_by_id(sets_of(run.project), run.plan["sets"], "paraphrase set"):
        heir = derived.get(each.learned_from_id)
        sets += sets_of(run.project).filter(learned_from=heir) if heir else [each]
    return sets

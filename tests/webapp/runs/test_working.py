import pytest
from django.core.files.base import ContentFile

from retrieval.covering.options import CoverOptions
from retrieval.errors import InputError, ModelError
from retrieval.evaluation.splitting import Split, normalised
from tests.webapp.runs.memory import INPUTS, PAIRS, contents, inputs_file, starter
from tests.webapp.stand_in_model import stand_in_for_model
from webapp.corpora.indexing import open_index
from webapp.corpora.removal import start_deletion
from webapp.jobs.models import ACTIVE, Job, State
from webapp.jobs.queue import cancel_job
from webapp.jobs.running import claim, next_job, run_turn
from webapp.jobs.waiting import wait_for
from webapp.paraphrases.importing import start_rule_import
from webapp.paraphrases.removal import start_set_deletion
from webapp.runs import inputs
from webapp.runs.control import cancel_run, delete_run, resume_run
from webapp.search.scope import Scope
from webapp.search.searches import find_covering


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    monkeypatch.setattr(inputs, "RESULTS_PER_CHUNK", 1)
    monkeypatch.setattr("webapp.runs.steps.STEP_SECONDS", 0)


@pytest.fixture
def embedded(monkeypatch):
    return stand_in_for_model(monkeypatch)


def until_first_results(run):
    while not run.results.exists():
        run_turn(next_job())


def done(run, run_jobs):
    run_jobs()
    run.refresh_from_db()
    assert (run.state, run.error) == ("done", "")
    return run


def test_a_run_holds_what_a_search_returns(start, memory, run_jobs):
    run = done(start("plain", "cov-form:size=3"), run_jobs)
    assert run.kinds == {"plain": "match", "cov-form 3": "cover"}
    assert list(run.results.filter(method="plain").values_list("input", "reference")) == INPUTS
    assert [r.band for r in run.results.filter(method="plain")] == ["100", "85-100", "under 55", "under 55"]
    found = find_covering(Scope([memory]), INPUTS[1][0], CoverOptions("cov-form", 3))
    assert run.results.get(method="cov-form 3", position=2).result == found
    assert run.signature["corpora"][0]["segments"] == len(PAIRS)
    assert not run.folder.exists()


def test_several_workers_give_what_one_gives(start, run_jobs, settings):
    alone = done(start("weighted", "balanced"), run_jobs)
    settings.WORKERS = 3
    shared = done(start("weighted", "balanced"), run_jobs)
    assert [job.attempt > 1 for job in shared.jobs.filter(kind="work_on_run")] == [True] * 3
    assert contents(shared) == contents(alone)


def test_worker_processes_share_a_run_and_agree_with_one(start, run_jobs, settings, spawn, eventually):
    alone = done(start("plain", "cov-form", file=inputs_file(PAIRS)), run_jobs)
    settings.WORKERS = 2
    shared = start("plain", "cov-form", file=inputs_file(PAIRS))
    run_turn(next_job())
    spawn("worker"), spawn("worker")
    eventually(lambda: not shared.jobs.filter(state__in=ACTIVE).exists())
    assert contents(shared) == contents(alone)


def test_a_dead_workers_chunk_is_done_once(start, run_jobs):
    run = start("plain")
    until_first_results(run)
    job = claim(run.jobs.first().pk)
    run.chunks.filter(first=3).update(job=job.pk)
    Job.objects.filter(pk=job.pk).update(state=State.QUEUED)
    assert [position for position, *_ in contents(done(run, run_jobs))] == [1, 2, 3, 4]


def test_a_damaged_snapshot_fails_the_run_and_names_the_remedy(start, run_jobs):
    run = start("plain")
    until_first_results(run)
    next(run.folder.rglob("*.part")).write_bytes(b"")
    run_jobs()
    run.refresh_from_db()
    assert (run.state, run.error) == ("failed", "The run's snapshot is missing or damaged. Start a new run.")


def test_the_snapshot_outlives_its_corpus_and_rules(start, owner, project, memory, run_jobs):
    wait_for(start_rule_import(owner, project, "Law", ContentFile(b"buyer\tpurchaser\n", "rules.tsv")))
    rules = project.paraphrase_sets.get(name="Law")
    undisturbed = done(start("dp", sets=[rules]), run_jobs)
    run = start("dp", sets=[rules])
    until_first_results(run)
    cancel_run(owner, run)
    start_deletion(owner, memory), start_set_deletion(owner, rules)
    run_jobs()
    assert (run.results.count(), run.progress) == (1, 0.25)
    resume_run(owner, run)
    assert contents(done(run, run_jobs)) == contents(undisturbed)
    assert run.results.get(position=2).score == 1


def test_resuming_at_once_is_not_undone_by_the_jobs_that_were_cancelled(start, owner, run_jobs):
    run = start("plain")
    cancel_run(owner, run)
    resume_run(owner, run)
    assert done(run, run_jobs).results.count() == len(INPUTS)


def test_cancelling_one_job_stops_the_run(start, owner, run_jobs, settings):
    settings.WORKERS = 2
    run = start("plain")
    until_first_results(run)
    cancel_job(owner, run.jobs.first())
    run_jobs()
    run.refresh_from_db()
    assert run.state == "cancelled"
    assert run.results.count() < len(INPUTS)


def test_deleting_a_run_under_way_leaves_no_files(start, owner, run_jobs):
    run = start("plain")
    until_first_results(run)
    assert run.folder.exists()
    delete_run(owner, run)
    run_jobs()
    assert not run.folder.exists()


def test_a_run_waits_for_its_vectors(owner, make_corpus, run_jobs, embedded):
    corpus = make_corpus(PAIRS, meaning=True)
    run = starter(owner, corpus)("sbert")
    wait_for(run.jobs.get())
    wait_for(run.jobs.first())
    assert {r.result["vector_share"] for r in run.results.all()} == {1}


def test_vectors_that_cannot_be_built_fail_the_run_until_they_can(
    owner, make_corpus, run_jobs, embedded, monkeypatch
):
    def refuse(model, batch):
        raise ModelError("The model is out of reach.")

    with monkeypatch.context() as broken:
        broken.setattr("retrieval.index.embedding.encode", refuse)
        run = starter(owner, make_corpus(PAIRS, meaning=True))("cov-phr")
        run_jobs()
    run.refresh_from_db()
    assert run.state == "failed"
    assert "out of reach" in run.error
    resume_run(owner, run)
    done(run, run_jobs)


def test_a_method_that_needs_vectors_is_refused_without_them(start):
    with pytest.raises(InputError, match="no sentence vectors, which cov-phr"):
        start("cov-phr")


def test_holding_out_leaves_nothing_of_the_sample(owner, project, make_corpus, run_jobs, embedded):
    variants = [(source.upper().replace(".", "!"), "anders") for source, _ in PAIRS]
    corpus = make_corpus(PAIRS + variants, meaning=True)
    run_jobs()
    embedded.clear()
    run = done(starter(owner, corpus)("plain", "balanced", split=Split(5, seed=3)), run_jobs)
    derived = project.corpora.get(name="Memory less 5, seed 3")
    sample = {normalised(text) for text in run.results.values_list("input", flat=True)}
    assert (len(sample), derived.size) == (5, 2 * (len(PAIRS) - 5))
    assert sample.isdisjoint(normalised(segment.source) for segment in derived.segments.all())
    assert max(run.results.filter(method="plain").values_list("score", flat=True)) < 1
    assert open_index(derived).sources_with_vectors == derived.size
    assert set(embedded).isdisjoint(derived.segments.values_list("source", flat=True))


def test_rules_learned_from_the_whole_corpus_do_not_reach_a_held_out_run(start, project, memory, run_jobs):
    learned = project.paraphrase_sets.create(name="Learned", learned_from=memory, stage="ready")
    other = project.paraphrase_sets.create(name="Other", stage="ready")
    memory.paraphrase_sets.add(learned, other)
    done(start("weighted", split=Split(2)), run_jobs)
    inherited = project.corpora.exclude(pk=memory.pk).get().paraphrase_sets
    assert other in inherited.all()
    assert learned not in inherited.all()


def test_too_large_a_sample_fails_with_the_count(start, run_jobs):
    run = start("plain", split=Split(27))
    run_jobs()
    run.refresh_from_db()
    assert "27 distinct sources" in run.error

"""Learning how a large corpus is written, in a job. Advice goes on with the older estimates meanwhile."""

from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus
from webapp.corpora.upkeep import current_corpus
from webapp.jobs.models import ACTIVE, Job
from webapp.jobs.queue import ensure_job
from webapp.jobs.turns import Turn


def schedule_learning(corpus: Corpus) -> Job | None:
    """The job that brings the corpus's estimates up to date, if they are not."""
    from retrieval.phrases.usage import needs_usage

    if not needs_usage(open_index(corpus)):
        return None
    return corpus.jobs.filter(kind="learn_usage", state__in=ACTIVE).first() or ensure_job(
        "learn_usage", corpus.project, f"Learn the phrasing of {corpus}", corpus_id=corpus.pk
    )


def learn_usage(turn: Turn, *, corpus_id: int) -> bool:
    from retrieval.phrases.usage import refresh_usage

    refresh_usage(open_index(current_corpus(corpus_id)))
    return True

import pytest
from django.core.files.base import ContentFile

from tests.webapp.everywhere.furnishing import furnish
from webapp.corpora.configuring import create_corpus
from webapp.corpora.word_vectors import start_fasttext
from webapp.projects.models import User
from webapp.runs.control import cancel_run
from webapp.runs.methods import read_method
from webapp.runs.starting import start_run
from webapp.search.scope import Scope


@pytest.fixture
def furnished():
    """`furnished(user, dress)` is a furnished project with a member to remove, and work to stop or resume."""

    def make(user, dress=str):
        made = furnish(user, dress=dress)
        made.spare = User.objects.create_user(dress(f"spare{made.project.pk}"))
        made.project.memberships.create(user=made.spare, role="viewer")
        made.busy_run, made.stopped_run = (
            start_run(user, Scope([made.memory]), [read_method("plain")], file=ContentFile(b"A fee", "a.txt"))
            for _ in range(2)
        )
        cancel_run(user, made.stopped_run)
        fields = {"source_language": "en", "target_language": "de", "meaning": False}
        made.other_memory = create_corpus(user, made.project, name=made.line("Empty"), **fields)
        made.job = start_fasttext(made.papers)
        return made

    return make

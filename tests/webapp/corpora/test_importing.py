import pytest
from django.core.exceptions import PermissionDenied
from django.core.files.base import ContentFile

from retrieval.errors import InputError
from webapp.corpora import import_steps
from webapp.corpora.access import readable_corpora
from webapp.corpora.importing import start_import
from webapp.corpora.indexing import open_index
from webapp.corpora.models import Corpus, Occurrence, Segment, Upload
from webapp.corpora.removal import start_deletion, start_undo
from webapp.corpora.segments import delete_segment, find_segments, save_segment
from webapp.jobs.queue import cancel_job
from webapp.jobs.waiting import JobError, wait_for

ROWS = "Print the page\tSeite drucken\nSave the file\tDatei speichern\nOpen the lid\tDeckel öffnen\n"
UNIT = (
    '<tu><tuv xml:lang="fr"><seg>Taille {0}</seg></tuv><tuv xml:lang="it"><seg>Misura {0}</seg></tuv></tu>\n'
)
TMX = '<tmx version="1.4"><header srclang="fr"/><body>\n{}</body></tmx>'


def sources(corpus):
    return [segment.source for segment in find_segments(corpus)]


@pytest.fixture
def before_publishing(monkeypatch):
    """Runs a function when the next import has stored and indexed everything, and published nothing."""
    lock = import_steps.index_lock

    def hook(function):
        def delayed(corpus):
            monkeypatch.setattr(import_steps, "index_lock", lock)
            function()
            return lock(corpus)

        monkeypatch.setattr(import_steps, "index_lock", delayed)

    return hook


def test_the_report_counts_added_present_and_skipped(memory, start, translations, home):
    job = wait_for(start(ROWS + "No translation\t\n"))
    assert job.note == "2 added, 1 already present, 1 skipped (no translation: 1)."
    assert translations(memory, "Open the lid") == ["Deckel öffnen"]
    assert memory.size == len(open_index(memory)) == 4
    assert not list((home / "uploads").iterdir())


def test_the_same_file_again_adds_nothing_but_what_was_deleted(start, owner):
    wait_for(start(ROWS))
    assert wait_for(start(ROWS)).note == "0 added, 3 already present, 0 skipped."
    assert Occurrence.objects.count() == 3
    delete_segment(owner, Segment.objects.get(source="Save the file"))
    assert wait_for(start(ROWS)).note == "1 added, 2 already present, 0 skipped."


def test_the_more_frequent_translation_wins_across_chunks(start, translations, monkeypatch):
    monkeypatch.setattr(import_steps, "CHUNK", 2)
    wait_for(start("Save it\tSichern\nSave it\tAblegen\nSave it\tSichern\n"))
    assert translations(Corpus.objects.get(), "Save it")[0] == "Sichern"
    assert Segment.objects.count() == 2


def test_languages_come_from_the_file(start):
    wait_for(start(TMX.format(UNIT.format(1)), "a.tmx", source_language="", target_language=""))
    assert Corpus.objects.get().languages == "fr → it"


def test_an_unstated_target_language_is_supplied_by_a_later_import(start):
    wait_for(start(ROWS, target_language=""))
    assert Corpus.objects.get().languages == "en → und"
    wait_for(start("Shut the lid\tDeckel schließen\n"))
    assert open_index(Corpus.objects.get()).target_language == "de"


def test_a_failed_first_import_leaves_nothing(start, home, monkeypatch):
    monkeypatch.setattr(import_steps, "CHUNK", 500)
    cut_short = TMX.format("".join(map(UNIT.format, range(8000))))[:-40]
    with pytest.raises(JobError, match=r"cut\.tmx, line 800\d"):
        wait_for(start(cut_short, "cut.tmx", source_language="fr", target_language="it"))
    assert [model.objects.count() for model in (Corpus, Upload, Segment, Occurrence)] == [0, 0, 0, 0]
    assert not list((home / "uploads").iterdir())


def test_a_file_in_other_languages_is_refused_by_name(memory, start):
    with pytest.raises(JobError, match="fr, it"):
        wait_for(start(TMX.format(UNIT.format(1)), "a.tmx", source_language="", target_language=""))
    with pytest.raises(InputError, match="is en → de, not en → fr"):
        start(ROWS, target_language="fr")
    assert memory.uploads.count() == 1


def test_translations_do_not_go_into_a_monolingual_corpus(make_corpus, start):
    corpus = make_corpus(["Plain text."])
    with pytest.raises(JobError, match="holds translations"):
        wait_for(start(ROWS, target_language=""))
    assert sources(corpus) == ["Plain text."]


def test_nothing_shows_before_publishing_and_cancelling_removes_it(memory, start, owner, before_publishing):
    job, seen = start(ROWS), []

    def look_and_cancel():
        seen.extend([Segment.objects.count(), len(sources(memory))])
        cancel_job(owner, job)

    before_publishing(look_and_cancel)
    with pytest.raises(JobError, match="cancelled"):
        wait_for(job)
    assert seen == [4, 2]
    assert (Segment.objects.count(), Occurrence.objects.count(), Upload.objects.count()) == (2, 2, 1)


def test_a_new_corpus_is_listed_only_once_it_is_published(start, owner):
    job = start(ROWS)
    assert not readable_corpora(owner)
    wait_for(job)
    assert readable_corpora(owner).get().size == 3
    with pytest.raises(InputError, match="too late"):
        cancel_job(owner, job)


def test_two_imports_that_overlap_count_each_segment_once(start, before_publishing):
    first, second = start(ROWS), start("Open the lid\tDeckel öffnen\nShut it\tZumachen\n")
    before_publishing(lambda: wait_for(second))
    assert wait_for(first).note == "2 added, 1 already present, 0 skipped."
    assert Corpus.objects.get().size == len(open_index(Corpus.objects.get())) == 4


def test_an_import_has_its_index_ready_when_it_shows(
    memory, start, before_publishing, monkeypatch, translations
):
    before_publishing(lambda: monkeypatch.delattr("retrieval.index.part.Part.build"))
    wait_for(start(ROWS))
    assert (translations(memory, "Open the lid"), len(open_index(memory))) == (["Deckel öffnen"], 4)


def test_edits_made_while_an_import_is_indexed_stand(memory, start, owner, before_publishing, translations):
    def edit():
        delete_segment(owner, memory.segments.get(source="Save the file"))
        save_segment(owner, Segment(corpus=memory, source="Open the lid", target="Deckel öffnen"))

    before_publishing(edit)
    wait_for(start(ROWS))
    assert (translations(memory, "Save the file"), translations(memory, "Open the lid")) == (
        [],
        ["Deckel öffnen"],
    )
    indexed = [entry.id for part in open_index(memory).parts for entry in part.entries()]
    assert sorted(indexed) == [segment.pk for segment in find_segments(memory)]


def test_an_import_does_not_index_again_what_another_added(memory, start, before_publishing, monkeypatch):
    second = start("Turn the key\tSchlüssel drehen\n")
    before_publishing(lambda: wait_for(second) and monkeypatch.delattr("retrieval.index.part.Part.build"))
    wait_for(start(ROWS))
    memory.refresh_from_db()
    assert len(open_index(memory)) == 5


def test_a_segment_typed_during_an_import_outlives_its_cancelling(memory, start, owner, before_publishing):
    job = start(ROWS)

    def type_and_cancel():
        save_segment(owner, Segment(corpus=memory, source="Open the lid", target="Deckel öffnen"))
        cancel_job(owner, job)

    before_publishing(type_and_cancel)
    with pytest.raises(JobError):
        wait_for(job)
    assert sources(memory) == ["Save the file", "Close the window", "Open the lid"]


def test_undoing_keeps_what_is_shared_or_edited(memory, start, owner, translations):
    wait_for(start(ROWS))
    edited = memory.segments.get(source="Print the page")
    edited.target = "Die Seite drucken"
    save_segment(owner, edited)
    job = start_undo(owner, memory.uploads.first())
    assert translations(memory, "Open the lid") == []
    assert wait_for(job).note == "1 removed."
    assert sources(memory) == ["Save the file", "Close the window", "Print the page"]
    assert Segment.objects.count() == memory.size == 3


def test_deleting_frees_the_name_at_once_and_the_files_later(memory, owner, make_corpus, run_jobs):
    start_deletion(owner, memory)
    successor = make_corpus([("New", "Neu")])
    run_jobs()
    assert list(Corpus.objects.all()) == [successor]
    assert Segment.objects.count() == 1
    assert not memory.folder.exists()


def test_a_file_over_the_limit_is_refused_and_not_kept(start, settings, home):
    settings.MAX_UPLOAD_BYTES = 2**20
    with pytest.raises(InputError, match=r"more\.tsv is larger than 1 MB"):
        start("a\tb\n" * 2**19)
    assert not list((home / "uploads").iterdir())
    assert not Corpus.objects.exists()


def test_a_viewer_cannot_import(viewer, project):
    with pytest.raises(PermissionDenied):
        start_import(viewer, project, "Memory", ContentFile(b"Text", "a.txt"), source_language="en")


def test_a_failed_import_does_not_switch_meaning_off(make_corpus, start):
    make_corpus([("Yes", "Ja")], meaning=True)
    with pytest.raises(JobError):
        wait_for(start("<tmx", "cut.tmx", meaning=False))
    assert Corpus.objects.get().meaning

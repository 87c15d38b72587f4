import json

import pytest
from django.core.files.base import ContentFile
from django.core.management import call_command

from tests.papers import scanned_pdf, two_column_pdf
from webapp.corpora.documents import Citation, citations, count_documents, surrounding
from webapp.corpora.importing import start_import
from webapp.corpora.models import Corpus, Document, Occurrence
from webapp.corpora.removal import start_undo
from webapp.jobs.waiting import wait_for

CELLARS = {
    "id": "p1",
    "title": "Cellars",
    "authors": ["A B"],
    "year": 2020,
    "abstract": "It is cool. It is dry. It is dark. We thank you.",
}
ATTICS = {"id": "p2", "title": "Attics", "abstract": "It is hot. We thank you."}


@pytest.fixture
def add(owner, project):
    def add_papers(*papers):
        file = ContentFile("\n".join(map(json.dumps, papers)).encode(), "papers.jsonl")
        wait_for(start_import(owner, project, "Papers", file, source_language="en", meaning=False))
        return Corpus.objects.get()

    return add_papers


def test_a_sentence_cites_each_of_its_papers_and_shows_its_neighbours(add):
    ids = dict(add(CELLARS, ATTICS).segments.values_list("source", "pk"))
    cellars, attics = Document.objects.order_by("pk").values_list("pk", flat=True)
    assert citations([ids["We thank you."], 0]) == {
        ids["We thank you."]: [
            Citation(cellars, "Cellars", ["A B"], 2020, 4, "p1"),
            Citation(attics, "Attics", [], None, 2, "p2"),
        ],
        0: [],
    }
    assert surrounding(ids["It is dry."], cellars, 1) == (["It is cool."], ["It is dark."])
    assert surrounding(ids["We thank you."], attics, 2) == (["It is hot."], [])


def test_documents_count_once_and_go_with_their_upload(add, owner):
    add(CELLARS)
    corpus = add(CELLARS, ATTICS)
    ids = dict(corpus.segments.values_list("source", "pk"))
    assert count_documents(corpus, [ids["It is cool."], ids["It is dry."]]) == 1
    assert count_documents(corpus, [ids["We thank you."], *range(10**6, 10**6 + 100_000)]) == 2
    assert count_documents(corpus, []) == 0
    assert surrounding(ids["It is cool."], Document.objects.get(key="p1").pk, 1) == ([], ["It is dry."])
    wait_for(start_undo(owner, corpus.uploads.first()))
    assert count_documents(Corpus.objects.get(), ids.values()) == Document.objects.count() == 1


@pytest.mark.parametrize("given", [["papers"], ["papers/a.pdf", "papers/b.md", "papers/scan.pdf"]])
def test_the_command_takes_many_files_or_a_folder_and_names_a_scan(tmp_path, capsys, given):
    (tmp_path / "papers").mkdir()
    files = {
        "a.pdf": two_column_pdf(["The cellar is cool and dry."]),
        "b.md": b"It is hot.",
        "scan.pdf": scanned_pdf(),
    }
    for name, content in files.items():
        (tmp_path / "papers" / name).write_bytes(content)
    call_command("import_corpus", *(tmp_path / path for path in given), "--into", "Papers", "--no-meaning")
    report = capsys.readouterr().out
    assert "2 added" in report
    assert "from 2 documents" in report
    assert "scan.pdf: It has no text" in report


def test_the_api_takes_many_files(client_of, editor, run_jobs):
    client = client_of(editor)
    files = [
        ContentFile(b"It is hot.", "a.md"),
        ContentFile(b"", "b.pdf"),
        ContentFile(b"It is dry.", "c.tex"),
    ]
    fields = {"file": files, "into": "Papers", "source_language": "en", "meaning": False}
    assert client.post("/api/v1/corpora/import/", fields).status_code == 202
    run_jobs()
    (upload,) = client.get(f"/api/v1/corpora/{Corpus.objects.get().pk}/uploads/").json()["results"]
    assert (upload["name"], upload["added"], upload["documents"]) == ("a.md and 2 more files", 2, 2)
    assert upload["unread"][0].startswith("b.pdf: It is not a PDF")


def test_an_export_of_papers_imports_as_the_same_papers(add, tmp_path):
    def places(corpus):
        details = [f"document__{name}" for name in ("name", "title", "authors", "year", "key")]
        found = Occurrence.objects.filter(segment__corpus=corpus)
        return list(found.order_by("document", "position").values_list(*details, "segment__source"))

    papers, file = add(CELLARS, ATTICS), str(tmp_path / "papers.jsonl")
    call_command("export_corpus", "Papers", file)
    call_command("import_corpus", file, into="Again", source_lang="en", no_meaning=True)
    assert places(Corpus.objects.get(name="Again")) == places(papers)
    assert ("p1", "Cellars", ["A B"], 2020, "p1", "We thank you.") in places(papers)

"""docs/limits.md gives the values that the code has, and they hold at each way in."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from retrieval.formats.limits import MAX_NESTING, MAX_SEGMENT_CHARACTERS
from retrieval.text.tokens import MAX_INPUT_CHARACTERS
from webapp.jobs.models import Job
from webapp.serving.lanes import LANES, MAX_WAIT_SECONDS

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = {row[0]: row[1:] for line in PAGE.splitlines() if (row := re.findall(r"\| (.*?) (?=\|)", line))}

# Each row's figures in order. A constant is named after the end of its module's path.
FIGURES = {
    "Requests of one client": "settings.MAX_RATE rates.BURST_SECONDS",
    "Requests from one address": "rates.CLIENTS_PER_ADDRESS",
    "Passwords from one address": "rates.MAX_PASSWORDS_AT_ONCE rates.MAX_PASSWORDS_A_SECOND",
    "Wrong passwords for one name from one address": "settings.AXES_FAILURE_LIMIT",
    "Headers, with the URL": "bodies.MAX_HEADER_BYTES",
    "A body with no token or session": "bodies.MAX_ANONYMOUS_BYTES",
    "A body, apart from its files": "settings.DATA_UPLOAD_MAX_MEMORY_SIZE"
    " settings.DATA_UPLOAD_MAX_NUMBER_FIELDS",
    "Open connections": "server.MAX_CONNECTIONS server.MAX_SELECTED_CONNECTIONS",
    "Silence on a connection": "server.MAX_SILENCE_SECONDS",
    "A file, as it is uploaded or named to a command": "settings.MAX_UPLOAD_BYTES",
    "Files in one upload": "settings.DATA_UPLOAD_MAX_NUMBER_FILES",
    "Files in a ZIP, or in one command": "limits.MAX_ZIP_MEMBERS",
    "A gzip or ZIP file, unpacked": "limits.MAX_UNPACKED_BYTES limits.HARMLESS_UNPACKED_BYTES"
    " limits.MAX_PACKING_RATIO",
    "A source or a translation": "limits.MAX_SEGMENT_CHARACTERS",
    "A line, a paragraph or a PO entry": "limits.MAX_LINE_CHARACTERS",
    "XML from one unit to the next": "limits.MAX_UNIT_BYTES limits.MAX_UNIT_MARKUP",
    "Languages in a TMX unit": "limits.MAX_UNIT_LANGUAGES",
    "Inline tags within each other": "limits.MAX_NESTING",
    "A workbook": "limits.MAX_WORKBOOK_BYTES limits.MAX_SHEET_ROWS limits.MAX_SHEET_COLUMNS",
    "A paper": "limits.MAX_PAPER_BYTES limits.MAX_PAPER_CHARACTERS limits.MAX_PDF_PAGES",
    "A document to translate": "units.MAX_DOCUMENT_BYTES units.MAX_UNITS units.MAX_DOCUMENT_MARKUP",
    "A Word document to translate, unpacked with its pictures": "packages.MAX_PACKAGE_BYTES",
    "Previews that one person keeps open": "previews.MOST_PENDING",
    "A text to search with": "tokens.MAX_INPUT_CHARACTERS",
    "Different words of a text, for `fewest`": "fewest.MAX_WORDS",
    "Sentences in one paste": "home.MAX_SENTENCES",
    "Matches": "controls.MAX_MATCHES_ON_PAGE options.MAX_MATCHES protocol.MAX_CANDIDATES",
    "Examples": "options.MAX_EXAMPLES",
    "Concordance lines in one request": "queries.MAX_LINES concordance.MAX_LINES",
    "Corpora, or paraphrase sets, in one request": "queries.MAX_CHOSEN",
    "Cells in a match's table of distances": "distance_table.MAX_CELLS",
    "A filter on a corpus's segments": "segments.MAX_QUERY_CHARACTERS",
    "Alternatives in a pre-translated segment": "filling_options.MAX_ALTERNATIVES",
    "A draft": "models.MAX_DRAFT_CHARACTERS drafts.MAX_FILE_BYTES",
    "Saved drafts of one person": "drafts.MAX_DRAFTS",
    "Gaps in a sentence": "gaps.MAX_GAPS",
    "Examples for a sentence": "queries.MAX_SIZE",
    "A pattern": "patterns.MAX_PATTERN_CHARACTERS patterns.MAX_SHAPES patterns.MAX_PATTERN_WORDS",
    "The cost of a pattern": "wildcards.MAX_PLACES wildcards.MAX_WORDS_READ",
    "Phrases in an answer": "patterns.MAX_PHRASES",
    "Rules in a set": "editions.MAX_RULES",
    "Verdicts in a set": "verdicts.MAX_VERDICTS",
    "A side of a rule": "keys.MAX_SIDE_CHARACTERS",
    "A run": "inputs.MAX_INPUTS methods.MAX_METHODS outside.MAX_LABEL",
    "A file of another system's results": "importing.MAX_RESULTS options.MAX_EXAMPLES",
    "A study": "designing.MAX_METHODS designing.MAX_ITEMS designing.MAX_CHECKS",
    "Steps on a study's scale": "designing.MAX_STEPS",
    "A study's people": "links.MAX_LINKS links.MAX_ANNOTATORS",
    "Marked spans in one answer": "serializers.MAX_SPANS",
    "Ratings in a file for `agreement`": "study_ratings.MAX_RATINGS",
}
# Ranges of values, and bounds on the program's own work. MAX_WAIT_SECONDS is in the page's prose.
UNLISTED = """
    agreement.MAX_KAPPA_ANNOTATORS bands.MAX_WEIGHT changes.MAX_LOGGED_SEGMENTS failures.MAX_CRASHES
    keys.MAX_KEY lanes.MAX_WAIT_SECONDS queries.MAX_SENTENCES serializers.MAX_SECONDS serializers.MAX_SEED
    sharing.MAX_PARTS tables.MAX_PLOTTED
"""
MODULES = {
    f"{path.stem}.{name}": ".".join(path.relative_to(ROOT).with_suffix("").parts)
    for package in ("retrieval", "webapp")
    for path in (ROOT / package).rglob("*.py")
    for name in re.findall(r"^([A-Z_]+) = ", path.read_text(encoding="utf-8"), re.MULTILINE)
}


def test_the_page_gives_the_values_in_the_code():
    units = {"": 1, " MB": 2**20, " GB": 2**30}
    for row, names in FIGURES.items():
        figures = re.findall(r"(\d[\d,]*)( [MG]B|)", ROWS[row][0])
        stated = iter(int(figure.replace(",", "")) * units[unit] for figure, unit in figures)
        for name in names.split():
            assert getattr(import_module(MODULES[name]), name.partition(".")[2]) in stated, name
    assert all(ROWS[lane.name][1:] == [str(lane.threads), str(lane.places)] for lane in LANES)
    assert f"has waited {MAX_WAIT_SECONDS} seconds" in PAGE


def test_no_limit_is_missing_from_the_page():
    known = " ".join([*FIGURES.values(), UNLISTED]).split()
    assert [name for name in MODULES if ".MAX_" in name and name not in known] == []


@pytest.mark.parametrize(
    ("page", "route", "field", "text", "figure"),
    [
        ("/", "match", "text", "a" * (MAX_INPUT_CHARACTERS + 1), "10,?000"),
        ("/search/concordance/", "concordance", "text", "a" * (MAX_INPUT_CHARACTERS + 1), "10,?000"),
        ("/write/phrases/found/", "phrases", "pattern", "a" * 301, "300"),
        ("/write/phrases/found/", "phrases", "pattern", "[a b] " * 9, "256"),
    ],
    ids=["text", "concordance", "pattern", "combinations"],
)
def test_a_search_past_a_limit_is_told_the_limit(
    make_corpus, client_of, owner, tmp_path, page, route, field, text, figure
):
    corpus, client = make_corpus(["a b"]), client_of(owner)
    (file := tmp_path / "input.txt").write_text(text)

    shown = client.post(page, {field: text, "phrase": text, "corpus": corpus.pk, "corpora": corpus.pk})
    answered = client.post(f"/api/v1/corpora/{corpus.pk}/{route}/", {field: text}, "application/json")

    assert re.search(rf"{figure} (characters|combinations)", shown.text)
    assert (answered.status_code, bool(re.search(figure, answered.text))) == (400, True)
    with pytest.raises(CommandError, match=figure):
        call_command(
            *(["phrases", corpus.name, text] if field == "pattern" else ["match", corpus.name, file])
        )


def tmx(source):
    sides = f'<tuv xml:lang="en"><seg>{source}</seg></tuv><tuv xml:lang="de"><seg>b</seg></tuv>'
    return f'<tmx version="1.4"><header srclang="en"/><body><tu>{sides}</tu></body></tmx>'.encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmx("a " * 2**20), "larger than 1 MB"),
        (tmx("a" * (MAX_SEGMENT_CHARACTERS + 1)), "more than 50,000 characters"),
        (tmx("<hi>" * (MAX_NESTING + 2) + "a" + "</hi>" * (MAX_NESTING + 2)), "more than 50 deep"),
    ],
    ids=["size", "segment", "nesting"],
)
def test_a_file_past_a_limit_is_told_the_limit(
    client_of, owner, project, settings, tmp_path, run_jobs, content, message
):
    settings.MAX_UPLOAD_BYTES = 2**20
    (file := tmp_path / "memory.tmx").write_bytes(content)

    for path in ("/corpora/import/", "/api/v1/corpora/import/"):
        form = {"file": SimpleUploadedFile(file.name, content), "into": "Memory", "project": project.pk}
        response = client_of(owner).post(path, form, follow=True)
        run_jobs()
        assert message in response.text + "".join(Job.objects.values_list("error", flat=True)), path
    with pytest.raises(CommandError, match=message):
        call_command("import_corpus", file, into="Memory")
    assert not project.corpora.exists()

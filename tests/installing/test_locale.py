"""Real commands in the C locale, with Python's UTF-8 fallbacks off, and spaces and letters in every path."""

import json
import subprocess
import sys

import pytest

from tests.installing.main_job import Browser, serving
from tests.webapp.backups.elsewhere import ROOT, Elsewhere

C_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONWARNDEFAULTENCODING": "1"}
MEMORY = "de\tja\nDie Größe ändern.\tサイズを変更する。\nDie Tür öffnen.\tドアを開ける。\n"
LIBRARY = r"""
import sys
from retrieval import cover, match
from retrieval.formats.reading import read_segments
from retrieval.index.store import IndexStore
from retrieval.records import Entry

assert sys.getfilesystemencoding() == "ascii" or sys.platform != "linux"
store = IndexStore(sys.argv[2])
segments = read_segments(sys.argv[1], name="memory.tsv")
entries = (Entry(number, each.source, each.target, 0, 1) for number, each in enumerate(segments, 1))
store.rebuild(entries, revision=1, language="de", target_language="ja")
store.learn()
text = "Die T\xfcr nicht \xf6ffnen."
print(ascii([match(store.open(), text)[0].warnings, cover(store.open(), text).examples[0].target]))
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Mes données 資料"
    folder.mkdir()
    (folder / "Tür 1.tsv").write_text(MEMORY, encoding="utf-8")
    return folder


def installation(home):
    """Opening a text file without an encoding is an error there."""
    modules = [".".join(file.relative_to(ROOT).with_suffix("").parts) for file in ROOT.glob("[rw]*/**/*.py")]
    errors = ",".join(f"error::EncodingWarning:{name.removesuffix('.__init__')}" for name in modules)
    return Elsewhere(home, PYTHONWARNINGS=f"ignore::EncodingWarning,{errors}", **C_LOCALE)


def test_commands(folder):
    first, second = installation(folder / "Ablage ä"), installation(folder / "Ablage ö")
    first.command("import_corpus", folder / "Tür 1.tsv", "--into", "Größen 例", "--no-meaning")
    assert str(folder) in first.command("backup", folder / "Sicherung ü.zip")
    second.command("restore", folder / "Sicherung ü.zip")
    assert "ドアを開ける。" in second.command("match", "Größen 例", given="Die Tür öffnen!\n".encode())
    second.command("export_corpus", "Größen 例", folder / "Ausgabe ß.jsonl")
    assert (
        json.loads((folder / "Ausgabe ß.jsonl").read_bytes().splitlines()[0])["source"] == "Die Größe ändern."
    )
    assert "Öl.tsv" in second.command("import_corpus", folder / "Öl.tsv", "--into", "Öl", status=1)


def test_the_server(folder):
    there = installation(folder / "Ablage ä")
    with serving(
        sys.executable, ROOT / "manage.py", env=there.environment, stderr=subprocess.DEVNULL
    ) as link:
        browser = Browser(link)
        browser.get(link)
        page = browser.submit(link, username="Zoë", password1="ein Paßwort 例", password2="ein Paßwort 例")
        assert "Zoë" in page.text_content()
        browser.submit("/sample/load/")
        browser.wait_for_jobs({"import_corpus"})


def test_the_library(folder):
    printed = installation(folder).python("-c", LIBRARY, folder / "Tür 1.tsv", folder / "Index é")
    assert printed.strip() == ascii([["negation"], "ドアを開ける。"])

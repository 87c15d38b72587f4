import subprocess
import sys
from pathlib import Path

TOUR = Path(__file__).parents[2] / "examples" / "tour.py"


def tour(*arguments):
    command = [sys.executable, "-X", "utf8", TOUR, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=False)


def test_the_sample_shows_every_kind_of_search():
    printed = tour().stdout
    assert "63 %  Switch off the appliance before you clean the water tank.\n" in printed
    assert "[switch = turn] [appliance = device]" in printed
    assert "cover 100% of it" in printed
    assert "gives: the drip tray\n" in printed
    assert " x the device\n" in printed
    assert printed.endswith("English: Turn off the device before you clean the drip tray.\nGerman:\n")


def test_a_memory_and_a_sentence_of_ones_own(tmp_path):
    (memory := tmp_path / "own.tsv").write_text("fr\tit\nOuvrez la fenêtre.\tApra la finestra.\n", "utf-8")
    printed = tour(memory, "Fermez la fenêtre.").stdout
    assert "75 %  Ouvrez la fenêtre." in printed
    assert "1 x la fenêtre" in printed
    assert "French: Ouvrez la fenêtre.\nItalian: Apra la finestra." in printed


def test_a_missing_file_gets_a_message(tmp_path):
    done = tour(tmp_path / "none.tmx")
    assert (done.returncode, done.stderr.startswith("none.tmx: There is no such file.")) == (1, True)

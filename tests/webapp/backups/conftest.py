from io import StringIO

import pytest
from django.core.management import call_command

from tests.webapp.backups.elsewhere import Elsewhere
from webapp.backups import opening


@pytest.fixture(autouse=True)
def committed(transactional_db, monkeypatch):
    """Snapshots and restores are transactions of their own."""
    monkeypatch.setattr(opening, "PATIENCE_SECONDS", 0.1)


@pytest.fixture
def command():
    def run(*arguments):
        call_command(*map(str, arguments), stdout=(out := StringIO()))
        return out.getvalue()

    return run


@pytest.fixture
def file(tmp_path):
    return tmp_path / "Größe 備份.zip"


@pytest.fixture
def elsewhere(tmp_path):
    return Elsewhere(tmp_path / "another home")

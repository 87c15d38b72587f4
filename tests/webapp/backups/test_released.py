"""What each released version stored must open, whole, in this one. `releasing` writes such data."""

from zipfile import ZipFile

import pytest
from django.conf import global_settings

from tests.webapp.backups.releasing import RELEASED
from tests.webapp.backups.reopening import use_everything
from webapp.home import secret_key

pytestmark = pytest.mark.parametrize("folder", sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)


def test_its_data_folder_opens(folder, elsewhere):
    with ZipFile(folder / "data-folder.zip") as archive:
        archive.extractall(elsewhere.home)
    assert elsewhere.call("reopening", "use_everything", folder)


def test_its_backup_restores(folder, command, settings, home):
    command("restore", folder / "backup.zip")
    settings.SECRET_KEY, settings.PASSWORD_HASHERS = secret_key(home), global_settings.PASSWORD_HASHERS
    assert use_everything(folder)

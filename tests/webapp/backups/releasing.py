"""Writes the data that this version leaves for all later ones to open, into released/VERSION:

    python -m tests.webapp.backups.releasing

Run it for each release that changes what is stored. The folder of a published version is never rewritten.
The sentences are model-written, the judgments simulated, and the key and password protect nothing.
"""

import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from tests.webapp.backups.elsewhere import ROOT, Elsewhere

RELEASED = Path(__file__).with_name("released")


def fill():
    from tests.webapp.backups.showing import rows
    from tests.webapp.backups.unfinished import leave_unfinished
    from tests.webapp.everywhere.furnishing import PASSWORD, furnish
    from webapp.judgments.links import token_of
    from webapp.projects.models import User

    made = furnish(User.objects.create_user("owner", password=PASSWORD))
    leave_unfinished(made)
    counts = {table: len(found) for table, found in rows().items()}
    assert all(counts.values()), f"No rows in {[table for table in counts if not counts[table]]}."
    link = token_of(made.study.links.first())
    keys = {"password": PASSWORD, "token": made.token_secret, "link": link, "address": made.address_secret}
    return {"rows": counts, "keys": keys}


def release(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as home:
        there = Elsewhere(Path(home))
        expected = there.call("releasing", "fill")
        there.command("backup", folder / "backup.zip")
        (folder / "backup.zip").chmod(0o644)
        with ZipFile(folder / "data-folder.zip", "w", ZIP_DEFLATED, compresslevel=9) as archive:
            for path in sorted(there.home.rglob("*")):
                if path.is_file() and not path.name.endswith("lock"):
                    content = path.read_bytes()
                    assert not any(os.fsencode(place) in content for place in (home, ROOT)), path
                    archive.writestr(path.relative_to(home).as_posix(), content)
        expected["shown"] = there.call("showing", "shown")["lasting"]
    lines = ",\n".join(
        f"{json.dumps(name)}: {json.dumps(value)}" for name, value in expected.pop("shown").items()
    )
    text = f'{json.dumps(expected, indent=1)[:-2]},\n "shown": {{\n{lines}\n}}}}\n'
    (folder / "expected.json").write_text(text, encoding="ascii", newline="\n")


if __name__ == "__main__":
    release(RELEASED / version("quiltwork"))

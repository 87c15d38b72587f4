import sqlite3
import threading
from contextlib import closing

from django.db import connection

from webapp import bulk


def test_a_bulk_writer_rests_only_once_it_has_met_another_on_sqlite(transactional_db, monkeypatch):
    rests = []
    monkeypatch.setattr(bulk, "_crowded_until", 0.0)
    monkeypatch.setattr(bulk, "CROWDED_WAIT_SECONDS", 0.5)
    monkeypatch.setattr(bulk.time, "sleep", rests.append)
    with bulk.considerate_transaction():
        pass
    assert rests == []
    if on_sqlite := connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"], check_same_thread=False)) as other:
            other.execute("BEGIN IMMEDIATE")
            threading.Timer(1, other.commit).start()
            with bulk.considerate_transaction():
                pass
    with bulk.considerate_transaction():
        pass
    assert len(rests) == 2 * on_sqlite

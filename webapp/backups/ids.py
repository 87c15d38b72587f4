"""The last id that each table has given out. Links, editions and indexes rely on none coming round again."""

from collections.abc import Collection, Mapping

from django.db import connection

_SEQUENCES = """
    SELECT owner.relname, sequence.oid, pg_sequence_last_value(sequence.oid)
    FROM pg_class sequence
    JOIN pg_depend ON objid = sequence.oid AND classid = 'pg_class'::regclass AND deptype IN ('a', 'i')
    JOIN pg_class owner ON owner.oid = refobjid
    WHERE sequence.relkind = 'S' AND pg_table_is_visible(owner.oid) AND owner.relname = ANY(%s)
"""


def last_ids(tables: Collection[str]) -> dict[str, int]:
    if not tables:
        return {}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_SEQUENCES, [list(tables)])
        else:
            cursor.execute("SELECT name, seq FROM sqlite_sequence")
        return {table: last for table, *_, last in cursor.fetchall() if last and table in tables}


def reserve_ids(reserved: Mapping[str, int]) -> None:
    """New rows of each table will have greater ids than this."""
    now = last_ids(reserved)
    raised = {table: last for table, last in reserved.items() if last > now.get(table, 0)}
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(_SEQUENCES, [list(raised)])
            for table, sequence, _ in cursor.fetchall():
                cursor.execute("SELECT setval(%s::regclass, %s)", [sequence, raised[table]])
        else:
            for table in raised.keys() & connection.introspection.table_names():
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, raised[table]])

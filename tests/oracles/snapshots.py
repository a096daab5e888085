"""Every stored row, for comparing the database before and after."""

_TABLES = """SELECT tablename FROM pg_tables
    WHERE tablename ~ '^location(s$|_)' AND tablename !~ '^location_change'"""


def snapshot(raw):
    """Each row by table and id, without the two columns that count and date its edits."""
    return {
        (table, row["id"]): row
        for (table,) in raw.execute(_TABLES).fetchall()
        for (row,) in raw.execute(f"SELECT to_jsonb(t) - 'revision' - 'updated_at' FROM {table} t")
    }


def differing(before, after):
    """The rows that differ, with the columns in which they do. It is shorter to read than two snapshots."""
    return {
        key: sorted(name for name in before[key] if before[key][name] != after[key][name])
        if key in before and key in after
        else "gone"
        if key in before
        else "new"
        for key in before.keys() | after.keys()
        if before.get(key) != after.get(key)
    }

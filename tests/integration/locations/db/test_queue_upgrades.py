from pathlib import Path

from procrastinate.schema import SchemaManager

from locations.db.migrations import upgrade


def test_a_queue_from_before_an_enum_grew_is_brought_up_to_date(tree, engine, raw):
    raw.execute("DROP SCHEMA locations_queue_public CASCADE; CREATE SCHEMA locations_queue_public")
    raw.execute("SET search_path = locations_queue_public")
    raw.execute("CREATE TABLE applied_migrations (name text PRIMARY KEY)")
    raw.execute("CREATE TABLE failures (job_id bigint PRIMARY KEY, message text)")
    for script in sorted(Path(SchemaManager.get_migrations_path()).glob("*.sql")):
        if script.name < "02.06":
            raw.execute(script.read_text(encoding="utf-8"))
            raw.execute("INSERT INTO applied_migrations VALUES (%s)", [script.name])
    upgrade(engine)
    assert tree.enqueue(tree.add(None, "Deep", "dungeon")) == tree.queue_status().waiting == 1

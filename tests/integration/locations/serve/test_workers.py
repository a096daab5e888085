"""Real worker processes on a real queue."""

import os
import signal
from collections import Counter

import psutil
import psycopg
import pytest
from sqlalchemy import text

from generators import registry
from locations import DatabaseError, Forbidden, Tree, connect
from locations.db.access import Access
from locations.db.embedded import Cluster
from locations.db.engines import open_database
from locations.db.migrations import downgrade, upgrade
from locations.generation.jobs.runner import MAX_ATTEMPTS
from locations.generation.jobs.stalled_jobs import sweep

JOBS = "locations_queue_public.procrastinate_jobs"


@pytest.fixture(autouse=True)
def _plugin_here_too(machine, monkeypatch):
    """This process queues and expands with the same generators as the workers."""

    def forget():
        registry._entry_points.cache_clear()
        registry.list_generators.cache_clear()

    variables = machine.environment("")
    monkeypatch.setenv("WEB_PLUGIN_DIR", variables["WEB_PLUGIN_DIR"])
    for folder in variables["PYTHONPATH"].split(os.pathsep):
        monkeypatch.syspath_prepend(folder)
    forget()
    yield
    forget()


def contents(tree, root):
    """All that a subtree holds, without ids and times."""
    places = [tree.get(root), *tree.descendants(root)]
    address = {each.id: each.address for each in places}
    return {
        each.address: (
            (each.name, each.kind, each.map_x, each.map_y, each.edited, each.revision),
            tree.map(each),
            tree.generation(each),
            sorted((address[edge.to_location_id], edge.travel_cost) for edge in tree.edges(each)),
        )
        for each in places
    }


@pytest.mark.slow
def test_a_killed_worker_and_a_database_restart_leave_the_same_world_as_expand(tree, home, machine):
    def outages():
        return [each.said().count("Waiting for the database") for each in workers]

    cluster = Cluster(home)
    cluster.start()
    database = open_database(cluster.url, check=False)
    upgrade(database.engine)
    database.engine.dispose()
    with connect(cluster.url) as shared:
        shared.generate("estate", name="Manor", seed=7)
        with machine.holding("cellar"):
            with machine.holding("house"):
                assert machine.run(cluster.url, "expand", "manor", "--queue")["queued"] == 4
                workers = [machine.start(cluster.url, "worker", "--timeout", 5) for _ in range(3)]
                machine.until(lambda: len(machine.builds("house")) == 3)
                victim = workers.pop()
                its_own = {each.pid for each in psutil.Process(victim.pid).children()}
                victim.kill()
                assert victim.wait() == -signal.SIGKILL
                cluster.stop()
                machine.until(lambda: outages() == [1, 1])
                cluster.start()
                # The victim's job is released. The others keep theirs, though they were silent as long.
                machine.until(lambda: shared.queue_status().waiting > 1)
                assert shared.queue_status().running == 2
            machine.until(lambda: len(machine.builds("cellar")) == 2)
            cluster.stop()
        machine.until(lambda: outages() == [2, 2])
        cluster.start()
        machine.until(lambda: shared.queue_status().idle)
        status, queued = shared.queue_status(), contents(shared, "manor")
        assert shared.check() == []
    for worker in workers:
        worker.terminate()
        assert worker.wait() == 0
        assert "Traceback" not in worker.said()

    assert (status.done, status.failed) == (12, 0)
    finished = Counter(each.seed for each in machine.builds() if each.pid not in its_own)
    assert sorted(finished.values()) == [1] * 13
    tree.expand(tree.generate("estate", name="Manor", seed=7))
    assert queued == contents(tree, "manor")


def test_a_generator_that_always_fails_is_tried_once_and_reported(tree, database_url, machine, cli):
    root = tree.add(None, "Park", "region")
    tree.add(root, "Tower", "folly")
    tree.add(root, "Lodge", "house")
    assert tree.enqueue(root) == 2

    assert machine.run(database_url, "worker", "--until-idle") == {"done": 3}

    assert len(machine.builds("folly")) == 1
    report = cli("queue", "--wait")
    assert report.exit_code == 1
    assert "0 waiting, 0 running, 3 done, 1 failed" in report.stdout
    assert "park/tower: The generator 'folly' crashed: RuntimeError: the mortar never sets" in report.stdout
    assert tree.enqueue(root) == 1
    assert (tree.queue_status().waiting, tree.queue_status().failed) == (1, 0)


def test_a_stopped_worker_finishes_its_job_and_keeps_to_the_depth(tree, database_url, machine):
    root = tree.add(None, "Manor", "estate")
    with machine.holding("estate"):
        tree.enqueue(root, depth=1)
        worker = machine.start(database_url, "worker")
        machine.until(machine.builds)
        worker.terminate()
        machine.until(lambda: "Stopping" in worker.said())
    assert worker.wait() == 0
    assert tree.get(root).filled_at

    tree.delete("manor/house-4")
    machine.run(database_url, "worker", "--until-idle")
    assert Counter(each.kind for each in machine.builds()) == {"estate": 1, "house": 3}
    assert tree.queue_status().failed == 0


def test_a_job_that_keeps_killing_its_worker_is_given_up(tree, engine, raw):
    tree.enqueue(tree.add(None, "Pit", "abyss"))
    for _ in range(MAX_ATTEMPTS):
        assert tree.queue_status().waiting == 1
        raw.execute("SET search_path = locations_queue_public")
        raw.execute(
            "SELECT procrastinate_fetch_job_v2(NULL, (SELECT * FROM procrastinate_register_worker_v1()))"
        )
        Access(engine, None).write(sweep, 0, [])
    status = tree.queue_status()
    assert status.idle
    assert [(each.address, "worker died" in each.message) for each in status.failures] == [("pit", True)]


def test_queueing_twice_adds_nothing(tree):
    root = tree.generate("estate", name="Manor", seed=1)
    assert (tree.enqueue(root), tree.enqueue(root), tree.queue_status().waiting) == (4, 0, 4)


def test_jobs_join_the_callers_transaction(tree, engine):
    with engine.connect() as connection:
        inside = Tree(connection)
        path = connection.scalar(text("SHOW search_path"))
        assert inside.enqueue(inside.add(None, "Manor", "estate")) == 1
        assert connection.scalar(text("SHOW search_path")) == path
        assert tree.queue_status().waiting == 0
        connection.rollback()
    assert tree.queue_status().waiting == 0


def test_each_schema_has_a_queue_of_its_own(tree, engine):
    upgrade(engine, 'other "one"')
    other = Tree(engine, schema='other "one"')
    other.enqueue(other.add(None, "Manor", "estate"))
    assert (other.queue_status().waiting, tree.queue_status().waiting) == (1, 0)


def test_the_queue_goes_with_the_tables(tree, engine, raw):
    tree.enqueue(tree.add(None, "Manor", "estate"))
    downgrade(engine, None, "base", force=True)
    with pytest.raises(psycopg.errors.UndefinedTable):
        raw.execute(f"SELECT FROM {JOBS}")


def test_a_missing_queue_names_the_command_that_makes_it(tree, raw, cli):
    raw.execute("DROP SCHEMA locations_queue_public CASCADE")
    root = tree.add(None, "Manor", "estate")
    with pytest.raises(DatabaseError, match="locations db upgrade"):
        tree.enqueue(root)
    assert cli("db", "upgrade").exit_code == 0
    assert tree.enqueue(root) == 1


def test_players_neither_queue_nor_see_the_queue(tree):
    root, players = tree.add(None, "Manor", "estate"), tree.for_players()
    for call in (lambda: players.enqueue(root), players.queue_status):
        with pytest.raises(Forbidden):
            call()


def test_a_hung_generator_is_stopped_and_the_worker_goes_on(tree, database_url, machine):
    stuck, fine = tree.add(None, "Manor", "estate"), tree.add(None, "Pit", "cellar")
    tree.enqueue(stuck), tree.enqueue(fine)
    with machine.holding("estate"):
        machine.run(database_url, "worker", "--until-idle", "--time-limit", 3)
    (failure,) = tree.queue_status().failures
    assert (failure.address, "stopped after 3 s" in failure.message) == ("manor", True)
    assert tree.get(fine).filled_at and not tree.get(stuck).filled_at

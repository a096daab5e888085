"""Server-sent events, directly and behind nginx and PgBouncer."""

import asyncio
import shutil
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import httpx
import psycopg
import pytest

from locations import connect
from locations.db.audiences import Audience
from locations.db.embedded import Cluster
from locations.history import feed
from locations.serve.http.events.hub import PAGE, Client, EventHub
from locations.serve.http.settings import Settings
from tests.integration.locations.db.test_poolers import PGBOUNCER, on_each_server, pooled_url  # noqa: F401
from tests.integration.locations.serve.reverse_proxy import nginx

OTHERS = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"


def ids(changes):
    return [each["id"] for each in changes]


def test_a_stream_gives_what_the_feed_gives_and_resumes_after_any_event(server, world, follow):
    tree, stream = server.tree, follow(server.url, ref=world.root.address)
    start = stream.last_id
    for name in ("Ashbury", "Élan", "data: x"):
        tree.update(world.inn, name=name)
    expected = [each.as_json() for each in tree.changes(world.root, since=start).items]
    assert stream.changes(1) == expected[:1]
    stream.response.close()
    assert follow(server.url, last_id=stream.last_id, since=start).changes(2) == expected[1:]
    assert follow(server.url, since=start).changes(3) == expected


def test_clients_that_come_and_go_among_racing_writers_get_each_change_once(server, new_world, follow):
    tree, places = server.tree, [new_world().inn for _ in range(3)]
    steady, seen = follow(server.url), []
    last_id = start = steady.last_id
    with ThreadPoolExecutor(3) as threads:
        for number in range(60):
            threads.submit(tree.update, places[number % 3], description=f"Day {number}")
        while len(seen) < 60:
            stream = follow(server.url, last_id=last_id)
            seen += stream.changes(10)
            last_id = stream.last_id
            stream.response.close()
    assert ids(seen) == ids(steady.changes(60)) == [each.id for each in tree.changes(since=start).items]


def test_more_changes_at_once_than_a_page_holds_all_arrive(server, world, follow):
    stream = follow(server.url, ref=world.root.id)
    with psycopg.connect(server.database_url) as raw, raw.pipeline():
        for number in range(PAGE + 2):
            raw.execute("SELECT set_config('locations.actor', %s, true)", [str(number)])
            raw.execute("UPDATE locations SET number = %s WHERE id = %s", [number, world.inn.id])
    assert [each["actor"] for each in stream.changes(PAGE + 2)] == [*map(str, range(PAGE + 2))]


def test_each_view_gets_only_its_own(server, new_world, follow):
    tree, world, other = server.tree, new_world(), new_world()
    master, party = follow(server.url, world.master.secret), follow(server.url, world.reader.secret)
    players = follow(server.url, "player-word", ref=world.root.id)
    preview, tower = (
        follow(server.url, party=world.party.id),
        follow(server.url, "player-word", ref=world.tower.id),
    )
    tree.update(other.inn, name="Elsewhere")
    tree.update(world.vault, name="Hoard")
    tree.update(world.inn, attributes={"plot": 1})
    tree.update(world.tower, secret=True)
    tree.update(world.inn, name="Ashbury")

    assert [each["location_id"] for each in master.changes(4)] == [
        each.id for each in (world.vault, world.inn, world.tower, world.inn)
    ]
    hidden, renamed = players.changes(2)
    assert (hidden["removed"], hidden["actor"], renamed["changed"]) == ([world.tower.id], "", [world.inn.id])
    assert party.changes(1) == preview.changes(1) == [renamed]
    assert all(block == {"": "heartbeat"} for block in party.blocks[1:-1])
    name, data = tower.event()
    assert (name, data["error"]["code"], tower.block()) == ("end", "not_found", None)


def test_clients_of_one_view_share_a_read_and_an_unknown_change_wakes_no_party(
    server, new_world, monkeypatch
):
    world, other, reads, stretch = new_world(), new_world(), [], feed.stretch
    monkeypatch.setattr(feed, "stretch", lambda sql, *rest: reads.append(sql.audience) or stretch(sql, *rest))
    master, party = Audience(root=world.root.id), Audience(True, world.party.id, world.root.id)

    async def run():
        clients = [Client((each, None), None, 0) for each in (party, master, master, master)]
        with closing(EventHub(server.tree._access, Settings(heartbeat=3600))) as hub:
            for client in clients:
                hub.join(client)
            hub.start()
            for place in (None, world.tower, world.vault):
                if place:
                    server.tree.update(other.inn, description=place.name)
                    server.tree.update(place, name="Ashbury")
                await asyncio.wait_for(clients[-1].woken.wait(), 60)
                woken = [client.woken.is_set() for client in clients]
                assert woken == [place is None, True, True, True]
                for client in clients:
                    client.woken.clear()
            assert [len(client.events) for client in clients] == [0, 2, 2, 2]

    asyncio.run(run())
    assert reads.count(master) in (2, 3)  # Until its first read, the hub does not know a view's world.


def test_a_quiet_stream_gets_heartbeats(server, world, follow):
    assert follow(server.url, world.reader.secret).block() == {"": "heartbeat"}


def test_a_cursor_that_has_expired_is_an_event_and_the_stream_goes_on(server, world, follow, ask):
    old = server.tree.changes(since="now").cursor
    server.tree.update(world.inn, name="Ashbury")
    server.tree.prune(timedelta(0))
    stream = follow(server.url, last_id=old)
    name, data = stream.event()
    assert (name, data["error"]["details"]) == ("expired", {"cursor": stream.last_id})
    assert ask("master-word", "GET", f"/changes?since={old}").status_code == 410
    server.tree.update(world.inn, name="Birch")
    assert stream.changes(1)[0]["summary"] == "renamed Ashbury to Birch"


@pytest.mark.parametrize(("query", "status"), [("since=soon", 422), ("ref=nowhere", 404), ("party=no", 404)])
def test_a_stream_that_cannot_start_is_an_ordinary_error(ask, query, status):
    assert ask("master-word", "GET", f"/events?{query}").status_code == status


def test_a_stream_ends_with_its_token_and_gets_no_later_change(server, world, follow):
    tokens = (world.master, world.reader)
    streams, other = [follow(server.url, each.secret) for each in tokens], follow(server.url)
    server.tree.revoke_token(world.master.id)
    server.tree.delete_party(world.party)
    for stream in streams:
        name, data = stream.event()
        assert (name, data["error"]["code"], stream.block()) == ("end", "unauthorized", None)
    assert other.changes(1)[0]["action"] == "delete_party"


def test_clients_share_one_connection_up_to_a_limit(server, world, follow, plain_client):
    streams = [follow(server.url) for _ in range(12)]
    url, headers = f"{server.url}/api/v1/events", {"Authorization": "Bearer master-word"}
    assert plain_client.get(url, headers=headers).json()["error"]["details"] == {"limit": 12}
    server.tree.update(world.inn, name="Ashbury")
    assert len({each.changes(1)[0]["id"] for each in streams}) == 1
    with psycopg.connect(server.database_url, autocommit=True) as raw:
        listeners = f"SELECT count(*) {OTHERS} AND query ~ 'DISTINCT unnest'"
        assert server.machine.until(lambda: raw.execute(listeners).fetchone()[0]) == 1
    streams[0].response.close()

    def is_admitted():
        with plain_client.stream("GET", url, headers=headers) as response:
            return response.status_code == 200

    server.machine.until(is_admitted)


@pytest.mark.slow
def test_a_stream_outlives_a_database_restart_and_does_not_delay_shutdown(home, machine, follow, run_cli):
    cluster = Cluster(home)
    cluster.start()
    assert run_cli("db", "upgrade", "--database-url", cluster.url).exit_code == 0
    server = machine.serve(cluster.url)
    stream = follow(server.url)
    with connect(cluster.url) as tree:
        tree.add(None, "Before", "place")
        assert stream.changes(1)[0]["summary"] == "added the place Before"
        cluster.stop()
        machine.until(lambda: "wait for the database" in server.said())
        cluster.start()
        tree.add(None, "After", "place")
    assert stream.changes(1)[0]["summary"] == "added the place After"
    server.terminate()
    assert stream.block() is None
    server.wait(60)
    assert "Traceback" not in server.said() and "Cancel" not in server.said()


@pytest.mark.slow
@pytest.mark.skipif(not PGBOUNCER, reason="PgBouncer is not installed")
def test_events_come_through_a_pooler_and_leave_it_no_session_state(pooled_url, machine, follow):  # noqa: F811
    stream = follow(machine.serve(pooled_url).url)
    with connect(pooled_url) as tree:
        for name in ("Aldor", "Brill"):
            tree.add(None, name, "place")
            assert stream.changes(1)[0]["summary"] == f"added the place {name}"
    assert on_each_server(pooled_url, "SELECT count(*) FROM pg_listening_channels()") == {0}


@pytest.fixture(params=["1.0", "1.1"])
def proxy(server, tmp_path, request):
    """The URL of nginx with TLS and its default buffering in front of the server, and a client for it."""
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    subject = "-subj /CN=proxy -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(f"openssl {certificate} {subject}".split(), cwd=tmp_path, check=True, capture_output=True)
    directives = (
        "ssl_certificate cert.pem; ssl_certificate_key key.pem;"
        f" location / {{ proxy_pass {server.url}; proxy_http_version {request.param}; }}"
    )
    trust = ssl.create_default_context(cafile=tmp_path / "cert.pem")
    with (
        nginx(server, tmp_path, directives, tls=True) as port,
        httpx.Client(verify=trust, timeout=60, trust_env=False) as client,
    ):
        yield f"https://127.0.0.1:{port}", client


def test_events_pass_a_reverse_proxy_at_once_and_resume_through_it(server, world, proxy, follow):
    url, client = proxy
    stream = follow(url, world.reader.secret, client=client)
    server.tree.update(world.inn, name="Ashbury")
    assert stream.changes(1)[0]["summary"] == "Ashbury changed"
    stream.response.close()
    server.tree.reveal(world.party, world.tower)
    resumed = follow(url, world.reader.secret, stream.last_id, client=client)
    assert resumed.changes(1)[0]["added"] == [world.tower.id]
    assert resumed.block() == {"": "heartbeat"}

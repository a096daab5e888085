"""Actors, undo and retries over HTTP, and the caller's view in the worker processes and caches."""

import json
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

MASTER = "master-word"


def changes_of(response):
    return json.loads(response.headers.get("locations-changes", "[]"))


@pytest.mark.parametrize(("header", "actor"), [(None, "http"), ("Zo%C3%AB", "Zoë"), ("Zoë".encode(), "Zoë")])
def test_a_write_names_its_change_and_its_actor(world, ask, header, actor):
    headers = {"Locations-Actor": header} if header else {}
    written = ask(MASTER, "PATCH", f"/locations/{world.inn.id}", headers, json={"name": "Ashbury"})
    order = {"generator": "estate", "under": world.root.id}
    generated = ask(MASTER, "POST", "/generate", headers, json=order)
    first = ask(MASTER, "GET", f"/history?ref={world.root.id}&limit=1").json()
    second = ask(MASTER, "GET", f"/history?ref={world.root.id}&limit=1&after={first['next']}").json()
    log = [(each["id"], each["actor"]) for each in first["items"] + second["items"]]
    assert log == [(*changes_of(generated), actor), (*changes_of(written), actor)]
    assert changes_of(ask(MASTER, "PATCH", f"/locations/{world.inn.id}", json={"name": "Ashbury"})) == []


@pytest.mark.parametrize("header", ["%00", "a%0Ab", "x" * 201])
def test_an_actor_is_one_short_line(ask, header):
    assert ask(MASTER, "GET", "/session", {"Locations-Actor": header}).status_code == 422


def test_undo_and_redo_show_in_the_feed(server, world, ask):
    token, path = world.master.secret, f"/locations/{world.tower.id}"
    cursor = ask(token, "GET", "/changes?since=now").json()["cursor"]
    (deleted,) = changes_of(ask(token, "DELETE", path))
    undone = ask(token, "POST", "/undo", json={"change_id": deleted})
    assert (changes_of(undone), server.tree.get(world.tower).name) == ([undone.json()["id"]], "Tower")
    again = ask(token, "POST", "/undo", json={"change_id": deleted})
    assert (again.status_code, again.json()["error"]["details"]) == (409, {"change_id": undone.json()["id"]})
    assert ask(token, "POST", "/redo").json()["removed"] == [world.tower.id]
    feed = ask(token, "GET", f"/changes?since={cursor}").json()["items"]
    assert [each["action"] for each in feed] == ["delete", "undo", "undo"]


def test_a_retry_gets_the_first_answer_and_does_not_act(server, new_world, ask):
    world, other = new_world(), new_world()

    def add(token, parent, name="Mill"):
        body = {"parent": parent.id, "name": name, "kind": "place"}
        return ask(token.secret, "POST", "/locations", {"Idempotency-Key": "one"}, json=body)

    assert add(world.master, other.root).status_code == 404  # A refusal does not use the key up.
    first, retry = add(world.master, world.root), add(world.master, world.root)
    assert (retry.status_code, retry.content, changes_of(retry)) == (201, first.content, changes_of(first))
    assert (retry.headers["idempotent-replayed"], retry.headers["location"]) == (
        "true",
        first.headers["location"],
    )
    assert len(server.tree.find("Mill", under=world.root)) == 1
    assert "another request" in add(world.master, world.root, "Forge").text
    assert add(other.master, other.root).json()["parent_id"] == other.root.id


def test_a_retry_does_not_act_while_or_after_its_caller_has_hung_up(server, world, ask):
    order = {"generator": "estate", "under": world.root.id, "name": "Manor"}

    def generate(**keywords):
        return ask(MASTER, "POST", "/generate", {"Idempotency-Key": "manor"}, json=order, **keywords)

    before = len(server.machine.builds())
    with server.machine.holding("estate"), ThreadPoolExecutor() as threads:
        assert threads.submit(generate, timeout=0.3).exception()
        server.machine.until(lambda: len(server.machine.builds()) > before)
        assert generate().status_code == 429
    server.machine.until(lambda: generate().status_code != 429)
    assert [generate().json()["id"]] == [each.id for each in server.tree.children(world.root)[3:]]


def test_a_key_whose_server_died_is_refused_until_it_expires(server, world, ask):
    def rename():
        return ask(
            MASTER, "PATCH", f"/locations/{world.inn.id}", {"Idempotency-Key": "x"}, json={"name": "A"}
        )

    rename()
    with psycopg.connect(server.database_url, autocommit=True) as raw:
        raw.execute("UPDATE location_requests SET status = NULL, at = at - interval '23 hours'")
        assert "never answered" in rename().text
        raw.execute("UPDATE location_requests SET at = at - interval '2 hours'")
    assert rename().status_code == 200


def test_maps_files_and_etags_follow_the_party(server, ask):
    tree = server.tree
    crypt = tree.generate("dungeon", name="Crypt", seed=3, options={"levels": 1, "size": "14x12"})
    (level,) = tree.children(crypt)
    rooms = [
        each for each in tree.children(tree.ensure_map(level)) if each.kind == "room" and not each.secret
    ]
    parties = [tree.add_party(name, room) for name, room in (("Red", rooms[0]), ("Blue", rooms[-1]))]
    tokens = [tree.issue_token(party=each).secret for each in parties]
    for part in ("map", "export?format=geojson", "picture?format=svg"):
        path = f"/locations/{level.id}/{part}"
        red, blue, players = (ask(token, "GET", path) for token in (*tokens, "player-word"))
        assert red.status_code == 200 and len({red.content, blue.content, players.content}) == 3
        assert ask(MASTER, "GET", f"{path}{'&' if '?' in path else '?'}party=Red").content == red.content
    path = f"/locations/{level.id}/map"
    held = {"If-None-Match": ask(tokens[0], "GET", path).headers["etag"]}
    assert [ask(token, "GET", path, held).status_code for token in tokens] == [304, 200]
    tree.update_party(parties[0], at=rooms[-1])
    assert ask(tokens[0], "GET", path, held).status_code == 200

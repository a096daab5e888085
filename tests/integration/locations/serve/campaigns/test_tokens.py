"""Issued tokens. The sweeps take their routes from /openapi.json, so they cover every new one."""

import re

import psycopg
import pytest

from locations import Forbidden, InvalidInput, NotFound

LOCATION_NAMES = ("ref", "refs", "from", "to", "parent", "at", "under", "world", "location_id")
WORDS = {"generator": "estate", "format": "markdown"}
MISSING = 987_654


class Requests:
    """Builds the smallest requests that the OpenAPI document allows, with given ids in them."""

    def __init__(self, document):
        self._document = document

    def naming(self, ids):
        """For each route one request, and one more for each optional id: its method, path, query and body."""
        for template, methods in self._document["paths"].items():
            for method, operation in methods.items():
                parameters = [each for each in operation.get("parameters", ()) if each["in"] != "header"]
                content = operation.get("requestBody", {}).get("content", {})
                body = self._resolved(content.get("application/json", {}).get("schema", {}))
                optional = [each["name"] for each in parameters if not each["required"]]
                optional += [
                    each for each in body.get("properties", ()) if each not in body.get("required", ())
                ]
                for extra in (None, *(each for each in optional if each in ids)):
                    values = {
                        each["name"]: self._value(each["name"], each["schema"], ids)
                        for each in parameters
                        if each["required"] or each["name"] == extra
                    }
                    path = template.removeprefix("/api/v1").format(**values)
                    query = {name: value for name, value in values.items() if f"{{{name}}}" not in template}
                    yield method, path, query, self._value("", body, ids, extra) if body else None

    def _resolved(self, schema):
        schema = schema.get("anyOf", [schema])[0]
        name = schema.get("$ref", "").rpartition("/")[2]
        return self._document["components"]["schemas"][name] if name else schema

    def _value(self, name, schema, ids, extra=None):
        schema = self._resolved(schema)
        match schema.get("type"):
            case "object":
                fields = schema.get("properties", {})
                wanted = [each for each in fields if each in (extra, *schema.get("required", ()))]
                return {each: self._value(each, fields[each], ids) for each in wanted}
            case "array":
                return [
                    self._value(name, each, ids) for each in schema.get("prefixItems") or [schema["items"]]
                ]
            case "string":
                return str(ids.get(name) or WORDS.get(name) or schema.get("enum", ["word"])[0])
            case "boolean":
                return True
        return ids.get(name, 1)


@pytest.fixture(scope="module")
def requests(server, clients):
    return Requests(clients.get(f"{server.url}/openapi.json").json())


@pytest.fixture
def send(server, ask, plain_client):
    """A request's status and text. A stream's text is left out."""

    def request(token, method, path, query, body):
        if path != "/events":
            response = ask(token, method, path, params=query, json=body)
            return response.status_code, response.text
        url, headers = f"{server.url}/api/v1{path}", {"Authorization": f"Bearer {token}"}
        with plain_client.stream(method, url, params=query, headers=headers) as response:
            return response.status_code, "" if response.is_success else response.read().decode()

    return request


def ids_in(world, location, tree):
    return dict.fromkeys(LOCATION_NAMES, location.id) | {
        "party": world.party.id,
        "party_id": world.party.id,
        "edge_id": world.edge.id,
        "token_id": world.master.id,
        "change_id": tree.history(world.root)[0].id,
    }


def test_no_route_takes_a_revoked_token(server, world, requests, send):
    server.tree.revoke_token(world.master.id)
    for request in requests.naming(ids_in(world, world.inn, server.tree)):
        assert send(world.master.secret, *request)[0] == 401, request


def test_on_every_route_a_worlds_token_finds_another_world_as_absent(server, new_world, requests, send):
    tree, own, other = server.tree, new_world(), new_world("Shibboleth")
    real, cursor = ids_in(other, other.inn, tree), tree.changes(since="now").cursor
    absent = {name: MISSING + number for name, number in real.items()}
    for request, twin in zip(requests.naming(real), requests.naming(absent), strict=True):
        status, text = send(own.master.secret, *request)
        assert status < 500 and "shibboleth" not in text.lower(), (request, text)
        if request != twin:
            twin_status, twin_text = send(own.master.secret, *twin)
            renumbered = re.sub(r"\b98\d{4}\b", lambda found: str(int(found[0]) - MISSING), twin_text)
            assert (status, text) == (twin_status, renumbered), request
    assert tree.changes(other.root, since=cursor).items == ()
    assert len(tree.tokens(other.root)) == 2
    assert tree.roots(after=other.root.id) == []


def test_a_worlds_token_reads_its_world_as_the_servers_own_token_does(server, world, requests, send):
    for request in requests.naming(ids_in(world, world.inn, server.tree)):
        if request[0] == "get" and request[1] != "/queue":
            assert send(world.master.secret, *request)[0] == send("master-word", *request)[0], request


@pytest.mark.parametrize("role", ["party", "player"])
def test_on_every_route_players_only_read_what_they_may_know(server, new_world, requests, send, role):
    tree, world = server.tree, new_world()
    token = world.reader.secret if role == "party" else "player-word"
    hidden = [world.vault, world.tower, new_world().root] if role == "party" else [world.vault]
    for each in hidden:
        tree.update(each, name=f"Hidden from a {role}")
    tree.update(world.inn, attributes={"plot": f"Hidden from a {role}"})
    for location in (world.root, world.inn, hidden[-1]):
        for request in requests.naming(ids_in(world, location, tree)):
            if request[0] == "get" or location == world.inn:
                status, text = send(token, *request)
                assert status == 403 if request[0] != "get" else status < 500, (request, text)
                assert f"Hidden from a {role}" not in text and "Gemma" not in text, request


def test_a_worlds_token_does_all_inside_its_world(server, world, ask):
    token = world.master.secret
    made = ask(token, "POST", "/generate", json={"generator": "estate", "under": world.root.id, "seed": 1})
    assert made.status_code == 201
    assert server.tree.history(world.root)[0].actor == "Gemma"
    assert ask(token, "POST", "/undo").json()["removed"] == [made.json()["id"]]
    assert ask(token, "POST", "/generate", json={"generator": "estate"}).status_code == 403
    assert ask(token, "DELETE", "/changes?older_than_days=0").status_code == 403

    issued = ask(token, "POST", "/tokens", json={"party": world.party.name}).json()
    session = ask(issued["secret"], "GET", "/session").json()
    assert [session[key] for key in ("role", "world_id", "party_id")] == [
        "party",
        world.root.id,
        world.party.id,
    ]
    listed = ask(token, "GET", "/tokens").json()["items"]
    assert [each["id"] for each in listed] == [world.master.id, world.reader.id, issued["id"]]
    assert {each["secret"] for each in listed} == {None}
    assert ask(token, "DELETE", f"/tokens/{issued['id']}").status_code == 200
    assert ask(issued["secret"], "GET", "/session").status_code == 401


def test_a_partys_token_cannot_borrow_another_view(server, world, ask):
    rivals = server.tree.add_party("Rivals", world.tower)
    assert ask(world.reader.secret, "GET", f"/locations/{world.tower.id}?players=false").status_code == 404
    for token in (world.reader.secret, "player-word"):
        assert ask(token, "GET", f"/locations/{world.tower.id}?party={rivals.id}").status_code == 404
    assert ask(world.master.secret, "GET", f"/locations/{world.tower.id}?party=rivals").status_code == 200


def test_no_secret_is_stored_even_for_a_retry(server, world, ask):
    request = {"json": {"world": world.root.id}, "headers": {"Idempotency-Key": "a token"}}
    secret = ask("master-word", "POST", "/tokens", **request).json()["secret"]
    assert ask("master-word", "POST", "/tokens", **request).status_code == 409
    assert len(server.tree.tokens(world.root)) == 3
    with psycopg.connect(server.database_url) as raw:
        stored = str([raw.execute(f"TABLE location_{each}").fetchall() for each in ("tokens", "requests")])
    assert secret[4:] not in stored and world.master.secret not in repr(world.master)


def test_what_cannot_have_a_token(server, new_world):
    tree, world, other = server.tree, new_world(), new_world()
    for error, match, call in (
        (InvalidInput, "Name the world", tree.issue_token),
        (InvalidInput, "not a root", lambda: tree.issue_token(world.inn)),
        (InvalidInput, "another world", lambda: tree.issue_token(other.root, party=world.party)),
        (InvalidInput, "by its id", lambda: tree.revoke_token(world.master.secret)),
        (NotFound, "no token", lambda: tree.revoke_token(2**70)),
        (Forbidden, "only read", tree.for_party(world.party).tokens),
    ):
        with pytest.raises(error, match=match):
            call()

"""One guarded server for all these tests. Each test makes worlds of its own on it."""

import json
from contextlib import ExitStack, contextmanager
from itertools import count
from types import SimpleNamespace

import httpx
import pytest

from locations import connect

_numbers = count(1)


@pytest.fixture(scope="package")
def server(new_machine, new_database):
    with new_database() as url, connect(url) as tree, new_machine() as machine:
        tokens = {"LOCATIONS_TOKEN": "master-word", "LOCATIONS_PLAYER_TOKEN": "player-word"}
        server = machine.serve(url, "--heartbeat", 0.2, "--max-streams", 12, **tokens)
        server.tree, server.machine, server.database_url = tree, machine, url
        yield server
        assert "Traceback" not in server.said()


@pytest.fixture(scope="package")
def clients(server, client_of):
    """A client with no token, which `auth` gives one. Making a client costs more than a request."""
    with client_of(server) as client:
        yield client


@pytest.fixture
def ask(clients):
    def request(token, method, path, headers=(), **keywords):
        headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
        return clients.request(method, path, headers=headers, **keywords)

    return request


@pytest.fixture
def new_world(server):
    """A world with an inn where a party stands, a tower that it does not know, and a secret vault."""

    def make(name="Aldor"):
        tree, name = server.tree, f"{name} {next(_numbers)}"
        root = tree.add(None, name, "region", needs_map=False)
        inn, tower = (tree.add(root, each, "place", needs_map=False) for each in (f"Inn of {name}", "Tower"))
        vault = tree.add(root, "Vault", "place", secret=True)
        party = tree.add_party(f"Company of {name}", inn)
        edge, _ = tree.link(tower, vault, 1)
        master, reader = tree.issue_token(root, name="Gemma"), tree.issue_token(party=party)
        return SimpleNamespace(
            root=root, inn=inn, tower=tower, vault=vault, party=party, edge=edge, master=master, reader=reader
        )

    return make


@pytest.fixture
def world(new_world):
    return new_world()


class Stream:
    """Reads server-sent events as the HTML standard describes them."""

    def __init__(self, response):
        self.response, self._lines = response, response.iter_lines()
        self.last_id, self.blocks = None, []
        self.block()

    def block(self):
        """The fields of the next block, with a comment under the empty name. None at the stream's end."""
        fields = {}
        for line in self._lines:
            if not line:
                self.last_id = fields.get("id", self.last_id)
                self.blocks.append(fields)
                return fields
            name, _, value = line.partition(":")
            fields[name] = value.removeprefix(" ")
        return None

    def event(self):
        """The next event's name and data."""
        for _ in range(300):
            if "data" in (fields := self.block()):
                return fields.get("event", "message"), json.loads(fields["data"])
        raise AssertionError("Only heartbeats came.")

    def changes(self, number):
        events = [self.event() for _ in range(number)]
        assert {name for name, _ in events} == {"message"}
        return [data for _, data in events]


@pytest.fixture(scope="package")
def plain_client():
    with httpx.Client(timeout=60, trust_env=False) as client:
        yield client


@pytest.fixture
def follow(plain_client):
    """Opens a stream, which is closed after the test."""

    @contextmanager
    def opened(url, token="master-word", last_id=None, client=plain_client, **query):
        headers = {"Authorization": f"Bearer {token}"} | ({"Last-Event-ID": last_id} if last_id else {})
        with client.stream("GET", f"{url}/api/v1/events", params=query, headers=headers) as response:
            assert response.status_code == 200, response.read()
            yield Stream(response)

    with ExitStack() as stack:
        yield lambda *arguments, **keywords: stack.enter_context(opened(*arguments, **keywords))

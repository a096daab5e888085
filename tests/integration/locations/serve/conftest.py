"""Servers and workers run as a user starts them: each a process of its own, with a plugin installed."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

import httpx
import jsonschema_rs
import pytest

from locations import connect

PLUGIN = Path(__file__).with_name("plugin")
PATIENCE = 120


class Build(NamedTuple):
    pid: int
    kind: str
    seed: int


class Machine:
    """Runs `locations` with the plugin on its path, and ends whatever it has started."""

    def __init__(self, folder, stack):
        self.folder, self._stack, self._started = folder, stack, 0
        listing = folder / "web_plugin-1.dist-info"
        listing.mkdir()
        (listing / "METADATA").write_text("Metadata-Version: 2.1\nName: web-plugin\nVersion: 1\n")
        points = (f"{name} = web_plugin:{name}" for name in ("estate", "house", "cellar", "folly", "abyss"))
        (listing / "entry_points.txt").write_text("\n".join(["[locations.generators]", *points]))
        (folder / "builds").touch()

    def environment(self, url, **variables):
        path = os.pathsep.join(map(str, (self.folder, PLUGIN)))
        ours = {"PYTHONPATH": path, "WEB_PLUGIN_DIR": str(self.folder), "LOCATIONS_DATABASE_URL": url}
        return os.environ | ours | variables

    def start(self, url, *arguments, **variables):
        """The process. Its `said()` is what it has written to standard error so far."""
        self._started += 1
        log = self.folder / f"{self._started}.log"
        with log.open("w") as errors:
            process = subprocess.Popen(
                [sys.executable, "-m", "cli", *map(str, arguments), "--json"],
                env=self.environment(url, **variables),
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self._stack.enter_context(process)
        self._stack.callback(process.kill)
        process.said = log.read_text
        return process

    def run(self, url, *arguments, status=0, **variables):
        """What a command that ends by itself answers."""
        process = self.start(url, *arguments, **variables)
        output, _ = process.communicate(timeout=PATIENCE)
        assert (process.returncode, "Traceback" in process.said()) == (status, False), process.said()
        return json.loads(output)

    def serve(self, url, *arguments, **variables):
        """A server on a free port, with its `url`."""
        process = self.start(url, "serve", "--port", 0, *arguments, **variables)
        first = process.stdout.readline()
        assert "url" in first, process.said()
        process.url = json.loads(first)["url"]
        return process

    def builds(self, kind=None):
        rows = [line.split() for line in (self.folder / "builds").read_text().splitlines()]
        return [Build(int(pid), made, int(seed)) for pid, made, seed in rows if kind in (None, made)]

    @contextmanager
    def holding(self, kind):
        """Builds of this kind start, but do not end, within the block."""
        gate = self.folder / f"hold-{kind}"
        gate.touch()
        try:
            yield
        finally:
            gate.unlink()

    @staticmethod
    def until(condition):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, "It never happened."
            time.sleep(0.02)
        return found


@pytest.fixture(scope="session")
def new_machine(tmp_path_factory):
    @contextmanager
    def make():
        with ExitStack() as stack:
            yield Machine(tmp_path_factory.mktemp("machine"), stack)

    return make


@pytest.fixture(scope="session")
def client_of():
    """Makes clients that hold every answer to what the server's /openapi.json promises."""

    def make(server, token=None):
        document = httpx.get(f"{server.url}/openapi.json", trust_env=False, timeout=PATIENCE).json()
        return httpx.Client(
            base_url=f"{server.url}/api/v1",
            headers={"Authorization": f"Bearer {token}"} if token else {},
            event_hooks={"response": [partial(_check_answer, document)]},
            timeout=PATIENCE,
            trust_env=False,
        )

    return make


def _check_answer(document, response):
    response.read()
    status, media_type = str(response.status_code), response.headers.get("content-type", "").partition(";")[0]
    if response.is_error:
        assert media_type == "application/json"
        schema = {"$ref": "#/components/schemas/Failure"}
    elif response.request.url.path.startswith("/api/") and response.request.method != "OPTIONS":
        promised = _operation(document, response.request)["responses"][status]
        schema = promised["content"][media_type].get("schema") if response.content else None
    else:
        return
    if schema and media_type.endswith("json"):
        jsonschema_rs.validate(schema | {"components": document["components"]}, response.json())


def _operation(document, request):
    path, method = request.url.raw_path.decode().partition("?")[0], request.method.lower()
    return next(
        methods[method]
        for template, methods in sorted(document["paths"].items(), key=lambda each: -len(each[0]))
        if method in methods and re.fullmatch(re.sub(r"{\w+}", ".+", template), path)
    )


@pytest.fixture(scope="session")
def open_server(new_machine, new_database):
    """A shared server with no token. Its `tree` has a small world, `aldor`, which no test may change."""
    with new_database() as url, connect(url) as tree, new_machine() as machine:
        tree.generate("world", name="Aldor", seed=7, options={"size": (30, 20)})
        server = machine.serve(url)
        server.tree, server.machine, server.database_url = tree, machine, url
        yield server


@pytest.fixture(scope="session")
def guarded_server(new_machine, new_database):
    """A shared server with both tokens. Whatever is secret in its `aldor` says Shibboleth."""
    with new_database() as url, connect(url) as tree, new_machine() as machine:
        world = tree.generate("wfc-world", name="Aldor", seed=3, options={"size": (16, 12)})
        known, hidden = tree.children(world)[:2]
        tree.update(known, slug="known", attributes={"plot": "Shibboleth"})
        tree.update(hidden, slug="hidden", name="Shibboleth", secret=True)
        tokens = {"LOCATIONS_TOKEN": "master-word", "LOCATIONS_PLAYER_TOKEN": "player-word"}
        server = machine.serve(
            url, "--max-generations", 1, "--allow-origin", "https://game.example", **tokens
        )
        server.machine = machine
        yield server


@pytest.fixture
def api(open_server, client_of):
    with client_of(open_server) as client:
        yield client
    assert "Traceback" not in open_server.said()


@pytest.fixture
def machine(new_machine):
    with new_machine() as made:
        yield made

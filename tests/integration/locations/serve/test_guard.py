"""Who may call the server, and its limits."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor, as_completed

import psutil
import pytest

from locations.serve.http.settings import MAX_BODY, MAX_WAITING

ESTATE = {"generator": "estate", "seed": 1}
FRIEND = "https://game.example"


@pytest.fixture
def server(guarded_server):
    return guarded_server


@pytest.fixture
def master(server, client_of):
    with client_of(server, "master-word") as client:
        yield client


@pytest.fixture
def player(server, client_of):
    with client_of(server, "player-word") as client:
        yield client


def operations(client):
    """Every method and path of the API."""
    paths = client.get(client.base_url.join("/openapi.json")).json()["paths"]
    return [
        (method, re.sub(r"{\w+}", "1", path.removeprefix("/api/v1").replace("{ref}", "aldor")))
        for path, methods in paths.items()
        for method in methods
    ]


@pytest.mark.parametrize("token", [None, "master-wor", "master-word2"])
def test_every_call_needs_a_token(server, client_of, token):
    with client_of(server, token) as client:
        answers = [client.request(*each) for each in operations(client)]
        assert {(each.status_code, each.headers["www-authenticate"]) for each in answers} == {(401, "Bearer")}
        assert client.get(f"{server.url}/").status_code == 200


def test_players_only_read(player):
    game_masters = ("/locations/aldor/dump", "/locations/aldor/generation", "/queue", "/tokens")
    for method, path in operations(player):
        if method != "get" or path in game_masters:
            assert player.request(method, path).status_code == 403, (method, path)
    assert player.get("/session").json()["role"] == "player"


@pytest.mark.parametrize(
    "path",
    [
        "/locations/aldor/children",
        "/locations/aldor/descendants",
        "/locations/aldor/known",
        "/locations/aldor/hidden",
        "/locations/aldor/known/near?hours=1000",
        "/find?name=shib",
        "/locations/shibboleht",
        "/locations/aldor/picture?style=tiles&format=svg",
        "/locations/aldor/drawing?style=tiles",
        "/locations/aldor/export?format=markdown",
        "/locations/aldor/export?format=geojson",
    ],
)
def test_players_see_no_secret(master, player, path):
    def tells(response):
        return "Shibboleth" in response.text or "Nearest: aldor/hidden" in response.text

    joined = f"{path}{'&' if '?' in path else '?'}players="
    assert tells(master.get(path))
    assert not tells(player.get(path))
    assert not tells(player.get(f"{joined}false"))
    assert master.get(f"{joined}true").content == player.get(path).content


def test_a_secret_place_answers_as_a_missing_one(master, player):
    hidden = master.get("/locations/aldor/hidden").json()["id"]
    for path in ("/locations/%d", "/locations/%d/children", "/route?from=aldor/known&to=%d"):
        assert player.get(path % hidden).text == player.get(path % 999).text.replace("999", str(hidden))
    assert "wfc" not in player.get("/locations/aldor/map").json()


def test_with_a_token_the_server_may_have_any_name(master):
    assert master.get("/session", headers={"Host": "maps.example"}).status_code == 200


def test_only_an_admitted_origin_may_read_answers(master):
    asking = {"Access-Control-Request-Method": "PATCH", "Access-Control-Request-Headers": "authorization"}
    preflight = master.options("/edges", headers=asking | {"Origin": FRIEND, "Authorization": ""})
    assert preflight.headers["access-control-allow-origin"] == FRIEND
    other = master.get("/session", headers={"Origin": "https://other.example"})
    assert "access-control-allow-origin" not in other.headers


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example:8000"},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Origin": "https://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_without_a_token_foreign_pages_are_refused(api, headers):
    assert api.get("/locations", headers=headers).status_code == 403
    assert api.post("/locations", json={"name": "a", "kind": "b"}, headers=headers).status_code == 403


@pytest.mark.parametrize("host", ["localhost:8000", "127.0.0.1", "[::1]:8000"])
def test_without_a_token_its_own_page_is_served(api, host):
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert api.get("/locations", headers=headers).status_code == 200


def test_it_listens_on_loopback_unless_it_has_a_token(open_server, cli):
    assert open_server.url.startswith("http://127.0.0.1:")
    result = cli("serve", "--host", "0.0.0.0", "--port", 0)
    assert (result.exit_code, "LOCATIONS_TOKEN" in result.stderr) == (1, True)


def test_a_start_that_cannot_work_is_explained(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "--port", taken.getsockname()[1])
    assert (result.exit_code, "--port" in result.stderr) == (1, True)
    result = cli("serve", LOCATIONS_TOKEN="same", LOCATIONS_PLAYER_TOKEN="same")
    assert (result.exit_code, "must differ" in result.stderr) == (1, True)


@pytest.mark.parametrize("extra", ["serve", "mcp", "worker"])
def test_a_missing_extra_gives_the_command_that_installs_it(cli, monkeypatch, extra):
    monkeypatch.setattr("cli.extras.find_spec", lambda _: None)
    result = cli(extra)
    assert result.exit_code == 1
    assert "pip install" in result.stderr
    assert f"[{extra}]" in result.stderr


def test_a_request_names_no_file(master, tmp_path):
    file = tmp_path / "fen.toml"
    file.write_text('extends = "overworld"')

    def preview(tileset):
        options = {"size": "10x10", "tileset": tileset}
        return master.post("/preview", json={"generator": "wfc-world", "seed": 1, "options": options})

    for named in (str(file), {"name": "fen", "extends": str(file)}):
        assert "files cannot be read here" in preview(named).json()["error"]["message"]
    assert master.get(f"/tilesets/{str(file).replace('/', '%2F')}").status_code == 404
    reroll = master.post("/locations/aldor/regenerate", json={"options": {"tileset": str(file)}})
    assert "files cannot be read here" in reroll.text
    assert preview({"name": "fen", "extends": "overworld"}).status_code == 200


def test_bodies_and_maps_have_limits(master):
    too_much = b" " * (MAX_BODY + 1)
    assert master.post("/locations", content=too_much).status_code == 413
    assert master.post("/locations", content=iter([too_much[:9], too_much[9:]])).status_code == 413
    for size in ("129x128", [129, 128], ["129", 128.0]):
        response = master.post("/generate", json=ESTATE | {"options": {"size": size}})
        assert response.json()["error"]["details"] == {"limit": 128 * 128}


def test_a_long_generation_stalls_no_read_and_the_line_behind_it_is_bounded(server, master):
    before, callers = len(server.machine.builds()), 1 + MAX_WAITING + 1
    with ThreadPoolExecutor(callers) as threads, server.machine.holding("estate"):
        calls = [threads.submit(master.post, "/generate", json=ESTATE) for _ in range(callers)]
        turned_away = next(as_completed(calls)).result()
        assert (turned_away.status_code, turned_away.headers["retry-after"]) == (429, "1")
        server.machine.until(lambda: len(server.machine.builds()) > before)
        assert master.get("/locations/aldor/children").status_code == 200
        assert master.get("/locations/aldor/picture?style=tiles&width=99").status_code == 200
        assert master.patch("/locations/aldor/known", json={"description": "Busy"}).status_code == 200
        assert len(server.machine.builds()) == before + 1
    assert sorted(each.result().status_code for each in calls) == [201] * (callers - 1) + [429]


def test_a_generator_that_fails_or_dies_leaves_the_server_working(master):
    failed = master.post("/generate", json={"generator": "folly"})
    assert (failed.status_code, failed.json()["error"]["code"]) == (500, "plugin_error")
    assert master.post("/generate", json={"generator": "abyss"}).status_code == 500
    assert master.post("/generate", json=ESTATE).status_code == 201


def test_a_generation_is_stopped_at_the_time_limit(machine, database_url, client_of, tree):
    server = machine.serve(database_url, "--time-limit", 1)
    with client_of(server) as client, machine.holding("estate"):
        for _ in range(2):
            assert client.post("/generate", json=ESTATE).json()["error"]["code"] == "time_limit"
            children = psutil.Process(server.pid).children()
            assert not [each for each in children if "--multiprocessing-fork" in each.cmdline()]
    assert tree.roots() == []
    assert "Traceback" not in server.said()


def test_a_generation_ends_with_a_server_that_is_killed(machine, database_url, client_of, tree):
    server = machine.serve(database_url)
    with client_of(server) as client, ThreadPoolExecutor() as threads, machine.holding("estate"):
        threads.submit(client.post, "/generate", json=ESTATE)
        helper = psutil.Process(machine.until(machine.builds)[0].pid)
        server.kill()
        machine.until(lambda: _has_ended(helper))
    assert tree.roots() == []


def _has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

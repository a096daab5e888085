"""Parties over HTTP."""


def test_a_game_master_moves_a_party_and_its_token_only_looks(server, world, ask):
    def call(method, path, status=200, token=world.master.secret, **body):
        response = ask(token, method, f"/parties{path}", json=body or None)
        assert response.status_code == status, response.text
        return response.json()

    tree = server.tree
    estate = tree.add(world.root, "Manor", "estate")
    road, _ = tree.link(world.inn, estate, 4)
    path = f"/{call('POST', '', 201, name='Owls', at=world.inn.address, keys=['seal'])['id']}"
    assert [each["name"] for each in call("GET", "")["items"]] == [world.party.name, "Owls"]
    assert [each["to"] for each in call("GET", f"{path}/look")["exits"]] == [None]

    assert call("POST", f"{path}/travel", exit=road.id, hours=1)["party"]["edge_share"] == 0.25
    assert not tree.get(estate).filled_at
    step = call("POST", f"{path}/travel", to=estate.id)
    assert (step["hours"], step["arrived"]) == (3, True) and tree.get(estate).filled_at
    assert tree.history(world.root)[0].actor == "Gemma"
    assert call("POST", f"{path}/travel", 404, to=world.tower.id)["error"]["code"] == "no_route"
    assert call("POST", f"{path}/camp", 422)["error"]["code"] == "invalid_input"

    assert [each["id"] for each in call("POST", f"{path}/reveal", ref=world.vault.id)["items"]] == [
        world.vault.id
    ]
    call("POST", f"{path}/forget", ref=world.vault.id)
    assert not tree.for_party(int(path[1:])).find("Vault")
    assert call("PATCH", path, name="Night Owls", keys=[])["keys"] == []

    own = world.reader.secret
    assert call("GET", f"/{world.party.id}/look", token=own)["hidden"] is None
    call("GET", f"{path}/look", 404, own)
    call("POST", f"/{world.party.id}/travel", 403, own, to=estate.id)
    call("DELETE", path)
    call("GET", path, 404)


def test_a_partys_name_may_hold_a_slash(server, world, ask):
    party = server.tree.add_party("Sword/Board", world.inn)
    assert ask(world.master.secret, "GET", "/parties/Sword%2FBoard").json()["id"] == party.id

"""What the API offers for the viewer's sake: palettes, previews of levels, relief and compile progress."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest


def test_the_palette_lists_what_paint_accepts(api):
    paints = api.get("/locations/aldor/palette").json()["items"]
    for layer in ("terrain", "realms"):
        refusal = api.post("/locations/aldor/paint", json={"name": "?", "layer": layer, "cells": [[1, 1]]})
        listed = {each["name"] for each in paints if (each["layer"] == "realms") == (layer == "realms")}
        assert listed == set(refusal.json()["error"]["details"]["known"])


def test_each_level_of_a_preview_can_be_drawn(api):
    order = {"generator": "dungeon", "name": "Pit", "seed": 1, "options": {"levels": 2, "size": "8x8"}}
    second = api.post("/preview/drawing?level=1", json=order).json()
    assert (second["title"], second["location"]["name"]) == ("Pit", "Level 2")
    assert second["levels"] == ["Level 1", "Level 2"]
    assert api.post("/preview/drawing?level=2", json=order).status_code == 404


def test_the_lifts_put_each_place_where_iso_draws_it(api):
    drawing = api.get("/locations/aldor/drawing?style=iso").json()
    (_, b, _, d, _, f), rows = drawing["frame"]["matrix"], drawing["lifts"]["rows"]
    towns = [each for each in drawing["places"] if each["kind"] in ("town", "village", "dungeon")]
    assert towns
    for town in towns:
        drawn = re.search(rf'data-id="{town["id"]}".*?translate\([\d.]+ ([\d.]+)', drawing["svg"])[1]
        x, y = town["map_x"], town["map_y"]
        assert b * x + d * y + f - rows[int(y)][int(x)] == pytest.approx(float(drawn), abs=3)


@pytest.mark.slow
def test_the_session_counts_what_a_first_map_compiles(open_server, machine, client_of, tmp_path):
    server = machine.serve(open_server.database_url, NUMBA_CACHE_DIR=str(tmp_path))
    with client_of(server) as client, ThreadPoolExecutor() as threads:
        assert client.get("/session").json()["compiling"] == 0
        threads.submit(client.post, "/preview", json={"generator": "world"})
        machine.until(lambda: client.get("/session").json()["compiling"] > 0)
        server.kill()

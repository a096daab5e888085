import json

import numpy as np
import pytest

from generators.wfc import Ban, Connected, Count, Pin, Unsatisfiable, load_tileset, solve

CHECKERS = {"tiles": {"black": {"next_to": "white"}, "white": {}}}


def refusal(*arguments, **named):
    with pytest.raises(Unsatisfiable) as caught:
        solve(*arguments, seed=1, **named)
    json.dumps(caught.value.details)
    return str(caught.value), caught.value.details


def test_a_pin_too_near_the_border_is_moved_to_the_nearest_place(overworld):
    text, details = refusal(overworld, 20, 20, border="ocean", pins=[Pin("mountains", 2, 9)])
    assert "at least 4 from the edge" in text and text.endswith("Move the pin of mountains at 2,9 to 4,9.")
    assert details["conflict"][0] == {"kind": "border", "tile": "ocean"}
    assert details["way_out"]["to"] == {"kind": "pin", "tile": "mountains", "x": 4, "y": 9}


def test_a_pin_with_nowhere_to_go_is_given_another_tile(overworld):
    text, details = refusal(overworld, 5, 5, border="ocean", pins=[Pin("mountains", at="centre")])
    assert details["way_out"]["action"] == "replace" and "Change the pin of mountains at 2,2 to" in text


def test_the_two_culprits_are_found_among_thousands_of_pins(overworld):
    grid = solve(overworld, 90, 60, seed=4, pins=[Pin("ocean", 40, 25)])
    pins = [Pin(overworld.names[grid[y, x]], x, y) for y in range(50) for x in range(90)]
    _, details = refusal(overworld, 90, 60, pins=[*pins[:99], Pin("mountains", 40, 25), *pins[99:]])
    assert len(details["conflict"]) == 2 and details["minimal"]
    assert details["conflict"][0] == {"kind": "pin", "tile": "mountains", "x": 40, "y": 25}
    assert details["way_out"]["sufficient"]


def test_a_way_out_of_one_conflict_among_two_says_so(overworld):
    pins = [Pin("ocean", 1, 1), Pin("hills", 2, 1), Pin("ocean", 15, 15), Pin("hills", 16, 15)]
    text, details = refusal(overworld, 20, 20, pins=pins)
    assert len(details["conflict"]) == 2 and not details["way_out"]["sufficient"]
    assert "other demands may need a change too" in text


def test_distance_is_measured_across_the_seam(overworld):
    text, _ = refusal(overworld, 20, 20, wrap=True, pins=[Pin("ocean", 0, 5), Pin("mountains", 18, 5)])
    assert "at least 4 apart" in text and "and are 2" in text


def test_a_clash_of_parity_claims_no_distance():
    _, details = refusal(load_tileset(CHECKERS), 30, 30, pins=[Pin("black", 0, 0), Pin("black", 20, 9)])
    assert len(details["conflict"]) == 2 and details["least_distance"] is None


def test_a_wrap_that_cannot_close_is_proven_by_search():
    text, details = refusal(load_tileset(CHECKERS), 101, 101, wrap=True)
    assert details["conflict"] == [] and text.endswith("Turn off wrap-around.")


def test_a_small_knot_that_propagation_misses_is_proven_on_a_large_grid():
    twisted = load_tileset(
        {
            "tiles": {
                "a": {"east": ["a", "any"], "south": ["a", "any"]},
                "b": {"east": ["b", "any"], "south": ["b", "any"]},
                "c": {"north": ["a", "any"], "east": ["d", "any"], "south": "any", "west": "any"},
                "d": {"north": ["b", "any"], "east": ["c", "any"], "south": "any", "west": "any"},
                "any": {"next_to": ["any", "a", "b"]},
            }
        }
    )
    pins = [Pin(["a", "b"], 150, 90, width=2), Pin(["c", "d"], 150, 91, width=2), Pin("a", 9, 9)]
    _, details = refusal(twisted, 300, 200, pins=pins)
    assert [each["y"] for each in details["conflict"]] == [90, 91] and details["minimal"]


def test_a_constraint_is_named_with_the_pins_that_it_clashes_with(overworld):
    pins = [Pin("plains", 2, 9), Pin("forest", 27, 9), Pin("coast", 14, 0, height=20), Pin("hills", 5, 5)]
    text, details = refusal(overworld, 30, 20, pins=pins, constraints=[Count("ocean", 1), Connected("land")])
    assert [each.get("name", each.get("x")) for each in details["conflict"]] == ["Connected", 2, 27, 14]
    assert "that all land is connected" in text


def test_bans_and_allowed_tiles_are_named_too(overworld):
    allowed = np.ones((9, 9, 6), bool)
    allowed[3, 4, 1:] = False
    text, details = refusal(overworld, 9, 9, allowed=allowed, bans=[Ban("water", 4, 3)])
    assert [each["kind"] for each in details["conflict"]] == ["allowed", "ban"] and "near 4,3" in text

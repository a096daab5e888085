"""What the commands hand to the tree, and what they tell of its answer."""

import json

from locations import Tree
from locations.notices import notify
from locations.values import Regeneration


def test_regenerate_passes_only_what_was_given_and_tells_what_is_lost(cli, tree, monkeypatch):
    place, calls = tree.add(None, "Keep", "note"), []

    def regenerate(_, ref, **arguments):
        calls.append(arguments)
        notify("A pin is dropped.")
        return Regeneration(place, 1, lost=("The gate was closed.",))

    monkeypatch.setattr(Tree, "regenerate", regenerate)
    monkeypatch.setattr(Tree, "generation", lambda *_: {"options": {"pins": ["a"], "weights": {"b": 1}}})
    said = cli("regenerate", "keep", "--dry-run", "--add-pins", "--upgrade", "--set", "weights.c=2")
    assert "The gate was closed." in said.stdout and "Warning: A pin is dropped." in said.stderr
    said = cli("regenerate", "keep", "--replace-options", "--set", "weights.c=2", "--json")
    assert json.loads(said.stdout)["lost"] == ["The gate was closed."]
    assert [
        [each[key] for key in ("options", "add_pins", "upgrade", "replace_options")] for each in calls
    ] == [
        [{"weights": {"b": 1, "c": 2}}, True, True, False],
        [{"weights": {"c": 2}}, False, False, True],
    ]


def test_running_out_of_memory_is_a_json_error(cli, monkeypatch):
    monkeypatch.setattr(Tree, "get", lambda *_: bytearray(2**62))
    said = cli("show", "aldor", "--json")
    assert (said.exit_code, json.loads(said.stdout)["error"]["code"]) == (1, "out_of_memory")

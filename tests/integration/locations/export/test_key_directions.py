import re

import pytest


@pytest.mark.parametrize("for_players", [False, True])
def test_the_key_gives_the_directions_that_exits_gives(tree, for_players):
    view = tree.for_players() if for_players else tree
    (key,) = view.export("aldor", "markdown").values()
    sections = {found[1]: part for part in key.decode().split("\n#") if (found := re.search(" · (.*)", part))}
    compared = set()
    for place in view.descendants("aldor"):
        rows = re.findall(
            r"^\| (?:\d+\. )?(.*?) \| (.*?) \| .* \| .* \| ", sections.get(place.address, ""), re.M
        )
        ways = {(way.to.name, way.direction or "") for way in view.exits(place)}
        for name, direction in rows:
            if name in dict(ways):
                assert (name, direction) in ways, place.address
                compared.add((place.kind == "room", direction))
    assert len(compared) > 10

"""The catalog file that docs/catalog.md shows does what the page says."""

import re
from pathlib import Path

from tests.catalog_files import run_with_catalog

PAGE = Path(__file__).parents[4] / "docs/catalog.md"
CODE = """
import json
from generators import generate
from generators.map_view import MapView

request = {"type": "place", "kind": "hamlet"}
world = generate("world", seed=1, options={"size": "24x16", "features": [request]})
cove = generate("dungeon", seed=1, options={"levels": 1, "theme": "smugglers"})
shop = generate("battle", seed=1, options={"use": "weavery"})
print(json.dumps({
    "hamlets": [each.name for each in world.children if each.kind == "hamlet"],
    "heath": generate("battle", seed=1, options={"biome": "heath"}).name,
    "cove": cove.description,
    "rooms": [each.name for each in shop.children],
    "looms": int(MapView(shop.representation_data).mask("loom").sum()),
}))
"""


def test_each_entry_of_the_example_shows_in_a_map(tmp_path):
    entries = re.search(r'```toml title="homebrew.toml"\n(.*?)```', PAGE.read_text("utf-8"), re.DOTALL)[1]
    found = run_with_catalog(tmp_path, entries, CODE)
    assert len(found["hamlets"]) == 1 and found["hamlets"][0].endswith(" End")
    assert "Heath" in found["heath"]
    assert "ran brandy" in found["cove"]
    assert "Weaving Room" in found["rooms"] and found["looms"] > 0

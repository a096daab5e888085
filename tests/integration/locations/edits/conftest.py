from types import SimpleNamespace

import pytest

from generators import SELF, Draft, DraftEdge, Generator, Options, registry


def build_vault(seed, options, context):
    """Three rooms in a row. The seed decides which of the first two has the key to the third."""
    holder = "ab"[seed % 2]
    rooms = [
        Draft(
            key=key,
            name=key.upper(),
            kind="room",
            attributes={"light": seed} | ({"keys": [f"key {seed}"]} if key == holder else {}),
        )
        for key in "abc"
    ]
    edges = [
        DraftEdge(SELF, "a", 1),
        DraftEdge("a", "b", seed),
        DraftEdge("b", "c", 1, "door", requires=f"key {seed}", attributes={"wood": seed, "trap": seed}),
    ]
    both = [each for edge in edges for each in edge.both_ways()]
    return Draft(children=rooms, edges=both, attributes={"danger": seed})


@pytest.fixture
def vault(tree, monkeypatch):
    generator = Generator(
        name="vault", version=1, summary="", kind="vault", options=Options, build=build_vault
    )
    point = SimpleNamespace(name="vault", value="", module="tests", load=lambda: generator)
    points = registry._entry_points()
    monkeypatch.setattr(registry, "_entry_points", lambda: points | {"vault": point})
    registry.list_generators.cache_clear()
    yield tree.generate("vault", name="Vault", seed=2)
    registry.list_generators.cache_clear()

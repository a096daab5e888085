"""A digest changes only with the generator's version."""

import hashlib
import json

from generators import generate


def digest(draft):
    data, children = draft.representation_data, [(c.key, c.map_x, c.map_y) for c in draft.children]
    parts = [data["terrain"]["grid"], data["wfc"]["grid"], data["heightfield"], data["areas"], children]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def test_a_seed_gives_the_same_maps_everywhere(port, districts):
    drafts = {
        "port": port,
        "its first district": districts[port.children[0].key],
        "default town": generate("town", seed=7),
        "default district": generate("district", seed=7),
        "village": generate("district", seed=7, options={"ward": "village"}),
    }
    assert {name: digest(draft) for name, draft in drafts.items()} == {
        "port": "eed668d66d66e2e3",
        "its first district": "cdb93918ccb1b9a0",
        "default town": "bb2fad1f1cb1e4ee",
        "default district": "d18d9a95ec64d958",
        "village": "079bb8f1f8aeb13b",
    }

"""towns-1.json.gz holds two towns of the first release: their houses, and their unfilled districts."""

import gzip
import json
from pathlib import Path

import pytest

from generators import Context, Draft, generate
from tests.oracles.town_samples import as_kept, district_of, filled_faults
from tests.oracles.towns import border_faults, house_faults

TOWNS = json.loads(gzip.decompress(Path(__file__).with_name("towns-1.json.gz").read_bytes()))


def children(kind):
    return [
        Draft(**{key: value for key, value in row.items() if key != "seed"}, generation={"seed": row["seed"]})
        for row in TOWNS[kind]["children"]
    ]


@pytest.mark.parametrize("kind", TOWNS)
def test_an_unfilled_district_gets_the_houses_that_its_town_shows(kind):
    maps = {child.key: district_of(child).representation_data for child in children(kind)}
    assert [*house_faults(TOWNS[kind]["houses"], maps), *border_faults(maps)] == []


def test_a_kept_district_still_meets_its_neighbours_after_a_reroll():
    kept = children("port")[1]
    context = Context(kind="port", kept=(as_kept(kept),))
    town = generate("town", seed=9, options=TOWNS["port"]["options"], context=context)
    assert (
        next(child for child in town.children if child.key == kept.key).brief["border"]
        == kept.brief["border"]
    )
    assert filled_faults(town, [kept]) == []

"""A building use is one catalog entry, which may come from a user's file."""

from tests.catalog_files import run_with_catalog

ENTRY = """
[uses.observatory]
size = [9, 9]
hall = 0.6
rooms = ["study", "bedroom", "store"]
wards = ["park"]
signs = ["{keeper}'s Dome"]
descriptions = ["{keeper} sleeps by day."]
"""
CODE = """
import json
from generators import Context, generate
from tests.oracles.towns import district_faults

def found(seed, **options):
    draft = generate("district", seed=seed, options=options)
    assert list(district_faults(draft)) == []
    return [child for child in draft.children if child.brief.get("use") == "observatory"]

(pinned,) = found(1, ward="craftsmen", pins=["observatory@3,4"])
inside = generate("battle", seed=1, context=Context(kind="building", brief=pinned.brief))
print(json.dumps({
    "texts": [pinned.name, pinned.description],
    "rooms": [room.brief["purpose"] for room in inside.children if room.kind == "room"],
    "in its ward": any(found(seed, ward="park") for seed in range(6)),
    "elsewhere": any(found(seed, ward="slum") for seed in range(2)),
}))
"""
REFUSED = """
import json
from generators import GenerationError, generate
try:
    generate("district", seed=1)
except GenerationError as error:
    print(json.dumps(str(error)))
"""


def test_an_added_use_appears_in_its_wards_takes_a_pin_and_has_an_interior(tmp_path):
    result = run_with_catalog(tmp_path, ENTRY, CODE)
    name, description = result["texts"]
    assert name.endswith("'s Dome") and description == name.replace("'s Dome", " sleeps by day.")
    assert "study" in result["rooms"] and set(result["rooms"]) <= {"study", "bedroom", "store"}
    assert result["in its ward"] and not result["elsewhere"]


def test_a_use_that_lists_an_unknown_ward_is_refused(tmp_path):
    message = run_with_catalog(tmp_path, ENTRY.replace('"park"', '"parks"'), REFUSED)
    assert "uses.observatory lists the unknown ward 'parks'" in message

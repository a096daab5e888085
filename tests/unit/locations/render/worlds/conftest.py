from dataclasses import replace

import pytest

from generators import generate
from locations.generation.previews import preview_sheet
from locations.values import Journey


@pytest.fixture(scope="session")
def world():
    """A default world, with a journey down its longest road."""
    sheet = preview_sheet(generate("world", seed=7))
    road = max(
        (each for each in sheet.data["roads"] if each["kind"] == "road"), key=lambda each: len(each["points"])
    )
    return replace(sheet, journey=Journey("Here", "There", 31.4, (road["points"][::-1],)))

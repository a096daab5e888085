"""The rivers, roads and crossings that a plugin's site keeps as lines beside its grid."""

from collections.abc import Iterator, Sequence

from locations.render.sites.model.site_grid import Plan
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.style import Look, rounded, shape, slab, stroke


def ways(plan: Plan, look: Look) -> Iterator[str]:
    data = plan.sheet.data
    rivers = "".join(_curve(river["points"]) for river in data.get("rivers", ()))
    roads = "".join(_curve(road["points"]) for road in data.get("roads", ()) if road["kind"] != "sea")
    lanes = "".join(_curve(road["points"]) for road in data.get("roads", ()) if road["kind"] == "sea")
    yield stroke(rivers, None, 0.6, 0.7) + stroke(rivers, "#5d93bd" if look.painted else "#b4c9c9", 0.5)
    yield stroke(roads, None, 0.42, 0.7) + stroke(roads, look.tone("#d9c79e"), 0.32)
    yield stroke(lanes, None, 0.12, 0.7, dash="0.4 0.3")
    for crossing in data.get("crossings", ()):
        yield shape(slab(0.7, 0.7, crossing["x"] + 0.5, crossing["y"] + 0.5), look.tone(WOOD, 0.3))


def _curve(cells: Sequence[Sequence[int]]) -> str:
    return rounded([(x + 0.5, y + 0.5) for x, y in cells], 0.7, closed=False)

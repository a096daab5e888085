"""The rivers, roads and crossings that a plugin's site keeps as lines beside its grid."""

from collections.abc import Iterator, Sequence

from locations.render.sites.geometry.paths import rectangle, rounded
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.style import SiteStyle
from locations.render.svg import fill, line


def roads_and_rivers(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    view = site.sheet.view
    rivers = "".join(_curve(river.points) for river in view.rivers)
    roads = "".join(_curve(road.points) for road in view.roads if road.kind != "sea")
    lanes = "".join(_curve(road.points) for road in view.roads if road.kind == "sea")
    yield line(rivers, None, 0.6, 0.7) + line(rivers, style.colors["river"], 0.5)
    yield line(roads, None, 0.42, 0.7) + line(roads, style.tone("#d9c79e"), 0.32)
    yield line(lanes, None, 0.12, 0.7, dash="0.4 0.3")
    for crossing in view.crossings:
        yield fill(rectangle(0.7, 0.7, crossing.x + 0.5, crossing.y + 0.5), style.tone(WOOD, 0.3))


def _curve(cells: Sequence[Sequence[int]]) -> str:
    return rounded([(x + 0.5, y + 0.5) for x, y in cells], 0.7, closed=False)

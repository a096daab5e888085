"""Houses with their roofs and doorsteps. Those of the places on the map stand out."""

from collections.abc import Iterator, Sequence

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.paths import polygon
from locations.render.sites.geometry.polygons import centre, sides
from locations.render.sites.layers.roofs import Roof, draw_roofs, shadows
from locations.render.sites.model.vector_layers import HouseOutline
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.towns.canvas import TownCanvas, filled
from locations.render.svg import batched, fill, group, tag


def neighbours(town: TownCanvas) -> Iterator[str]:
    """The districts around this one, faded."""
    style, color = town.style, town.color("beyond")
    yield filled(town.shapes("beyond", "neighbours"), mix(color, town.color("street"), 0.55))
    outlines = town.site.neighbours
    tints = [mix(color, tint, style.amounts["neighbour_color"]) for tint in town.site.landscape.roof_colors]
    wings_first = (
        tag("path", d=polygon(outline), fill=tints[int(hash01(*centre(outline)) * len(tints))])
        for outline in reversed(outlines)
    )
    yield group(wings_first, stroke=mix(color, style.ink, 0.35), stroke_width=town.hairline)


def houses(town: TownCanvas) -> Iterator[str]:
    site, style = town.site, town.style
    named = {place.cell for place in site.sheet.places if not place.secret}
    stored = site.houses
    roofs = []
    for house in stored:
        variation, notable = hash01(*centre(house.parts[0])), bool(house.landmark) or house.door in named
        roofs.append([Roof(part, variation, notable) for part in house.parts])
    yield shadows([roof for wings in roofs for roof in wings], style, site.cell_m)
    if town.close_up:
        steps = [step for house in stored if (step := _doorstep(house))]
        yield from batched(fill, steps, style.tone(lighten(WOOD, -0.3), 0.75), 0.05)
    for level in _levels(stored, roofs):
        yield from draw_roofs(level, style, site.cell_m, site.landscape)


def _levels(stored: Sequence[HouseOutline], roofs: Sequence[Sequence[Roof]]) -> list[list[Roof]]:
    """Wings are lower than a house's main roof, and towers are higher."""
    levels: list[list[Roof]] = [[], [], []]
    for house, (main, *wings) in zip(stored, roofs, strict=True):
        levels[1].append(main)
        for number, wing in enumerate(wings):
            tower = house.landmark == "keep" or (house.landmark == "temple" and number == 2)
            levels[2 * tower].append(wing)
    return levels


def _doorstep(house: HouseOutline) -> str:
    """A step outside the wall that is nearest to the door's square."""
    if house.door is None:
        return ""
    x, y = house.door[0] + 0.5, house.door[1] + 0.5
    rings = [edges for part in house.parts if (edges := sides(part))]

    def inside(point: tuple[float, float]) -> bool:
        return any(all(side.depth(point) > 0 for side in edges) for edges in rings)

    walls = [(side.depth((x, y)), side) for edges in rings for side in edges]
    for depth, (east, south, *_) in sorted(wall for wall in walls if -0.1 < wall[0] < 1.5):
        if not inside((x - east * (depth + 0.2), y - south * (depth + 0.2))):
            corners = ((-0.55, 0), (0.55, 0), (0.55, depth + 0.42), (-0.55, depth + 0.42))
            return polygon(
                (x - east * out + south * along, y - south * out - east * along) for along, out in corners
            )
    return ""

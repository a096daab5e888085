"""Houses with their roofs and doorsteps. Those of the places on the map stand out."""

from collections.abc import Iterator, Sequence

from locations.render.sites.geometry.jitter import roll
from locations.render.sites.geometry.polygons import centre, sides
from locations.render.sites.layers.roofs import Roof, draw_roofs, shadows
from locations.render.sites.model.vector_layers import House, read_houses, read_neighbours
from locations.render.sites.props.drawings import WOOD
from locations.render.sites.style import batches, group, lit, mix, polygon, shape
from locations.render.sites.towns.style import Easel, filled
from locations.render.svg import tag

_FADED = ("#b8674a", "#c07a55", "#a9705a", "#c49a5e")


def neighbours(easel: Easel) -> Iterator[str]:
    """The districts around this one, faded."""
    look, color = easel.look, easel.color("beyond")
    yield filled(easel.shapes("beyond", "neighbours"), mix(color, easel.color("street"), 0.55))
    outlines = read_neighbours(easel.plan.sheet.data)
    tints = [mix(color, tint, 0.42 if look.painted else 0.1) for tint in _FADED]
    wings_first = (
        tag("path", d=polygon(outline), fill=tints[int(roll(*centre(outline)) * len(tints))])
        for outline in reversed(outlines)
    )
    yield group(wings_first, stroke=mix(color, look.ink, 0.35), stroke_width=easel.hair)


def houses(easel: Easel) -> Iterator[str]:
    plan, look = easel.plan, easel.look
    named = {place.cell for place in plan.sheet.places if not place.secret}
    stored = read_houses(plan.sheet.data)
    roofs = [
        [
            Roof(part, roll(*centre(house.parts[0])), bool(house.landmark) or house.door in named)
            for part in house.parts
        ]
        for house in stored
    ]
    yield shadows([roof for wings in roofs for roof in wings], look, plan.cell_m)
    if easel.near:
        steps = [step for house in stored if (step := _doorstep(house))]
        yield from (shape(d, look.tone(lit(WOOD, -0.3), 0.75), 0.05) for d in batches(steps))
    for level in _levels(stored, roofs):
        yield from draw_roofs(level, look, plan.cell_m)


def _levels(stored: Sequence[House], roofs: Sequence[Sequence[Roof]]) -> list[list[Roof]]:
    """Wings are lower than a house's main roof, and towers are higher."""
    levels: list[list[Roof]] = [[], [], []]
    for house, (main, *wings) in zip(stored, roofs, strict=True):
        levels[1].append(main)
        for number, wing in enumerate(wings):
            tower = house.landmark == "keep" or (house.landmark == "temple" and number == 2)
            levels[2 * tower].append(wing)
    return levels


def _doorstep(house: House) -> str:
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

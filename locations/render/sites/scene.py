"""Everything on a site's map but its words, in cell units and in the order of drawing."""

from collections.abc import Iterator

from locations.render.sites.layers.contour_lines import contour_lines
from locations.render.sites.layers.ground import Ground
from locations.render.sites.layers.houses import buildings, roofed
from locations.render.sites.layers.light import grain, lighting
from locations.render.sites.layers.roads_and_rivers import ways
from locations.render.sites.layers.structures import decks, fences, ramparts
from locations.render.sites.layers.walls import Walls
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.props.placement import furnish, hang_doors
from locations.render.sites.style import Look, box, group
from locations.render.sites.towns import townscape
from locations.render.svg import tag


def scene(plan: Plan, look: Look, *, prefix: str = "", swatch: bool = False, trimmed: bool = True) -> str:
    """`prefix` keeps the ids of several scenes apart. A `swatch` has no grid, and nothing past its edge.

    Unless it is `trimmed`, a map in the open air spills over its edge. That saves much memory on a large one.
    """
    layers = (
        townscape(plan, look, prefix) if plan.layers and not swatch else _layers(plan, look, prefix, swatch)
    )
    if swatch or (trimmed and not plan.underground):
        layers = _clipped(f"{prefix}map", box(0, 0, plan.width, plan.height), layers)
    return group(
        layers,
        stroke=look.ink,
        stroke_width=0.045,
        stroke_linejoin="round",
        stroke_linecap="round",
        fill_rule="evenodd",
    )


def _layers(plan: Plan, look: Look, prefix: str, swatch: bool) -> Iterator[str]:
    walls, ground = Walls(plan, look), Ground(plan, look, prefix)

    def underfoot() -> Iterator[str]:
        yield from ground.draw()
        if look.fine and not swatch:
            yield from contour_lines(plan, look)
        yield from decks(plan, look, ground.wet)
        if look.painted and look.fine and plan.squares and not swatch:
            yield from grain(plan, prefix)
        if plan.theme is None:
            yield from ways(plan, look)
        if look.painted and not swatch and (plan.theme or walls.mask.any()):
            yield lighting(plan, walls.rings if walls.mask.any() else ())
        else:
            yield from walls.shadow()
        if not swatch and look.fine and plan.squares and plan.theme != "district":
            yield from _grid(plan, look)
        if plan.underground:
            yield from furnish(plan, look, prefix)

    yield from walls.behind()
    yield from _clipped(f"{prefix}open", walls.open_ground, underfoot()) if walls.mask.any() else underfoot()
    yield from fences(plan, look)
    yield from hang_doors(plan, look, roofed(plan))
    yield from buildings(plan, look)
    yield from ramparts(plan, look)
    if not plan.underground:
        yield from furnish(plan, look, prefix)
    yield walls.face()


def _clipped(name: str, region: str, parts: Iterator[str]) -> Iterator[str]:
    if region:
        yield tag("clipPath", tag("path", d=region, clip_rule="evenodd"), id=name)
        yield group(parts, clip_path=f"url(#{name})")


def _grid(plan: Plan, look: Look) -> Iterator[str]:
    lines = [f"M{x} 0v{plan.height}" for x in range(1, plan.width)]
    lines += [f"M0 {y}h{plan.width}" for y in range(1, plan.height)]
    yield group(
        (tag("path", d=d) for d in lines), stroke_width=0.035, stroke_opacity=0.36 if look.painted else 0.4
    )

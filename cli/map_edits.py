"""The commands `paint`, `features`, `edit-feature` and `set-map`."""

from pathlib import Path
from typing import Annotated

import typer

from cli.flags import parse_numbers, read_json
from cli.formatters import count, line
from cli.runtime import Shell, command
from locations import arguments as args
from locations.arguments import map_edits as map_args
from locations.arguments.signatures import Help
from locations.map_edits.shapes import cells_of

_MAX_MAP_FILE = 64 * 2**20

Cells = Annotated[
    list[str], Help("Cells, as on the rulers of the map's picture.", "[X,Y]..."), typer.Argument()
]
Rects = Annotated[
    list[str], Help("A rectangle: its top left cell, width and height.", "X,Y,W,H"), typer.Option("--rect")
]
Lines = Annotated[
    list[str], Help("A line through two or more cells, without gaps.", "X,Y,X,Y"), typer.Option("--line")
]


@command()
def paint(
    shell: Shell,
    ref: args.Ref,
    name: map_args.PaintName,
    given: map_args.Paint,
    cells: Cells | None = None,
    rects: Rects | None = None,
    lines: Lines | None = None,
) -> None:
    """Paint cells of a map: add a door, open a wall, plant a forest. Its edges follow."""
    corners = [parse_numbers(each, "X,Y,X,Y", "--line", or_more=True) for each in lines or ()]
    chosen = cells_of(
        [parse_numbers(each, "X,Y", "a cell") for each in cells or ()],
        [parse_numbers(each, "X,Y,W,H", "--rect") for each in rects or ()],
        [list(zip(each[::2], each[1::2], strict=True)) for each in corners],
    )
    if not chosen:
        raise typer.BadParameter("say where to paint, with cells such as 47,40, --rect or --line")
    with shell.tree() as tree:
        painted = tree.paint(ref, dict.fromkeys(chosen, name), **vars(given))
    shell.answer(painted.as_json(), f"Painted {count(len(chosen), 'cell')} of {painted.address} as {name}.")


@command()
def features(shell: Shell, ref: args.Ref, players: args.Players = False) -> None:
    """List a map's named rivers, lakes, ranges, areas and realms."""
    with shell.tree(players) as tree:
        found = tree.features(ref)
    width = max((len(each.type) for each in found), default=0)
    rows = [
        f"{each.type:{width}}  {each.name}  {' '.join(each.description.split())}".rstrip() for each in found
    ]
    shell.answer([each.as_json() for each in found], "\n".join(rows) or "This map has no named features.")


@command("edit-feature")
def edit_feature(
    shell: Shell, ref: args.Ref, feature: map_args.FeatureName, given: map_args.UpdateFeature
) -> None:
    """Rename or describe a river, lake, range, area or realm."""
    if given.name is None and given.description is None:
        raise typer.BadParameter("say what to change, with --name or --description")
    with shell.tree() as tree:
        changed = tree.update_feature(ref, feature, **vars(given))
    shell.answer(changed.as_json(), f"Changed the {changed.type} {changed.name}.")


@command("set-map")
def set_map(
    shell: Shell,
    ref: args.Ref,
    file: Annotated[Path, Help("The map as JSON, in the format of representation_data.", "FILE")],
    type: map_args.MapType | None = None,
    revision: args.Revision | None = None,
) -> None:
    """Give a location a map that you made, in place of any that it has."""
    data = read_json(file, _MAX_MAP_FILE)
    with shell.tree() as tree:
        location = tree.set_map(ref, data, representation_type=type, revision=revision)
    shell.answer(location.as_json(), f"Set the map of {line(location)}")

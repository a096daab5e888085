"""The commands `tilesets list`, `check` and `preview`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cli.files import refuse_existing, write_files
from cli.flags import Pins, Size, picture_format
from cli.runtime import Force, Shell, command, command_group, tell
from locations.arguments.signatures import Help

if TYPE_CHECKING:
    from generators.wfc import Pin, TileSet

command_group(__name__, "List, check and try out tile sets.")

Source = Annotated[str, Help("A built-in set's name, or a TOML or XML file.", "TILESET")]
Subset = Annotated[str, Help("One of an XML set's subsets.", "NAME")]


def _summary(tiles: "TileSet") -> dict[str, Any]:
    return {
        "name": tiles.name,
        "description": tiles.description,
        "tiles": list(dict.fromkeys(tile.base for tile in tiles.tiles)),
        "oriented_tiles": len(tiles.tiles),
        "horizontal_pairs": int(tiles.horizontal.sum()),
        "vertical_pairs": int(tiles.vertical.sum()),
    }


@command("list", database=False)
def list_(shell: Shell) -> None:
    """List the built-in tile sets and their tiles."""
    from textwrap import fill

    from generators.wfc.tiles.loader import built_in_names, load_tileset

    found, lines = [_summary(load_tileset(name)) for name in built_in_names()], []
    for each in found:
        lines.append(": ".join(filter(None, (each["name"], each["description"]))))
        lines.append(fill(", ".join(each["tiles"]), 100, initial_indent="    ", subsequent_indent="    "))
    shell.answer(found, "\n".join(lines))


@command(database=False)
def check(shell: Shell, source: Source, subset: Subset | None = None) -> None:
    """Report unknown names, and tiles that can never appear or never fit. Exits with 1 on an error."""
    from generators.wfc import load_tileset
    from generators.wfc.tiles.checks import check_tileset

    tiles = load_tileset(source, subset)
    about, findings = _summary(tiles), check_tileset(tiles)
    errors = [each.message for each in findings if each.level == "error"]
    lines = [
        f"{tiles.name}: {len(about['tiles'])} tiles, {about['oriented_tiles']} with their orientations; "
        f"{about['horizontal_pairs']} pairs west to east and {about['vertical_pairs']} north to south.",
        *(f"{each.level.capitalize()}: {each.message}" for each in findings if each.level != "error"),
        *(["Every tile fits."] if all(each.level == "note" for each in findings) else []),
    ]
    shell.answer(
        about | {"ok": not errors, "findings": [each._asdict() for each in findings]}, "\n".join(lines)
    )
    for message in errors:
        tell(f"Error: {message}")
    if errors:
        raise typer.Exit(1)


@command(database=False)
def preview(
    shell: Shell,
    source: Source,
    out: Annotated[Path, Help("A .png or .svg file. Default: print it as text.", "FILE")] | None = None,
    size: Size | None = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same sample.")] = 0,
    subset: Subset | None = None,
    pins: Pins | None = None,
    border: Annotated[str, Help("The tile or tag all round the edge.", "TILE")] | None = None,
    wrap: Annotated[bool, Help("Make opposite edges fit each other.")] = False,
    connected: Annotated[bool, Help("Connect all the walkable ground of a drawn set.")] = False,
    force: Force = False,
) -> None:
    """Solve and draw a sample of a tile set."""
    from generators.wfc import Connected, load_tileset, solve, stored_wfc
    from locations.render.tilesets import check_sample_size, sample_picture, sample_text, tile_counts

    kind = picture_format(out) if out else "png"
    refuse_existing([out] if out else [], force)
    tiles = load_tileset(source, subset)
    across = 40 if out else max(2, (40 if tiles.blocks is None else 78) // tiles.cells_per_tile)
    shape, placed = _parse_size_and_pins(
        size or f"{across}x{across * 3 // 4 if out else across // 2}", pins or []
    )
    check_sample_size(tiles, *shape)
    rules = [Connected()] if connected else []
    grid = solve(tiles, *shape, seed=seed, border=border, pins=placed, wrap=wrap, constraints=rules)
    if out:
        art = Path(source).with_suffix("") if source.lower().endswith(".xml") else None
        write_files({out: sample_picture(tiles, grid, kind, art)}, force)
    facts = {"seed": seed, "counts": tile_counts(tiles, grid), "files": [str(out)] if out else []}
    shell.answer(stored_wfc(tiles, grid, placed) | facts, f"Wrote {out}" if out else sample_text(tiles, grid))


def _parse_size_and_pins(size: str, pins: list[str]) -> tuple[tuple[int, int], list["Pin"]]:
    """Parse --size and --pin with the types that a generator's options use."""
    from pydantic import ValidationError, create_model

    from generators import InvalidOptions, options

    model = create_model("Sample", size=(options.Size, ...), pins=(options.Pins, ...))
    try:
        read = dict(model.model_validate({"size": size, "pins": pins}))
    except ValidationError as error:
        raise InvalidOptions(f"{options.explain(error, model)}.") from None
    return read["size"], [pin.on_grid(*read["size"]) for pin in read["pins"]]

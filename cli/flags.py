"""Turns flags into the values that the tree takes. A malformed flag is wrong usage, with exit code 2."""

import json
import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from locations import InvalidInput

MAX_OPTIONS_FILE = 5_000_000

Xy = Annotated[str | None, typer.Option("--xy", metavar="X,Y", help="A position on the map above, in cells.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same map.")]
Revision = Annotated[
    int | None, typer.Option(metavar="N", help="Refuse unless the location is at this revision.")
]
Size = Annotated[str | None, typer.Option(metavar="WxH", help="The size in tiles.")]
Pins = Annotated[
    list[str] | None,
    typer.Option(
        "--pin", metavar="TILE@X,Y", help="Fix a tile: mountains@27,8, forest@south-west or hills@X,Y,W,H."
    ),
]
Tileset = Annotated[str | None, typer.Option(metavar="FILE", help="A tile set of your own.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="An option. Dotted keys reach inside.")
]
OptionsFile = Annotated[
    Path | None, typer.Option("--options", metavar="FILE", help="Options as JSON or TOML.")
]


def numbers(text: str, flag: str, shape: str) -> list[float]:
    """As many numbers as `shape`, such as `X,Y`, has parts."""
    parts = re.split(r"\s*,\s*|\s+", text.strip())
    if len(parts) != len(shape.split(",")) or not all(
        re.fullmatch(r"-?\d{1,15}(\.\d+)?", part) for part in parts
    ):
        raise typer.BadParameter(f"write it as {shape} in numbers, not {text!r}", param_hint=flag)
    return [float(part) if "." in part else int(part) for part in parts]


def position(text: str | None) -> tuple[float, float] | None:
    if text is None:
        return None
    x, y = numbers(text, "--xy", "X,Y")
    return x, y


def picture_format(out: Path) -> Literal["png", "svg"]:
    if out.suffix.lower() not in (".png", ".svg"):
        raise typer.BadParameter("the file's name must end in .png or .svg", param_hint="--out")
    return "svg" if out.suffix.lower() == ".svg" else "png"


def assign(target: dict[str, Any], settings: Iterable[str], flag: str) -> dict[str, Any]:
    """Apply each `a.b=value` to the target. A value that is not JSON is taken as text."""
    for setting in settings:
        key, equals, text = setting.partition("=")
        *outer, last = (part.strip() for part in key.split("."))
        if not (equals and last and all(outer)):
            raise typer.BadParameter(f"write it as KEY=VALUE, not {setting!r}", param_hint=flag)
        holder = target
        for part in outer:
            if not isinstance(holder.get(part), dict):
                holder[part] = {}
            holder = holder[part]
        try:
            holder[last] = json.loads(text)
        except (ValueError, RecursionError) as error:
            if text.lstrip().startswith(("[", "{")):
                raise typer.BadParameter(
                    f"the value of {key} is not valid JSON: {error}", param_hint=flag
                ) from None
            holder[last] = text.strip()
    return target


def read_options(path: Path) -> dict[str, Any]:
    """A bare list in the file is a world's `features`. A tile set that it names lies beside it."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_OPTIONS_FILE + 1)
        if len(text) > MAX_OPTIONS_FILE:
            raise InvalidInput(f"{path} is larger than the limit of {MAX_OPTIONS_FILE:,} characters.")
        options = (
            tomllib.loads(text)
            if path.suffix.lower() == ".toml"
            else json.loads(text, object_pairs_hook=_once_each)
        )
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput(
            f"{path} is not valid {'TOML' if path.suffix.lower() == '.toml' else 'JSON'}: {error}."
        ) from None
    if isinstance(options, list):
        return {"features": options}
    if not isinstance(options, dict):
        raise InvalidInput(f'{path} must hold an object of options, such as {{"land": 0.5}}.')
    if isinstance(options.get("tileset"), str) and Path(options["tileset"]).suffix:
        options["tileset"] = str(path.parent / options["tileset"])
    return options


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value and members[key] != value:
            raise ValueError(f"the key {key!r} is given twice")
    return members


def generator_options(
    stored: dict[str, Any],
    file: Path | None,
    size: str | None,
    pins: list[str] | None,
    tileset: str | None,
    settings: list[str] | None,
) -> dict[str, Any]:
    """The options from the file, and the flags over them. Pins add to those in the file.

    A dotted key changes a part of an option, so the rest of that option comes from `stored`.
    """
    from_file = read_options(file) if file else {}
    keys = [setting.partition("=")[0] for setting in settings or ()]
    changed_in_part = {key.partition(".")[0].strip() for key in keys if "." in key}
    base = {key: value for key, value in stored.items() if key in changed_in_part}
    options = (
        base | from_file | {key: value for key, value in (("size", size), ("tileset", tileset)) if value}
    )
    if pins:
        listed = from_file.get("pins", [])
        options["pins"] = [*listed, *pins] if isinstance(listed, list) else listed
    return assign(options, settings or (), "--set")

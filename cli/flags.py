"""Turns flags into the values that the tree takes. A malformed flag is wrong usage, with exit code 2."""

import json
import re
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, Literal, get_args, get_origin

import typer

from locations import InvalidInput
from locations.arguments import IdOrAddress, without_none
from locations.arguments.signatures import Argument, Help

MAX_OPTIONS_FILE = 5_000_000
_NUMBER = re.compile(r"-?\d{1,15}(\.\d+)?")

TimeLimit = Annotated[
    int, typer.Option(min=1, max=86400, metavar="SECONDS", help="Stop a generation after this long.")
]
Size = Annotated[str, Help("The size in tiles.", "WxH")]
Pins = Annotated[
    list[str],
    Help("Fix a tile: mountains@27,8, forest@south-west or hills@X,Y,W,H.", "TILE@X,Y"),
    typer.Option("--pin"),
]
Assignments = Annotated[
    list[str], Help("An option. Dotted keys reach inside.", "KEY=VALUE"), typer.Option("--set")
]


def as_typer_parameter(argument: Argument) -> Parameter:
    """A shared argument as Typer needs it: positional if it is so in Python and has no default, else a flag.

    A `typer.Argument` or `typer.Option` among its metadata overrules that, and is completed from the rest.
    """
    parameter, type, metavar = argument.parameter, argument.type, argument.help.metavar
    flag = parameter.name.replace("_", "-")
    if argument.extras:
        info = copy(argument.extras[-1])
    elif parameter.kind != Parameter.KEYWORD_ONLY and parameter.default is Parameter.empty:
        info = typer.Argument(metavar=metavar or parameter.name.upper())
    elif type is bool:
        info = typer.Option(f"--{flag}" if parameter.default is False else f"--{flag}/--no-{flag}")
    else:
        info = typer.Option()
    info.help, info.metavar = argument.help.text, info.metavar or metavar
    for limits in argument.limits:
        if limits.usage_error:
            info.min = limits.keywords["ge"]
    if type == tuple[str, ...]:
        return parameter.replace(annotation=Annotated[list[str], info], default=[])
    if get_origin(type) is tuple:
        whole = get_args(get_args(type)[0])[:1] != (float,)
        info.callback = lambda text: None if text is None else parse_numbers(text, info.metavar, whole=whole)
        type = str
    return argument.annotated(str if type == IdOrAddress else type, info)


def parse_numbers(
    text: str, shape: str, flag: str | None = None, *, whole: bool = True, or_more: bool = False
) -> tuple[Any, ...]:
    """Parse as many numbers as `shape`, such as `X,Y`, has parts, and with `or_more` any further pairs."""
    parts = re.split(r"\s*,\s*|\s+", text.strip())
    spare = len(parts) - len(shape.split(","))
    fits = not spare or (or_more and spare > 0 and spare % 2 == 0)
    if not (fits and all(map(_NUMBER.fullmatch, parts))) or (whole and "." in text):
        numbers = "whole numbers" if whole else "numbers"
        raise typer.BadParameter(f"write it as {shape} in {numbers}, not {text!r}", param_hint=flag)
    return tuple(float(part) if "." in part else int(part) for part in parts)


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


def read_json(path: Path, limit: int, is_toml: bool = False) -> Any:
    """The value in a JSON or TOML file of at most `limit` characters."""
    import tomllib

    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
        if len(text) > limit:
            raise InvalidInput(f"{path} is larger than the limit of {limit:,} characters.")
        return tomllib.loads(text) if is_toml else json.loads(text, object_pairs_hook=_unique_keys)
    except OSError as error:
        raise InvalidInput(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InvalidInput(f"{path} is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"{path} is not valid {'TOML' if is_toml else 'JSON'}: {error}.") from None


def read_options(path: Path) -> dict[str, Any]:
    """Read an options file. A bare list means a world's `features`. A tile set's path is relative to it."""
    options = read_json(path, MAX_OPTIONS_FILE, is_toml=path.suffix.lower() == ".toml")
    if isinstance(options, list):
        return {"features": options}
    if not isinstance(options, dict):
        raise InvalidInput(f'{path} must hold an object of options, such as {{"land": 0.5}}.')
    if isinstance(options.get("tileset"), str) and Path(options["tileset"]).suffix:
        options["tileset"] = str(path.parent / options["tileset"])
    return options


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members: dict[str, Any] = {}
    for key, value in pairs:
        if members.setdefault(key, value) is not value and members[key] != value:
            raise ValueError(f"the key {key!r} is given twice")
    return members


@dataclass(kw_only=True)
class OptionFlags:
    """The flags from which a generator's options are put together."""

    size: Size | None = None
    pins: Pins | None = None
    tileset: Annotated[str, Help("A tile set of your own.", "FILE")] | None = None
    settings: Assignments | None = None
    file: Annotated[Path, Help("Options as JSON or TOML.", "FILE"), typer.Option("--options")] | None = None

    def options(self, stored: dict[str, Any]) -> dict[str, Any]:
        """The options from the file, overridden by the other flags. Pins add to those in the file.

        A dotted key changes a part of an option, so the rest of that option comes from `stored`.
        """
        from_file = read_options(self.file) if self.file else {}
        keys = [setting.partition("=")[0] for setting in self.settings or ()]
        changed_in_part = {key.partition(".")[0].strip() for key in keys if "." in key}
        options = {key: value for key, value in stored.items() if key in changed_in_part} | from_file
        options |= without_none(size=self.size or None, tileset=self.tileset or None)
        if self.pins:
            listed = from_file.get("pins", [])
            options["pins"] = [*listed, *self.pins] if isinstance(listed, list) else listed
        return assign(options, self.settings or (), "--set")

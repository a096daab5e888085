"""Prints the command reference, docs/commands.md, from the commands' own help."""

import re
from collections.abc import Iterator
from inspect import cleandoc
from typing import Any

from typer.main import get_command

from cli.app import build_app

_COMMON = ("--json", "--database-url", "--help")
_PREFACE = """# Commands

`make docs` writes this page from the commands' own help.

Every command takes `--json`, which puts one JSON value on standard output and nothing else. A refusal is then
`{"error": {"code", "message", "details"}}`. Those that use the database take `--database-url URL`.
`REF` is a location's address, such as `aldor/saltmere`, or its id.

| Exit code | Meaning |
|---|---|
| 0 | Done |
| 1 | Refused, with the reason on standard error |
| 2 | Wrong usage |
| 130 | Interrupted |
"""


def _sections(command: Any, words: str) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for name, child in children.items():
            yield from _sections(child, f"{words} {name}")
        return
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in arguments and each.opts[0] not in _COMMON]
    names = [re.sub(r"[][]", "", each.metavar or each.name.upper()) for each in arguments]
    usage = [name if each.required else f"[{name}]" for name, each in zip(names, arguments, strict=True)]
    yield f"## {' '.join([words, *usage])}\n\n{cleandoc(command.help)}\n"
    rows = [
        (name, each.help) for name, each in zip(names, arguments, strict=True) if each.help and name != "REF"
    ]
    rows += [(_flag(each), _meaning(each)) for each in options if not each.hidden]
    if rows:
        lines = (" | ".join(cell.replace("|", "\\|") for cell in (f"`{a}`", b)) for a, b in rows)
        yield "| Argument | Meaning |\n|---|---|\n" + "".join(f"| {line} |\n" for line in lines)


def _flag(option: Any) -> str:
    flags = ", ".join([*option.opts, *option.secondary_opts])
    return flags if option.is_flag else f"{flags} {option.metavar or option.name.upper()}"


def _meaning(option: Any) -> str:
    notes = [option.help or ""]
    if option.required:
        notes.append("Required.")
    elif option.default not in (None, False, [], ()):
        notes.append(f"Default: {option.default}.")
    return " ".join(notes + ["May be repeated."] * option.multiple)


def reference() -> str:
    return "\n".join([_PREFACE, *_sections(get_command(build_app()), "locations")])


if __name__ == "__main__":
    print(reference(), end="")

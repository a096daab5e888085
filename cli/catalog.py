"""The command `generators`, which describes the generators and their options."""

import json
from typing import Annotated, Any

import typer

from cli.runtime import Shell, command


@command(database=False)
def generators(
    shell: Shell,
    name: Annotated[str | None, typer.Argument(metavar="[NAME]", help="Show this one's options.")] = None,
) -> None:
    """List the generators, or one generator's options."""
    from generators.registry import describe_generator, describe_generators

    if name is None:
        found = describe_generators()
        width = max(len(each["name"]) for each in found)
        lines = [
            f"{each['name']:<{width}}  {each.get('summary') or 'BROKEN. ' + each['error']}" for each in found
        ]
        shell.answer(found, "\n".join(lines))
        return
    about = describe_generator(name)
    lines = [f"{about['name']}, version {about['version']}: {about['summary']}"]
    lines += [f"The default for: {', '.join(about['fills'])}"] if about["fills"] else []
    lines += ["", "Options, for --set KEY=VALUE or an --options file:"]
    lines += _option_lines(about["options"])
    for title, model in about["options"].get("$defs", {}).items():
        if "properties" in model:
            lines += ["", f"{title}: {' '.join(model.get('description', '').split())}", *_option_lines(model)]
    shell.answer(about, "\n".join(lines))


def _option_lines(model: dict[str, Any]) -> list[str]:
    lines = []
    for key, field in model.get("properties", {}).items():
        default = f" = {json.dumps(field['default'])}" if field.get("default") is not None else ""
        lines.append(f"  {key}{default}  ({_type_text(field)})")
        lines += [f"      {field['description']}"] if "description" in field else []
    return lines


def _type_text(field: dict[str, Any]) -> str:
    """The type and range that a JSON Schema allows, in a few words."""
    if "$ref" in field:
        return str(field["$ref"].rpartition("/")[2])
    if choices := field.get("anyOf") or field.get("oneOf"):
        return " or ".join(_type_text(each) for each in choices if each.get("type") != "null")
    if "enum" in field or "const" in field:
        return " | ".join(map(str, field.get("enum") or [field["const"]]))
    if "prefixItems" in field:
        return f"{len(field['prefixItems'])} numbers"
    if "items" in field:
        return f"list of {_type_text(field['items'])}"
    bounded = "minimum" in field and "maximum" in field
    return f"{field.get('type', 'any')}" + (f", {field['minimum']} to {field['maximum']}" if bounded else "")

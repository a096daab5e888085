"""Lists today's public names. `python -m tests.released.names` prints them, for names.txt."""

import asyncio
import dataclasses
import inspect
from importlib import import_module

from sqlalchemy import create_engine
from typer.main import get_command

from cli.app import build_app
from generators.map_schema import Map
from generators.registry import list_generators
from generators.wfc.tiles.definition import Definition
from locations import Tree
from locations.db import models
from locations.serve.http.app import create_app
from locations.serve.http.settings import Settings
from locations.serve.mcp.server import create_server

MODULES = ("locations", "locations.db.models", "generators", "generators.testing", "generators.wfc")


def _python(name, value):
    yield name
    if inspect.isfunction(value):
        parameters = [each for each in inspect.signature(value).parameters.values() if each.name != "self"]
        for place, each in enumerate(parameters):
            yield f"{name}({each.name}=)"
            if each.kind == each.POSITIONAL_OR_KEYWORD:
                yield f"{name}({'_, ' * place}{each.name})"
    elif inspect.isclass(value):
        fields = [each.name for each in dataclasses.fields(value)] if dataclasses.is_dataclass(value) else []
        bases = Tree.__mro__[:-1] if value is Tree else [value]
        members = {member: each for base in reversed(bases) for member, each in vars(base).items()}
        for member in {*fields, *members} - {"model_config"}:
            if not member.startswith("_"):
                yield from _python(f"{name}.{member}", members.get(member))


def _commands(name, command):
    yield name
    for each in command.params:
        if each.param_type_name == "option":
            yield from (f"{name} {flag}" for flag in (*each.opts, *each.secondary_opts))
    for word, child in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", child)


def _keys(name, schema, definitions, seen=()):
    """The dotted keys of a JSON schema."""
    if (target := schema.get("$ref", "").rpartition("/")[2]) and target not in seen:
        yield from _keys(name, definitions[target], definitions, (*seen, target))
    for key, inner in schema.get("properties", {}).items():
        yield f"{name}.{key}"
        yield from _keys(f"{name}.{key}", inner, definitions, seen)
    for inner in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), schema.get("items")):
        if isinstance(inner, dict):
            yield from _keys(name, inner, definitions, seen)


def _model(name, schema):
    return _keys(name, schema, schema.get("$defs", {}))


def _fronts():
    tree = Tree(create_engine("postgresql+psycopg://"))
    api = create_app(tree, Settings()).openapi()
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}"
            yield from (f"{method.upper()} {path} {each['name']}" for each in operation.get("parameters", ()))
    for name, schema in api["components"]["schemas"].items():
        yield from (f"http {name}.{key}" for key in schema.get("properties", ()))
    for tool in asyncio.run(create_server(tree).list_tools()):
        yield from (f"mcp {tool.name}({key})" for key in tool.input_schema["properties"])


def public_names():
    names = {*_commands("locations", get_command(build_app())), *_fronts()}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            names.update(_python(f"{module.__name__}.{name}", getattr(module, name)))
    for table in models.Base.metadata.tables.values():
        names.update(f"column {column}" for column in table.columns)
    for name, generator in list_generators().items():
        names.update(_model(f"option {name}", generator.options.model_json_schema()))
    names.update(_model("map", Map.model_json_schema()), _model("tileset", Definition.model_json_schema()))
    return names


if __name__ == "__main__":
    print(*sorted(public_names()), sep="\n")

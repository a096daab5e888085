"""Says in plain words which values an option allows, from the JSON Schema of its model."""

import reprlib
from collections.abc import Mapping
from typing import Any

Schema = Mapping[str, Any]

_NOUNS = {
    "integer": "a whole number",
    "number": "a number",
    "boolean": "true or false",
    "string": "text",
    "array": "a list",
    "object": "a mapping",
}
_BOUNDS = {
    "minimum": "at least",
    "exclusiveMinimum": "above",
    "maximum": "at most",
    "exclusiveMaximum": "below",
}


def describe_error(error: Mapping[str, Any], root: Schema) -> str | None:
    """One of pydantic's errors as "KEY must be ALLOWED, not VALUE", or None if the schema does not say."""
    schema, path, value = root, [], error["input"]
    for part in error["loc"]:
        choices = _choices(schema, root)
        tagged = _resolved(schema, root).get("discriminator", {}).get("mapping", {})
        if part in tagged:
            schema = {"$ref": tagged[part]}
        elif len(choices) == 1 and (inner := _inside(choices[0], part)) is not None:
            schema = inner
            path.append(str(part))
        else:  # The rest of the path names one branch of a union, and the message covers them all.
            break
    if error["type"].startswith("union_tag") and (tag := _resolved(schema, root).get("discriminator")):
        schema = {"enum": sorted(tag["mapping"])}
        path.append(tag["propertyName"])
        value = error["ctx"].get("tag")
    if not (allowed := _described(schema, root)):
        return None
    key = ".".join(path) or "the options"
    if error["type"] in ("missing", "union_tag_not_found"):
        return f"{key} is missing, and must be {allowed}"
    return f"{key} must be {allowed}, not {reprlib.repr(value)}"


def _resolved(schema: Schema, root: Schema) -> Schema:
    return root["$defs"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _choices(schema: Schema, root: Schema) -> list[Schema]:
    """The branches of a union, without null, or else the schema alone."""
    schema = _resolved(schema, root)
    if branches := schema.get("anyOf") or schema.get("oneOf"):
        return [choice for branch in branches for choice in _choices(branch, root)]
    return [] if schema.get("type") == "null" else [schema]


def _inside(schema: Schema, part: str | int) -> Schema | None:
    """The schema of one key of a mapping, or of one item of a list."""
    if isinstance(part, int) and schema.get("type") == "array":
        fixed = schema.get("prefixItems", ())
        inner = fixed[part] if part < len(fixed) else schema.get("items")
    else:
        inner = schema.get("properties", {}).get(part, schema.get("additionalProperties"))
    return inner if isinstance(inner, Mapping) else None


def _described(schema: Schema, root: Schema) -> str:
    words: list[str] = []
    for choice in _choices(schema, root):
        if "enum" in choice or "const" in choice:
            words += map(str, choice.get("enum") or [choice["const"]])
        elif noun := _NOUNS.get(str(choice.get("type"))):
            words.append(noun + _limits(choice, root))
    *others, last = dict.fromkeys(words) or [""]
    return f"{', '.join(others)} or {last}" if others else last


def _limits(schema: Schema, root: Schema) -> str:
    """The words after a type's name, with a leading space: its range, its length, or what it holds."""
    if "minimum" in schema and "maximum" in schema:
        return f" from {schema['minimum']:,.15g} to {schema['maximum']:,.15g}"
    if bounds := [f"{words} {schema[key]:,.15g}" for key, words in _BOUNDS.items() if key in schema]:
        return f" that is {' and '.join(bounds)}"
    if "pattern" in schema:
        return f" that matches {schema['pattern']}"
    if "properties" in schema:
        return f" with the keys {', '.join(schema['properties'])}"
    if fixed := schema.get("prefixItems"):
        items = dict.fromkeys(_described(each, root) for each in fixed)
        return f" of {len(fixed)} items ({'; '.join(items)})"
    for suffix, unit in (("Length", "characters"), ("Items", "items")):
        least, most = schema.get(f"min{suffix}"), schema.get(f"max{suffix}")
        if most is not None:
            return f" of {f'{least:,} to' if least else 'at most'} {most:,} {unit}"
        if least:
            return " that is not empty" if least == 1 else f" of at least {least:,} {unit}"
    inner = schema.get("items") or schema.get("additionalProperties")
    if isinstance(inner, Mapping) and "$ref" not in inner and (each := _described(inner, root)):
        return f" in which each value is {each}"
    return ""

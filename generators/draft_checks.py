"""The rules that every draft must keep before it is stored."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from numbers import Real

from generators.contract import SELF, SIBLING, Draft, DraftEdge, Outcome
from generators.map_schema import is_plain_json, map_fault
from generators.map_view import MapView

MAX_NAME = 200
MAX_KIND = 64
MAX_DESCRIPTION = 100_000
MAX_ATTRIBUTES = 1_000_000
MAX_CHILDREN = 20_000


def draft_faults(draft: object) -> Iterator[str]:
    """Yields how a draft breaks the contract. Take only the first: checks build on each other."""
    if not isinstance(draft, Draft):
        yield f"it is a {type(draft).__name__}, not a Draft"
        return
    data = draft.representation_data
    if draft.representation_type not in (("world_map", "site_map", "battle_map") if data else (None,)):
        yield "representation_type must be world_map, site_map or battle_map with a map, and None without"
    if data is not None and (fault := map_fault(data)):
        yield f"its map is invalid ({fault})"
    yield from _text_faults(draft, "the draft")
    for part, kind in (("children", Draft), ("edges", DraftEdge), ("outcomes", Outcome), ("warnings", str)):
        items = getattr(draft, part)
        if not isinstance(items, list | tuple) or not all(isinstance(item, kind) for item in items):
            yield f"{part} must be a list of {kind.__name__}"
    if len(draft.children) > MAX_CHILDREN:
        yield f"it has {len(draft.children):,} children, and the limit is {MAX_CHILDREN:,}"
    keys = {SELF}
    for child in draft.children:
        if not isinstance(child.key, str) or child.key in keys or child.key.startswith(SIBLING):
            yield f"the key {child.key!r} of {child.name!r} is missing, repeated or not a plain string"
        keys.add(child.key)
        yield from _child_faults(child, draft)
    for edge in draft.edges:
        yield from _edge_faults(edge, keys)
    for given in [each.attributes for each in (draft, *draft.children)] + [e.attributes for e in draft.edges]:
        if fault := _attributes_fault(given):
            yield f"the attributes {given!r:.80} {fault}"
    inputs = [[child.options, child.brief] for child in draft.children]
    routes = [[edge.geometry, edge.hours, edge.distance_m] for edge in draft.edges]
    with suppress(OverflowError, RecursionError):
        inputs = [] if is_plain_json(inputs) else inputs  # A town's briefs are slow to write out.
    try:
        json.dumps(
            [inputs, [vars(each) for each in draft.outcomes], routes], allow_nan=False, check_circular=False
        )
    except (TypeError, ValueError, RecursionError) as error:
        yield f"a child's options or brief, an outcome or an edge is not plain JSON ({error})"


def _attributes_fault(attributes: object) -> str | None:
    if not isinstance(attributes, dict):
        return "must be a dict"
    try:
        text = json.dumps(attributes, allow_nan=False, ensure_ascii=False).encode() if attributes else b""
    except (TypeError, ValueError, RecursionError) as error:
        return f"are not plain JSON ({error})"
    if len(text) > MAX_ATTRIBUTES or b"\\u0000" in text.replace(b"\\\\", b""):
        return f"must have no NUL, and at most {MAX_ATTRIBUTES:,} bytes"
    return None


def _text_faults(draft: Draft, who: str) -> Iterator[str]:
    for part, limit in (("name", MAX_NAME), ("kind", MAX_KIND), ("description", MAX_DESCRIPTION)):
        text = getattr(draft, part)
        if not isinstance(text, str) or len(text) > limit or "\0" in text:
            yield f"the {part} of {who} must be text of at most {limit:,} characters"


def _child_faults(child: Draft, owner: Draft) -> Iterator[str]:
    who = f"the child {child.key!r}"
    yield from _text_faults(child, who)
    if not child.name.strip() or not child.kind.strip():
        yield f"{who} needs a name and a kind"
    if child.representation_data or child.children or child.edges:
        yield f"{who} has a map, children or edges of its own: name a generator for it and set eager=True"
    if child.map_x is not None or child.map_y is not None:
        x, y, data = child.map_x, child.map_y, owner.representation_data
        if not (data and isinstance(x, Real) and isinstance(y, Real) and MapView(data).contains(x, y)):
            yield f"{who} stands at {x},{y}, which is not on the map"


def _edge_faults(edge: DraftEdge, keys: set[str]) -> Iterator[str]:
    who = f"the edge from {edge.from_key!r} to {edge.to_key!r}"
    for key in (edge.from_key, edge.to_key):
        if not isinstance(key, str) or (key not in keys and not key.startswith(SIBLING)):
            yield f"{who} names a key that no child has"
    if edge.from_key == edge.to_key:
        yield f"{who} leads nowhere"
    lock = edge.requires
    if not (lock is None or (isinstance(lock, str) and 0 < len(lock) <= MAX_NAME and "\0" not in lock)):
        yield f"{who} requires {lock!r}, which is not a name of 1 to {MAX_NAME} characters"
    for amount in (edge.hours, edge.distance_m or 0):
        if not isinstance(amount, int | float) or not 0 <= amount < math.inf:
            yield f"{who} needs hours and a distance that are finite and not negative"

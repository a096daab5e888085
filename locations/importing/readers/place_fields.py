"""Turns one record of a list, from CSV or JSON, into a checked place."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from typing import Any

from locations.errors import InvalidInput
from locations.importing.name_resolution import folded
from locations.importing.readings import ListedPlace
from locations.tree.fields import check_amount, check_fields, check_text

MAX_PLACES = 20_000
MAX_LINKS = 100_000

_SPELLINGS = {
    "name": (),
    "kind": ("type",),
    "parent": (),
    "description": (),
    "x": ("map x",),
    "y": ("map y",),
    "position": ("xy",),
    "secret": ("hidden",),
    "hours": ("hours to", "travel hours"),
}
_FIELDS = {spelling: field for field, others in _SPELLINGS.items() for spelling in (field, *others)}
_HOURS_TO = re.compile(r"hours[ _]+to[ _]+(.+)", re.IGNORECASE)
_ANSWERS = {
    **dict.fromkeys(
        ("yes", "y", "true", "t", "1", "x", "✓", "✔", "secret", "wahr", "vrai", "ja", "oui"), True
    ),
    **dict.fromkeys(("no", "n", "false", "f", "0", "-", "falsch", "faux", "nein", "non"), False),
}
_DECIMAL = re.compile(r"\+?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?")
_GROUPED = re.compile(r"\+?[1-9][0-9]{0,2}([.,])[0-9]{3}")
# A comma parts two entries only between one's hours and the next one's name.
_BETWEEN_LINKS = re.compile(r"[;|\n]|(?<=[0-9h]),\s*(?=[^\s0-9][^:=;,]{0,200}[:=])")


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """The field that a column's heading or a JSON key stands for. Any other is an attribute."""
    return _FIELDS.get(folded(heading.replace("_", " ")))


def listed_place(label: str, record: Collection[tuple[str, Any]], decimal_comma: bool = False) -> ListedPlace:
    """`record` has headings with their values. `decimal_comma` says that 1.250 might mean 1250."""
    try:
        return _place(label, record, decimal_comma)
    except InvalidInput as error:
        raise InvalidInput(f"In {label}: {error}") from None


def check_size(places: list[ListedPlace]) -> None:
    if not places:
        raise InvalidInput("The list has no places.")
    if sum(len(place.hours) for place in places) > MAX_LINKS:
        raise InvalidInput(f"The list gives more than the limit of {MAX_LINKS:,} travel times.")


def check_room_for_one_more(places: list[ListedPlace]) -> None:
    if len(places) >= MAX_PLACES:
        raise InvalidInput(f"The list has more than the limit of {MAX_PLACES:,} places. Import it in parts.")


def _place(label: str, record: Collection[tuple[str, Any]], decimal_comma: bool) -> ListedPlace:
    fields: dict[str, Any] = {}
    attributes: dict[str, Any] = {}
    links: list[tuple[str, Any]] = []
    spelled_out = {folded(heading) for heading, _ in record}  # Beside `kind`, a `type` is an attribute.
    for heading, given in record:
        value = _tidy(given) if isinstance(given, str) else given
        if value is None or value == "":
            continue
        field = field_of(heading)
        if field and (folded(heading) == field or field not in spelled_out):
            if fields.setdefault(field, value) is not value:
                raise InvalidInput(f"The {field} is given twice.")
        elif destination := _HOURS_TO.fullmatch(heading):
            links.append((destination[1], value))
        elif heading == "attributes" and isinstance(value, Mapping):
            attributes |= value
        else:
            attributes[heading] = value
    if "name" not in fields:
        raise InvalidInput("The place has no name.")
    columns = {
        "name": " ".join(_text("name", fields["name"]).split()),
        "kind": " ".join(_text("kind", fields.get("kind", "place")).lower().split()),
        "description": _text("description", fields.get("description", "")),
        "secret": _answer(fields.get("secret", False)),
        "attributes": attributes,
    }
    hours: dict[str, float] = {}
    for name, amount in (*links, *_links(fields.get("hours", {}))):
        if name in hours:
            raise InvalidInput(f"The hours to {name!r:.200} are given twice.")
        plain = re.sub(r"(?i)(?<=[0-9 ])(h|hrs?|hours?)$", "", amount) if isinstance(amount, str) else amount
        hours[name] = _number(f"hours to {name:.200}", plain, decimal_comma)
    parent = _text("parent", fields["parent"]) if "parent" in fields else None
    return ListedPlace(label, check_fields(columns), parent, _position(fields, decimal_comma), hours)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\u200b", "").strip()


def _text(field: str, value: Any) -> str:
    return check_text(field, str(value) if type(value) is int else value, 10**6)


def _answer(value: Any) -> bool:
    answer = _ANSWERS.get(folded(str(value)))
    if answer is None:
        raise InvalidInput(f"Secret must be yes or no, not {value!r:.100}.")
    return answer


def _number(what: str, value: Any, decimal_comma: bool) -> float:
    if isinstance(value, str):
        text = folded(value)
        if (grouped := _GROUPED.fullmatch(text)) and (grouped[1] == "," or decimal_comma):
            whole, rest = text.split(grouped[1])
            raise InvalidInput(f"The {what}, {text}, is ambiguous. Write {whole}{rest} or {whole}.{rest}0.")
        value = float(text.replace(",", ".")) if len(text) < 50 and _DECIMAL.fullmatch(text) else value[:100]
    return check_amount(what, value)


def _position(fields: Mapping[str, Any], decimal_comma: bool) -> tuple[float, float] | None:
    pair = fields.get("position", fields)
    if isinstance(pair, str):
        inner = pair.strip("()[] ")
        pair = re.split(r";|,?\s+" if re.search(r";|\s", inner) else ",", inner.replace("; ", ";"))
    elif isinstance(pair, Mapping):
        pair = [pair[key] for key in ("x", "y") if key in pair]
        if not pair and "position" not in fields:
            return None
    if not isinstance(pair, list) or len(pair) != 2:
        raise InvalidInput("A position needs two numbers, x and y.")
    return _number("x", pair[0], decimal_comma), _number("y", pair[1], decimal_comma)


def _links(value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        yield from value.items()
        return
    for entry in filter(str.strip, _BETWEEN_LINKS.split(_text("hours", value))):
        name, mark, amount = entry.replace("=", ":").rpartition(":")
        if not (mark and name.strip()):
            raise InvalidInput(f'Write the hours as in "Kell: 4; Saltmere: 2.5", not {entry.strip()!r:.100}.')
        yield entry[: len(name)].strip(), amount.strip()

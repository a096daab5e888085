"""Reads a list of places from CSV, as spreadsheets save it."""

import csv
import io
from collections.abc import Iterator
from itertools import islice, zip_longest

from locations.errors import InvalidInput
from locations.importing.name_resolution import folded
from locations.importing.readers.place_fields import (
    check_room_for_one_more,
    check_size,
    field_of,
    listed_place,
)
from locations.importing.readings import ListedPlace, PlaceList
from locations.importing.registry import FORMATS
from locations.importing.source import Source, one_line

MAX_COLUMNS = 200
_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADINGS = 30
_TOTALS = ("total", "totals", "grand total", "sum")
_START = 100_000


def read(source: Source) -> PlaceList:
    delimiter, first = _find_headings(source.text[:_START])
    rows = islice(_rows(source.text, delimiter), first - 1, None)
    heading_row = next(rows)[1]
    headings = [one_line(cell) for cell in heading_row]
    if len(headings) > MAX_COLUMNS:
        raise InvalidInput(f"The list has {len(headings):,} columns, and the limit is {MAX_COLUMNS}.")
    named = [folded(each) for each in headings if each]
    if repeated := next((each for each in named if named.count(each) > 1), None):
        raise InvalidInput(f"In row {first}, two columns are called {repeated!r}.")
    places: list[ListedPlace] = []
    unnamed = set()
    for number, cells in rows:
        if not any(map(str.strip, cells)) or cells == heading_row:
            continue
        if any(map(str.strip, cells[len(headings) :])):
            raise InvalidInput(
                f"Row {number} has more cells than headings. Put text that holds {delimiter!r} in quotes."
            )
        record = list(zip_longest(headings, cells[: len(headings)], fillvalue=""))
        unnamed |= {index for index, (heading, cell) in enumerate(record, 1) if cell.strip() and not heading}
        check_room_for_one_more(places)
        places.append(listed_place(f"row {number}", [each for each in record if each[0]], delimiter == ";"))
    warnings = [f"Column {index} has no heading, and was left out." for index in sorted(unnamed)]
    if len(places) > 1 and _is_total(places[-1]):
        warnings.append(f"The total in {places.pop().label} was left out.")
    check_size(places)
    return PlaceList(source.title or "Places", places, warnings)


def _is_total(place: ListedPlace) -> bool:
    """Whether a row is a spreadsheet's sum. A place of that name is told from one by its kind or parent."""
    return folded(place.name).rstrip(":") in _TOTALS and place.columns["kind"] == "place" and not place.parent


def _rows(text: str, delimiter: str, strict: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Each row with its number, as a spreadsheet counts them."""
    number = 0
    try:
        lines = io.StringIO(text, newline="")
        for number, cells in enumerate(
            csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict), 1
        ):
            yield number, cells
    except csv.Error as error:
        raise InvalidInput(f"Row {number + 1} is cut off, too long or has a stray quote: {error}.") from None


def _find_headings(start: str) -> tuple[str, int]:
    """The delimiter and the row that give `name` and the most other known headings."""
    found = [
        (len(fields - {None}), -number, len(cells), -order, delimiter)
        for order, delimiter in enumerate(_DELIMITERS)
        for number, cells in islice(_rows(start, delimiter, strict=False), _ROWS_ABOVE_HEADINGS)
        if "name" in (fields := set(map(field_of, cells)))
    ]
    if not found:
        raise InvalidInput(
            f"No column is headed `name`, so this is no list of places. Import one of these: {FORMATS}."
        )
    _, number, _, _, delimiter = max(found)
    return delimiter, -number

"""Tile sets in the XML format of the simple tiled model."""

import math
from contextlib import suppress
from difflib import get_close_matches
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from generators.errors import did_you_mean
from generators.wfc.errors import TilesetError
from generators.wfc.tiles.symmetry import EAST, Adjacency, composed, moved_side
from generators.wfc.tiles.tileset import Tile, TileSet, check_count, folded

# For each symmetry letter: the orientation that each of the square's eight symmetries makes of orientation 0.
_ORIENTATIONS = {
    "X": (0, 0, 0, 0, 0, 0, 0, 0),
    "I": (0, 1, 0, 1, 0, 1, 0, 1),
    "\\": (0, 1, 0, 1, 1, 0, 1, 0),
    "T": (0, 1, 2, 3, 0, 3, 2, 1),
    "L": (0, 1, 2, 3, 1, 0, 3, 2),
    "F": (0, 1, 2, 3, 4, 5, 6, 7),
}
_ELEMENTS = ("set", "tiles", "tile", "neighbors", "neighbor", "subsets", "subset")
_ATTRIBUTES = ("name", "symmetry", "weight", "left", "right", "unique", "size", "width", "height")


def read_xml(name: str, text: str, subset: str | None) -> TileSet:
    """The tile set in an XML document, or one of its subsets."""
    root = _parse(name, text)
    declared = _declared(name, root)
    kept = _subset(name, root, subset, declared)
    tiles: list[Tile] = []
    weights: list[float] = []
    images: dict[str, list[int]] = {}
    for base, element in declared.items():
        if base in kept:
            orientations = _orientations(base, element)
            images[base] = [len(tiles) + each for each in orientations]
            count = max(orientations) + 1
            tiles += [Tile(f"{base} {each}", base, orientation=each) for each in range(count)]
            weights += [_weight(base, element)] * count
    check_count(name, len(tiles))
    adjacency = Adjacency(len(tiles))
    for rule in root.iterfind("neighbors/neighbor"):
        left, left_symmetry = _reference(name, _attribute(rule, "left"), declared)
        right, right_symmetry = _reference(name, _attribute(rule, "right"), declared)
        if left in kept and right in kept:
            for each in range(8):
                tile = images[left][composed(left_symmetry, each)]
                adjacency.allow(tile, moved_side(EAST, each), images[right][composed(right_symmetry, each)])
    portable: dict[str, Any] = {"name": name, "xml": text} | ({"subset": subset} if subset else {})
    return TileSet(
        name, tuple(tiles), np.array(weights), adjacency.horizontal, adjacency.vertical, _portable=portable
    )


def _parse(name: str, text: str) -> Element:
    if "<!ENTITY" in text:
        raise TilesetError(
            f"The tile set {name!r} declares XML entities, which are not read. Write them out."
        )
    try:
        root = ElementTree.fromstring(text.lstrip())
    except (ElementTree.ParseError, ValueError) as error:
        raise TilesetError(f"The tile set {name!r} is not valid XML: {error}.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        for word, known in ((element.tag, _ELEMENTS), *((key, _ATTRIBUTES) for key in element.attrib)):
            # Other programs add words of their own. Only a near miss is a mistake.
            if word not in known and (meant := get_close_matches(word.lower(), known, 1, 0.8)):
                raise TilesetError(
                    f"The tile set {name!r} has an unknown {word!r}. Did you mean {meant[0]!r}?"
                )
    if root.find("tiles") is None:
        raise TilesetError(
            f"{name!r} is not a tile set: it needs a <set> that holds <tiles> and <neighbors>."
        )
    return root


def _attribute(element: Element, key: str) -> str:
    if value := " ".join(element.get(key, "").split()):
        return value
    shown = "".join(f' {each}="{value}"' for each, value in element.attrib.items())
    raise TilesetError(f'<{element.tag}{shown}> needs the attribute {key}="...".')


def _declared(name: str, root: Element) -> dict[str, Element]:
    declared: dict[str, Element] = {}
    for element in root.iterfind("tiles/tile"):
        base = _attribute(element, "name")
        if declared.setdefault(base, element) is not element:
            raise TilesetError(f"The tile set {name!r} defines {base!r} twice. Rename or remove one.")
    return declared


def _subset(name: str, root: Element, subset: str | None, declared: dict[str, Element]) -> set[str]:
    if subset is None:
        return set(declared)
    subsets = {_attribute(element, "name"): element for element in root.iterfind("subsets/subset")}
    found = subsets.get(subset, {folded(key): each for key, each in subsets.items()}.get(folded(subset)))
    if found is None:
        hint = did_you_mean(subset, subsets) or f" It has {', '.join(subsets) or 'none'}."
        raise TilesetError(f"The tile set {name!r} has no subset {subset!r}.{hint}")
    return {_known(name, _attribute(element, "name"), declared) for element in found.iterfind("tile")}


def _known(name: str, base: str, declared: dict[str, Element]) -> str:
    if base not in declared:
        message = f"The tile set {name!r} names {base!r}, which is not among its <tiles>."
        raise TilesetError(message + did_you_mean(base, declared), unknown=[base])
    return base


def _orientations(base: str, element: Element) -> tuple[int, ...]:
    letter = element.get("symmetry", "").strip().upper() or "X"
    if letter not in _ORIENTATIONS:
        raise TilesetError(f"The symmetry of {base!r} is {letter!r}. Use one of {' '.join(_ORIENTATIONS)}.")
    return _ORIENTATIONS[letter]


def _weight(base: str, element: Element) -> float:
    text = element.get("weight", "1")
    with suppress(ValueError):
        if 0 <= float(text) < math.inf:
            return float(text)
    raise TilesetError(f"The weight of {base!r} must be a number such as 0.5, 0 or more, not {text!r}.")


def _reference(name: str, text: str, declared: dict[str, Element]) -> tuple[str, int]:
    """The tile and symmetry in `corner 2`. The name itself may hold spaces."""
    base, _, index = text.rpartition(" ")
    if text in declared or not base or not index.isdecimal():
        return _known(name, text, declared), 0
    if len(index) > 1 or int(index) > 7:
        raise TilesetError(f"The tile set {name!r} names {text!r}, but an orientation is 0 to 7.")
    return _known(name, base, declared), int(index)

"""The English that descriptions and messages share: articles, plurals, lists and directions."""

from collections.abc import Sequence

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
FEET_PER_SQUARE = 5


def with_article(noun: str) -> str:
    return f"{'an' if noun.startswith(tuple('aeiou')) else 'a'} {noun}"


def plural(noun: str) -> str:
    """The regular plural. A noun that ends in `s`, such as "bones", is taken to be one already."""
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy", "uy")):
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "s"


def listed(words: Sequence[str], most: int | None = None) -> str:
    """Such as "north, east and west". If several follow the first `most`, only their number is given."""
    if most and len(words) > most + 1:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def direction(east: float, south: float) -> str:
    """The compass side towards which an offset mostly points."""
    return ("east" if east > 0 else "west") if abs(east) > abs(south) else "south" if south > 0 else "north"

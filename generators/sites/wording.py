"""The English that the descriptions of buildings and of dungeons share: articles, plurals and directions."""

from generators.catalog.props import Prop

NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
FEET_PER_SQUARE = 5


def with_article(noun: str) -> str:
    return f"{'an' if noun.startswith(tuple('aeiou')) else 'a'} {noun}"


def plural(noun: str) -> str:
    """The regular plural. A noun that ends in `s`, such as "bones", is taken to be one already."""
    if noun.endswith("y") and not noun.endswith(("ay", "ey", "oy", "uy")):
        return noun[:-1] + "ies"
    return noun if noun.endswith("s") else noun + "s"


def nouns_of(prop: Prop) -> tuple[str, str]:
    """What a description calls one of a prop, and several."""
    noun = prop.name.replace("_", " ")
    return prop.nouns or (with_article(noun), plural(noun))


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def direction(east: float, south: float) -> str:
    """The compass side towards which an offset mostly points."""
    return ("east" if east > 0 else "west") if abs(east) > abs(south) else "south" if south > 0 else "north"

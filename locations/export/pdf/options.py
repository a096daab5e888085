"""The choices for a PDF, and the limit on its length. This loads no numpy and no imaging library."""

from collections.abc import Collection
from typing import NamedTuple, Self

from locations.errors import InvalidInput
from locations.render.registry import STYLES
from locations.values import Location

PAPERS = {"a4": (210 / 25.4, 297 / 25.4), "letter": (8.5, 11.0)}
"""The width and height of each paper, in inches. The first is the default."""
LAYOUTS = ("booklet", "poster")
MAX_PAGES = 300
"""Typst takes about 3 MB of memory for each page of text."""
DEFAULT_STYLE = "ink"


class PrintOptions(NamedTuple):
    paper: str
    layout: str | None
    """None leaves the choice to the location."""
    style: str
    handout: bool
    """Whether the pages say that they are for players."""

    @classmethod
    def checked(
        cls, paper: str | None = None, layout: str | None = None, style: str | None = None, *, handout: bool
    ) -> Self:
        """The options with their defaults. An unknown name is refused."""
        return cls(
            _one_of(PAPERS, paper, "paper") or next(iter(PAPERS)),
            _one_of(LAYOUTS, layout, "layout"),
            _one_of(STYLES, style, "style") or DEFAULT_STYLE,
            handout,
        )


def _one_of(known: Collection[str], given: str | None, subject: str) -> str | None:
    if given is None:
        return None
    if (name := str(given).strip().lower()) not in known:
        raise InvalidInput(f"There is no {subject} {given!r}. Use one of {', '.join(known)}.")
    return name


def check_pages(location: Location, pages: int, *, exact: bool = True) -> None:
    """Refuses a PDF that is too long. Unless it is `exact`, `pages` is a lower bound."""
    if pages > MAX_PAGES:
        raise InvalidInput(
            f"A PDF has at most {MAX_PAGES} pages, and that of {location.address or location.name} would "
            f"have {f'{pages:,}' if exact else 'more'}. Export the places inside it one at a time.",
            max_pages=MAX_PAGES,
        )

"""Slugs: the parts of an address."""

import re
import unicodedata
from collections.abc import Container
from itertools import count

from locations.errors import InvalidInput

MAX_SLUG = 100
_STEM = 80


def slugify(text: str) -> str:
    """The text's letters and digits in lower case, with a hyphen for each gap. It may be empty."""
    lowered = unicodedata.normalize("NFC", re.sub("['’]", "", unicodedata.normalize("NFKC", text).lower()))
    kept = "".join(char if _belongs(char) else " " for char in lowered)
    return "-".join(kept.split())


def _belongs(char: str) -> bool:
    """Marks count as letters, since many scripts write their vowels with them; emoji selectors do not."""
    category = unicodedata.category(char)
    return category == "Nd" or (category[0] in "LM" and not "\ufe00" <= char <= "\ufe0f")


def slug_for(name: str, kind: str) -> str:
    """The slug that a name gives. Where that is no word, the kind stands before it."""
    stem = slugify(name)
    if not stem or stem.isdigit():
        stem = slugify(f"{kind} {stem}")
    if not stem or stem.isdigit():
        stem = slugify(f"location {stem}")
    stem = stem[:_STEM].rstrip("-")
    return f"n{stem}" if stem.isdigit() else stem


def numbered(stem: str, taken: Container[str]) -> str:
    """The stem, or the first of stem-2, stem-3 and so on that is free."""
    return next(slug for n in count(1) if (slug := stem if n == 1 else f"{stem[:_STEM]}-{n}") not in taken)


def check_slug(slug: object) -> str:
    text = unicodedata.normalize("NFC", slug) if isinstance(slug, str) else ""
    well_formed = all(char == "-" or _belongs(char) for char in text) and text == text.lower()
    if not (well_formed and 0 < len(text) <= MAX_SLUG) or text.isdigit():
        raise InvalidInput(
            f"A slug is up to {MAX_SLUG} lower-case letters, digits and hyphens, and not all digits;"
            f" {str(slug)[:200]!r} is not. Try {slug_for(text[:200], '')!r}."
        )
    return text

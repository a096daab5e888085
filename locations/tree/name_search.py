"""Finds locations by a part of their name, whatever its case and accents.

The text that is sought is folded in Python, and each name in SQL by the same steps. The SQL uses no extension
and nothing that depends on the database's locale.
"""

import re
import unicodedata
from functools import cache

from locations.db.sql import Sql, compose
from locations.tree.fields import MAX_KIND, MAX_NAME, check_count, check_text
from locations.tree.reads import OF_KIND
from locations.tree.refs import get
from locations.values import Location, Ref

# The accents of Latin, Greek and Cyrillic. The marks of other scripts are vowels, or make another letter.
_ACCENTS = "[\u0300-\u036f]"
# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = dict(zip("łøđðħŧ\u0131ɓɗƙƴ", "loddhtibdky", strict=True))
_LIGATURES = {"ß": "ss", "æ": "ae", "œ": "oe", "þ": "th"}
_LAST_LETTER_WITH_CASE = 0x1E943


def _fold_letter(letter: str) -> str:
    small = letter.lower() if letter.lower() in _LIGATURES else letter.casefold()
    return _PLAIN_LETTERS.get(small, small)


@cache
def _folds() -> dict[str, str]:
    """Each letter beyond ASCII that folds to one other letter."""
    letters = map(chr, range(128, _LAST_LETTER_WITH_CASE + 1))
    changing = (each for each in letters if each.casefold() != each or each in _PLAIN_LETTERS)
    folds = {each: _fold_letter(each) for each in changing if unicodedata.is_normalized("NFKD", each)}
    return {letter: folded for letter, folded in folds.items() if letter != folded and len(folded) == 1}


def _folded_letters(text: str) -> str:
    letters = map(_fold_letter, re.sub(_ACCENTS, "", unicodedata.normalize("NFKD", text)))
    return "".join(_LIGATURES.get(each, each) for each in letters)


def _folded_name() -> str:
    """SQL for the folded name. A name in ASCII needs only the cheapest step."""
    name = 'l.name COLLATE "C"'
    folded = f"lower(regexp_replace(normalize({name}, NFKD), '{_ACCENTS}', '', 'g'))"
    folded = f"translate({folded}, :letters, :folded)"
    for ligature, letters in _LIGATURES.items():
        folded = f"replace({folded}, '{ligature}', '{letters}')"
    # Composing again keeps a Korean or Japanese syllable from matching the start of another.
    composed = f"CASE WHEN :is_ascii THEN {folded} ELSE normalize({folded}, NFC) END"
    return f"CASE WHEN octet_length(l.name) = length(l.name) THEN lower({name}) ELSE {composed} END"


# A generated building's key starts with its use. Attributes are the game master's, so players go by the key.
_OF_USE = """(CAST(:use AS text) IS NULL OR :use = CASE WHEN NOT :players AND l.attributes ? 'use'
    THEN lower(l.attributes ->> 'use')
    WHEN l.kind = 'building' THEN substring(l.key FROM '^(.*)-[0-9]+$') END)"""
_FIND = """
    SELECT {location} FROM {locations} l
    WHERE strpos({folded}, :name) > 0 AND {of_kind} AND {of_use} AND {shown} AND {where}
    ORDER BY CASE WHEN {folded} <> :name THEN 2 WHEN lower(l.name) <> lower(:typed) THEN 1 ELSE 0 END, l.id
    LIMIT :limit OFFSET :offset"""
_FIND_ANYWHERE = compose(_FIND, folded=_folded_name(), of_kind=OF_KIND, of_use=_OF_USE, where="true")
_FIND_UNDER = compose(_FIND, folded=_folded_name(), of_kind=OF_KIND, of_use=_OF_USE, where="{in_subtree}")


def find(
    sql: Sql,
    name: str,
    kind: str | None,
    under: Ref | None,
    limit: int | None,
    offset: int,
    use: str | None = None,
) -> list[Location]:
    """Whole matches come first, and among them those with the accents that were typed."""
    under = sql.audience.root if under is None else under
    typed = check_text("name", name, MAX_NAME).strip()
    wanted = _folded_letters(typed)
    # translate() takes longer for each letter that it is given, so it gets only those that can match.
    needed = {*wanted, *(ligature for ligature, letters in _LIGATURES.items() if set(letters) & set(wanted))}
    folds = {letter: folded for letter, folded in _folds().items() if folded in needed}
    return sql.locations(
        _FIND_ANYWHERE if under is None else _FIND_UNDER,
        typed=typed,
        name=unicodedata.normalize("NFC", wanted),
        is_ascii=wanted.isascii(),
        letters="".join(folds),
        folded="".join(folds.values()),
        kind=kind and check_text("kind", kind, MAX_KIND),
        use=check_text("use", use, MAX_KIND).strip().lower() if use else None,
        players=sql.players,
        id=None if under is None else get(sql, under).id,
        limit=check_count("limit", limit),
        offset=check_count("offset", offset),
    )

"""Finds the location that an id or an address names, or the nearest real ones."""

from difflib import SequenceMatcher
from numbers import Integral

from locations.db.sql import Sql, compose
from locations.errors import InvalidInput, NotFound, StaleRevision
from locations.tree.fields import UNSTORABLE, check_count
from locations.tree.slugs import slugify
from locations.values import Location, Ref

MAX_ADDRESS = 6500
_CANDIDATES = 1000
_GET = "SELECT {location} FROM {locations} l WHERE l.id = {ref} AND {shown}"
_LOCK = _GET + " FOR {mode} OF l"

# Each branch is bounded, so that a typing mistake costs the same in a tree of any size.
_NEAR_MISSES = """
WITH known AS (
    SELECT id, path FROM {locations} WHERE (address = ANY (:above) OR id = :root)
        AND coalesce(path[1] = :root, true) ORDER BY path DESC LIMIT 1)
SELECT l.address, l.name FROM {locations} l WHERE l.id = ANY (ARRAY(
    (SELECT id FROM {locations} WHERE lower(name) = ANY (:names) LIMIT :most)
    UNION (SELECT id FROM {locations} WHERE lower(name) ~>=~ :start AND lower(name) ~<~ :end
           LIMIT :most)
    UNION (SELECT id FROM {locations} WHERE path >= (SELECT path FROM known)
           ORDER BY path LIMIT :most)
    UNION (SELECT id FROM {locations} WHERE parent_id = (SELECT id FROM known) LIMIT :most)
    UNION (SELECT id FROM {locations} WHERE parent_id IS NULL LIMIT :most)
    UNION (SELECT id FROM {locations} ORDER BY id LIMIT :most)
)) AND {shown}"""
# What a party does not know must not use up those bounds, or it would change the answer.
_KNOWN_TO_PARTY = """
    SELECT l.address, l.name FROM {locations} l WHERE l.id = ANY (ARRAY(
        SELECT location_id FROM {discoveries} WHERE party_id = :audience_party AND edge_id IS NULL))
        AND {shown}
    ORDER BY lower(l.name) <> ALL (:names), NOT starts_with(lower(l.name), :start), l.id LIMIT 2 * :most"""


def ref_key(ref: Ref) -> int | str:
    """The id, or the address as typed without its outer spaces and slashes."""
    if type(ref) is not int:
        if isinstance(ref, Location):
            return ref.id
        if isinstance(ref, str):
            text = UNSTORABLE.sub("\ufffd", ref[:MAX_ADDRESS]).strip().strip("/")
            if not (text.isascii() and text.isdigit() and len(text) < 19):
                return text
        elif isinstance(ref, bool) or not isinstance(ref, Integral):
            raise InvalidInput(f"Name a location by its id or its address, not by {ref!r}.")
    number = int(ref)
    if not -(2**63) <= number < 2**63:
        raise NotFound("There is no location with such an id.", nearest=[])
    return number


def bound(key: int | str) -> dict[str, int | str]:
    """The bound values that `{ref}` needs. `Aldor/Sunken Crypt` finds `aldor/sunken-crypt`."""
    return {"ref": key} if isinstance(key, int) else {"ref": key, "tidy": _tidy(key)}


def _tidy(address: str) -> str:
    return "/".join(map(slugify, address.split("/")))


def get(sql: Sql, ref: Ref, lock: str | None = None, revision: int | None = None) -> Location:
    """The location, perhaps with a row lock of this mode, and only if it is at the expected revision."""
    key = ref_key(ref)
    found = sql.locations(compose(_LOCK, mode=lock) if lock else _GET, **bound(key))
    if not found:
        raise _not_found(sql, key)
    location = found[0]
    if check_count("revision", revision) not in (None, location.revision):
        raise StaleRevision(
            f"{location.address} is at revision {location.revision}, not {revision}: it has been changed."
            " Read it again first.",
            revision=location.revision,
        )
    return location


def _not_found(sql: Sql, key: int | str) -> NotFound:
    if isinstance(key, int):
        return NotFound(f"There is no location with the id {key}.", nearest=[])
    nearest = suggest(sql, key)
    hint = f" Nearest: {', '.join(nearest)}." if nearest else ""
    return NotFound(f"There is no location at {key[:300]!r}.{hint}", nearest=nearest)


def suggest(sql: Sql, text: str) -> list[str]:
    """Up to five real addresses that a mistyped address or name may mean, the likeliest first."""
    typed = UNSTORABLE.sub("\ufffd", text[:300])
    address, name = _tidy(typed), typed.rpartition("/")[2].strip().lower()
    *above, slug = address.split("/")
    candidates = sql.rows(
        _KNOWN_TO_PARTY if sql.audience.party else _NEAR_MISSES,
        most=_CANDIDATES,
        root=sql.audience.root,
        names=[name, name.replace("-", " ")],
        start=name[:3],
        end=name[:3] + "\U0010ffff",
        above=["/".join(above[: depth + 1]) for depth in range(len(above))] or [""],
    )
    last, whole = SequenceMatcher(b=slug), SequenceMatcher(b=address)
    ranked = []
    for found, found_name in candidates:
        likeness = max(
            _likeness(last, slug, each) for each in {found.rpartition("/")[2], slugify(found_name)}
        )
        if likeness >= 0.6:
            whole.set_seq1(found)
            ranked.append((-likeness, -whole.ratio(), found))
    return [found for *_, found in sorted(ranked)[:5]]


def _likeness(matcher: SequenceMatcher[str], typed: str, real: str) -> float:
    matcher.set_seq1(real)
    ratio = matcher.ratio() if matcher.quick_ratio() >= 0.6 else 0.0
    return max(ratio, 0.75) if len(typed) > 2 and typed in real else ratio

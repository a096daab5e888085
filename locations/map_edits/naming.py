"""`features` and `update_feature`, on a stored map."""

from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.map_edits.descriptions import redescribe
from locations.map_edits.features import (
    find_feature,
    generated_name,
    refuse_taken,
    stored_features,
    write_texts,
)
from locations.map_edits.storage import stored_edits, write_map
from locations.map_edits.values import Feature
from locations.tree.fields import MAX_DESCRIPTION, check_kind, check_name, check_text
from locations.tree.frames import stored_map
from locations.tree.locks import lock_roots_shared
from locations.tree.reads import no_map
from locations.tree.refs import get
from locations.tree.sheets import sheet
from locations.values import Ref


def features(sql: Sql, ref: Ref) -> list[Feature]:
    """A party's map may hold one river in several stretches, and it is listed once."""
    return list(dict.fromkeys(each.value() for each in stored_features(sheet(sql, ref).data)))


def update_feature(
    sql: Sql,
    ref: Ref,
    feature: str,
    type: str | None,
    name: str | None,
    description: str | None,
    revision: int | None,
) -> Feature:
    texts = {} if name is None else {"name": check_name(name)}
    if description is not None:
        texts["description"] = check_text("description", description, MAX_DESCRIPTION)
    if not texts:
        raise InvalidInput("Say what to change: the feature's name, its description or both.")
    lock_roots_shared(sql, ref)
    location = get(sql, ref, "NO KEY UPDATE", revision)
    data, edits = stored_map(sql, location), stored_edits(sql, location)
    if data is None:
        raise no_map(location)
    found = find_feature(
        data, check_name(feature), None if type is None else check_kind(type), location.address
    )
    refuse_taken(data, found, texts.get("name", found.name))
    before = dict(data)
    changed = write_texts(data, edits, found, texts, generated_name(edits, found.type, found.name))
    write_map(sql, location, data, edits)
    redescribe(sql, location, before, data)
    return changed

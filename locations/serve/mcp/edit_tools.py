"""The tools that change locations and links by hand. None of them can set or lift a lock."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

from locations.api import Tree
from locations.errors import InvalidInput
from locations.serve.mcp.answers import Answer, answer, brief, present
from locations.serve.mcp.arguments import OneWay, Ref, Secret, Target, Xy, middle
from locations.serve.mcp.locks import unlocked

_NEEDS_MAP = "false for a place that is built by hand: no map is then generated for it unasked."


@dataclass(frozen=True)
class Editing:
    """A write names the revision at which its location was unlocked, so a lock set meanwhile holds."""

    tree: Tree

    def add_location(
        self,
        name: Annotated[str, Field(description="What it is called.")],
        kind: Annotated[
            str, Field(description="Any word, such as ruin, building or shrine. A region only groups.")
        ],
        under: Annotated[Ref | None, Field(description="Its parent's address or id. null makes a new root.")],
        xy: Xy = None,
        description: Annotated[str, Field(description="Text that players may read.")] = "",
        attributes: Annotated[
            dict[str, Any] | None, Field(description="Any data of the game's own. Players never see it.")
        ] = None,
        secret: Secret = False,
        needs_map: Annotated[bool, Field(description=_NEEDS_MAP)] = True,
    ) -> Answer:
        """Add one location by hand, with no map of its own. With xy it stands on its parent's map and is
        joined to the ways there. Without, link_locations can join it."""
        parent = None if under is None else unlocked(self.tree, under)
        fields = present(
            {"xy": middle(xy), "description": description, "attributes": attributes, "secret": secret}
        )
        return answer(brief(self.tree.add(parent, name, kind, needs_map=needs_map, **fields)))

    def edit_location(
        self,
        location: Target,
        name: Annotated[str | None, Field(description="A new name. The address stays.")] = None,
        kind: Annotated[str | None, Field(description="A new kind.")] = None,
        description: Annotated[
            str | None, Field(description="Replaces the text that players may read.")
        ] = None,
        attributes: Annotated[
            dict[str, Any] | None, Field(description="Keys to set in its attributes. null removes a key.")
        ] = None,
        secret: Annotated[
            bool | None, Field(description="Hide it, with all inside it, or reveal it.")
        ] = None,
        needs_map: Annotated[bool | None, Field(description=_NEEDS_MAP)] = None,
    ) -> Answer:
        """Rename, describe, hide or reveal a location. What is left out stays as it is. An edited location
        outlasts the regeneration of its parent's map."""
        given = {
            "name": name,
            "kind": kind,
            "description": description,
            "secret": secret,
            "needs_map": needs_map,
        }
        fields: dict[str, Any] = {key: value for key, value in given.items() if value is not None}
        found = unlocked(self.tree, location, with_contents=secret is not None)
        if attributes:
            removed = {key for key, value in attributes.items() if value is None}
            merged = {**found.attributes, **attributes}
            fields["attributes"] = {key: value for key, value in merged.items() if key not in removed}
        if not fields:
            raise InvalidInput(f"Nothing to change. Give any of: {', '.join(given)}, attributes.")
        return answer(brief(self.tree.update(found, revision=found.revision, **fields)))

    def move_location(
        self,
        location: Target,
        under: Annotated[
            Ref | None, Field(description="Its new parent. Leave out to keep the parent.")
        ] = None,
        xy: Xy = None,
    ) -> Answer:
        """Move a location to another cell, to another parent, or both. A new parent changes its address. If
        it leaves its map without a new xy, it loses its position and its generated ways."""
        if under is None and xy is None:
            raise InvalidInput("Say where to: give under, xy or both.")
        found = unlocked(self.tree, location, with_contents=True)
        if under is None:
            return answer(brief(self.tree.update(found, revision=found.revision, xy=middle(xy))))
        moved = self.tree.move(found, unlocked(self.tree, under), xy=middle(xy), revision=found.revision)
        return answer(brief(moved))

    def delete_location(
        self,
        location: Target,
        recursive: Annotated[bool, Field(description="Also delete all that is inside it.")] = False,
    ) -> Answer:
        """Delete a location with its map and its links, for good."""
        found = unlocked(self.tree, location, with_contents=True)
        deleted = self.tree.delete(found, recursive=recursive, revision=found.revision)
        return answer({"address": found.address, "deleted": deleted})

    def link_locations(
        self,
        start: Target,
        end: Target,
        hours: Annotated[float, Field(description="How long the way takes. A corridor takes about 0.002.")],
        kind: Annotated[str, Field(description="Any word, such as road, tunnel, ferry or portal.")] = "path",
        secret: Secret = False,
        one_way: OneWay = False,
    ) -> Answer:
        """Make a way between any two locations, which routes then use. Linking them again with the same kind
        changes that link."""
        a, b = unlocked(self.tree, start), unlocked(self.tree, end)
        made = self.tree.link(a, b, hours, kind=kind, secret=secret, one_way=one_way, revision=a.revision)
        facts = {"hours": hours, "kind": made[0].kind, "secret": secret, "one_way": one_way}
        return answer({"start": a.address, "end": b.address, **facts})

    def edit_link(
        self,
        start: Target,
        end: Target,
        action: Annotated[
            Literal["close", "open", "remove"],
            Field(description="A closed way stays stored, but no route uses it."),
        ],
        one_way: OneWay = False,
    ) -> Answer:
        """Close, reopen or remove the direct links between two locations, generated or not. get_location
        lists a location's links."""
        a, b = unlocked(self.tree, start), unlocked(self.tree, end)
        if action == "remove":
            changed = self.tree.unlink(a, b, one_way=one_way, revision=a.revision)
        else:
            changed = len(self.tree.set_closed(a, b, closed=action == "close", one_way=one_way))
        return answer({"start": a.address, "end": b.address, "action": action, "directions": changed})

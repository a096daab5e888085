"""The tools that change locations, links and maps by hand. None of them can set or lift a lock."""

from dataclasses import dataclass
from typing import Annotated, Literal

from locations import arguments as args
from locations.api import Tree
from locations.arguments import map_edits as map_args
from locations.arguments.signatures import Help
from locations.errors import InvalidInput
from locations.history.feed import get_change
from locations.history.own_changes import to_undo
from locations.map_edits.shapes import cells_of
from locations.serve.mcp.answers import Answer, answer, non_empty, summary
from locations.serve.mcp.arguments import cell_centre
from locations.serve.mcp.locks import get_unlocked, refuse_locked_undo

_Cells = list[tuple[args.Count, args.Count]]
_Rects = list[tuple[args.Count, args.Count, args.Count, args.Count]]


@dataclass(frozen=True)
class EditTools:
    """Each write passes the revision at which it checked the locks, so a lock set meanwhile stops it."""

    tree: Tree

    def add_location(
        self,
        name: args.Name,
        kind: args.Kind,
        under: Annotated[args.Ref, Help("Its parent's address or id. null makes a new root.")] | None,
        xy: args.XY | None = None,
        description: args.Description = "",
        attributes: args.Attributes | None = None,
        secret: args.Secret = False,
        needs_map: args.NeedsMap = True,
    ) -> Answer:
        """Add one location by hand, with no map of its own. With xy it stands on its parent's map and is
        joined to the ways there. Without, link_locations can join it."""
        parent = None if under is None else get_unlocked(self.tree, under)
        fields = non_empty(
            {"xy": cell_centre(xy), "description": description, "attributes": attributes, "secret": secret}
        )
        return answer(summary(self.tree.add(parent, name, kind, needs_map=needs_map, **fields)))

    def edit_location(
        self,
        location: args.Ref,
        given: args.Update,
        attributes: args.Attributes | None = None,
        merge_attributes: args.MergeAttributes = True,
    ) -> Answer:
        """Rename, describe, hide or reveal a location. What is left out stays as it is. An edited location
        outlasts the regeneration of its parent's map."""
        if merge_attributes and not attributes:
            attributes = None
        fields = args.without_none(**vars(given), attributes=attributes)
        found = get_unlocked(self.tree, location, with_contents=given.secret is not None)
        if not fields:
            raise InvalidInput(f"Nothing to change. Give any of: {', '.join(vars(given))}, attributes.")
        changed = self.tree.update(
            found, revision=found.revision, merge_attributes=merge_attributes, **fields
        )
        return answer(summary(changed))

    def move_location(
        self,
        location: args.Ref,
        under: Annotated[args.Ref, Help("Its new parent. Leave out to keep the parent.")] | None = None,
        xy: args.XY | None = None,
    ) -> Answer:
        """Move a location to another cell, to another parent, or both. A new parent changes its address. If
        it leaves its map without a new xy, it loses its position and its generated ways."""
        if under is None and xy is None:
            raise InvalidInput("Say where to: give under, xy or both.")
        found = get_unlocked(self.tree, location, with_contents=True)
        if under is None:
            return answer(summary(self.tree.update(found, revision=found.revision, xy=cell_centre(xy))))
        moved = self.tree.move(
            found, get_unlocked(self.tree, under), xy=cell_centre(xy), revision=found.revision
        )
        return answer(summary(moved))

    def delete_location(self, location: args.Ref, recursive: args.Recursive = False) -> Answer:
        """Delete a location with its map and its links."""
        found = get_unlocked(self.tree, location, with_contents=True)
        deleted = self.tree.delete(found, recursive=recursive, revision=found.revision)
        return answer({"address": found.address, "deleted": deleted})

    def link_locations(self, start: args.Start, end: args.End, given: args.Link) -> Answer:
        """Make a way between any two locations, which routes then use. Linking them again with the same kind
        changes that link."""
        a, b = get_unlocked(self.tree, start), get_unlocked(self.tree, end)
        made = self.tree.link(a, b, revision=a.revision, **vars(given))
        return answer({"start": a.address, "end": b.address, **vars(given), "kind": made[0].kind})

    def edit_link(
        self,
        start: args.Start,
        end: args.End,
        action: Annotated[
            Literal["close", "open", "remove"], Help("A closed way stays, but no route uses it.")
        ],
        one_way: args.OneWay = False,
    ) -> Answer:
        """Close, reopen or remove the direct links between two locations, generated or not. get_location
        lists a location's links."""
        a, b = get_unlocked(self.tree, start), get_unlocked(self.tree, end)
        if action == "remove":
            changed = self.tree.unlink(a, b, one_way=one_way, revision=a.revision)
        else:
            changed = len(self.tree.set_closed(a, b, closed=action == "close", one_way=one_way))
        return answer({"start": a.address, "end": b.address, "action": action, "directions": changed})

    def paint_map(
        self,
        location: args.Ref,
        name: map_args.PaintName,
        cells: Annotated[_Cells, Help("Each is [x, y].")] | None = None,
        rects: Annotated[_Rects, Help("Each is [x, y, width, height].")] | None = None,
        line: Annotated[_Cells, Help("The cells that a line runs through.")] | None = None,
        layer: map_args.Layer = "terrain",
    ) -> Answer:
        """Change cells of a location's map: add a door, open a wall, flood a room, plant a forest or move a
        border. The ways and their hours follow. view_map shows the coordinates."""
        found = get_unlocked(self.tree, location)
        chosen = cells_of(cells or [], rects or [], [line] if line else [])
        if not chosen:
            raise InvalidInput("Say where to paint: give cells, rects or line.")
        self.tree.paint(found, dict.fromkeys(chosen, name), layer=layer, revision=found.revision)
        return answer({"address": found.address, "painted": len(chosen)})

    def undo(self) -> Answer:
        """Take back your own latest change that is not yet undone. Each call goes one further back."""
        access = self.tree._access
        change = access.snapshot(lambda sql: get_change(sql, to_undo(sql, access.actor)))
        refuse_locked_undo(self.tree, change)
        self.tree.undo(change.id)
        return answer({"undone": change.summary})

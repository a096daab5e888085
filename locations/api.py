"""`Tree`, the public interface to a stored world. numpy and pydantic are imported only when needed."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, Self, TypeVar

from locations.db.access import Access, Bind
from locations.db.engines import open_database, resolve_schema
from locations.errors import InvalidInput
from locations.files import whole_file
from locations.history import feed
from locations.notices import notify
from locations.parties import revelations, roster
from locations.travel import journeys, routes
from locations.tree import avoided_kinds, cursors, edits, frames, links, name_search, reads, refs, sheets
from locations.tree.fields import MAX_NAME, check_line
from locations.values import (
    Change,
    ChangePage,
    Edge,
    Location,
    Nearby,
    Party,
    PartyRef,
    Position,
    Ref,
    Regeneration,
    Route,
    Sheet,
)

if TYPE_CHECKING:
    from generators import Draft
    from locations.generation.jobs.status import QueueStatus

T = TypeVar("T")
XY = tuple[float, float]
File = str | os.PathLike[str] | BinaryIO


class Tree:
    """The tree of locations in one database.

    On an engine, each call is its own transaction and the tree may be shared between threads. On a
    connection or an ORM session, calls join the caller's transaction and never commit it.
    """

    def __init__(self, bind: Bind, *, schema: str | None = None) -> None:
        self._access = Access(bind, resolve_schema(schema))
        self._dispose: Callable[[], None] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connections that `connect` opened. A caller's own engine is left alone."""
        if self._dispose:
            self._dispose()

    def for_players(self) -> "Tree":
        """The same reads with every secret absent. It refuses to write."""
        return self._view(audience=self._access.audience._replace(players=True))

    def for_party(self, party: PartyRef) -> "Tree":
        """The reads of `for_players`, cut down to what this party knows."""
        own = self.party(party).id
        return self._view(audience=self._access.audience._replace(players=True, party=own))

    def within(self, root: Ref) -> "Tree":
        """The same tree with only this world in it. It can neither see nor change any other."""
        world = self.get(root)
        if world.parent_id is not None:
            raise InvalidInput(f"A campaign is a whole world, and {world.address} is not a root.")
        return self._view(audience=self._access.audience._replace(root=world.id))

    def acting_as(self, actor: str) -> "Tree":
        """The same tree, whose changes the history records under this name."""
        return self._view(actor=check_line("actor", actor, MAX_NAME))

    def _view(self, **access: Any) -> "Tree":
        view = copy(self)
        view._access, view._dispose = replace(self._access, **access), None
        return view

    # Reading

    def get(self, ref: Ref) -> Location:
        """The location with this id or address. `NotFound` lists the nearest real addresses."""
        return self._access.read(refs.get, ref)

    def roots(self, *, limit: int | None = None, after: Ref | None = None) -> list[Location]:
        """The locations with no parent, oldest first. `after` is the last of the page before."""
        return self._access.read(reads.roots, limit, after)

    def children(self, ref: Ref, *, limit: int | None = None, after: Ref | None = None) -> list[Location]:
        """The locations directly below, oldest first."""
        return self._access.read(reads.children, ref, limit, after)

    def ancestors(self, ref: Ref) -> list[Location]:
        """The locations above, from the root down to the parent."""
        return self._access.read(reads.lineage, ref)[:-1]

    def descendants(
        self,
        ref: Ref,
        *,
        kind: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        after: Ref | None = None,
    ) -> list[Location]:
        """The locations below, depth first, at most `depth` levels down.

        `after` is the last of the page before. Given as a `Location`, it may have been deleted since.
        """
        path = None if after is None else self._access.read(cursors.path_after, after)
        return self._access.read(reads.descendants, ref, kind, depth, limit, path)

    def walk(self, ref: Ref, *, kind: str | None = None) -> Iterator[Location]:
        """The descendants as a stream, a page at a time, for subtrees too large to hold."""
        root, after = self.get(ref), list[int]()
        while True:
            page, after = self._access.snapshot(reads.page_below, root, kind, 2000, after)
            if not page:
                return
            yield from page

    def find(
        self,
        name: str,
        *,
        kind: str | None = None,
        under: Ref | None = None,
        limit: int | None = 100,
        offset: int = 0,
    ) -> list[Location]:
        """The locations whose name contains this text, whatever the case and accents. Whole matches first."""
        return self._access.read(name_search.find, name, kind, under, limit, offset)

    def suggest(self, text: str) -> list[str]:
        """Up to five real addresses that a mistyped name or address may mean."""
        return self._access.read(refs.suggest, text)

    def map(self, ref: Ref) -> dict[str, Any] | None:
        """The location's `representation_data`, or None while it has no map."""
        return self._access.snapshot(sheets.map_of, ref)

    def sheet(self, ref: Ref, *, route: tuple[Ref, Ref] | None = None) -> Sheet:
        """The map with the places that stand on it, and the part of a route that crosses it."""
        return self._access.snapshot(journeys.sheet_with_journey, ref, route)

    def at(self, ref: Ref, x: float, y: float) -> Location | None:
        """The place at a cell of the location's map, or whose room, building or district covers the cell."""
        return self._access.snapshot(sheets.at, ref, x, y)

    def edges(self, ref: Ref) -> list[Edge]:
        """The edges that start at the location."""
        return self._access.read(reads.edges_from, ref)

    def generation(self, ref: Ref) -> dict[str, Any]:
        """The inputs that made its map, and under `outcomes` what became of each requested feature."""
        self._access.require_game_master()
        return self._access.read(frames.stored_generation, self.get(ref))

    # Travel

    def route(self, a: Ref, b: Ref, *, avoid: Iterable[str] = ()) -> Route:
        """The fastest way over open edges. `avoid` names kinds of edge, or of place, not to pass."""
        kinds = avoided_kinds.as_list(avoid)
        route = self._access.snapshot(routes.route, a, b, kinds)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return route

    def near(
        self,
        ref: Ref,
        hours: float,
        *,
        kind: str | None = None,
        avoid: Iterable[str] = (),
        limit: int | None = None,
    ) -> list[Nearby]:
        """What can be reached within so many hours, nearest first."""
        kinds = avoided_kinds.as_list(avoid)
        nearby = self._access.snapshot(routes.near, ref, hours, kind, kinds, limit)
        avoided_kinds.warn_of_unknown(self._access, kinds)
        return nearby

    # Writing

    def add(self, parent: Ref | None, name: str, kind: str, **fields: Any) -> Location:
        """Add a location, with any fields of `update`. With a position, it joins its map's travel network."""
        return self._access.change("add", edits.add, parent, {"name": name, "kind": kind, **fields})

    def update(
        self, ref: Ref, *, revision: int | None = None, merge_attributes: bool = False, **fields: Any
    ) -> Location:
        """Change `name`, `kind`, `slug`, `description`, `number`, `attributes`, `secret`, `locked`,
        `needs_map` or the position (`xy`, or `map_x` and `map_y`).

        With `revision`, it is refused if somebody has changed the location since. `attributes` replace the
        stored ones. With `merge_attributes`, they are set key by key, and a value of None removes its key.
        """
        return _warn(*self._access.change("update", edits.update, ref, fields, revision, merge_attributes))

    def move(
        self, ref: Ref, parent: Ref | None, *, xy: XY | None = None, revision: int | None = None
    ) -> Location:
        """Give the location another parent, or none. Leaving its map, it loses its position and roads."""
        return self._access.change("move", edits.move, ref, parent, xy, revision)

    def delete(self, ref: Ref, *, recursive: bool = False, revision: int | None = None) -> int:
        """Delete the location with its edges, and return how many locations went."""
        return _warn(*self._access.change("delete", edits.delete, ref, recursive, revision))

    def link(
        self,
        a: Ref,
        b: Ref,
        hours: float,
        *,
        kind: str = "path",
        distance_m: float | None = None,
        secret: bool = False,
        attributes: Mapping[str, Any] | None = None,
        one_way: bool = False,
        revision: int | None = None,
    ) -> list[Edge]:
        """Join any two locations. Linking them again with the same kind changes that link."""
        given = {
            "hours": hours,
            "kind": kind,
            "distance_m": distance_m,
            "secret": secret,
            "attributes": attributes or {},
        }
        return self._access.change("link", links.link, a, b, one_way, revision, given)

    def unlink(self, a: Ref, b: Ref, *, one_way: bool = False, revision: int | None = None) -> int:
        """Remove the edges between two locations, and return how many went."""
        return self._access.change("unlink", links.unlink, a, b, one_way, revision)

    def set_closed(
        self, a: Ref, b: Ref | None = None, *, closed: bool = True, one_way: bool = False
    ) -> list[Edge]:
        """Close or reopen the edges between two locations, or all those of one, such as a bridge."""
        return self._access.change("close" if closed else "open", links.set_closed, a, b, one_way, closed)

    # Parties

    def parties(self, ref: Ref | None = None) -> list[Party]:
        """The parties at or below a location, or all of them, oldest first."""
        return self._access.read(roster.list_parties, ref)

    def party(self, party: PartyRef) -> Party:
        """The party with this id or name, as it is now."""
        return self._access.read(roster.get_party, party)

    def add_party(
        self, name: str, at: Ref | Position, *, keys: Iterable[str] = (), knows: str = "nothing"
    ) -> Party:
        """Start a party at a location or on a cell. It sees what lies around it.

        It also `knows` "nothing" more, its "surroundings" within a day's walk, or those and the world's
        "geography" with its main towns and roads.
        """
        self._fill_on_arrival(at)
        return self._access.change("add_party", revelations.add_party, name, at, keys, knows)

    def update_party(
        self,
        party: PartyRef,
        *,
        name: str | None = None,
        keys: Iterable[str] | None = None,
        at: Ref | Position | None = None,
    ) -> Party:
        """Rename a party, replace its keys, or set it down somewhere else without a journey."""
        self._fill_on_arrival(at)
        fields = {"name": name, "keys": keys, "at": at}
        return self._access.change("update_party", revelations.update_party, party, fields)

    def _fill_on_arrival(self, at: Ref | Position | None) -> None:
        if at is not None and not isinstance(at, Position):
            self.ensure_map(at)

    def delete_party(self, party: PartyRef) -> None:
        """Delete a party, with all that it knows."""
        self._access.change("delete_party", roster.delete_party, party)

    def reveal(
        self,
        party: PartyRef,
        ref: Ref | Edge | Position,
        *,
        recursive: bool = False,
        visited: bool = False,
        cells: Iterable[tuple[int, int]] | None = None,
    ) -> list[Location]:
        """Tell one party of a location, an edge, or the secret door at a position, even if that is secret.

        `visited` adds the location's description, `cells` a stretch of its map, and `recursive` all in it
        that is not secret. Returns the locations that are new to the party.
        """
        return self._access.change("reveal", revelations.reveal, party, ref, recursive, visited, cells)

    def forget(
        self, party: PartyRef, ref: Ref | Edge | Position, *, cells: Iterable[tuple[int, int]] | None = None
    ) -> None:
        """Make a party forget a location with all in it, an edge, a secret door, or some cells of a map."""
        self._access.change("forget", revelations.forget, party, ref, cells)

    # History

    def changes(self, ref: Ref | None = None, *, since: str | None = None, limit: int = 1000) -> ChangePage:
        """The committed changes at or below a location, or everywhere, oldest first.

        `since` is the cursor of the page before, or "now" for an empty page with the latest cursor.
        `CursorExpired` means that the history after it has been pruned.
        """
        return self._access.snapshot(feed.page, ref, since, limit)

    def history(self, ref: Ref | None = None, *, limit: int = 20, before: int | None = None) -> list[Change]:
        """The latest changes, newest first. `before` is the id of the last of the page before."""
        return self._access.snapshot(feed.latest, ref, limit, before)

    def undo(self, change_id: int) -> Change:
        """Take a change back, and return the change that did so. Undoing that one is a redo.

        If a later change that still stands is in the way, `Conflict` names it and nothing is altered.
        """
        from locations.history import undo

        return self._access.change("undo", undo.undo, change_id, self._access.actor)

    def prune(self, older_than: timedelta) -> int:
        """Drop older changes from the history, and return how many went. They can no longer be undone."""
        from locations.history import retention

        self._access.require_admin()
        return self._access.write(retention.prune, older_than)

    # Maps

    def generate(
        self,
        generator: str,
        *,
        at: Ref | None = None,
        under: Ref | None = None,
        xy: XY | None = None,
        name: str | None = None,
        kind: str | None = None,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        replace_options: bool = False,
    ) -> Location:
        """Fill the location `at`, or make and fill a new child `under` one, or with neither a new root.

        With `at`, the options are merged over those stored for the location, unless `replace_options` is set.
        """
        from locations.generation import fill

        request = fill.GenerateArguments(generator, at, under, xy, name, kind, seed, options, replace_options)
        return fill.generate(self._access, request)

    def preview(self, generator: str, **arguments: Any) -> "Draft":
        """The draft that `generate` would store for the same arguments. Nothing is stored."""
        from locations.generation import fill

        return fill.plan(self._access, fill.GenerateArguments(generator, **arguments)).call.make()

    def ensure_map(self, ref: Ref) -> Location:
        """Fill the location with the default generator for its kind, unless that is done or there is none.

        A generator adds places and ways of its own. Set `needs_map=False` on a location that is made by hand,
        and this leaves it as it is.
        """
        self._access.require_game_master()
        location = self.get(ref)
        if location.filled_at or not location.needs_map:
            return location
        from locations.generation import fill

        return fill.ensure_map(self._access, location)

    def expand(
        self,
        ref: Ref,
        *,
        depth: int | None = None,
        battle: bool = False,
        jobs: int | None = 1,
        progress: Callable[[int, int], None] | None = None,
    ) -> int:
        """Fill a subtree, and return how many locations that took. `jobs=None` uses every core."""
        from locations.generation import expansion

        self._access.require_game_master()
        return expansion.expand(self._access, ref, depth, battle, jobs, progress)

    def enqueue(self, ref: Ref, *, depth: int | None = None, battle: bool = False) -> int:
        """Leave `expand` to the workers, and return how many jobs were queued. Needs the `worker` extra."""
        from locations.generation.jobs import enqueue

        return self._access.write(enqueue, ref, depth, battle)

    def queue_status(self) -> "QueueStatus":
        """How far the workers have come, and what has failed. Needs the `worker` extra."""
        from locations.generation.jobs import queue_status

        self._access.require_admin()
        return self._access.snapshot(queue_status)

    def regenerate(
        self,
        ref: Ref,
        *,
        seed: int | None = None,
        options: Mapping[str, Any] | None = None,
        region: tuple[int, int, int, int] | None = None,
        dry_run: bool = False,
        add_pins: bool = False,
        upgrade: bool = False,
        replace_options: bool = False,
    ) -> Regeneration:
        """Re-roll the map around whatever people have added, edited, locked or linked.

        With no change of seed or options and no region, the map is replayed and every id stays. That holds
        after the generator's version has risen too: `upgrade` asks for a re-roll with the installed version.
        The options are merged over the stored ones, unless `replace_options` is set. Given pins replace the
        stored pins, unless `add_pins` is set.
        """
        from locations.generation import regeneration

        arguments = regeneration.RegenerateArguments(
            ref, seed, options, region, dry_run, add_pins, upgrade, replace_options
        )
        return regeneration.regenerate(self._access, arguments)

    # Pictures and files

    def render(
        self,
        ref: Ref,
        *,
        style: str | None = None,
        format: Literal["png", "svg"] = "png",
        width: int | None = None,
        route: tuple[Ref, Ref] | None = None,
        font: str | os.PathLike[str] | None = None,
    ) -> bytes:
        """A picture of the location's map, perhaps with a route on it.

        `font` is a font file for the letters that the packaged font lacks. It defaults to `LOCATIONS_FONT`.
        """
        from locations.render import render

        return render(self.sheet(ref, route=route), style=style, format=format, width=width, font=font)

    def export(
        self,
        ref: Ref,
        format: str,
        *,
        stem: str | None = None,
        square: bool = False,
        style: str | None = None,
        progress: Callable[[int, int], None] | None = None,
        degrees: bool = False,
    ) -> dict[str, bytes]:
        """Files by name, as `uvtt`, `tiled`, `geojson` or `markdown`. Each floor is a file."""
        from locations.generation import exports

        return self._access.snapshot(exports.prepare, ref, format, stem, square, style, degrees)(progress)

    def dump(self, ref: Ref, file: File) -> int:
        """Write the subtree with its maps and edges as JSON, and return how many locations it holds.

        A file at that path is replaced only once the new one is whole.
        """
        from locations.tree import dumps

        self._access.require_game_master()
        root = self.get(ref)
        with _opened(file, "wb") as stream:
            count, warnings = self._access.snapshot(dumps.dump, root, stream)
        return _warn(count, warnings)

    def load(self, file: File, *, name: str | None = None) -> Location:
        """Store a dump as a new root with new ids, whole or not at all."""
        from locations.tree import dumpfile, dumps

        with _opened(file, "rb") as stream:
            contents = dumpfile.parse(stream)
        return self._access.change("load", dumps.load, contents, name)

    def check(self) -> list[str]:
        """The damage found in the database, a line for each fault. It is empty when all is well."""
        from locations.tree import integrity

        self._access.require_admin()
        return self._access.snapshot(integrity.find_faults)


def connect(url: str | None = None, *, schema: str | None = None) -> Tree:
    """The tree at a URL, else at LOCATIONS_DATABASE_URL, else on the embedded server."""
    database = open_database(url, schema)
    tree = Tree(database.engine, schema=database.schema)
    tree._access.checked, tree._dispose = True, database.engine.dispose
    return tree


def _warn(result: T, warnings: list[str]) -> T:
    for warning in warnings:
        notify(warning)
    return result


@contextmanager
def _opened(file: File, mode: Literal["rb", "wb"]) -> Iterator[BinaryIO]:
    if not isinstance(file, str | os.PathLike):
        yield file
        return
    try:
        path = Path(file)
        # A pipe or a device is written directly, and `open` gives the reason why a read-only file cannot be.
        replaceable = mode == "wb" and (not path.exists() or (path.is_file() and os.access(path, os.W_OK)))
        with whole_file(Path(os.path.realpath(path))) if replaceable else path.open(mode) as stream:
            yield stream
    except OSError as error:
        raise InvalidInput(
            f"Cannot {'read' if mode == 'rb' else 'write'} {file}: {error.strerror}."
        ) from None

"""`Tree`, the public interface to a stored world, put together from one class for each group of methods.

numpy and pydantic are imported only when needed.
"""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import Any, Self

from locations.api.edits import Edits
from locations.api.files import Files
from locations.api.generation import Generation
from locations.api.history import History
from locations.api.map_edits import MapEdits
from locations.api.parties import Parties
from locations.api.pictures import Pictures
from locations.api.reads import Reads
from locations.api.tokens import Tokens
from locations.api.travel import Travel
from locations.db.access import Access, Bind
from locations.db.engines import open_database, resolve_schema
from locations.errors import InvalidInput
from locations.tree.fields import MAX_NAME, check_line
from locations.values import PartyRef, Ref


class Tree(Travel, Edits, MapEdits, Parties, History, Tokens, Generation, Pictures, Files, Reads):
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

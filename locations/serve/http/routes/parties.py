"""Parties: where they are, their journeys, and what they know."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from fastapi import Response
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from locations import arguments as args
from locations.api import Tree
from locations.arguments import parties as party_args
from locations.arguments.signatures import Help
from locations.map_edits.shapes import MAX_CELLS
from locations.parties.arrivals import MapNeeded, without_generating
from locations.serve.http.dependencies import PartyRef, Reader, Resources, Server, Writer, new_router
from locations.serve.http.request_models import Cell, RequestBody
from locations.serve.http.response_models import Items, Location, WithWarnings
from locations.serve.http.responses import answer, listing
from locations.serve.http.travel_models import CellGround, Exit, Point

T = TypeVar("T")

router = new_router("parties")

_PARTY = "/parties/{party_id}"


class NewParty(RequestBody):
    name: party_args.PartyName
    at: party_args.Place
    keys: party_args.Keys = ()
    knows: party_args.Knows = "nothing"


class PartyChanges(RequestBody):
    """Keys that are left out stay as they are. `at` sets the party down there, with no journey."""

    name: party_args.PartyName | None = None
    at: party_args.Place | None = None
    keys: party_args.Keys | None = None


class Journey(RequestBody, party_args.Travel):
    """Give either `to` or `exit`."""

    to: party_args.Destination | None = None


class NewCamp(RequestBody):
    name: party_args.CampName | None = None


class _Subject(RequestBody):
    ref: party_args.Subject | None = None
    cells: list[Cell] = Field([], max_length=MAX_CELLS, description="Cells of its map. Each is [x, y].")

    def with_cells(self, keywords: dict[str, Any]) -> dict[str, Any]:
        return keywords | {"cells": [*(keywords["cells"] or ()), *map(tuple, self.cells)] or None}


class Revelation(_Subject, party_args.Reveal):
    """Give either `ref` or `edge`."""


class Forgetting(_Subject, party_args.Forget):
    """Give either `ref` or `edge`."""


class Party(WithWarnings):
    id: args.Int64
    name: str
    location_id: args.Int64 = Field(description="The location in which it stands, or on whose map.")
    position: Point | None
    keys: list[str]
    edge_id: args.Int64 | None = Field(description="The edge that it has stopped on, if that has no cells.")
    edge_share: float = Field(description="How much of that edge lies behind it, from 0 to 1.")


class Step(WithWarnings):
    party: Party
    hours: float
    arrived: bool
    discovered: list[Location]


class Sight(BaseModel):
    location: Location
    direction: str | None
    distance_m: float | None


class Hidden(BaseModel):
    exits: list[Exit]
    places: list[Location]
    attributes: dict[str, Any]


class Look(WithWarnings):
    party: Party
    location: Location
    ground: CellGround | None
    sees: list[Sight]
    exits: list[Exit]
    hidden: Hidden | None = Field(description="Null in the party's own view.")


async def _run_move(
    server: Resources, tree: Tree, method: Callable[..., T], *values: Any, **keywords: Any
) -> T:
    """Run a move in a thread. Only one that ends at a place without a map waits for a generating process."""
    try:
        with without_generating():
            return await run_in_threadpool(method, tree, *values, **keywords)
    except MapNeeded:
        return await server.generating.run(method, *values, **keywords)


@router.get("/parties", response_model=Items[Party])
def list_parties(
    tree: Reader, ref: Annotated[args.Ref, Help("Only those at or below this location.")] | None = None
) -> Response:
    """The parties, oldest first. A party's token gets only its own, and other players get none."""
    return listing(tree.parties(ref))


@router.post("/parties", status_code=201, response_model=Party)
async def add_party(server: Server, tree: Writer, body: NewParty) -> Response:
    """Start a party. It sees what lies around it."""
    return answer((await _run_move(server, tree, Tree.add_party, **body.given())).as_json(), 201)


@router.get(_PARTY, response_model=Party)
def get_party(tree: Reader, party_id: PartyRef) -> Response:
    """Where a party stands, and its keys."""
    return answer(tree.party(party_id).as_json())


@router.patch(_PARTY, response_model=Party)
async def update_party(server: Server, tree: Writer, party_id: PartyRef, body: PartyChanges) -> Response:
    """Rename a party, replace its keys, or set it down somewhere else."""
    return answer((await _run_move(server, tree, Tree.update_party, party_id, **body.given())).as_json())


@router.delete(_PARTY, response_model=Party)
def delete_party(tree: Writer, party_id: PartyRef) -> Response:
    """Delete a party, with all that it knows and its tokens."""
    party = tree.party(party_id)
    tree.delete_party(party)
    return answer(party.as_json())


@router.get(f"{_PARTY}/look", response_model=Look)
def look(tree: Reader, party_id: PartyRef) -> Response:
    """Where a party is, what it sees and the ways on. A game master also gets what is hidden there."""
    return answer(tree.look(party_id).as_json())


@router.post(f"{_PARTY}/travel", response_model=Step)
async def travel(server: Server, tree: Writer, party_id: PartyRef, body: Journey) -> Response:
    """Move a party by the best way that it knows, or through an exit into the unknown."""
    return answer((await _run_move(server, tree, Tree.travel, party_id, **body.keywords(body.to))).as_json())


@router.post(f"{_PARTY}/camp", response_model=Location)
async def camp(server: Server, party_id: PartyRef, body: NewCamp | None = None) -> Response:
    """Make a battle map of the spot in open country where a party has stopped."""
    return answer((await server.generating.run(Tree.camp, party_id, body.name if body else None)).as_json())


@router.post(f"{_PARTY}/reveal", response_model=Items[Location])
def reveal(tree: Writer, party_id: PartyRef, body: Revelation) -> Response:
    """Tell a party of a place, a stretch of map, an edge or a secret door. Lists the new locations."""
    return listing(tree.reveal(party_id, **body.with_cells(body.keywords(body.ref))))


@router.post(f"{_PARTY}/forget", response_model=Party)
def forget(tree: Writer, party_id: PartyRef, body: Forgetting) -> Response:
    """Make a party forget a place with all in it, a stretch of map, an edge or a secret door."""
    tree.forget(party_id, **body.with_cells(body.keywords(body.ref)))
    return answer(tree.party(party_id).as_json())

"""Makes a battle map of the spot where a party has stopped in open country."""

from generators.contract import Draft
from locations.db.access import Access
from locations.db.sql import Sql
from locations.errors import InvalidInput
from locations.generation import fill
from locations.generation.inputs import CreatePlan, plan_creation
from locations.parties import knowledge, roster
from locations.parties.sightings import Sightings
from locations.tree.fields import MAX_NAME
from locations.tree.frames import frame_below, places
from locations.tree.refs import get
from locations.values import JUNCTION, WORLD_MAP, Location, Party, PartyRef

CAMP = "camp"


def camp(access: Access, ref: PartyRef, name: str | None) -> Location:
    """The camp in the party's cell, which is made unless an earlier one lies there."""

    def attempt() -> Location:
        party, plan = access.snapshot(_plan, ref, name)
        draft = plan.call.make() if isinstance(plan, CreatePlan) else None
        return access.change("camp", _pitch, party, plan, draft)

    access.require_game_master()
    return fill.until_current(attempt)


def _plan(sql: Sql, ref: PartyRef, name: str | None) -> tuple[Party, CreatePlan | Location]:
    party = roster.get_party(sql, ref)
    here = get(sql, party.location_id)
    world = here if party.position else frame_below(sql, here.parent_id)
    cell = party.position.cell if party.position else here.cell
    if party.edge_id or not (world and cell) or world.representation_type != WORLD_MAP:
        raise InvalidInput(f"A camp needs a cell of a world's map, and {party.name} stands on none.")
    for place in places(sql, world):
        if place.cell == cell and place.kind != JUNCTION and not place.secret:
            if place.kind == CAMP:
                return party, place
            raise InvalidInput(f"{party.name} is at {place.address}. Camp on the road or in open country.")
    name = f"Camp of {party.name}"[:MAX_NAME] if name is None else name
    return party, plan_creation(sql, "battle", world, (cell[0] + 0.5, cell[1] + 0.5), name, CAMP, None, None)


def _pitch(sql: Sql, planned_for: Party, plan: CreatePlan | Location, draft: Draft | None) -> Location:
    if isinstance(plan, CreatePlan):
        assert draft is not None
        place = fill.create(sql, plan, draft)
    else:
        place = get(sql, plan)
    party = roster.get_party(sql, planned_for, lock=True)
    if (party.location_id, party.position) != (planned_for.location_id, planned_for.position):
        raise fill.StaleInputs
    sightings = Sightings(sql, party)
    sightings.visit(place)
    knowledge.learn(sql, party, sightings.discoveries)
    return place

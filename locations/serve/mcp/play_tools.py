"""The tools that run a game: parties look, travel and learn."""

from dataclasses import dataclass
from typing import Annotated, Any

from generators.errors import GenerationError
from locations.api import Tree
from locations.arguments import parties as party_args
from locations.arguments.signatures import Help
from locations.errors import InvalidInput, LocationsError, NotFound
from locations.parties.values import Look
from locations.serve.mcp.answers import (
    Answer,
    answer,
    brief,
    hours,
    listing,
    non_empty,
    summary,
    tool_error_message,
    truncated,
)
from locations.values import Exit, Party

_OnlyParty = Annotated[party_args.Party, Help("The party's name or id. Leave out if there is only one.")]


@dataclass(frozen=True)
class PlayTools:
    tree: Tree

    def look(self, party: _OnlyParty | None = None) -> Answer:
        """Say where a party is, what it sees, and the ways on with their hours. An exit without `to` leads
        into the unknown. `hidden` is for the game master alone: never tell it to the players."""
        return answer(_outlook(self.tree.look(self._party(party))))

    def travel(
        self,
        given: party_args.Travel,
        to: party_args.Destination | None = None,
        party: _OnlyParty | None = None,
        camp: Annotated[bool, Help("If it stops in open country, make a battle map of that spot.")] = False,
    ) -> Answer:
        """Move a party by the best way that it knows, or through an exit into the unknown. Give `hours` to
        go a day at a time. The answer has what it discovered, and what `look` would say afterwards."""
        step = self.tree.travel(self._party(party), **given.keywords(to))
        facts = {"hours": hours(step.hours), "status": "arrived" if step.arrived else "on the way"}
        facts |= listing("discovered", [each.address for each in step.discovered])
        if camp:
            try:
                facts["camp"] = self.tree.camp(step.party).address
            except (LocationsError, GenerationError) as error:
                # The journey is stored, so the call must not look refused.
                facts["no_camp"] = tool_error_message(error)
        return answer(facts | _outlook(self.tree.look(step.party)))

    def set_party(
        self,
        name: party_args.PartyName,
        at: party_args.Place | None = None,
        keys: Annotated[party_args.Keys, Help("All the keys that it holds from now on.")] | None = None,
        knows: party_args.Knows = "nothing",
    ) -> Answer:
        """Start a party at a place. If one has this name already, replace its keys or set it down elsewhere
        without a journey. `knows` counts only for a new party."""
        try:
            party = self.tree.party(name)
        except NotFound:
            if at is None:
                raise
            party = self.tree.add_party(name, at, keys=keys or (), knows=knows)
        else:
            party = self.tree.update_party(party, at=at, keys=keys)
        return answer(_outlook(self.tree.look(party)))

    def reveal(
        self,
        given: party_args.Reveal,
        location: party_args.Subject | None = None,
        party: _OnlyParty | None = None,
        forget: Annotated[bool, Help("Take the knowledge away instead.")] = False,
    ) -> Answer:
        """Tell one party of a place, a stretch of map, or a hidden exit by its `edge` id, as when it hears a
        rumour, buys a map or finds a secret door."""
        found, keywords = self._party(party), given.keywords(location)
        if forget:
            self.tree.forget(found, keywords["ref"], cells=keywords["cells"])
            return answer({"party": found.name, "forgotten": True})
        news = [each.address for each in self.tree.reveal(found, **keywords)]
        return answer({"party": found.name, "revealed": True, **listing("discovered", news)})

    def _party(self, party: int | str | None) -> Party:
        if party is not None:
            return self.tree.party(party)
        parties = self.tree.parties()
        if len(parties) != 1:
            names = ", ".join(each.name for each in parties[:20])
            raise InvalidInput(
                f"Say which party: {names}." if names else "Start a party with set_party first."
            )
        return parties[0]


def _outlook(look: Look) -> dict[str, Any]:
    party, ground, hidden = look.party, look.ground, look.hidden
    sees = [
        brief(each.location) | non_empty({"direction": each.direction, "metres": each.distance_m})
        for each in look.sees
    ]
    facts = {
        "party": party.name,
        "keys": party.keys,
        "location": summary(look.location) | non_empty({"description": truncated(look.location.description)}),
        "cell": party.position and party.position.cell,
        "crossed": round(party.edge_share, 2) or None,
        "ground": ground and non_empty({key: getattr(ground, key) for key in ("terrain", "biome", "realm")}),
        **listing("sees", sees),
        **listing("exits", [_way(each) for each in look.exits]),
    }
    if hidden:
        parts = {"exits": list(map(_way, hidden.exits)), "places": list(map(brief, hidden.places))}
        facts["hidden"] = non_empty(parts | {"attributes": truncated(hidden.attributes)})
    return facts


def _way(way: Exit) -> dict[str, Any]:
    facts = {
        "exit": way.edge.id,
        "direction": way.direction,
        "by": way.edge.kind,
        "requires": way.edge.requires,
    }
    return non_empty(facts | ({"to": way.to.address, "hours": hours(way.hours or 0)} if way.to else {}))

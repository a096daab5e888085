"""Parties, their journeys and what they see, as text."""

import json
from typing import TYPE_CHECKING

from cli.formatters import distance, line
from cli.travel_text import cell_text, exit_line
from locations.parties.values import Look, Sight, Step
from locations.values import Exit, Location, Party, duration

if TYPE_CHECKING:
    from locations import Tree

_MOST_NAMES = 20


def party_line(tree: "Tree", party: Party) -> str:
    keys = f", with {', '.join(party.keys)}" if party.keys else ""
    return f"{party.name} {_whereabouts(party, tree.get(party.location_id))}{keys}"


def step_text(tree: "Tree", step: Step) -> str:
    where = _whereabouts(step.party, tree.get(step.party.location_id))
    verb = "has arrived" if step.arrived else "has stopped"
    text = f"After {duration(step.hours)}, {step.party.name} {verb} {where}."
    names = [each.name for each in step.discovered]
    more = f" and {len(names) - _MOST_NAMES} more" if len(names) > _MOST_NAMES else ""
    return text + (f"\nDiscovered: {', '.join(names[:_MOST_NAMES])}{more}." if names else "")


def look_text(look: Look) -> str:
    party, place, ground, hidden = look.party, look.location, look.ground, look.hidden
    is_outside = party.edge_id or (party.position and place.id == party.location_id)
    lines = [f"{party.name} is {_whereabouts(party, place) if is_outside else 'in ' + line(place)}"]
    lines += [place.description] if place.description and not is_outside else []
    if ground:
        facts = dict.fromkeys(filter(None, (ground.terrain, ground.biome, ground.realm)))
        lines.append(f"Ground: {', '.join(facts)}")
    sections = {"In sight": list(map(_sight_line, look.sees)), "Ways on": list(map(_way_line, look.exits))}
    if hidden:
        facts_of_place = [
            f"{key}: {json.dumps(value, ensure_ascii=False)}" for key, value in hidden.attributes.items()
        ]
        sections["Hidden"] = [*map(_way_line, hidden.exits), *map(line, hidden.places), *facts_of_place]
    for title, items in sections.items():
        lines += [f"{title}:", *(f"  {each}" for each in items)] if items else []
    return "\n".join(lines)


def _whereabouts(party: Party, place: Location) -> str:
    if party.position:
        return f"at {place.address}@{cell_text(party.position)}"
    return (
        f"{party.edge_share:.0%} of the way from {place.address}" if party.edge_id else f"at {place.address}"
    )


def _sight_line(sight: Sight) -> str:
    where = f", {distance(sight.distance_m)} {sight.direction}" if sight.distance_m else ""
    return f"{sight.location.name} ({sight.location.kind}){where}"


def _way_line(way: Exit) -> str:
    return f"exit {way.edge.id:<6}{exit_line(way)}"

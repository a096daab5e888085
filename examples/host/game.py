"""A text game that keeps its own table beside the tree of locations, in the same transactions.

    alembic upgrade head
    python game.py Owls aldor/sunken-crypt    # a new game starts there
    python game.py Owls                       # go on with it

It needs LOCATIONS_DATABASE_URL, which `locations db url` prints for the embedded server.
"""

import os
import sys

from sqlalchemy import BigInteger, Engine, ForeignKey, create_engine, make_url
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship

from generators import GenerationError
from locations import Exit, Location, LocationsError, NotFound, Tree
from locations.db.models import LocationRow
from locations.render.textmap import text_map

HELP = "Type a number to take that way, or: go PLACE, home, camp, map, quit."
DAY = 8


class Base(DeclarativeBase):
    pass


class Save(Base):
    __tablename__ = "saves"

    name: Mapped[str] = mapped_column(primary_key=True)
    party_id: Mapped[int] = mapped_column(BigInteger)
    home_id: Mapped[int] = mapped_column(BigInteger, ForeignKey(LocationRow.id))
    hours_played: Mapped[float] = mapped_column(default=0)
    home: Mapped[LocationRow] = relationship()


def open_engine() -> Engine:
    return create_engine(make_url(os.environ["LOCATIONS_DATABASE_URL"]).set(drivername="postgresql+psycopg"))


def describe(tree: Tree, save: Save) -> str:
    """All that the player reads comes from the party's own view, so it holds no secret."""
    look = tree.for_party(save.party_id).look(save.party_id)
    outside = look.party.position and look.location.id == look.party.location_id
    lines = [f"\nDay {save.hours_played // DAY + 1:.0f}. {look.location.name}"]
    lines.append(f"Around you is {look.ground.terrain}." if outside else look.location.description)
    if look.sees:
        lines.append(f"You see: {', '.join(each.location.name for each in look.sees)}.")
    for number, way in enumerate(look.exits, 1):
        where = f"{way.to.name}, {way.hours:.1f} hours" if way.to else "unexplored"
        lines.append(f"  {number}. {way.direction or 'on'} by the {way.edge.kind}: {where}")
    return "\n".join(lines)


def go(tree: Tree, save: Save, goal: Exit | Location | int) -> str:
    """Travel for at most a day. The clock and the party are stored together, or neither is."""
    step = tree.travel(save.party_id, goal, hours=DAY)
    save.hours_played += step.hours
    return "You arrive." if step.arrived else "Night falls on the road."


def obey(tree: Tree, save: Save, command: str) -> str:
    known = tree.for_party(save.party_id)
    verb, _, words = command.partition(" ")
    if verb.isdecimal():
        ways = dict(enumerate(known.look(save.party_id).exits, 1))
        return go(tree, save, ways[int(verb)]) if int(verb) in ways else f"There is no way {verb}."
    if verb == "go" and words:
        places = known.find(words, limit=1) or known.find(use=words, limit=1)
        return go(tree, save, places[0]) if places else f"You know no place called {words}."
    if verb == "home":
        return f"You set out for {save.home.name}. {go(tree, save, save.home_id)}"
    if verb == "camp":
        return text_map(known.sheet(tree.camp(save.party_id)))
    if verb == "map":
        here = known.get(known.party(save.party_id).location_id)
        drawn = [each for each in (*known.ancestors(here), here) if each.representation_type]
        return text_map(known.sheet(drawn[-1])) if drawn else "You have no map."
    return HELP


def play(name: str, start: str | None = None) -> None:
    with Session(open_engine()) as session:
        tree, save = Tree(session).acting_as(name), session.get(Save, name)
        if save is None:
            if start is None:
                raise NotFound(f"There is no game called {name}. Say where a new one starts.")
            party = tree.add_party(name, at=start, knows="surroundings")
            session.add(save := Save(name=name, party_id=party.id, home_id=party.location_id, hours_played=0))
        print(HELP)
        while True:
            print(describe(tree, save), end="\n> ", flush=True)
            session.commit()
            if (command := sys.stdin.readline()).strip() == "quit" or not command:
                return
            try:
                print(obey(tree, save, command.strip().lower()))
            except (LocationsError, GenerationError) as refusal:
                print(refusal)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit("Usage: python game.py PARTY [START]")
    try:
        play(*sys.argv[1:])
    except (LocationsError, GenerationError) as refusal:
        sys.exit(str(refusal))

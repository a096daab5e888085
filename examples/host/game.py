"""A game backend that keeps its parties beside the tree of locations, in the same transactions."""

import os
import sys

from sqlalchemy import BigInteger, Engine, ForeignKey, create_engine, make_url, select
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column, relationship

from generators import GenerationError
from locations import LocationsError, Tree
from locations.db.models import LocationRow


class Base(DeclarativeBase):
    pass


class Party(Base):
    __tablename__ = "parties"

    name: Mapped[str] = mapped_column(primary_key=True)
    location_id: Mapped[int] = mapped_column(BigInteger, ForeignKey(LocationRow.id))
    hours_travelled: Mapped[float] = mapped_column(default=0)
    location: Mapped[LocationRow] = relationship()


def open_engine() -> Engine:
    return create_engine(make_url(os.environ["LOCATIONS_DATABASE_URL"]).set(drivername="postgresql+psycopg"))


def travel(engine: Engine, name: str, destination: str) -> str:
    """Move a party, or start a new one there. The place gets its map on the first visit."""
    tree = Tree(engine)
    place = tree.for_players().get(destination)
    # A generator would add its own places and ways to a location that was made and filled by hand.
    if place.owner_id or not tree.children(place, limit=1):
        # The map is made in a transaction of its own, so that the party's row is not locked meanwhile.
        tree.ensure_map(place)
    with Session(engine) as session, session.begin():
        world = Tree(session).for_players()
        party = session.scalar(select(Party).filter_by(name=name).with_for_update())
        party = party or Party(name=name, location_id=place.id, hours_travelled=0)
        party.hours_travelled += world.route(party.location_id, place).hours
        party.location_id = place.id
        session.add(party)
        session.flush()
        lines = [f"{name} is in {party.location.name} after {party.hours_travelled:.1f} hours."]
        lines += [
            f"  {each.location.address}: {each.hours:.1f} hours" for each in world.near(place, 24, limit=5)
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("Usage: python game.py PARTY DESTINATION")
    try:
        print(travel(open_engine(), *sys.argv[1:]))
    except (LocationsError, GenerationError) as refusal:
        sys.exit(str(refusal))

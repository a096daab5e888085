"""A route as people read it: by its stops, without the junctions between them."""

from collections.abc import Iterator
from typing import NamedTuple

from locations.values import JUNCTION, Location, Route


class Stop(NamedTuple):
    location: Location
    hours: float
    """Since the stop before."""
    by: str
    """The kinds of edge since the stop before, such as `road/ferry`."""


def stops(route: Route) -> Iterator[Stop]:
    legs = []
    for leg in route.legs:
        legs.append(leg)
        if leg.end.kind != JUNCTION or leg is route.legs[-1]:
            kinds = dict.fromkeys(each.kind for each in legs)
            yield Stop(leg.end, sum(each.hours for each in legs), "/".join(kinds))
            legs = []

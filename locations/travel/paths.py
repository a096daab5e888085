"""The fastest path between two cells that stays on one map."""

from itertools import groupby
from math import dist
from operator import itemgetter
from struct import pack
from typing import Any

from locations.db.sql import Sql
from locations.errors import NoRoute
from locations.travel.cell_routes import CellSearch
from locations.travel.ends import End
from locations.travel.lines import SEA
from locations.travel.rules import Rules, make_rules
from locations.travel.scopes import edges_around, unpack
from locations.travel.surveys import Survey
from locations.tree.refs import get
from locations.tree.sheets import cell_on
from locations.values import Cell, Path, Ref


def path(sql: Sql, ref: Ref, start: object, goal: object, **options: Any) -> Path:
    """`options` are the keywords of `make_rules`."""
    frame = get(sql, ref)
    rules = make_rules(sql, [End(frame)], off_road=True, **options)
    survey = Survey(sql, rules, frame.id)
    a, b = (cell_on(frame, survey.land.view, each) for each in (start, goal))
    found = path_across(rules, survey, _roads(sql, rules, survey) if survey.land.is_world else b"", a, b)
    if found is None:
        causes = (survey.obstacle_in_words(rules.mode, cell) for cell in dict.fromkeys((a, b)))
        where = f"from {a[0]},{a[1]} to {b[0]},{b[1]} on the map of {frame.address}"
        raise NoRoute(f"There is no open way {where}{rules.in_words()}.{''.join(causes)}")
    return found


def path_across(rules: Rules, survey: Survey, roads: bytes, a: Cell, b: Cell) -> Path | None:
    """The search itself, which reads no database. `roads` are the packed edges that it may follow."""
    start, end = (End(survey.land.frame, (x + 0.5, y + 0.5)) for x, y in (a, b))
    query = CellSearch(rules, roads, [survey], start, end)
    costs, trail = query.run()
    if not len(trail):
        return None
    cells = tuple(map(itemgetter(0), groupby(query.cells_of(trail))))
    hours = sum(each.hours for each in query.stretches(costs, trail.tolist())) if roads else costs[trail[-1]]
    return Path(
        cells, float(hours), round(sum(map(dist, cells, cells[1:])) * survey.land.view.cell_size_m, 2)
    )


def _roads(sql: Sql, rules: Rules, survey: Survey) -> bytes:
    """The world's edges that have cells. Sea lanes are only for a mode that can sail by itself."""
    every = edges_around(sql, rules, {survey.land.frame.id, *survey.parents}).packed
    return b"".join(
        pack(">qqdq", *edge)
        for edge in unpack(every)
        if (line := survey.lines.get(edge[3])) and (line.kind != SEA or rules.mode.water_kmh)
    )

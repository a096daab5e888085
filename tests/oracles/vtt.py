"""Checks of a Universal VTT file against its stored grid, by plain geometry."""

import base64
import io
import json
from itertools import pairwise

import numpy as np
from PIL import Image
from shapely import LineString, MultiLineString, prepare

from locations.export import export_map
from locations.render.sites import vtt_image
from tests.oracles.dungeons import DOORS
from tests.oracles.sheets import names


def exported(sheet, **options):
    (content,) = export_map(sheet, "uvtt", stem="crypt-1", **options).values()
    return json.loads(content)


def unrasterized(monkeypatch):
    """Make exports hold their pictures' SVG source, which is quicker and tells more than the pixels."""
    monkeypatch.setattr(vtt_image, "to_png", lambda drawing, _size: drawing.body.encode())


def picture(document):
    return Image.open(io.BytesIO(base64.b64decode(document["image"], validate=True)))


def points(line):
    return [(point["x"], point["y"]) for point in line]


def flood(cells, passes=lambda here, there: True):
    """The groups of cells between which one can step."""
    left, groups = set(cells), set()
    while left:
        group = [left.pop()]
        for x, y in group:
            for near in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if near in left and passes((x, y), near):
                    left.remove(near)
                    group.append(near)
        groups.add(frozenset(group))
    return groups


def floods(sheet, document, *, shut):
    """The open regions by the exported walls and by the grid. `shut` closes doors, gates and windows."""
    stoppers = {e["name"] for e in sheet.data["terrain"]["legend"] if e["opaque"] and not e["walkable"]}
    stoppers |= {*DOORS, "castle_gate", "window"} if shut else {"secret_door"}
    stops = {cell for cell, name in names(sheet).items() if name in stoppers}
    lines = document["line_of_sight"] + [portal["bounds"] for portal in document["portals"] if shut]
    walls = MultiLineString([points(line) for line in lines])
    prepare(walls)
    found = flood(names(sheet), lambda *step: not walls.intersects(LineString(np.add(step, 0.5))))
    return {group for group in found if not group <= stops}, flood(set(names(sheet)) - stops)


def greys_under_walls(document):
    """The picture's brightness, from 0 to 255, at three spots along each stretch of wall."""
    grey, scale = np.asarray(picture(document).convert("L")), document["resolution"]["pixels_per_grid"]
    spots = [
        np.add(a, np.subtract(b, a) * share) * scale
        for line in document["line_of_sight"]
        for a, b in pairwise(points(line))
        for share in (0.1, 0.5, 0.9)
    ]
    return np.array([grey[int(y), int(x)] for x, y in spots])

"""Small maps for tests of travel."""

_TERRAIN = {
    ".": ("floor", True, False, 1),
    "#": ("wall", False, True, 0),
    "+": ("door", True, True, 1),
    "S": ("secret_door", True, True, 1),
    ",": ("rubble", True, False, 0.5),
    "~": ("water", False, False, 0),
}


def drawn_map(rows, **more):
    """The `representation_data` of a site that is drawn as text."""
    legend = [
        {"name": name, "walkable": walkable, "opaque": opaque, "color": "#808080", "speed": speed}
        for name, walkable, opaque, speed in _TERRAIN.values()
    ]
    grid = [[list(_TERRAIN).index(each) for each in row] for row in rows]
    size = {"width": len(rows[0]), "height": len(rows), "cell_size_m": 1.524}
    return {"format": 1, **size, "terrain": {"legend": legend, "grid": grid}, **more}

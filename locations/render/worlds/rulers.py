"""The cell coordinates along the sides of a map seen from above, and the grid lines between them."""

from locations.render.decorations import round_length
from locations.render.frames import Frame
from locations.render.svg import path_data, stroke, tag
from locations.render.text import Type
from locations.render.worlds.scene import Scene


def draw_rulers(scene: Scene, view: Frame, ink: str, line_opacity: float = 0) -> str:
    """Round coordinates below and to the left of the map, each at the middle of its cell."""
    if not scene.shows("grid"):
        return ""
    left, top, right, bottom = scene.box(view)
    x, y, width, height = scene.window
    every = max(1, int(round_length(300 / view.matrix[0])))
    columns = {at: view.to_picture(at + 0.5, 0)[0] for at in range(x + -x % every, x + width, every)}
    rows = {at: view.to_picture(0, at + 0.5)[1] for at in range(y + -y % every, y + height, every)}
    lines = [[(at, top), (at, bottom)] for at in columns.values()]
    lines += [[(left, at), (right, at)] for at in rows.values()]
    figures = Type(11, ink)
    return tag(
        "g",
        stroke(path_data(lines), ink, 0.6, stroke_opacity=line_opacity) if line_opacity else "",
        *(figures.draw(str(number), at, bottom + 25) for number, at in columns.items()),
        *(figures.draw(str(number), left - 26, at, degrees=-90) for number, at in rows.items()),
        class_="grid",
    )

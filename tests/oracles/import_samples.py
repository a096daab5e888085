"""Small files in each format that can be imported."""

import io
import json

from PIL import Image

PLACES = """name,kind,parent,description,secret,hours,ruler
Old Mill,ruin,Kell,"Burnt, and ""haunted"".",yes,,
Kell,town,Vale,,,Sörby: 2.5; Old Mill: 0.25,Ann
Vale,world,,,,,
Sörby,village,Vale,,no,Kell: 3,
"""


def one_page_dungeon():
    """A hall, with a round room behind a secret door, and a vault behind a locked one."""
    rects = [(0, 0, 1, 1), (1, -2, 5, 5), (6, 0, 1, 1), (7, -2, 5, 5), (3, 3, 1, 1), (2, 4, 3, 3)]
    document = {
        "title": "Tomb of <Ash>",
        "story": "Long shut.",
        "rects": [dict(zip("xywh", each, strict=True)) for each in rects],
        "doors": [{"x": x, "y": y, "type": type} for x, y, type in ((0, 0, 3), (6, 0, 6), (3, 3, 5))],
        "notes": [{"text": "A key in a jar.", "ref": "1", "pos": {"x": 3.5, "y": 0.5}}],
        "columns": [{"x": 2, "y": -1}],
        "water": [{"x": 2, "y": 6}],
    }
    document["rects"][3]["rotunda"] = document["rects"][5]["ending"] = True
    return document


def picture(format="PNG", size=(400, 300), **options):
    image = Image.linear_gradient("L").resize(size).convert("RGB")
    return saved(image, format, **options)


def saved(image, format="PNG", **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def as_file(content):
    if not isinstance(content, bytes):
        content = (content if isinstance(content, str) else json.dumps(content)).encode()
    return io.BytesIO(content)

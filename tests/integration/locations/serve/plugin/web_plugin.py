"""Small generators for servers and workers to run. Each build is logged, and can be held up, through files.

An estate has four houses, and a house two cellars. WEB_PLUGIN_DIR names the folder of the files.
"""

import os
import signal
import time
from pathlib import Path

from generators import Draft, DraftEdge, Generator, Options
from generators.contract import SELF
from generators.options import Size

LEGEND = [
    {"name": "floor", "walkable": True, "opaque": False, "color": "#cccccc", "speed": 1.0},
    {"name": "rubble", "walkable": True, "opaque": False, "color": "#888888", "speed": 0.5},
]


class Sized(Options):
    size: Size = (8, 8)


def _note_and_wait(seed, context):
    folder = Path(os.environ["WEB_PLUGIN_DIR"])
    with (folder / "builds").open("a") as log:
        log.write(f"{os.getpid()} {context.kind} {seed}\n")
    while (folder / f"hold-{context.kind}").exists():
        time.sleep(0.02)


def _holding(count, kind):
    def build(seed, options, context):
        _note_and_wait(seed, context)
        grid = [[seed >> (x + 6 * y) & 1 for x in range(8)] for y in range(8)]
        data = {"format": 1, "width": 8, "height": 8, "cell_size_m": 1.524}
        children = [
            Draft(key=f"{kind}-{n}", name=f"{kind.title()} {n}", kind=kind, map_x=n + 0.5, map_y=n + 0.5)
            for n in range(1, count + 1)
        ]
        return Draft(
            representation_type="site_map",
            representation_data=data | {"terrain": {"legend": LEGEND, "grid": grid}},
            children=children,
            edges=[edge for each in children for edge in DraftEdge(SELF, each.key, 0.25).both_ways()],
        )

    return build


def _fail(seed, options, context):
    _note_and_wait(seed, context)
    raise RuntimeError("the mortar never sets")


def _die(seed, options, context):
    _note_and_wait(seed, context)
    os.kill(os.getpid(), signal.SIGKILL)


def _generator(name, build):
    return Generator(name=name, version=1, summary=name, kind=name, fills=(name,), options=Sized, build=build)


estate = _generator("estate", _holding(4, "house"))
house = _generator("house", _holding(2, "cellar"))
cellar = _generator("cellar", _holding(0, ""))
folly = _generator("folly", _fail)
abyss = _generator("abyss", _die)

"""The tokens, screens and views that the viewer's tests share."""

from pathlib import Path

NODE_MODULES = Path(__file__).parents[5] / ".ci/viewer/node_modules"
STUDIO = "?seed=7&size=20x16&style=tiles"
MASTER, PLAYER = "master-word", "player-word"
LAPTOP = {"viewport": {"width": 1280, "height": 680}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def first(tree, world, kind):
    return tree.descendants(world, kind=kind)[0]

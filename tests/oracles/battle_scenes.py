"""Judges from a stored outdoor battle map alone whether it is worth fighting on."""

from itertools import product

from tests.oracles.dungeons import Squares, near

GROUND = {"grass", "sand", "snow", "ash", "square"}
NATURE = GROUND | {"tree", "bush", "boulder", "rubble", "log", "shallows", "street", "cliff", "bridge"}
NATURE |= {"scree", "mud", "ice", "heather", "handcart", "barrel", "sacks"}
LAWN = 9


def scene_faults(draft, scene):
    data = draft.representation_data
    squares, heights = Squares(data), data["heightfield"]
    if scene == "wilds" and not (draft.description and set(squares.name.values()) - NATURE):
        yield "it has no focal point"
    bare = squares.named(*GROUND)
    for left, top in product(range(data["width"] - LAWN + 1), range(data["height"] - LAWN + 1)):
        if all((left + x, top + y) in bare for x, y in product(range(LAWN), repeat=2)):
            yield f"it has an empty lawn at {left},{top}"
            break
    cliff = squares.named("cliff")
    level = 0
    for x, y in cliff:
        around = {b for a in near((x, y)) for b in near(a) if b in squares.name}
        metres = [heights[b][a] for a, b in around]
        level += max(metres) - min(metres) < 2
    if level > len(cliff) / 3:
        yield "its cliffs stand on level ground"
    if any(each in cliff for cell in squares.named("water", "bridge") for each in near(cell)):
        yield "a cliff blocks the water"

"""Judges what a re-roll of a site has kept, from the two drafts. It shares no code with the generators."""

from itertools import count


def grounds(draft):
    """The squares of each of the map's areas."""
    return [
        frozenset((x + dx, y + dy) for x, y, w, h in area["rects"] for dx in range(w) for dy in range(h))
        for area in draft.representation_data.get("areas", ())
    ]


def ground_at(draft, child):
    return next(
        (each for each in grounds(draft) if (int(child.map_x), int(child.map_y)) in each), frozenset()
    )


def _facts(child):
    return child.key, child.name, child.kind, child.number, child.secret, child.map_x, child.map_y


def kept_faults(before, after, kept):
    """Each kept child is as it was, with all its squares. New children take the lowest free numbers."""
    children = {child.key: child for child in after.children}
    for old in kept:
        if _facts(children[old.key]) != _facts(old):
            yield f"{_facts(old)} has become {_facts(children[old.key])}"
        if lost := ground_at(before, old) - ground_at(after, old):
            yield f"{old.key} has lost {len(lost)} squares"
    keys, taken = {old.key for old in kept}, {old.number for old in kept}
    new = sorted(child.number for child in after.children if child.key not in keys and child.number)
    if any(got != free for got, free in zip(new, (n for n in count(1) if n not in taken), strict=False)):
        yield f"the new numbers {new} are not the lowest free ones"


def outside_faults(before, after, region):
    """Outside the region, the terrain, the heights, the areas and the children are all as they were."""
    side, (left, top, width, height) = before.representation_data["wfc"]["cells_per_tile"], region

    def outside(x, y):
        return not (left <= x // side < left + width and top <= y // side < top + height)

    def view(draft):
        data = draft.representation_data
        legend, heights = data["terrain"]["legend"], data.get("heightfield")
        return {
            "squares": {
                (x, y, legend[code]["name"], heights and heights[y][x])
                for y, row in enumerate(data["terrain"]["grid"])
                for x, code in enumerate(row)
                if outside(x, y)
            },
            "areas": {tuple(sorted(at for at in each if outside(*at))) for each in grounds(draft)} - {()},
            "children": {_facts(child) for child in draft.children if outside(child.map_x, child.map_y)},
        }

    old, new = view(before), view(after)
    for part in old:
        if changed := old[part] ^ new[part]:
            yield f"{len(changed)} {part} outside the region differ, such as {str(next(iter(changed)))[:120]}"

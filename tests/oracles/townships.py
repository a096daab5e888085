"""Seeded settlements in every sort of surroundings, for the tests and the long proof."""

from generators import Context, Surroundings, generate
from generators.seeds import Stream

KINDS = ("town", "village", "port", "town", "village", "city")
SIDES = ("north", "east", "south", "west")


def surroundings(seed):
    """Any sides at all, with the ones that worlds give most often the most likely."""
    stream = Stream(seed, "proof")
    shores = stream.shuffled(SIDES)[: stream.choice((0, 1, 2, 3, 4), (50, 32, 12, 4, 2))]
    lake = bool(shores) and stream.chance(0.2)
    river = stream.shuffled(SIDES)[:2] if stream.chance(0.5) else ()
    if river and shores and river[0] != shores[0] and stream.chance(0.7):
        river[1] = shores[0]
    return Surroundings(
        terrain=stream.choice(("plains", "forest", "hills", "mountains")),
        height=stream.between(1, 900),
        slope=(round(stream.uniform(-0.1, 0.1), 3), round(stream.uniform(-0.1, 0.1), 3)),
        roads=tuple(side for side in SIDES if stream.chance(0.08 if side in shores else 0.65)),
        river=tuple(river),
        sea=() if lake else tuple(shores),
        lake=tuple(shores) if lake else (),
    )


def settlement(seed, **options):
    """A draft, and the sides that its oracle needs."""
    kind, around = KINDS[seed % len(KINDS)], surroundings(seed)
    if kind == "port" and not around.sea + around.lake:
        kind = "town"
    draft = generate("town", seed=seed, options=options, context=Context(kind=kind, surroundings=around))
    shores = around.sea + around.lake
    island = len(shores) == 4  # It has no landward side to wall, unless a road makes one.
    walled = False if kind == "village" else None if island else True
    return draft, {"roads": around.roads, "river": around.river, "sea": shores, "walled": walled}


def district_of(child, seed=None, options=None, **context):
    """A town's child, filled as the tree would fill it."""
    context = Context(name=child.name, kind=child.kind, brief=child.brief, **context)
    return generate("district", seed=child.generation["seed"] if seed is None else seed, options=options, context=context)

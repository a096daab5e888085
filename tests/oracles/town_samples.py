"""Seeded settlements in every sort of surroundings, for the tests and the long proof."""

from generators import Context, Kept, Surroundings, generate
from generators.seeds import Stream
from generators.surroundings import survey
from tests.oracles.battle_samples import BIOMES
from tests.oracles.towns import (
    border_faults,
    district_faults,
    house_faults,
    street_faults,
    tavern_faults,
    town_faults,
    water_faults,
)

KINDS = ("town", "village", "port", "town", "village", "city")
WARDS = ("market", "merchants", "craftsmen", "noble", "keep", "temple", "garrison", "park", "slum", "docks")
WARDS += ("village",)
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
        bay=len(shores) in (1, 2) and not lake and stream.chance(0.4),
        biome=stream.choice(BIOMES),
    )


def settlement(seed, **options):
    """A draft, and the sides that its oracle needs."""
    kind, around = KINDS[seed % len(KINDS)], surroundings(seed)
    if kind == "port" and not around.sea + around.lake:
        kind = "town"
    draft = generate("town", seed=seed, options=options, context=Context(kind=kind, surroundings=around))
    return draft, _sides(kind, around)


def _sides(kind, around):
    shores = around.sea + around.lake
    bay = around.bay and len(shores) < 3 and not set(shores) <= set(around.roads)
    walled = False if kind == "village" else None
    return {"roads": around.roads, "river": around.river, "sea": shores, "walled": walled, "bay": bay}


def settlements_of(world):
    """Each settlement of a world, filled as the tree would fill it, with its sides."""
    for child in world.children:
        if child.kind in KINDS:
            around = survey(world.representation_data, child.map_x, child.map_y)
            context = Context(name=child.name, kind=child.kind, surroundings=around, brief=child.brief)
            town = generate("town", seed=child.generation["seed"], options=child.options, context=context)
            yield town, _sides(child.kind, around)


def district_of(child, seed=None, options=None, **context):
    """A town's child, filled as the tree would fill it."""
    context = Context(name=child.name, kind=child.kind, brief=child.brief, **context)
    seed = child.generation["seed"] if seed is None else seed
    return generate("district", seed=seed, options=options, context=context)


def settlement_faults(town, sides):
    faults = list(town_faults(town, **sides))
    if town.kind == "village" and len(town.children) != 1:
        faults.append(f"the village has {len(town.children)} districts")
    return faults


def filled_faults(town, kept=(), districts=None):
    """The faults of all a town's districts, and of their borders. `kept` are from before a re-roll."""
    children = {child.key: child for child in (*town.children, *kept)}
    districts = dict(zip(children, districts or map(district_of, children.values()), strict=True))
    faults = [f"{key}: {fault}" for key, each in districts.items() for fault in district_faults(each)]
    if not any(child.key.startswith("tavern") for each in districts.values() for child in each.children):
        faults.append("it has no tavern")
    maps = {key: each.representation_data for key, each in districts.items()}
    if not kept:
        faults += [
            *house_faults(town.representation_data["extra"]["drawing"]["houses"], maps),
            *street_faults(maps),
        ]
    if len(districts) == 1:
        faults += tavern_faults(town, *districts.values())
    return faults + list(border_faults(maps))


def ordered_faults(seed):
    """The faults of a small settlement that is told its population and what to have, and of its districts."""
    stream = Stream(seed, "orders")
    asked = {option: stream.chance(0.6) for option in ("walls", "citadel", "temple", "plaza")}
    town, sides = settlement(seed, population=stream.choice((30, 150, 400, 1200)), **asked)
    # An island has no landward side to wall, unless a road makes one.
    sides["walled"] = None if len(sides["sea"]) == 4 else asked.pop("walls")
    districts = [district_of(child) for child in town.children]
    uses = {child.attributes.get("use") for each in districts for child in each.children}
    terrain = {entry["name"] for each in districts for entry in each.representation_data["terrain"]["legend"]}
    found = {"citadel": "keep" in uses, "temple": "temple" in uses, "plaza": "stall" in terrain}
    wrong = [f"{option} is {has}" for option, has in found.items() if has != asked[option]]
    return wrong + settlement_faults(town, sides) + filled_faults(town, districts=districts)


def lone_district_faults(seed):
    ward, around = WARDS[seed % len(WARDS)], surroundings(seed)
    draft = generate("district", seed=seed, options={"ward": ward}, context=Context(surroundings=around))
    faults = list(district_faults(draft, roads=around.roads))
    shores = around.sea + around.lake
    if shores or around.river or ward != "docks":  # Docks with no water get a shore of their own.
        faults += water_faults(draft.representation_data, around.roads, around.river, shores)
    return faults


def as_kept(child, **changes):
    fields = ("key", "name", "kind", "map_x", "map_y", "secret", "number", "options", "brief")
    return Kept(**{field: getattr(child, field) for field in fields} | changes)


def outside_of(draft, region):
    """The children that a re-roll of the region keeps."""
    size, (x, y, width, height) = draft.representation_data["wfc"]["cells_per_tile"], region
    return tuple(
        as_kept(child)
        for child in draft.children
        if not (x <= child.map_x // size < x + width and y <= child.map_y // size < y + height)
    )


def variety(towns):
    """How many districts the towns have, and how many different names, descriptions and first sentences."""
    districts = [child for town in towns for child in town.children]
    return len(districts), *(
        len(set(map(part, districts)))
        for part in (lambda d: d.name, lambda d: d.description, lambda d: d.description.split(". ")[0])
    )

"""Battle maps in seeded buildings and surroundings of every sort, and what is wrong with each."""

import random

from generators import Context, Surroundings, generate
from tests.oracles import dungeons
from tests.oracles.battle_scenes import scene_faults

SCENES = ("interior", "bridge", "ford", "ruin", "wilds")
USES = """houses hovels villas barracks temple keep hall tavern inn smithy bakery shop apothecary stable
    guardhouse shrine mill guildhall brewery library den manor bathhouse tannery warehouse workshops
    observatory""".split()  # noqa: SIM905
TERRAINS = ("plains", "forest", "hills", "mountains", "swamp", "desert", "ash fields")
BIOMES = ("", "grassland", "desert", "oasis", "ice", "tundra", "taiga", "swamp", "rainforest", "savanna")
BIOMES += ("steppe", "moor", "volcanic waste")


def surroundings(chance):
    sides = list(dungeons.SIDES)
    shore = tuple(chance.sample(sides, chance.choice((0, 0, 0, 0, 1, 1, 2))))
    return Surroundings(
        terrain=chance.choice(TERRAINS),
        height=chance.randrange(2000),
        slope=(chance.uniform(-0.3, 0.3), chance.uniform(-0.3, 0.3)),
        roads=tuple(chance.sample(sides, chance.randrange(5))),
        river=tuple(chance.sample(sides, chance.choice((0, 2, 2)))),
        **{chance.choice(("sea", "lake")): shore},
        biome=chance.choice(BIOMES),
    )


def battle_faults_of(scene, seed):
    chance = random.Random(f"{scene} {seed}")
    if scene == "interior":
        size, door = [chance.randint(4, 24), chance.randint(4, 24)], chance.choice(list(dungeons.SIDES))
        brief = {"use": chance.choice(USES), "size": size, "door": door}
        draft = generate("battle", seed=seed, context=Context(kind="building", brief=brief))
        return [*dungeons.battle_faults(draft), *dungeons.interior_faults(draft, size, door)]
    land = surroundings(chance)
    draft = generate("battle", seed=seed, context=Context(kind=scene, surroundings=land))
    return [
        *dungeons.battle_faults(draft),
        *dungeons.outdoor_faults(draft, scene, land),
        *scene_faults(draft, scene),
    ]

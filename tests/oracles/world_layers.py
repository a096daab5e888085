"""Judges a world's biomes, realms and named areas from what is stored. It imports nothing of the product."""

import tomllib
from itertools import groupby, product
from pathlib import Path

import numpy as np
from scipy import ndimage

from tests.oracles.worlds import EIGHT, SIDES

SETTING = tomllib.loads((Path(__file__).parents[2] / "examples/two_kingdoms.toml").read_text())
SETTLEMENTS = ("city", "town", "village", "port")
FORESTS = ("taiga", "temperate forest", "rainforest")
FROZEN, HOT = ("ice", "tundra"), ("desert", "savanna", "rainforest")
NEVER_BESIDE = {*product(FROZEN, HOT), *product(["desert"], ["rainforest", "swamp", "taiga"])}
COVERS = {"forest": FORESTS, "desert": ["desert", "oasis"], "marsh": ["swamp"], "moor": ["moor"]}
TYPICAL = {
    "arctic": (FROZEN, 0.55),
    "cold": (("taiga", "tundra", "moor"), 0.4),
    "temperate": (("grassland", "temperate forest", "steppe"), 0.45),
    "arid": (("desert",), 0.4),
    "tropical": (("rainforest", "savanna"), 0.6),
}
"""The biomes that must cover at least this share of the land."""


def biomes(world):
    return _names(world.data["biomes"])


def realms(world):
    return _names(world.data["realms"])


def _names(layer):
    return np.array([entry["name"] for entry in layer["legend"]])[np.array(layer["grid"])]


def cells_of(world, area):
    mask = np.zeros_like(world.sea)
    for x, y, width, height in area["rects"]:
        mask[y : y + height, x : x + width] = True
    return mask


def layer_faults(world):
    """Every broken promise about the three layers."""
    return [*_biomes(world), *_realms(world), *_areas(world)]


def _biomes(world):
    grid, names = np.array(world.data["biomes"]["grid"]), biomes(world)
    if ((grid == 0) != world.wet).any():
        yield "the biomes and the water disagree"
    legend = [entry["name"] for entry in world.data["biomes"]["legend"]]
    for first, second in ((grid[:, :-1], grid[:, 1:]), (grid[:-1], grid[1:])):
        for pair in np.unique(first * len(legend) + second).tolist():
            a, b = (legend[each] for each in divmod(pair, len(legend)))
            if (a, b) in NEVER_BESIDE or (b, a) in NEVER_BESIDE:
                yield f"{a} touches {b}"
    if not np.isin(names[world.terrain == "forest"], [*FORESTS, "swamp", "volcanic waste"]).all():
        yield "a forest has a biome without trees"
    if np.isin(names[world.terrain == "plains"], FORESTS).any():
        yield "open plains have a biome of trees"


def _realms(world):
    owners, legend = realms(world), world.data["realms"]["legend"]
    if (owners[world.sea] != "").any():
        yield "a realm owns the sea"
    if len({entry["color"] for entry in legend}) < len(legend):
        yield "two realms have one colour"
    for realm in legend[1:]:
        _, _, x, y = world.places[realm["capital"]]
        if owners[y, x] != realm["name"]:
            yield f"the capital of {realm['name']} lies outside it"
        if not (realm["form"] and realm["description"]):
            yield f"{realm['name']} has no form of rule or no description"


def _areas(world):
    lands, names = ndimage.label(~world.sea)[0], biomes(world)
    for area in world.data["named_areas"]:
        cells, kind, title = cells_of(world, area), area["type"], f"the {area['type']} {area['name']}"
        if (world.sea[cells] != (kind in ("sea", "bay", "strait"))).any():
            yield f"{title} lies on the wrong side of the shore"
        if not all(cells[y, x] for x, y in area["label"]):
            yield f"the label of {title} leaves it"
        if kind == "island" and (cells != (lands == lands[cells][0])).any():
            yield f"{title} is not one whole land mass"
        if kind in COVERS and np.isin(names[cells & ~world.wet], COVERS[kind]).mean() < 0.6:
            yield f"{title} has other biomes"


def climate_faults(world, climate):
    """Each way in which a default world fails to look like its one climate."""
    found, names = [], biomes(world)
    typical, least = TYPICAL[climate]
    if (share := np.isin(names[~world.wet], typical).mean()) < least:
        found.append(f"only {share:.0%} of the land is {' or '.join(typical)}")
    lowland = names[~world.wet & (world.heights < 400)]
    if np.isin(lowland, ["ice"] if climate in ("arid", "tropical", "temperate") else HOT).any():
        found.append("the lowland has a biome of another climate")
    homes = [names[y, x] for _, kind, x, y in world.places.values() if kind in SETTLEMENTS]
    if world.shaped and "desert" in homes:
        found.append("a settlement in the desert has no oasis")
    if homes.count("ice") > max(len(homes) / 2, 0):
        found.append("most people live on the ice")
    return found


def coast_faults(world, coasts):
    """A side with no coast must be mostly land, with roads and, if most are so, rivers running off."""
    inland = np.zeros_like(world.sea)
    for side in SIDES.keys() - set(coasts):
        inland[SIDES[side]] = True
    found = ["the sides with no coast are mostly sea"] * bool(world.sea[inland].mean() > 0.6)
    found += ["an inland map has sea"] * bool(world.sea.any() and not coasts)
    for part in ("rivers", "roads") if len(coasts) < 2 else ("roads",):
        ends = (line["points"][at] for line in world.data[part] for at in (0, -1))
        if not any(inland[y, x] for x, y in ends):
            found.append(f"no {part} run off the edge")
    return found


def bank_faults(world, line, first, second):
    """Beside each dry point of a line, but for its very ends, both realms must be found and no other."""
    owners = realms(world)
    for x, y in line[2:-2]:
        near = np.s_[max(y - 2, 0) : y + 3, max(x - 2, 0) : x + 3]
        if not world.wet[near].any() and not {first, second} <= set(owners[near].ravel().tolist()):
            return [f"{first} and {second} do not meet at {x},{y}"]
    return []


def longest_straight_edge(mask):
    """The longest run of an outline along a row or a column, in cells."""
    edges = (mask[1:] != mask[:-1], (mask[:, 1:] != mask[:, :-1]).T)
    rows = (row.tolist() for each in edges for row in each if row.any())
    return max((len(list(run)) for row in rows for is_edge, run in groupby(row) if is_edge), default=0)


def setting_faults(world):
    """Each way in which a world fails to be SETTING."""
    names, found = biomes(world), []
    lands, _ = ndimage.label(~world.sea, EIGHT)
    mainland = lands == np.bincount(lands[lands > 0]).argmax()
    rows = np.nonzero(mainland & ~world.wet)[0]
    covers = names[mainland & ~world.wet]
    if np.isin(covers[rows <= np.quantile(rows, 0.15)], FROZEN).mean() < 0.8:
        found.append("the north is not frozen")
    if np.isin(covers[rows >= np.quantile(rows, 0.8)], ("desert", "oasis")).mean() < 0.4:
        found.append("the south is no desert")
    kingdoms = [
        (e["name"], e["form"], world.places[e["capital"]][0]) for e in world.data["realms"]["legend"][1:]
    ]
    if kingdoms != [("Westmark", "kingdom", "Highgarth"), ("Sarrakh", "kingdom", "Zar Amun")]:
        found.append(f"the realms are {kingdoms}")
    found += bank_faults(world, world.named("rivers", "Aln")["points"], "Westmark", "Sarrakh")
    isle, (summit,) = (
        cells_of(world, world.named("named_areas", "Cinder Isle")),
        world.named("named_areas", "Mount Ash")["label"],
    )
    if (ndimage.binary_dilation(isle, EIGHT, 3) & mainland).any():
        found.append("Cinder Isle is a peninsula")
    if longest_straight_edge(isle) > 20:
        found.append("Cinder Isle has a ruler-straight shore")
    x, y = summit
    if not (isle[y, x] and world.heights[y, x] > 1500 and names[y, x] == "volcanic waste"):
        found.append("Cinder Isle has no volcano")
    _, _, x, y = world.place("House of Embers")
    return found + ["the temple is not on the island"] * (not isle[y, x])

"""Draws the gallery: `python examples/gallery.py [FOLDER]`, into docs/gallery by default.

It works in a database of its own, which it deletes afterwards.
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from locations import Location, Tree, connect

WIDTH = 1600
QUALITY = 82
THEMED = (
    ("mine", 5, "parchment"),
    ("sewer", 7, "painted"),
    ("temple", 3, "painted"),
    ("fortress", 1, "parchment"),
)


def first(tree: Tree, parent: Location, kind: str) -> Location:
    return next(child for child in tree.children(parent) if child.kind == kind)


def pictures(tree: Tree) -> Iterator[tuple[str, bytes]]:
    aldor = tree.generate("world", name="Aldor", seed=5)
    city, port = first(tree, aldor, "city"), first(tree, aldor, "port")
    yield "parchment", tree.render(aldor, style="parchment")
    yield "painted", tree.render(aldor, style="painted", route=(city, port))
    yield "hex", tree.render(aldor, style="hex")
    yield "iso", tree.render(aldor, style="iso")

    setting = tomllib.loads(Path(__file__).with_name("two_kingdoms.toml").read_text(encoding="utf-8"))
    varn = tree.generate("world", name="Varn", seed=7, options=setting)
    yield "two_kingdoms", tree.render(varn, style="parchment")
    yield "political", tree.render(varn, style="political")

    pins = ["mountains@north-west", "ocean@centre"]
    yield "tiles", tree.render(tree.generate("wfc-world", seed=7, options={"pins": pins}), style="tiles")

    tree.ensure_map(city)
    yield "town", tree.render(city, style="parchment")
    district = first(tree, city, "district")
    tree.ensure_map(district)
    yield "district", tree.render(district, style="painted")

    desert = {"biome": "desert", "population": 900, "river": "north,south", "walls": True, "citadel": True}
    yield (
        "desert_town",
        tree.render(tree.generate("town", name="Qasr", seed=3, options=desert), style="painted"),
    )
    yield "cliffs", tree.render(tree.generate("battle", seed=25, options={"biome": "hills"}), style="painted")

    crypt = tree.generate("dungeon", under=aldor, name="Sunken Crypt", seed=7, options={"theme": "crypt"})
    yield "dungeon", tree.render(first(tree, crypt, "level"), style="parchment")
    for theme, seed, style in THEMED:
        site = tree.generate("dungeon", seed=seed, options={"theme": theme, "levels": 2, "locks": 4})
        yield theme, tree.render(first(tree, site, "level"), style=style)
    scene = {"scene": "bridge", "biome": "forest"}
    ambush = tree.generate("battle", name="Ambush at the Bridge", seed=7, options=scene)
    yield "battle", tree.render(ambush, style="painted")

    inn = tree.generate("building", name="The Eel", seed=4, options={"use": "inn"})
    yield "inn", tree.render(inn, style="painted")
    yield "castle", tree.render(tree.generate("castle", name="Harrow Castle", seed=1), style="painted")


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1] / "docs/gallery"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ.pop("LOCATIONS_DATABASE_URL", None)
    with TemporaryDirectory(prefix="locations-gallery-") as home:
        os.environ["LOCATIONS_HOME"] = home
        try:
            with connect() as tree:
                for name, png in pictures(tree):
                    image, file = Image.open(BytesIO(png)).convert("RGB"), folder / f"{name}.webp"
                    image.thumbnail((WIDTH, WIDTH), Image.Resampling.LANCZOS)
                    image.save(file, quality=QUALITY, method=6)
                    print(f"Wrote {file}")
        finally:
            subprocess.run([sys.executable, "-m", "cli", "db", "stop"], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main()

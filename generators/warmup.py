"""Compiles every kernel ahead of its first use: `python -m generators.warmup`, as when building an image."""

from contextlib import suppress

from generators import generate
from generators.errors import GenerationError
from generators.wfc import Connected, Count, Separation, load_tileset, solve


def warm_up() -> None:
    for name in ("world", "town", "district", "battle"):
        generate(name, seed=1)
    for theme in ("crypt", "cave"):
        generate("level", seed=1, options={"theme": theme})
    tiles = load_tileset("overworld")
    solve(tiles, 30, 20, seed=1, constraints=[Connected("land"), Separation("mountains", 6)])
    # Only a problem on which the search stalls reaches the kernel that backtracks.
    with suppress(GenerationError):
        solve(tiles, 4, 4, seed=1, constraints=[Count("forest", 9), Separation("forest", 2)], budget=500_000)


if __name__ == "__main__":
    warm_up()

"""Which theme a dungeon gets when none is asked for."""

from generators.contract import Context, Surroundings
from generators.seeds import Stream
from generators.sites.options import SiteOptions
from generators.wfc import TilesetError, load_tileset

_LOWLAND = {"crypt": 6, "mixed": 3, "cave": 1}
_UPLAND = {"crypt": 3, "mixed": 4, "cave": 3}


def choose_theme(options: SiteOptions, context: Context, random: Stream, mixed: bool) -> str:
    """One whose tiles the options can name: the brief's if it can be. Caves are likelier in high ground."""
    if options.tileset:
        return "cave" if any("cavern" in tile.tags for tile in options.tiles("crypt").tiles) else "crypt"
    known = [theme for theme in ("crypt", "cave") if _knows_the_names(theme, options)] or ["crypt"]
    known += ["mixed"] * (mixed and len(known) == 2)
    if context.brief.get("theme") in known:
        return str(context.brief["theme"])
    land = context.surroundings or Surroundings()
    odds = _UPLAND if land.terrain in ("hills", "mountains") else _LOWLAND
    return random.choice(known, [odds[theme] for theme in known])


def _knows_the_names(theme: str, options: SiteOptions) -> bool:
    try:
        for selector in (*options.weights, *(pin.tile for pin in options.pins)):
            load_tileset(theme).mask(selector)
    except TilesetError:
        return False
    return True

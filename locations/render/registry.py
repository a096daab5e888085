"""The picture styles by name. Help texts derive from this, so it loads no numpy and no imaging library."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PictureStyle:
    name: str
    summary: str
    worlds: bool = True
    """Whether it draws worlds. If so, the module `locations.render.worlds.<name>` does the drawing."""
    sites: bool = False
    """Whether it draws sites. If so, sites/styles.toml has a record of the same name."""
    shows_tiles: bool = False
    """Whether it shows the solver's grid. Its world module then draws any map that has one, and no other."""
    numbered: bool = False
    """Whether it prints hex numbers. A party's picture is then not cropped, as that would change them."""


STYLES = {
    style.name: style
    for style in (
        PictureStyle("parchment", "ink on aged paper", sites=True),
        PictureStyle("painted", "full colour, with light and shade", sites=True),
        PictureStyle("hex", "a world as numbered hexes", numbered=True),
        PictureStyle("iso", "a world in isometric relief"),
        PictureStyle("tiles", "the solver's grid of tiles", shows_tiles=True),
        PictureStyle("political", "a world's realms in flat colours"),
        PictureStyle("ink", "black and white, to save ink", sites=True),
    )
}
"""The first is the default."""

LAYERS = ("borders", "roads", "labels", "key", "grid", "ornaments")
"""The parts of a picture that can be left out."""

"""The arguments that choose what a picture shows."""

from typing import Annotated

from locations.arguments.signatures import Help
from locations.render.registry import LAYERS

WINDOW_HELP = Help("Draw only this part of a world, in cells, with more detail.", "X,Y,W,H")
Window = Annotated[tuple[int, int, int, int], WINDOW_HELP]
Hide = Annotated[tuple[str, ...], Help(f"Layers to leave out: {', '.join(LAYERS)}.", "LAYER")]

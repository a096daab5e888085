"""The methods of `Tree` for pictures and exports."""

import os
from collections.abc import Callable, Iterable
from typing import Literal

from locations.api.reads import Reads
from locations.values import Ref


class Pictures(Reads):
    def render(
        self,
        ref: Ref,
        *,
        style: str | None = None,
        format: Literal["png", "svg"] = "png",
        width: int | None = None,
        route: tuple[Ref, Ref] | None = None,
        font: str | os.PathLike[str] | None = None,
        window: tuple[int, int, int, int] | None = None,
        hide: Iterable[str] = (),
    ) -> bytes:
        """A picture of the location's map, perhaps with a route on it.

        `font` is a font file for the letters that the packaged font lacks. It defaults to `LOCATIONS_FONT`.
        `window` is the x, y, width and height of the part of a world to draw, in cells. `hide` names the
        layers to leave out: `borders`, `roads`, `labels`, `key`, `grid` or `ornaments`.
        """
        from locations.render import render

        sheet = self.sheet(ref, route=route)
        return render(sheet, style=style, format=format, width=width, font=font, window=window, hide=hide)

    def export(
        self,
        ref: Ref,
        format: str,
        *,
        stem: str | None = None,
        square: bool = False,
        style: str | None = None,
        progress: Callable[[int, int], None] | None = None,
        degrees: bool = False,
        paper: str | None = None,
        layout: str | None = None,
    ) -> dict[str, bytes]:
        """Files by name, as `uvtt`, `tiled`, `geojson`, `markdown` or `pdf`.

        The first three give a file for each floor. A `pdf` is on `a4` or `letter` paper, and its `layout` is
        `booklet`, or `poster` for one inch to a square.
        """
        from locations.generation import exports

        options = stem, square, style, degrees, paper, layout
        return self._access.snapshot(exports.prepare, ref, format, *options)(progress)

"""Puts a site's grids into the stored shape of a map."""

from collections.abc import Mapping, Sequence
from typing import Any

from generators.map_schema import FORMAT, SQUARE_M
from generators.sites.legend import Grid, Legend


def stored_map(
    legend: Legend,
    terrain: Grid,
    *,
    theme: str,
    wfc: Mapping[str, Any],
    cell_size_m: float = SQUARE_M,
    areas: Sequence[Mapping[str, Any]] = (),
    heightfield: Grid | None = None,
    extra: Mapping[str, Any] | None = None,
) -> dict[str, Any]:
    """A draft's `representation_data`. `wfc` comes from `generators.wfc.stored_wfc`."""
    data = {
        "format": FORMAT,
        "width": terrain.shape[1],
        "height": terrain.shape[0],
        "cell_size_m": cell_size_m,
        "theme": theme,
        "terrain": legend.stored(terrain),
        "wfc": dict(wfc),
    }
    heights = None if heightfield is None else heightfield.tolist()
    optional = {"areas": list(areas), "heightfield": heights, "extra": dict(extra or {})}
    return data | {key: value for key, value in optional.items() if value}

"""The export formats by name. Help texts derive from this, so it loads no numpy and no imaging library."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ExportFormat:
    name: str
    summary: str
    writer: str | None = None
    """The module whose function `files` writes maps in this format. None for a format of whole subtrees."""


FORMATS = {
    each.name: each
    for each in (
        ExportFormat("uvtt", "Universal VTT", "locations.export.uvtt"),
        ExportFormat("tiled", "Tiled JSON", "locations.export.tiled"),
        ExportFormat("geojson", "GeoJSON", "locations.export.geojson"),
        ExportFormat("markdown", "a Markdown key"),
        ExportFormat("pdf", "a booklet or a poster to print"),
    )
}

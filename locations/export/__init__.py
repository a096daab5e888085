"""Maps and keys in the formats of other tools. Values go in and bytes come out."""

from locations.export.formats import export_map
from locations.export.markdown import markdown_key
from locations.export.registry import FORMATS

__all__ = ["FORMATS", "export_map", "markdown_key"]

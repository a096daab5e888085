"""Map generators: options, a seed and a context go in, and a draft comes out. No database is involved."""

from importlib import import_module
from typing import TYPE_CHECKING

from generators.errors import CannotFit, GenerationError, InvalidOptions, PluginError

if TYPE_CHECKING:
    from generators.contract import (
        SELF,
        SIBLING,
        Context,
        Draft,
        DraftEdge,
        Generator,
        Kept,
        Outcome,
        Surroundings,
    )
    from generators.options import Options
    from generators.runner import generate
    from generators.seeds import Stream

__all__ = [
    "SELF",
    "SIBLING",
    "CannotFit",
    "Context",
    "Draft",
    "DraftEdge",
    "GenerationError",
    "Generator",
    "InvalidOptions",
    "Kept",
    "Options",
    "Outcome",
    "PluginError",
    "Stream",
    "Surroundings",
    "generate",
]

_HOMES = {"Options": "options", "Stream": "seeds", "generate": "runner"}


def __getattr__(name: str) -> object:
    """Imports the public names on first use, so that code that only reads the tree never loads pydantic."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"generators.{_HOMES.get(name, 'contract')}"), name)

"""Tools for a language model, over the Model Context Protocol. Needs the `mcp` extra."""

from locations.serve.mcp.server import create_server

__all__ = ["create_server"]

"""The HTTP API and the viewer. Needs the `serve` extra."""

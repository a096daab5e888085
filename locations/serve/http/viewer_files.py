"""Serves the viewer's files."""

from pathlib import Path

from fastapi import FastAPI, Response

import locations.render

_VIEWER = Path(__file__).with_name("viewer")
_HEADING_FONT = Path(locations.render.__file__).with_name("typeface") / "SourceSerifPro-Semibold.ttf"
# Not from `mimetypes`: on some machines it calls a script plain text, which a browser then refuses.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
}


def add_viewer(app: FastAPI) -> None:
    """Give each of the viewer's files a route of its own, so that no request's text becomes a file's path."""
    files = {f"/viewer/{file.relative_to(_VIEWER).as_posix()}": file for file in _VIEWER.rglob("*")}
    files["/"] = files["/index.html"] = files.pop("/viewer/index.html")
    files["/viewer/styles/heading.ttf"] = _HEADING_FONT
    for path, file in files.items():
        if file.suffix in _MEDIA_TYPES:
            content = Response(file.read_bytes(), media_type=_MEDIA_TYPES[file.suffix])
            app.add_route(path, content, methods=["GET"], include_in_schema=False)  # type: ignore[arg-type]

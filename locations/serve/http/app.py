"""Puts the routes, the viewer and the access control together as one ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version
from typing import Any

from anyio.to_thread import current_default_thread_limiter
from fastapi import Depends, FastAPI
from starlette.middleware.cors import CORSMiddleware

from locations.api import Tree
from locations.db.engines import POOL_SIZE
from locations.serve.http import idempotency, notices, response_models
from locations.serve.http.access_control import AccessControl
from locations.serve.http.dependencies import Resources
from locations.serve.http.error_handlers import HANDLED_ERRORS, answer_error
from locations.serve.http.events.hub import EventHub
from locations.serve.http.picture_cache import PictureCache
from locations.serve.http.process_pool import ProcessPool
from locations.serve.http.routes import (
    catalog,
    edits,
    files,
    generation,
    history,
    map_edits,
    maps,
    parties,
    reads,
    tokens,
    travel,
)
from locations.serve.http.settings import API, Settings
from locations.serve.http.viewer_files import add_viewer

_DRAWING_PROCESSES = 2
_PICTURE_CACHE = 128 * 2**20
_EXPOSED = ("ETag", "Location", "Content-Disposition", "Retry-After", idempotency.REPLAYED)
_FAILURES: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": response_models.Failure, "description": "Refused."},
    "5XX": {"model": response_models.Failure, "description": "The server, database or generator failed."},
}


def create_app(tree: Tree, settings: Settings) -> FastAPI:
    """The application for a tree. Its worker processes reach the same database by `settings.database_url`."""

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, Resources]]:
        # A thread beyond the pool's size could only wait for a connection.
        current_default_thread_limiter().total_tokens = POOL_SIZE
        with (
            closing(ProcessPool("maps", settings.max_generations, settings)) as generating,
            closing(ProcessPool("pictures", _DRAWING_PROCESSES, settings)) as drawing,
            closing(EventHub(tree._access, settings)) as events,
        ):
            events.start()
            pictures = PictureCache(_PICTURE_CACHE)
            yield {"resources": Resources(settings, app.version, tree, generating, drawing, pictures, events)}

    app = FastAPI(
        title="locations-tree",
        summary="A game's world as one tree of locations, with generated maps and travel times.",
        version=version("locations-tree"),
        lifespan=lifespan,
        # FastAPI's documentation pages load their scripts from a CDN.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        dependencies=[Depends(notices.warn_of_unknown_parameters)],
        exception_handlers=dict.fromkeys(HANDLED_ERRORS, answer_error),
    )
    for module in (
        reads,
        travel,
        parties,
        maps,
        map_edits,
        edits,
        generation,
        files,
        catalog,
        history,
        tokens,
    ):
        app.include_router(module.router, prefix=API, responses=_FAILURES)
    app.include_router(reads.last, prefix=API, responses=_FAILURES)
    add_viewer(app)
    _declare_tokens(app.openapi(), settings)
    app.state.query_parameters = notices.query_parameters(app.openapi())
    app.add_middleware(notices.NoticeHeaders)
    app.add_middleware(idempotency.Idempotency, access=tree._access, settings=settings)
    app.add_middleware(AccessControl, access=tree._access, settings=settings)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=["*"],
            allow_headers=["*"],
            expose_headers=[*_EXPOSED, *notices.HEADERS],
        )
    return app


def _declare_tokens(schema: dict[str, Any], settings: Settings) -> None:
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    schema["security"] = [{"token": []}] if settings.needs_token else [{}, {"token": []}]

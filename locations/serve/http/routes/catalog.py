"""The caller's session, and the installed generators and tile sets."""

from fastapi import Response

from generators.errors import InvalidOptions
from generators.registry import describe_generator, describe_generators
from locations.errors import NotFound
from locations.serve.http import response_models, tasks
from locations.serve.http.callers import current_caller
from locations.serve.http.dependencies import Reader, Server, new_router
from locations.serve.http.responses import answer

router = new_router("catalog")


@router.get("/session", response_model=response_models.Session)
async def get_session(server: Server, tree: Reader) -> Response:
    """The caller's role, world and party, and the server's version and limits."""
    audience, actor, _ = current_caller()
    role = "party" if audience.party else "player" if audience.players else "game_master"
    view = {"role": role, "world_id": audience.root, "party_id": audience.party, "actor": actor}
    facts = {"version": server.version, "max_tiles": server.settings.max_tiles}
    return answer(view | facts | {"compiling": server.generating.compiling.count})


@router.get("/generators", response_model=response_models.Items[response_models.GeneratorSummary])
def list_generators() -> Response:
    """The installed generators."""
    return answer({"items": describe_generators()})


@router.get("/generators/{name}", response_model=response_models.Generator)
def get_generator(name: str) -> Response:
    """One generator, with the schema of its options."""
    try:
        return answer(describe_generator(name))
    except InvalidOptions as error:
        raise NotFound(str(error), **error.details) from None


@router.get("/tilesets/{name}", response_model=response_models.Tileset)
async def get_tileset(server: Server, name: str) -> Response:
    """The tiles of a built-in tile set, which pins and weights can name."""
    return answer(await server.drawing.run(tasks.describe_tileset, name))

"""The places of a realm or a named area."""

from fastapi import Response

from locations import arguments as args
from locations.arguments.territories import Territory
from locations.serve.http import response_models
from locations.serve.http.dependencies import LOCATION, Reader, Ref, new_router
from locations.serve.http.responses import listing

router = new_router("reading")


@router.get(f"{LOCATION}/places", response_model=response_models.Items[response_models.Location])
def list_places_in(tree: Reader, ref: Ref, name: Territory, kind: args.KindFilter | None = None) -> Response:
    """The places on a world's map that lie in the realm or the named area."""
    return listing(tree.places_in(ref, name, kind=kind))

"""Edits to maps, and their named features."""

from typing import Annotated, Any

from fastapi import Body, Response
from pydantic import BaseModel, Field, GetPydanticSchema, SkipValidation

from generators.map_schema import Map
from locations import arguments as args
from locations.arguments import map_edits as map_args
from locations.map_edits.shapes import MAX_CELLS, cells_of
from locations.serve.http import response_models
from locations.serve.http.dependencies import (
    LOCATION,
    IfMatch,
    Reader,
    Ref,
    Writer,
    expected_revision,
    new_router,
)
from locations.serve.http.request_models import Cell, RequestBody
from locations.serve.http.response_models import WithWarnings
from locations.serve.http.responses import answer, listing
from locations.values import Location

router = new_router("editing maps")

_Rect = Annotated[list[args.Count], Field(min_length=4, max_length=4)]
_Line = Annotated[list[Cell], Field(min_length=2)]
# The schema describes a map, and `Tree.set_map` checks it.
_AS_A_MAP = GetPydanticSchema(lambda _, handler: handler.generate_schema(SkipValidation[Map]))


class Stroke(RequestBody, map_args.Paint):
    """The cells to paint with one name. Give at least one of `cells`, `rects` and `lines`."""

    name: map_args.PaintName
    cells: list[Cell] = Field([], max_length=MAX_CELLS, description="Each is [x, y].")
    rects: list[_Rect] = Field([], description="Each is [x, y, width, height].")
    lines: list[_Line] = Field([], description="Each lists the cells that it runs through, as [x, y].")


class FeatureChanges(RequestBody, map_args.UpdateFeature):
    """Keys that are left out stay as they are."""

    feature: map_args.FeatureName


class Feature(BaseModel):
    """A named part of a map that is not a location."""

    type: str = Field(description="Such as river, lake, range, realm, sea or forest.")
    name: str
    description: str


class Features(WithWarnings):
    items: list[Feature]


class Paint(BaseModel):
    layer: map_args.Layer
    name: str
    color: str | None


def _edited(location: Location) -> Response:
    return answer(location.as_json() | {"warnings": []})


@router.post(f"{LOCATION}/paint", response_model=response_models.Updated)
def paint(tree: Writer, ref: Ref, body: Stroke, if_match: IfMatch = None) -> Response:
    """Paint cells of the location's map. Its edges follow, and a warning names any places cut off."""
    cells = dict.fromkeys(cells_of(body.cells, body.rects, body.lines), body.name)
    return _edited(
        tree.paint(ref, cells, layer=body.layer, revision=expected_revision(body.revision, if_match))
    )


@router.get(f"{LOCATION}/palette", response_model=response_models.Items[Paint])
def list_paints(tree: Reader, ref: Ref) -> Response:
    """The names with which the location's map can be painted, its own first."""
    from locations.map_edits.palette import paints

    sheet = tree.sheet(ref)
    return answer({"items": paints(sheet.data, sheet.location.representation_type == "world_map")})


@router.put(f"{LOCATION}/map", response_model=response_models.Updated)
def set_map(
    tree: Writer,
    ref: Ref,
    data: Annotated[Any, _AS_A_MAP, Body()],
    type: map_args.MapType | None = None,
    revision: args.Revision | None = None,
) -> Response:
    """Store a hand-made map, in place of any that the location has."""
    return _edited(tree.set_map(ref, data, representation_type=type, revision=revision))


@router.get(f"{LOCATION}/features", response_model=Features)
def list_features(tree: Reader, ref: Ref) -> Response:
    """The named rivers, lakes, ranges, areas and realms of the location's map."""
    return listing(tree.features(ref))


@router.patch(f"{LOCATION}/features", response_model=Feature)
def update_feature(tree: Writer, ref: Ref, body: FeatureChanges, if_match: IfMatch = None) -> Response:
    """Rename or describe a feature of the location's map."""
    revision = expected_revision(body.revision, if_match)
    return answer(tree.update_feature(ref, revision=revision, **body.given("revision")).as_json())

"""The arguments of `Tree`'s operations, declared once for the commands, HTTP and MCP.

An `Annotated` type declares one argument: its type, limits and help text. A keyword-only dataclass declares
a group of arguments, with their defaults. A command, an HTTP route or an MCP tool uses either as the type of
a parameter, and the model of a request's body inherits from the dataclass. For an example, follow `Find` to
`find` in cli/reads.py, and to `find_locations` in the HTTP routes and in the MCP tools.

`--help` imports this module, so it must not import pydantic, the database or numpy.
"""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from generators.seeds import MAX_SEED
from locations.arguments.signatures import Help, Limits, SchemaKeys
from locations.export.registry import FORMATS
from locations.render.registry import STYLES
from locations.tree.fields import MAX_AMOUNT, MAX_DESCRIPTION, MAX_KIND, MAX_NAME

Int64 = Annotated[int, SchemaKeys(format="int64")]
IdOrAddress = Int64 | str
_Amount = Annotated[float, Limits(ge=0, le=MAX_AMOUNT)]
Count = Annotated[int, Limits(ge=0, lt=2**31)]
CELL_OR_LOCATION = "A location's address or id, or a cell of its map, as in aldor@99,68."
_FROM_A_LIST = Limits(strict=False)  # Lets a JSON array stand for a tuple.

# Locations

Ref = Annotated[IdOrAddress, Help("A location's address, such as aldor/saltmere, or its id.", "REF")]
Refs = Annotated[tuple[str, ...], Limits(max_length=1000), Help("Addresses or ids.", "REF")]
Name = Annotated[str, Limits(min_length=1, max_length=MAX_NAME), Help("What it is called.")]
Kind = Annotated[
    str, Limits(min_length=1, max_length=MAX_KIND), Help("Any word, such as ruin. A region only groups.")
]
Slug = Annotated[str, Help("The last part of the address. Default: from the name.")]
Description = Annotated[str, Limits(max_length=MAX_DESCRIPTION), Help("Text that players may read.")]
Attributes = Annotated[dict[str, Any], Help("Any data of the game's own. Players never see it.")]
MergeAttributes = Annotated[
    bool, Help("Set the given attributes key by key, where null removes a key. Otherwise they replace all.")
]
Secret = Annotated[bool, Help("Hide it, with all inside it, from players.")]
Locked = Annotated[bool, Help("Keep it through regeneration.")]
NeedsMap = Annotated[bool, Help("Generate its map on a first visit. Turn it off for a place built by hand.")]
Coordinate = Annotated[_Amount, Help("The x or the y of a position, in cells.")]
XY = Annotated[tuple[_Amount, _Amount], _FROM_A_LIST, Help("Its x and y on the map above, in cells.", "X,Y")]
Revision = Annotated[Count, Help("Refuse unless the location is still at this revision.", "N")]
Recursive = Annotated[bool, Help("Delete everything below it too.")]
NewName = Annotated[Name, Help("A new name. The address stays.")]
NewKind = Annotated[Kind, Help("A new kind.")]
SearchText = Annotated[str, Help("A name or a part of one, whatever its case and accents.", "TEXT")]
KindFilter = Annotated[str, Help("Only locations of this kind, such as town or room.")]
Depth = Annotated[int, Limits(ge=0, usage_error=True), Help("The most levels to go down.", "N")]
Players = Annotated[bool, Help("Show only what players may know.")]
Parent = Annotated[Ref, Help("The new location's parent. Default: make a root.", "REF")]
Territory = Annotated[Name, Help("The name of a realm, or of an area such as an island.", "NAME")]
RootName = Annotated[str, Help("Another name for its top location.")]


@dataclass(kw_only=True)
class Find:
    kind: KindFilter | None = None
    under: Annotated[Ref, Help("Search only inside this location.", "REF")] | None = None
    use: Annotated[Kind, Help("Only buildings with this use, such as tavern.", "USE")] | None = None


@dataclass(kw_only=True)
class Update:
    """None leaves a field as it is. HTTP has a model of its own, in which a missing key means that."""

    name: NewName | None = None
    kind: NewKind | None = None
    description: Description | None = None
    secret: Secret | None = None
    needs_map: NeedsMap | None = None


@dataclass(kw_only=True)
class Move:
    xy: XY | None = None
    revision: Revision | None = None


# Travel

Start = Annotated[Ref, Help("The address or id of the location at the start.", "FROM")]
End = Annotated[Ref, Help("The address or id of the location at the end.", "TO")]
OneWay = Annotated[bool, Help("Only the direction from the start to the end.")]
MaxHours = Annotated[float, Limits(ge=0), Help("The longest journey, in hours. A travel day has 8.")]
EdgeKind = Annotated[Kind, Help("Any word, such as road, tunnel, ferry or portal.")]
EdgeSecret = Annotated[bool, Help("Hide it from players.")]
Distance = Annotated[_Amount, Help("The length in metres.", "METRES")]


@dataclass(kw_only=True)
class Link:
    hours: Annotated[_Amount, Help("The travel time in hours. A corridor takes about 0.002.")]
    kind: EdgeKind = "path"
    secret: EdgeSecret = False
    requires: Annotated[Name, Help("The name of the key that opens it.", "KEY")] | None = None
    one_way: OneWay = False


@dataclass(kw_only=True)
class Unlink:
    one_way: OneWay = False
    revision: Revision | None = None


# Maps

Generator = Annotated[str, Help("A generator's name, such as world, dungeon or town.")]
Seed = Annotated[Int64, Limits(ge=0, le=MAX_SEED), Help("The same seed and options give the same map.", "N")]
Options = Annotated[
    dict[str, Any], Help('The generator\'s options, such as {"size": [60, 40], "pins": ["forest@12,30"]}.')
]
ChangedOptions = Annotated[Options, Help("Each replaces the stored option of its name, a list as a whole.")]
Region = Annotated[
    tuple[Count, Count, Count, Count],
    _FROM_A_LIST,
    Help("Re-roll only this part of a site: x, y, width and height, in tiles.", "X,Y,W,H"),
]
DryRun = Annotated[bool, Help("Say what would happen, and store nothing.")]
ReplaceOptions = Annotated[bool, Help("Drop the location's stored options, and use only those given.")]


@dataclass(kw_only=True)
class Generate:
    at: Annotated[Ref, Help("Fill this existing location, which has no map yet.", "REF")] | None = None
    under: Parent | None = None
    xy: XY | None = None
    name: Annotated[Name, Help("The new location's name. Default: an invented one.")] | None = None
    kind: Annotated[Kind, Help("The new location's kind, such as village or port.")] | None = None
    seed: Seed | None = None
    replace_options: ReplaceOptions = False


@dataclass(kw_only=True)
class Expand:
    depth: Annotated[Depth, Limits(lt=2**31), Help("Levels to go down. 0 fills one map.", "N")] | None = None
    battle: Annotated[bool, Help("Make battle maps too.")] = False


@dataclass(kw_only=True)
class Regenerate:
    seed: Seed | None = None
    region: Region | None = None
    add_pins: Annotated[bool, Help("Keep the stored pins, and add the given ones to them.")] = False
    replace_options: ReplaceOptions = False
    upgrade: Annotated[bool, Help("Re-roll with the installed version of the generator.")] = False
    dry_run: DryRun = False


# Pictures and exports


def _choices(registry: dict[str, Any]) -> str:
    return "; ".join(f"{each.name}: {each.summary}" for each in registry.values())


if TYPE_CHECKING:
    _FormatName = str
else:
    _FormatName = Literal[*FORMATS]

ExportFormat = Annotated[_FormatName, Help(f"{_choices(FORMATS)}.")]
Style = Annotated[str, Help(f"The picture's style. {_choices(STYLES)}.")]
Width = Annotated[int, Help("The picture's width in pixels.", "PIXELS")]
_LAYOUT_HELP = (
    "A pdf's layout. booklet: maps with their keyed text; poster: one inch to a square. "
    "Default: poster for a level or a battle map, else booklet."
)


@dataclass(kw_only=True)
class Export:
    square: Annotated[bool, Help("Pad a uvtt map to a square, for Foundry.")] = False
    degrees: Annotated[bool, Help("Write geojson in degrees (WGS 84) instead of cells.")] = False
    style: Annotated[Style, Help("The maps' style. Default: painted for uvtt, ink for pdf.")] | None = None
    paper: Annotated[str, Help("The paper of a pdf: a4 or letter. Default: a4.", "PAPER")] | None = None
    layout: Annotated[str, Help(_LAYOUT_HELP, "LAYOUT")] | None = None


def without_none(**values: Any) -> dict[str, Any]:
    """The keyword arguments that were given."""
    return {name: value for name, value in values.items() if value is not None}

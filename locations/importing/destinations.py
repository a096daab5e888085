"""Where an imported subtree goes in the tree, and the edges that join its root to its parent's map."""

from dataclasses import dataclass

from locations.db.sql import Sql
from locations.tree.attachment import Attachment, entrance, plan_attachment
from locations.tree.fields import check_position
from locations.tree.frames import REGION, frame_below
from locations.tree.locks import lock_roots_shared
from locations.tree.refs import get
from locations.tree.siblings import child_seed
from locations.values import Location, Ref


@dataclass(frozen=True, kw_only=True)
class Destination:
    """What the caller has chosen for the top of the subtree. None leaves a choice open."""

    under: Ref | None = None
    xy: tuple[float, float] | None = None
    name: str | None = None
    kind: str | None = None
    at: Ref | None = None
    """A location that exists, to be filled in place of a new one."""


def plan_arrival(
    sql: Sql, destination: Destination, kind: str, slug: str, secret: bool = False
) -> tuple[Location | None, Attachment | None]:
    """The parent, with its world locked against moves, and the edges that will join the new location.

    On a map it stands at `xy`, or else on a cell that suits its kind. Without a map it gets an entrance.
    """
    parent = None if destination.under is None else get(sql, destination.under)
    frame, attachment = frame_below(sql, parent), None
    if destination.xy is not None:
        attachment = plan_attachment(sql, frame, kind, check_position(destination.xy), secret=secret)
    elif parent and kind.lower() != REGION:
        if frame and frame.representation_type:
            seed = child_seed(sql, parent, slug)
            attachment = plan_attachment(sql, frame, kind, None, seed=seed, secret=secret)
        else:
            attachment = entrance(frame or parent)
    lock_roots_shared(sql, parent)
    return parent and get(sql, parent), attachment


def position_columns(attachment: Attachment | None) -> dict[str, float | None]:
    x, y = (attachment and attachment.xy) or (None, None)
    return {"map_x": x, "map_y": y}

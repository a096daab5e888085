"""The arguments of the history, undo and tokens."""

from dataclasses import dataclass
from typing import Annotated

from locations.arguments import Int64, Name, Ref
from locations.arguments.signatures import Help

Scope = Annotated[Ref, Help("Only the changes at or below this location. Default: all.", "[REF]")]
Since = Annotated[str, Help("The cursor of the page before, or `now`. Default: the oldest change.", "CURSOR")]
Before = Annotated[Int64, Help("Only the changes before the one with this id.", "ID")]
ChangeId = Annotated[Int64, Help("A change's id. Default: your latest change that is not undone.", "[ID]")]

World = Annotated[Ref, Help("A world's address or id.", "[WORLD]")]
TokenId = Annotated[Int64, Help("A token's id.", "ID")]


@dataclass(kw_only=True)
class IssueToken:
    party: Annotated[Ref, Help("Let it only read, as the party with this name or id.", "PARTY")] | None = None
    name: Annotated[Name, Help("Whose it is. The history records its changes under this name.")] | None = None

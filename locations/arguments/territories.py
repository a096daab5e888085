"""The arguments of the query for a realm's places."""

from typing import Annotated

from locations.arguments import Name
from locations.arguments.signatures import Help

Territory = Annotated[Name, Help("The name of a realm, or of an area such as an island.", "NAME")]

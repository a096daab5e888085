"""Tokens for a world's game master or for one party."""

from datetime import datetime

from fastapi import Response
from pydantic import BaseModel, Field

from locations.arguments import Int64
from locations.arguments.history import IssueToken, World
from locations.serve.http.dependencies import Reader, Writer, new_router
from locations.serve.http.request_models import RequestBody
from locations.serve.http.response_models import Items
from locations.serve.http.responses import answer, listing

router = new_router("tokens")


class NewToken(RequestBody, IssueToken):
    """A party, or a caller whose own token opens only one world, needs no `world`."""

    world: World | None = None


class Token(BaseModel):
    id: Int64
    name: str
    world_id: Int64
    party_id: Int64 | None = Field(description="Null for a game master's token.")
    created_at: datetime
    secret: str | None = Field(description="The bearer token. It is null in every answer but the first.")


@router.post("/tokens", status_code=201, response_model=Token)
def issue_token(tree: Writer, body: NewToken) -> Response:
    """Make a token that opens one world, or that only reads as one party."""
    return answer(tree.issue_token(**body.given()).as_json(), 201, {"Cache-Control": "no-store"})


@router.get("/tokens", response_model=Items[Token])
def list_tokens(tree: Reader, world: World | None = None) -> Response:
    """The tokens, oldest first. Not for players."""
    return listing(tree.tokens(world))


@router.delete("/tokens/{token_id}", response_model=Token)
def revoke_token(tree: Writer, token_id: int) -> Response:
    """Delete a token for good. Its event streams end."""
    return answer(tree.revoke_token(token_id).as_json())

"""The commands under `token`, which manage who may call the HTTP API."""

from typing import Annotated

import typer

from cli.runtime import Shell, command, command_group, tell
from locations.arguments.history import IssueToken, TokenId, World

command_group(__name__, "Issue, list and revoke tokens for the HTTP API.")

Where = Annotated[World, typer.Argument()] | None


@command()
def issue(shell: Shell, given: IssueToken, world: Where = None) -> None:
    """Print a new token for a world's game master, or for one party."""
    with shell.tree() as tree:
        token = tree.issue_token(world, **vars(given))
    tell(f"Issued token {token.id} for {token.name}. Keep it now, since it cannot be shown again.")
    shell.answer(token.as_json(), str(token.secret))


@command("list")
def list_tokens(shell: Shell, world: Where = None) -> None:
    """List the tokens, without their secrets."""
    with shell.tree() as tree:
        tokens = tree.tokens(world)
        worlds = {each: tree.get(each).address for each in {token.world_id for token in tokens}}
        roles = {None: "game master"} | {party.id: f"reads as {party.name}" for party in tree.parties()}
    lines = (
        f"{each.id}  {each.created_at.astimezone():%Y-%m-%d}  {worlds[each.world_id]}  {each.name}"
        f" ({roles.get(each.party_id, 'party')})"
        for each in tokens
    )
    shell.answer([each.as_json() for each in tokens], "\n".join(lines) or "There are no tokens.")


@command()
def revoke(shell: Shell, token_id: TokenId) -> None:
    """Delete a token for good."""
    with shell.tree() as tree:
        token = tree.revoke_token(token_id)
    shell.answer(token.as_json(), f"Revoked token {token.id} of {token.name}.")

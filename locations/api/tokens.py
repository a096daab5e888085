"""The methods of `Tree` for the HTTP API's tokens. They are not in the history, so no undo revives one."""

from locations.api.base import Operations
from locations.parties.roster import get_party
from locations.tree import tokens
from locations.values import PartyRef, Ref, Token


class Tokens(Operations):
    def issue_token(
        self, world: Ref | None = None, *, party: PartyRef | None = None, name: str | None = None
    ) -> Token:
        """A token for a world's game master, or one that reads as a party. Only now can its `secret` be read.

        The history records the token's changes under its name.
        """
        return self._access.write(
            lambda sql: tokens.issue(sql, world, None if party is None else get_party(sql, party), name)
        )

    def tokens(self, world: Ref | None = None) -> list[Token]:
        """The tokens of a world and its parties, or of all worlds, oldest first."""
        self._access.require_game_master()
        return self._access.read(tokens.list_tokens, world)

    def revoke_token(self, token_id: int) -> Token:
        """Delete a token for good, and return it. Its next request is refused, and its event streams end."""
        return self._access.write(tokens.revoke, token_id)

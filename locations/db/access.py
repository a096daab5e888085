"""Gives each read and write its connection and transaction, on whatever the host handed over."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from locations.db.faults import is_collision, translate
from locations.db.revisions import require_current
from locations.db.sql import Sql
from locations.errors import Busy, Forbidden

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

Bind: TypeAlias = "Engine | Connection | Session"
P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS = 8


class Overtaken(Exception):
    """Another writer changed what this work had read, so it starts again."""


@dataclass(slots=True)
class Access:
    """On an engine, each piece of work is a transaction. Otherwise it joins the caller's."""

    bind: Bind
    schema: str | None
    players: bool = False
    checked: bool = False

    def for_players(self) -> "Access":
        return replace(self, players=True)

    def require_game_master(self) -> None:
        if self.players:
            raise Forbidden("The players' view can only read what players may know.")

    def read(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work whose answer comes from one statement."""
        bind = self.bind
        if not (self.checked and isinstance(bind, Connection)):
            return self._attempt("AUTOCOMMIT", lambda sql: work(sql, *args, **kwargs))
        try:
            return work(Sql(bind, self.schema, self.players), *args, **kwargs)
        except DBAPIError as error:
            raise translate(error, bind.engine.url) from error

    def snapshot(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run reads that must agree with each other."""
        return self._attempt("REPEATABLE READ", lambda sql: work(sql, *args, **kwargs))

    def write(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work that is stored whole or not at all."""
        self.require_game_master()
        return self._attempt("READ COMMITTED", lambda sql: work(sql, *args, **kwargs), writes=True)

    def _attempt(self, isolation: str, work: Callable[[Sql], T], writes: bool = False) -> T:
        owned = isinstance(self.bind, Engine)
        for attempt in range(ATTEMPTS):
            worked = False
            try:
                with self._connection(isolation, writes) as connection:
                    if not self.checked:
                        require_current(connection, self.schema)
                        self.checked = True
                    result = work(Sql(connection, self.schema, self.players))
                    worked = True
                return result
            except Overtaken:
                pass
            except PoolTimeout:
                raise Busy("Every connection of the pool is in use. Try again.") from None
            except DBAPIError as error:
                # After a server restart the pool holds dead connections. A lost COMMIT may have
                # landed, so only work that failed before it runs again.
                dropped = error.connection_invalidated and not worked and attempt == 0
                if not (owned and (dropped or is_collision(error))):
                    raise translate(error, self._engine().url) from error
            time.sleep(random.uniform(0, 0.005 * 2**attempt))
        raise Busy("Other writers kept changing the same locations. Try again.")

    def _engine(self) -> Engine:
        return (self.bind if isinstance(self.bind, Engine | Connection) else self.bind.get_bind()).engine

    @contextmanager
    def _connection(self, isolation: str, writes: bool) -> Iterator[Connection]:
        if isinstance(self.bind, Engine):
            with self.bind.connect() as owned, owned.execution_options(isolation_level=isolation).begin():
                yield owned
            return
        if isinstance(self.bind, Connection):
            connection = self.bind
        else:
            if self.bind.autoflush:
                self.bind.flush()
            connection = self.bind.connection()
        if not writes:
            yield connection
        elif getattr(connection.connection.dbapi_connection, "autocommit", False):
            yield from _explicit_transaction(connection)
        else:
            with connection.begin_nested():
                yield connection


def _explicit_transaction(connection: Connection) -> Iterator[Connection]:
    """A caller in autocommit mode has no transaction to hold a savepoint."""
    connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
    try:
        yield connection
    except BaseException:
        if not connection.invalidated:
            connection.exec_driver_sql("ROLLBACK")
        raise
    connection.exec_driver_sql("COMMIT")

"""Gives each read and write its connection and transaction, from the host's engine, connection or session."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from inspect import iscoroutinefunction
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeAlias, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, MissingGreenlet, StatementError, UnboundExecutionError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from locations.db.audiences import Audience
from locations.db.change_labels import begin_change, collect, end_change, is_collecting, require_inside
from locations.db.error_translation import is_collision, translate
from locations.db.forks import claim_connection, claim_engine
from locations.db.renames import refuse_stray_functions, require_tables
from locations.db.sql import Sql
from locations.errors import Busy, Forbidden, InvalidInput

if TYPE_CHECKING:
    from sqlalchemy.orm import Session

Bind: TypeAlias = "Engine | Connection | Session"
P = ParamSpec("P")
T = TypeVar("T")

ATTEMPTS = 8

_USE_RUN_SYNC = (
    "Under asyncio, make and use the Tree inside run_sync of a connection or session:"
    " await session.run_sync(lambda plain: Tree(plain).roots())."
)


class ConcurrentChange(Exception):
    """Another writer changed what this work had read, so it starts again."""


@dataclass(slots=True)
class Access:
    """Runs functions that take an `Sql`. On an engine each is its own transaction, and is retried after a
    deadlock. On a connection or session it joins the caller's transaction.
    """

    bind: Bind
    schema: str | None
    audience: Audience = field(default_factory=Audience)
    checked: bool = False
    actor: str | None = None

    def __post_init__(self) -> None:
        bind = self.bind
        if isinstance(bind, Engine | Connection):
            _require_postgresql(bind)
            claim_engine(bind.engine)
            if isinstance(bind, Connection) and not (bind.closed or bind.invalidated):
                claim_connection(bind)
        elif hasattr(bind, "sync_engine") or iscoroutinefunction(getattr(bind, "flush", None)):
            raise InvalidInput(f"Tree cannot take an {type(bind).__name__}. {_USE_RUN_SYNC}")
        elif not hasattr(bind, "get_bind"):
            raise InvalidInput(
                f"Tree takes a SQLAlchemy engine, connection or session, not {type(bind).__name__}."
                " For a URL use connect(url)."
            )

    def require_game_master(self) -> None:
        if self.audience.players:
            raise Forbidden("The players' view can only read what players may know.")

    def require_admin(self) -> None:
        """Refuse work that concerns the whole database to a view of only a part of it."""
        self.require_game_master()
        if self.audience.root:
            raise Forbidden("This view is confined to one world, and that concerns them all.")

    def read(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work whose answer comes from one statement."""
        bind = self.bind
        if not (self.checked and isinstance(bind, Connection)):
            return self._attempt("AUTOCOMMIT", lambda sql: work(sql, *args, **kwargs))
        claim_connection(bind)
        try:
            return work(Sql(bind, self.schema, self.audience), *args, **kwargs)
        except DBAPIError as error:
            raise translate(error, bind.engine.url) from error

    def snapshot(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run reads that must agree with each other."""
        return self._attempt("REPEATABLE READ", lambda sql: work(sql, *args, **kwargs))

    def write(self, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run work that is stored whole or not at all."""
        self.require_game_master()
        return self._attempt("READ COMMITTED", lambda sql: work(sql, *args, **kwargs), writes=True)

    def change(
        self, action: str, work: Callable[Concatenate[Sql, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """`write`, recorded in the history as one change with this action."""

        def recorded(sql: Sql) -> tuple[T, int | None]:
            begin_change(sql, action=action, actor=self.actor)
            result = work(sql, *args, **kwargs)
            if self.audience.root:
                require_inside(sql, self.audience.root)
            # The settings end with the transaction, so one that ends here can save a statement.
            needs_end = is_collecting() or not isinstance(self.bind, Engine)
            return result, end_change(sql) if needs_end else None

        result, change_id = self.write(recorded)
        collect(change_id)
        return result

    def _attempt(self, isolation: str, work: Callable[[Sql], T], writes: bool = False) -> T:
        owned = isinstance(self.bind, Engine)
        for attempt in range(ATTEMPTS):
            worked = False
            try:
                with self._connection(isolation, writes) as connection:
                    sql = Sql(connection, self.schema, self.audience)
                    if not self.checked:
                        require_tables(connection, self.schema)
                        self.checked = True
                    if writes:
                        refuse_stray_functions(sql)
                    if self.audience.party and isolation != "AUTOCOMMIT":
                        sql.without_jit()
                    result = work(sql)
                    worked = True
                return result
            except ConcurrentChange:
                pass
            except PoolTimeout:
                raise Busy("Every connection of the pool is in use. Try again.") from None
            except DBAPIError as error:
                # After a server restart the pool holds dead connections. A lost COMMIT may have
                # landed, so only work that failed before it runs again.
                dropped = error.connection_invalidated and not worked and attempt == 0
                if not (owned and (dropped or is_collision(error))):
                    raise translate(error, self._engine().url) from error
            except (MissingGreenlet, StatementError) as error:
                if isinstance(getattr(error, "orig", error), MissingGreenlet):
                    raise InvalidInput(f"This connection's driver is asynchronous. {_USE_RUN_SYNC}") from None
                raise
            time.sleep(random.uniform(0, 0.005 * 2**attempt))
        raise Busy("Other writers kept changing the same locations. Try again.")

    def _engine(self) -> Engine:
        return (self.bind if isinstance(self.bind, Engine | Connection) else self.bind.get_bind()).engine

    @contextmanager
    def _connection(self, isolation: str, writes: bool) -> Iterator[Connection]:
        if isinstance(self.bind, Engine):
            claim_engine(self.bind)
            with self.bind.connect() as owned, owned.execution_options(isolation_level=isolation).begin():
                yield owned
            return
        connection = _callers_connection(self.bind)
        if isolation != "AUTOCOMMIT" and _commits_each_statement(connection):
            yield from _explicit_transaction(connection, isolation)
        elif writes:
            with connection.begin_nested():
                yield connection
        else:
            yield connection


def _require_postgresql(bind: Engine | Connection) -> None:
    if bind.dialect.name != "postgresql":
        raise InvalidInput(f"Tree needs a PostgreSQL database, not {bind.dialect.name}.")


def _callers_connection(bind: "Connection | Session") -> Connection:
    """The connection that holds the caller's transaction, with a session's pending changes written to it."""
    if isinstance(bind, Connection):
        claim_connection(bind)
        return bind
    try:
        connection = bind.connection()
    except UnboundExecutionError:
        raise InvalidInput("This session has no default engine. Make it with Session(engine).") from None
    _require_postgresql(connection)
    claim_connection(connection)
    if bind.autoflush:
        bind.flush()
    return connection


def _commits_each_statement(connection: Connection) -> bool:
    """Whether it is in autocommit mode, and the caller has not sent a BEGIN of their own."""
    if not getattr(connection.connection.dbapi_connection, "autocommit", False):
        return False
    info = getattr(connection.connection.driver_connection, "info", None)
    return not getattr(info, "transaction_status", 0)  # libpq's 0 means outside a transaction.


def _explicit_transaction(connection: Connection, isolation: str) -> Iterator[Connection]:
    """A caller in autocommit mode has no transaction to hold a savepoint, a snapshot or a local setting."""
    connection.exec_driver_sql(f"BEGIN ISOLATION LEVEL {isolation}")
    try:
        yield connection
    except BaseException:
        if not connection.invalidated:
            connection.exec_driver_sql("ROLLBACK")
        raise
    connection.exec_driver_sql("COMMIT")

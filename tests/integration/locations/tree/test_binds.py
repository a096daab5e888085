"""One contract over everything that a host may hand to `Tree`."""

import asyncio

import pytest
from sqlalchemy import ForeignKey, create_engine, select
from sqlalchemy.ext.asyncio import AsyncSession, async_scoped_session, async_sessionmaker, create_async_engine
from sqlalchemy.orm import (
    DeclarativeBase,
    Mapped,
    Session,
    mapped_column,
    relationship,
    scoped_session,
    sessionmaker,
)

from locations import Busy, Conflict, InvalidInput, Tree, connect
from locations.db.access import Access
from locations.db.models import EdgeRow, LocationRow


def exercise(tree):
    world = tree.add(None, "Aldor", "world")
    a, b = (tree.add(world, name, "place") for name in "AB")
    tree.link(a, b, 2)
    with pytest.raises(Conflict):
        tree.move(world, a)
    with pytest.raises(Conflict):
        tree.add(world, "A", "place", slug="a")
    assert tree.move(b, a).address == "aldor/a/b"
    assert tree.route(a, b).hours == tree.for_players().near(a, 5)[0].hours == 2
    crypt = tree.generate("dungeon", under=a, seed=1)
    assert tree.map(tree.children(crypt)[0])["format"] == 1
    assert tree.check() == []
    assert tree.enqueue(tree.add(None, "Deep", "dungeon")) == tree.queue_status().waiting == 1


def stored(raw):
    return raw.execute("SELECT count(*) FROM locations").fetchone()[0]


def test_an_engine_commits_each_call(tree, raw):
    exercise(tree)
    assert stored(raw) > 3


@pytest.mark.parametrize("opened", [lambda engine: engine.connect(), Session])
@pytest.mark.parametrize("ending", ["commit", "rollback"])
def test_a_connection_or_session_is_never_committed(engine, raw, opened, ending):
    with opened(engine) as bind:
        exercise(Tree(bind))
        assert stored(raw) == 0
        getattr(bind, ending)()
    assert bool(stored(raw)) == (ending == "commit")


def test_a_connection_in_autocommit_mode(engine, raw):
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        exercise(Tree(connection))
        assert stored(raw) > 3


@pytest.mark.parametrize("opened", [lambda engine: engine.connect(), AsyncSession])
def test_asyncio_goes_through_run_sync(engine, raw, opened):
    async def host():
        waiting = create_async_engine(engine.url)
        async with opened(waiting) as bind:
            with pytest.raises(InvalidInput, match="run_sync"):
                Tree(bind)
            await bind.run_sync(lambda plain: exercise(Tree(plain)))
            assert stored(raw) == 0
            await bind.commit()
        await waiting.dispose()

    asyncio.run(host())
    assert stored(raw) > 3


def test_a_transaction_begun_by_hand_in_autocommit_mode_is_never_committed(engine, raw):
    with engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
        connection.exec_driver_sql("BEGIN")
        Tree(connection).add(None, "Aldor", "world")
        assert Tree(connection).check() == []
        connection.exec_driver_sql("ROLLBACK")
    assert stored(raw) == 0


def test_a_scoped_session(engine):
    session = scoped_session(sessionmaker(engine))
    assert Tree(session).add(None, "Aldor", "world") == Tree(session).get("aldor")
    session.remove()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (create_async_engine, "run_sync"),
        (lambda url: create_async_engine(url).sync_engine, "run_sync"),
        (lambda url: AsyncSession(create_async_engine(url)).sync_session, "run_sync"),
        (lambda url: async_scoped_session(async_sessionmaker(), lambda: 1), "run_sync"),
        (lambda url: sessionmaker(), "not sessionmaker"),
        (lambda url: Session(), "no default engine"),
        (lambda url: create_engine("sqlite://"), "PostgreSQL database, not sqlite"),
    ],
)
@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_an_unusable_bind_is_refused_with_the_cause(engine, make, cause):
    with pytest.raises(InvalidInput, match=cause):
        Access(make(engine.url), None).read(lambda sql: sql.value("SELECT 1"))


@pytest.mark.parametrize("driver", ["psycopg", "psycopg2"])
def test_each_driver_works_and_reports_a_lock_timeout_as_busy(engine, raw, driver):
    pytest.importorskip(driver)
    url = engine.url.set(drivername=f"postgresql+{driver}")
    hosts = create_engine(url, connect_args={"options": "-c lock_timeout=50"})
    tree = Tree(hosts)
    exercise(tree)
    with raw.transaction():
        raw.execute("SELECT FROM locations FOR UPDATE")
        with pytest.raises(Busy):
            tree.update("aldor", name="Eldor")
    hosts.dispose()


def test_a_url_goes_through_connect(database_url):
    with pytest.raises(InvalidInput, match="connect"):
        Tree(database_url)
    for scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        with connect(database_url.replace("postgresql", scheme, 1)) as tree:
            assert tree.roots() == []


def test_a_move_needs_read_committed(realm, engine):
    with engine.connect().execution_options(isolation_level="REPEATABLE READ") as connection:
        tree = Tree(connection)
        assert tree.add("aldor", "Hut", "place")
        with pytest.raises(Conflict, match="READ COMMITTED"):
            tree.move("aldor/hut", None)


def test_a_host_points_its_models_at_ours(realm, engine):
    class Host(DeclarativeBase):
        pass

    class Party(Host):
        __tablename__ = "parties"
        id: Mapped[int] = mapped_column(primary_key=True)
        location_id: Mapped[int] = mapped_column(ForeignKey(LocationRow.id))
        location: Mapped[LocationRow] = relationship()

    Host.metadata.create_all(engine)
    with Session(engine) as session:
        camp = LocationRow(parent_id=realm.get("aldor").id, slug="camp", name="Camp", kind="place")
        session.add(Party(location=camp))
        assert Tree(session).get("aldor/camp").id == camp.id
        session.add(EdgeRow(from_location_id=camp.id, to_location_id=camp.parent_id, travel_cost=1))
        assert Tree(session).route("aldor/camp", "aldor").hours == 1
        assert session.scalars(select(Party)).one().location.address == "aldor/camp"

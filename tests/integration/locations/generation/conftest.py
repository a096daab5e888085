import pytest

from locations import connect


@pytest.fixture(scope="session")
def _aldor(new_database):
    with new_database() as url:
        with connect(url) as tree:
            world = tree.generate("world", name="Aldor", seed=7)
            tree.generate("dungeon", under=world, name="Crypt", options={"levels": 3})
        yield url


@pytest.fixture
def database_url(new_database, _aldor):
    """Here each test starts with a world, and a dungeon of three levels at aldor/crypt."""
    with new_database(_aldor) as url:
        yield url


@pytest.fixture
def town(tree):
    return tree.descendants("aldor", kind="town")[0]


@pytest.fixture
def levels(tree):
    return tree.children("aldor/crypt")

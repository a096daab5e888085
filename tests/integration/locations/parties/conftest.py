import pytest

from locations import Tree
from locations.db.engines import open_database


@pytest.fixture(scope="package")
def prepared_url(new_database):
    """A small world with a crypt of two levels, made once and copied for each test."""
    with new_database() as url:
        engine = open_database(url).engine
        tree = Tree(engine)
        tree.generate("world", name="Aldor", seed=7, options={"size": "30x22"})
        options = {"levels": 2, "theme": "crypt", "size": "14x12"}
        tree.expand(tree.generate("dungeon", under="aldor", name="Crypt", seed=3, options=options))
        engine.dispose()
        yield url


@pytest.fixture
def database_url(new_database, prepared_url):
    with new_database(prepared_url) as url:
        yield url

import pytest

from locations import connect


@pytest.fixture(scope="package")
def prepared_url(new_database):
    """A small world with two realms and a crypt, made once and copied for each test."""
    with new_database() as url:
        with connect(url) as tree:
            tree.generate("world", name="Aldor", seed=7, options={"size": "24x18", "realms": 2})
            options = {"levels": 2, "theme": "crypt", "size": "14x12"}
            tree.expand(tree.generate("dungeon", under="aldor", name="Crypt", seed=3, options=options))
        yield url


@pytest.fixture
def database_url(new_database, prepared_url):
    with new_database(prepared_url) as url:
        yield url


@pytest.fixture
def places(tree):
    return [each for each in tree.children("aldor") if each.kind != "junction"]


@pytest.fixture(scope="package")
def prepared_tree(new_database, prepared_url):
    """One copy for the tests that only read."""
    with new_database(prepared_url) as url, connect(url) as tree:
        yield tree

import pytest


@pytest.fixture
def realm(tree):
    """A small tree without maps."""
    tree.add(None, "Aldor", "world")
    for parent, name, kind in (
        ("aldor", "Saltmere", "port"),
        ("aldor", "Sunken Crypt", "dungeon"),
        ("aldor/saltmere", "Docks", "district"),
        ("aldor/saltmere", "Old Market", "district"),
        ("aldor/saltmere/docks", "The Gull", "building"),
        ("aldor/sunken-crypt", "Ossuary", "room"),
    ):
        tree.add(parent, name, kind)
    return tree

import pytest

from generators import Context, Surroundings, generate
from tests.oracles.town_samples import district_of

HARBOUR = Surroundings(roads=("north", "east"), river=("west", "south"), sea=("south",))


@pytest.fixture(scope="session")
def make_port():
    """Makes a small walled town with two roads, a river and a shore."""

    def make(seed=1, options=(), **context):
        options = {"size": (8, 8), "walls": True, **dict(options)}
        return generate("town", seed=seed, options=options, context=Context(surroundings=HARBOUR, **context))

    return make


@pytest.fixture(scope="session")
def port(make_port):
    return make_port()


@pytest.fixture(scope="session")
def districts(port):
    """The port's districts by key, generated in the order of its children."""
    return {child.key: district_of(child) for child in port.children}


@pytest.fixture
def maps(districts):
    return {key: each.representation_data for key, each in districts.items()}


@pytest.fixture(scope="session")
def sides():
    return {"roads": HARBOUR.roads, "river": HARBOUR.river, "sea": HARBOUR.sea, "walled": True}

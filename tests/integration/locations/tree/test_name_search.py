"""`find` ignores case and accents in any database locale."""

import psycopg
import pytest

from locations import Tree
from locations.db.engines import open_database
from locations.db.migrations import upgrade
from locations.db.urls import for_psql, parse_url

SPELLINGS = {
    "Łódź": ["lodz", "ŁÓDŹ", "odz", "Lo\u0301dz"],
    "İSTANBUL": ["İSTANBUL", "istanbul", "\u0131stanbul"],
    "Diyarbak\u0131r": ["DIYARBAKIR"],
    "Große Straße": ["GROSSE STRASSE", "straße", "STRAẞE"],
    "ÆRØ": ["aero", "ærø"],
    "Inn": ["ÍNN"],
    "Cafe\u0301 Noir": ["café n", "cafe n"],
    "Đà Nẵng": ["da nang"],
    "ΚΝΩΣΌΣ": ["κνωσος"],
    "Щёлково": ["ЩЕЛК"],
    "ᲗᲑᲘᲚᲘᲡᲘ": ["თბილისი"],
    "कुल": ["कुल"],
    "कल": ["कल"],
    "ปู": ["ปู"],
    "ปี": ["ปี"],
    "한강": ["한"],
    "하늘": ["하"],
    "ガマ": ["ガ"],
    "カマ": ["カ", "ｶﾏ"],
}


@pytest.fixture(params=["LOCALE 'C'", "LOCALE_PROVIDER icu ICU_LOCALE 'tr' LOCALE 'C'", ""])
def tree_in_locale(request, raw, database_url):
    url = parse_url(database_url)
    name = f"{url.database}_locale"
    try:
        raw.execute(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'UTF8' {request.param}")
    except psycopg.errors.FeatureNotSupported:
        pytest.skip("This PostgreSQL has no ICU.")
    engine = open_database(for_psql(url.set(database=name), password=True), check=False).engine
    upgrade(engine)
    yield Tree(engine)
    engine.dispose()
    raw.execute(f"DROP DATABASE {name} WITH (FORCE)")


def test_each_spelling_finds_its_name_and_no_other(tree_in_locale):
    for name in SPELLINGS:
        tree_in_locale.add(None, name, "town")
    for name, spellings in SPELLINGS.items():
        for typed in (name, *spellings):
            assert [each.name for each in tree_in_locale.find(typed)] == [name], typed


def test_the_accents_that_were_typed_come_first(tree):
    for name in ("Perón Square", "Peron", "Perón"):
        tree.add(None, name, "town")
    assert [each.name for each in tree.find("perón")] == ["Perón", "Peron", "Perón Square"]

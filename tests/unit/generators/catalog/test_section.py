import os
from dataclasses import dataclass
from importlib import import_module
from pkgutil import iter_modules

import pytest

from generators import PluginError, catalog
from generators.catalog.section import FILES_VARIABLE, Record, Section, section_names
from tests.catalog_files import run_with_catalog

MODULES = [f"generators.catalog.{each.name}" for each in iter_modules(catalog.__path__)]
LOAD_ALL = f"""
import importlib, json, sys
from generators.catalog.section import Section
for module in map(importlib.import_module, {MODULES}):
    [len(each) for each in vars(module).values() if isinstance(each, Section)]
print(json.dumps("numpy" in sys.modules))
"""


@dataclass(frozen=True, kw_only=True)
class Fur(Record):
    color: str
    length: int = 1


@dataclass(frozen=True, kw_only=True)
class Beast(Record):
    name: str
    legs: int
    calls: tuple[str, ...] = ()
    food: tuple[str, ...] = ("meat",)
    fur: Fur | None = None


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Loads a section `beasts`, with one built-in entry, and one added file for each text."""
    (tmp_path / "data").mkdir()
    (tmp_path / "data/beasts.toml").write_text(
        '[beasts.wolf]\nlegs = 4\ncalls = ["howl"]\nfur = { color = "grey", length = 3 }'
    )
    monkeypatch.setattr("generators.catalog.section._BUILT_IN", tmp_path / "data")
    section_names.cache_clear()

    def load(*texts):
        files = [tmp_path / f"added-{number}.toml" for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            if text is not None:
                file.write_bytes(text if isinstance(text, bytes) else text.encode())
        monkeypatch.setenv(FILES_VARIABLE, os.pathsep.join(map(str, files)))
        section = Section("beasts", Beast)
        len(section)
        return section

    yield load
    section_names.cache_clear()


def test_every_built_in_section_loads_and_has_a_record_class():
    values = [each for module in map(import_module, MODULES) for each in vars(module).values()]
    sections = [each for each in values if isinstance(each, Section)]
    assert {each._section for each in sections} == set(section_names())
    assert all(each.built_in and tuple(each) == each.built_in for each in sections)


def test_loading_imports_no_numpy(tmp_path):
    assert run_with_catalog(tmp_path, "", LOAD_ALL) is False


def test_added_entries_follow_the_built_in_ones_in_the_order_of_their_files(load):
    beasts = load("[beasts.Hen]\nlegs = 2", '[beasts.duck]\nlike = "hen"')
    assert list(beasts) == ["wolf", "hen", "duck"] and beasts.built_in == ("wolf",)
    assert beasts["duck"] == Beast(name="duck", legs=2)


def test_like_merges_tables_and_replaces_other_values(load):
    beasts = load('[beasts.fox]\nlike = "Wolf"\ncalls = ["bark"]\nfur.color = "red"')
    assert beasts["fox"] == Beast(name="fox", legs=4, calls=("bark",), fur=Fur(color="red", length=3))
    assert beasts["wolf"].fur.color == "grey"


def test_a_file_saved_on_windows_or_with_decomposed_accents_reads_alike(load):
    assert load('\ufeff[beasts."he\u0301ron"]\r\nlegs = 2\r\n')["héron"].legs == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (None, "cannot be read: .*No such file"),
        ("[beasts.hen]\nlegs = two", "cannot be read: .*line 2"),
        ("[beasts.hen]\nlegs = 2".encode("utf-16"), "is not UTF-8"),
        ("[beast.hen]\nlegs = 2", "unknown section 'beast'. Did you mean 'beasts'"),
        ("[hen]\nlegs = 2", "unknown section 'hen'. The sections are beasts"),
        ("[beasts]\nlegs = 2", r"must be a table \[beasts.NAME\]"),
        ("[[beasts]]\nlegs = 2", r"must be a table \[beasts.NAME\]"),
        ("[beasts.hen]\nleg = 2", "beasts.hen.leg is not a known key. Did you mean 'legs'"),
        ('[beasts.fox]\nlike = "wolf"\nfur.colour = "red"', "beasts.fox.fur.colour is not a known key"),
        ("[beasts.hen]", "beasts.hen.legs is missing"),
        ('[beasts.hen]\nlegs = "two"', "beasts.hen.legs is wrong: .*integer"),
        ('[beasts.hen]\nlegs = 2\ncalls = "cluck"', "beasts.hen.calls is wrong: .*a list"),
        (
            "[beasts.hen]\nlegs = 2\ncalls = []\nfood = []",
            "beasts.hen is wrong: food may not be empty",
        ),
        ('[beasts.hen]\nlegs = 2\nname = "Hen"', "named by its heading"),
        ("[beasts.Wolf]\nlegs = 3", "beasts.wolf already exists"),
        ('[beasts.fox]\nlike = ""\nlegs = 4', "is like the unknown ''"),
        ('[beasts.fox]\nlike = "wolff"', "unknown 'wolff'. Did you mean 'wolf'"),
    ],
)
def test_a_wrong_file_is_refused_with_its_name_and_the_cause(load, text, message):
    with pytest.raises(PluginError, match=f"added-0.toml.*{message}"):
        load(text)

"""The manual is run, and its links and command reference are current."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

import pytest

from cli.reference import reference

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SLOW = {"README.md", "game-masters.md", "towns.md", "exports.md"}
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def steps(page):
    for language, title, text in BLOCK.findall(page.read_text()):
        if title or language == "python":
            yield title or "python", text
        elif language == "sh":
            lines = text.replace("\\\n", " ").splitlines()
            yield from (("sh", line) for line in lines if line.startswith("locations "))


def marked(page):
    return pytest.param(page, id=page.name, marks=[pytest.mark.slow] if page.name in SLOW else [])


@pytest.mark.parametrize("page", [marked(each) for each in PAGES if any(steps(each))])
def test_a_pages_code_runs(page, cli, database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LOCATIONS_DATABASE_URL", database_url)
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))
    for sort, text in steps(page):
        if sort == "python":
            exec(compile(text, page.name, "exec"), vars(sys.modules["page"]))
        elif sort == "sh":
            result = cli(*shlex.split(text, comments=True)[1:])
            assert result.exit_code == 0, f"{text}\n{result.output}"
        else:
            Path(sort).write_text(text)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", page.read_text())):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)\)", PAGES[0].read_text()))
    assert listed == {page.name for page in PAGES[1:]}


def test_the_command_reference_is_current():
    assert (ROOT / "docs" / "commands.md").read_text() == reference(), "Run `make docs`."

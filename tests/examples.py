"""Finds the code in a page of the manual, and runs it."""

import re
import shlex
import sys
from pathlib import Path
from types import ModuleType

BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', re.DOTALL | re.MULTILINE)


def steps_in(markdown):
    """Each step is "python", "sh" or a file's name, with its text."""
    for language, title, text in BLOCK.findall(markdown):
        if title or language == "python":
            yield title or "python", text
        elif language == "sh":
            lines = text.replace("\\\n", " ").splitlines()
            yield from (("sh", line) for line in lines if line.startswith("locations "))


def run_steps(steps, cli, database_url, folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LOCATIONS_DATABASE_URL", database_url)
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))
    for sort, text in steps:
        if sort == "python":
            exec(compile(text, "example", "exec"), vars(sys.modules["page"]))
        elif sort == "sh":
            result = cli(*shlex.split(text, comments=True)[1:])
            assert result.exit_code == 0, f"{text}\n{result.output}"
        else:
            Path(sort).write_text(text)

"""Finds PostgreSQL's programs on the machine, or installs conda-forge's."""

import asyncio
import logging
import os
import re
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from locations.db.embedded.account import Account
from locations.errors import DatabaseError

OLDEST_MAJOR = 15
DOWNLOADED_MAJOR = 18
_USUAL_PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql@*/bin",
    "usr/local/opt/postgresql@*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find_programs(home: Path, account: Account, major: int | None) -> Path:
    """The folder of `initdb` and `pg_ctl`: of this major version, or with None the best for a new cluster."""
    wish = os.environ.get("LOCATIONS_POSTGRES", "").strip().lower()
    if wish not in ("", "download"):
        raise DatabaseError(f"LOCATIONS_POSTGRES is either unset or 'download', not {wish!r}.")
    prefix = home / f"postgresql-{major or DOWNLOADED_MAJOR}"
    installed = prefix / "installed"
    if not installed.exists():
        on_machine = dict(_on_machine(account)) if major or not wish else {}
        if found := on_machine.get(major or max(on_machine, default=0)):
            return found
        _download(major or DOWNLOADED_MAJOR, prefix)
        for path in (prefix, *prefix.rglob("*")):
            account.own(path)
        installed.touch()
    return prefix / "bin"


def _on_machine(account: Account) -> Iterator[tuple[int, Path]]:
    """Each major version that the account can run, with its folder. One on PATH comes last, and so wins."""
    folders = [folder for pattern in _USUAL_PLACES for folder in Path("/").glob(pattern)]
    if on_path := shutil.which("pg_ctl"):
        folders.append(Path(on_path).resolve().parent)
    for folder in folders:
        if account.run("test", "-x", folder / "postgres")[0]:
            version = re.search(r"\(PostgreSQL\) (\d+)", account.run(folder / "postgres", "--version")[1])
            if version and int(version[1]) >= OLDEST_MAJOR:
                yield int(version[1]), folder


def _download(major: int, prefix: Path) -> None:
    logging.getLogger("locations").info("Installing PostgreSQL %s from conda-forge into %s.", major, prefix)
    cache = prefix.with_name("downloads")
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        # In a thread, because the caller may be running an event loop of its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _install(major, prefix, cache)).result()
    except Exception as error:  # rattler's errors share no base class
        raise DatabaseError(
            f"Cannot install PostgreSQL {major} from conda-forge: {str(error).strip().splitlines()[0]}."
            f" Install PostgreSQL {major} on this machine, or set LOCATIONS_DATABASE_URL."
        ) from error
    finally:
        shutil.rmtree(cache, ignore_errors=True)


async def _install(major: int, prefix: Path, cache: Path) -> None:
    import rattler

    records = await rattler.solve(
        ["conda-forge"],
        [f"postgresql {major}.*"],
        gateway=rattler.Gateway(cache_dir=cache / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)

"""The account that the server runs as. PostgreSQL refuses to be root."""

import os
import pwd
import stat
import subprocess
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from locations.errors import DatabaseError


class Account(NamedTuple):
    uid: int
    gid: int
    name: str

    @property
    def borrowed(self) -> bool:
        """Whether it is another account than this process's own."""
        return self.uid != os.geteuid()

    def run(self, *command: str | Path, cwd: Path | None = None, **variables: str) -> tuple[bool, str]:
        """Whether the command succeeded, and what it said. The caller's PG* settings do not reach it."""
        inherited = {key: value for key, value in os.environ.items() if not key.startswith("PG")}
        done = subprocess.run(
            command,
            cwd=cwd or "/",
            env=inherited | {"LC_ALL": "C"} | variables,
            user=self.uid if self.borrowed else None,
            group=self.gid if self.borrowed else None,
            extra_groups=[] if self.borrowed else None,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            errors="replace",
        )
        return done.returncode == 0, done.stdout.strip()

    def own(self, path: Path) -> None:
        if self.borrowed:
            os.chown(path, self.uid, self.gid, follow_symlinks=False)

    def make_private(self, folder: Path) -> None:
        """Create a folder that only this account can enter, unless it exists."""
        with suppress(FileExistsError):
            folder.mkdir(mode=0o700)
            self.own(folder)

    def make_home(self, home: Path) -> None:
        """Create the folder, so that this account can pass through it and through all above it."""
        for folder in (*reversed(home.parents), home):
            created = not folder.exists()
            if created:
                folder.mkdir(exist_ok=True)
            if self.borrowed and (created or folder == home):
                folder.chmod(folder.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
            if self.borrowed and not self.run("test", "-x", folder)[0]:
                raise DatabaseError(
                    f"PostgreSQL does not run as root, and the account {self.name} cannot enter {folder}."
                    " Set LOCATIONS_HOME to a folder that it can reach, such as /var/lib/locations-tree.",
                    folder=str(folder),
                )


def account_for(data: Path) -> Account:
    """The user's own account. For root: the owner of the data, else `postgres`, else `nobody`."""
    if os.geteuid():
        return Account(os.geteuid(), os.getegid(), "")
    if data.exists() and (owner := data.stat()).st_uid:
        return Account(owner.st_uid, owner.st_gid, str(owner.st_uid))
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return Account(entry.pw_uid, entry.pw_gid, name)
    raise DatabaseError(
        "PostgreSQL does not run as root, and there is no account postgres or nobody."
        " Run this as an ordinary user, or set LOCATIONS_DATABASE_URL."
    )

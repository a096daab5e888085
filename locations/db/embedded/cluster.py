"""One private cluster: its folders, its socket, and starting and stopping it."""

import os
import shutil
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path
from urllib.parse import quote

from locations.db.embedded.account import account_for
from locations.errors import DatabaseError

_PORT = 5432
_LONGEST_SOCKET_FOLDER = 80
"""In bytes. A socket's whole path may have 103 on macOS and 107 on Linux."""
_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
_PATIENCE_S = 20


def default_home() -> Path:
    if named := os.environ.get("LOCATIONS_HOME", "").strip():
        return Path(named).expanduser()
    import platformdirs

    return (platformdirs.user_data_path if os.geteuid() else platformdirs.site_data_path)("locations-tree")


@contextmanager
def _file_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseError(
            f"The embedded server cannot use {error.filename}: {error.strerror}."
            " Set LOCATIONS_HOME to a folder of your own."
        ) from error


class Cluster:
    """It listens only on a socket in a folder that its owner alone can enter, and so needs no password."""

    def __init__(self, home: Path | None = None) -> None:
        self.home = (home or default_home()).resolve()
        self.data = self.home / "data"
        self._sockets = self.home / "socket"
        with _file_errors():
            self._account = account_for(self.data)
            # libpq reads a comma as the end of one host's name.
            if len(bytes(self._sockets)) > _LONGEST_SOCKET_FOLDER or "," in str(self._sockets):
                digest = blake2b(bytes(self.home), digest_size=8).hexdigest()
                self._sockets = Path(f"/tmp/locations-{digest}")
            self._refuse_foreign(self.data, self._sockets)

    @property
    def url(self) -> str:
        return f"postgresql://locations@/postgres?host={quote(str(self._sockets))}&port={_PORT}"

    def start(self) -> None:
        """Make the cluster if it is new, and return once its server takes connections."""
        with _file_errors():
            self._account.make_home(self.home)
            with self._lock():
                programs = self._programs()
                if not self.data.exists():
                    self._create(programs)
                self._launch(programs)

    def stop(self) -> bool:
        """Shut the server down, and return whether it was running."""
        import psutil

        if not self.data.exists():
            return False
        with _file_errors(), self._lock():
            if (pid := self.server_pid()) is None:
                return False
            stopped, said = self._control(self._programs(), "stop", "--mode=fast")
            if not stopped and psutil.pid_exists(pid) and self.server_pid():
                raise DatabaseError(f"The embedded server did not stop: {said}")
            if self._sockets.parent != self.home:
                shutil.rmtree(self._sockets, ignore_errors=True)
            return True

    def server_pid(self) -> int | None:
        """The running server's process id. A killed one leaves an id that may be a zombie's, or reused."""
        import psutil

        try:
            process = psutil.Process(int(self._pid_file()[0]))
            alive = process.status() != psutil.STATUS_ZOMBIE and process.name() == "postgres"
            # A server writes the file as it starts, so a younger process is another one.
            return process.pid if alive and process.create_time() < int(self._pid_file()[2]) + 3600 else None
        except (psutil.NoSuchProcess, IndexError, ValueError):
            return None

    def _pid_file(self) -> list[str]:
        try:
            return (self.data / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _refuse_foreign(self, *folders: Path) -> None:
        for folder in folders:
            if folder.exists() and folder.lstat().st_uid not in (self._account.uid, os.geteuid()):
                raise DatabaseError(
                    f"{folder} belongs to another user. Set LOCATIONS_HOME to a folder of your own."
                )

    @contextmanager
    def _lock(self) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(self.home / "server.lock"):
            yield

    def _programs(self) -> Path:
        from locations.db.embedded.programs import find_programs

        major = int((self.data / "PG_VERSION").read_text()) if self.data.exists() else None
        return find_programs(self.home, self._account, major)

    def _control(self, programs: Path, *arguments: str) -> tuple[bool, str]:
        # pg_ctl hands its arguments to a shell, so the folder goes by the environment.
        return self._account.run(programs / "pg_ctl", *arguments, cwd=self.data, PGDATA=str(self.data))

    def _create(self, programs: Path) -> None:
        """Under another name first, so that an interrupted start leaves no half-made cluster."""
        fresh = self.home / "data.new"
        shutil.rmtree(fresh, ignore_errors=True)
        self._account.make_private(fresh)
        options = ("--username=locations", "--auth=trust", "--encoding=UTF8", f"--locale={_LOCALE}")
        made, said = self._account.run(programs / "initdb", *options, PGDATA=str(fresh))
        if not made:
            raise DatabaseError(f"Cannot make a database cluster in {self.home}: {said[-500:]}")
        with (fresh / "postgresql.conf").open("a") as settings:
            settings.write("include 'locations.conf'\n")
        fresh.rename(self.data)

    def _launch(self, programs: Path) -> None:
        """A killed server's children take a moment to go, and a crashed server a moment to recover."""
        socket = self._sockets / f".s.PGSQL.{_PORT}"
        deadline = time.monotonic() + _PATIENCE_S
        while True:
            if not self.server_pid():
                self._configure()
                for stale in (self.data / "postmaster.pid", Path(f"{socket}.lock")):
                    stale.unlink(missing_ok=True)
                self._control(programs, "start", "--log=server.log", "--timeout=300")
            elif not socket.exists():  # /tmp was cleaned under a running server
                self._control(programs, "stop", "--mode=fast")
            ready = ("--host", self._sockets, f"--port={_PORT}", "--username=locations", "--dbname=postgres")
            if self._account.run(programs / "pg_isready", *ready)[0]:
                return
            if time.monotonic() > deadline:
                log = self.data / "server.log"
                last = "\n".join(log.read_text(errors="replace").splitlines()[-3:])
                raise DatabaseError(f"The embedded server does not start. {log} ends:\n{last}")
            time.sleep(0.2)

    def _configure(self) -> None:
        self._account.make_private(self._sockets)
        self._refuse_foreign(self._sockets)
        folder = str(self._sockets).replace("\\", "\\\\").replace("'", "''").replace('"', '""')
        settings = self.data / "locations.conf"
        settings.write_text(
            "# Written at each start. Put your own settings at the end of postgresql.conf.\n"
            f"listen_addresses = ''\nport = {_PORT}\n"
            f"unix_socket_directories = '\"{folder}\"'\nunix_socket_permissions = 0700\n"
        )
        self._account.own(settings)

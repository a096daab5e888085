"""Runs Debian's nginx on loopback, in front of a test's server."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest

_PROGRAM = shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))


@contextmanager
def nginx(server, folder, directives, *, tls=False):
    """Gives the port of an nginx whose one `server` block has these directives."""
    if not _PROGRAM:
        pytest.skip("nginx is not installed")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = "".join(f"{each}_temp_path .;" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; error_log stderr; events {{}}"
        f" http {{ access_log off; {folders}"
        f" server {{ listen 127.0.0.1:{port}{' ssl' * tls}; {directives} }} }}"
    )
    with subprocess.Popen([_PROGRAM, "-p", folder, "-c", "nginx.conf"]) as process:
        try:
            server.machine.until(lambda: (folder / "pid").exists() or process.poll() is not None)
            yield port
        finally:
            process.kill()

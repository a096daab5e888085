import subprocess
import sys

import pytest

# A background job starts with Ctrl-C ignored.
AS_IN_A_TERMINAL = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
IN_AN_IMPORT = """
import signal, sys
class Finder:
    def find_spec(self, name, *_):
        if name == "typer":
            signal.raise_signal(signal.SIGINT)
sys.meta_path.insert(0, Finder())
"""
IN_A_CALLBACK = """
import signal, time, locations
class Doomed:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def connect(url):
    Doomed()
    for _ in range(1000):
        time.sleep(0.01)
locations.connect = connect
"""


@pytest.mark.parametrize("moment", [IN_AN_IMPORT, IN_A_CALLBACK], ids=["import", "callback"])
def test_ctrl_c_ends_a_command_without_a_traceback(moment):
    program = f"{AS_IN_A_TERMINAL}{moment}\nfrom cli.main import run\nrun()"
    ended = subprocess.run([sys.executable, "-c", program, "tree"], capture_output=True, text=True)
    assert ended.returncode == 130 and "KeyboardInterrupt" not in ended.stderr

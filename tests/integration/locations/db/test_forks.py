"""Real forks, each made by a program of its own, as pytest's process has threads."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork")

START = """
import ctypes, os, signal, sys, threading
from sqlalchemy import create_engine, text
from sqlalchemy.orm import Session
from locations import InvalidInput, Tree, connect
from locations.db.urls import parse_url

url = sys.argv[1]
engine = create_engine(parse_url(url))

def in_children(work, count=1, fork=os.fork):
    children = []
    for number in range(count):
        if not (child := fork()):
            signal.alarm(60)
            work(number)
            sys.exit()
        children.append(child)
    assert [os.waitpid(child, 0)[1] for child in children] == [0] * count

def server_process(tree):
    return tree._access.read(lambda sql: sql.value("SELECT pg_backend_pid()"))
"""


@pytest.fixture
def program(database_url):
    def run(text):
        command = [sys.executable, "-c", START + dedent(text), database_url]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        assert (done.returncode, done.stderr) == (0, "")

    return run


@pytest.mark.parametrize(
    ("opened", "fork"),
    [("connect(url)", "os.fork"), ("Tree(engine)", "os.fork"), ("connect(url)", "ctypes.PyDLL(None).fork")],
)
def test_each_child_gets_its_own_rows_and_the_parent_keeps_its_connection(program, opened, fork):
    program(f"""
        tree = {opened}
        roots = [tree.add(None, name, "place") for name in "ABCD"]
        before = server_process(tree)

        def work(number):
            assert all(tree.get(roots[number].id) == roots[number] for _ in range(100))
            tree.add(roots[number], "Hut", "place")
            tree.close()

        in_children(work, 4, {fork})
        assert [len(tree.children(each)) for each in roots] == [1] * 4
        assert server_process(tree) == before
    """)


def test_a_child_that_only_closes_the_tree_leaves_the_parents_connection_open(program):
    program("""
        tree = connect(url)
        before = server_process(tree)
        in_children(lambda _: tree.close())
        assert server_process(tree) == before
    """)


def test_a_childs_exit_leaves_the_parents_write_in_progress_alone(program):
    program("""
        tree = connect(url)
        begun, forked = threading.Event(), threading.Event()

        def write(sql):
            sql.run("INSERT INTO locations (slug, name, kind) VALUES ('a', 'A', 'place')")
            begun.set()
            forked.wait()

        writer = threading.Thread(target=tree._access.write, args=[write])
        writer.start()
        begun.wait()
        import warnings; warnings.simplefilter("ignore", DeprecationWarning)
        try:
            in_children(lambda _: tree.roots())
        finally:
            forked.set()
        writer.join()
        assert tree.get("a")
    """)


@pytest.mark.parametrize("opened", ["engine.connect()", "Session(engine)"])
def test_an_inherited_transaction_is_refused(program, opened):
    program(f"""
        bind = {opened}
        tree = Tree(bind)
        tree.add(None, "A", "place")

        def work(_):
            try:
                tree.get("a")
            except InvalidInput as error:
                os._exit("forked" not in str(error))
            os._exit(1)

        in_children(work)
        assert tree.get("a").name == "A"
    """)

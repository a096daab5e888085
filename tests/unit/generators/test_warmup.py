"""The Docker image must hold the machine code of every kernel, or its containers compile when they start."""

import subprocess
import sys

PROGRAM = """
import gc, importlib, pkgutil
from numba.core.dispatcher import Dispatcher
import generators, generators.warmup

generators.warmup.warm_up()
for module in pkgutil.walk_packages(generators.__path__, "generators."):
    if not module.name.endswith("__main__"):
        importlib.import_module(module.name)
kernels = [each for each in gc.get_objects() if type(each).__name__ == "CPUDispatcher"]
kernels = [each for each in kernels if each.__module__.startswith("generators.")]
called = {each.py_func.__globals__.get(name).py_func for each in kernels for name in each.__code__.co_names
          if isinstance(each.py_func.__globals__.get(name), Dispatcher)}
assert kernels
print(*(f"{k.__module__}.{k.__name__}" for k in kernels if not k.signatures and k.py_func not in called))
"""


def test_the_warm_up_runs_every_kernel_that_no_other_kernel_calls():
    done = subprocess.run([sys.executable, "-c", PROGRAM], capture_output=True, text=True, check=True)
    assert done.stdout.split() == []


def test_the_solver_and_the_terrain_are_all_that_a_world_compiles_and_share_no_kernel():
    program = """
import sys
from generators import generate, kernel_cache, warmup

loaded, load = [], kernel_cache.KernelCache.load_overload
kernel_cache.KernelCache.load_overload = lambda *call: loaded.append(call[0]._py_func) or load(*call)
for work in (warmup._terrain, warmup._solver, lambda: generate("world", seed=7)):
    work()
    print(sorted({each.__module__.startswith("generators.wfc") for each in loaded}))
    loaded.clear()
print("scipy.ndimage" in sys.modules)
"""
    lines = subprocess.check_output([sys.executable, "-c", program], text=True).splitlines()
    assert lines == ["[False]", "[True]", "[]", "False"]

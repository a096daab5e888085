"""Decorators that compile inner loops (kernels) with numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.dispatcher import Dispatcher

from generators.kernel_cache import KernelCache, NoCache

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function on first use, cache it on disk and let it run without the GIL."""
    return _cached(function)


def lean_kernel(function: F) -> F:
    """Like `kernel`, but without reference counting, which is faster. The function must allocate no array."""
    return _cached(function, _nrt=False, error_model="numpy")


def inlined(function: F) -> F:
    """Marks a helper that is compiled into each lean kernel that calls it. Python cannot call it."""
    options = {"_nrt": False, "forceinline": True, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    decorate = numba.njit(error_model="numpy", pipeline_class=_HelperCompiler, **options)  # type: ignore[call-overload]
    step = decorate(function)
    return cast(F, _without_literal_types(step))


class _HelperLibrary(JITCodeLibrary):
    """The code of an inlined helper. Only the kernels that take it in optimise it and emit machine code."""

    def _optimize_final_module(self) -> None:
        """Kernels link the shared copy. LLVM emits nothing for a function that is available externally."""
        module = self._final_module
        self._shared_module = module.clone()
        for own, shared in zip(module.functions, self._shared_module.functions, strict=True):
            if not own.is_declaration:
                if shared.linkage.name == "external":
                    shared.linkage = "linkonce_odr"
                own.linkage = "available_externally"


class _HelperCompiler(Compiler):
    def define_pipelines(self) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _HelperLibrary(codegen, self.state.func_id.func_qualname)  # type: ignore[no-untyped-call]
        return super().define_pipelines()  # type: ignore[no-untyped-call]


def _without_literal_types(dispatcher: Any) -> Any:
    """Stops numba from compiling a function again for each constant argument that a kernel passes to it."""
    if isinstance(dispatcher, Dispatcher):
        resolve: Any = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, kws: resolve([*map(numba.types.unliteral, args)], kws)  # type: ignore[method-assign]
    return dispatcher


def _cached(function: F, **options: Any) -> F:
    options |= {"nogil": True, "no_cfunc_wrapper": True}
    dispatcher = numba.njit(**options)(function)
    if isinstance(dispatcher, Dispatcher):  # NUMBA_DISABLE_JIT leaves a plain function.
        try:
            dispatcher._cache = KernelCache(function)  # type: ignore[attr-defined, no-untyped-call]
        except RuntimeError:  # No folder at all can be written: compile in every process.
            dispatcher._cache = NoCache()  # type: ignore[attr-defined]
    return cast(F, _without_literal_types(dispatcher))

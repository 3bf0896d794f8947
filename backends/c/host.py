"""Calling kernels that implement `opconform.h`, in this process."""

import runpy
import shlex
from contextlib import redirect_stdout
from functools import cache
from pathlib import Path
from typing import Any

import _cffi_backend
import numpy as np

from opconform.backends.c.build import Recipe, build, cached, digest
from opconform.case import Case
from opconform.errors import UserError
from opconform.execute.backend import Backend
from opconform.formats.c_params import MAX_INPUTS, Packed, pack
from opconform.tensor import Array

POISON = 0xA5  # what the output and the scratch memory hold before a run

_OK, _UNSUPPORTED = 0, 1
_DECLARATIONS = f"""
    typedef struct {{ int32_t status; uint32_t scratch_bytes; const char *reason; }} opc_result;
    typedef struct {{
        void *inputs[{MAX_INPUTS}], *output, *scratch, *weight_scales, *weight_zero_points, *multipliers, *shifts;
    }} opc_buffers;
    opc_result opc_plan(const void *params);
    int opc_run(const void *params, const opc_buffers *buffers);
"""


def host_backend(recipe: Recipe, *, ready_made: bool = True) -> Backend:
    """Build and load a recipe. `ready_made` says whether its kernels read the fields that the header marks so."""
    library = build(recipe)
    compiler = library.compiler
    details = {"compiler": shlex.join(compiler.command), "compiler_version": compiler.version}
    return Backend(_Kernels(library.path, ready_made).run, details={**details, "flags": shlex.join(recipe.flags)})


class _Kernels:
    def __init__(self, path: Path, ready_made: bool) -> None:
        self._ready_made = ready_made
        self._ffi = _ffi()
        try:
            self._library = self._ffi.dlopen(str(path), self._ffi.RTLD_NOW | self._ffi.RTLD_LOCAL)
            self._plan, self._run = self._library.opc_plan, self._library.opc_run
        except (OSError, AttributeError, self._ffi.error) as error:
            raise UserError(f"cannot load the C kernels, which must define opc_plan and opc_run: {error}") from None

    def run(self, case: Case) -> Array:
        packed = pack(case, ready_made=self._ready_made)
        plan = self._plan(packed.params)
        if plan.status != _OK:
            reason = (
                self._ffi.string(plan.reason).decode(errors="replace") if plan.reason else "opc_plan gave no reason"
            )
            raise NotImplementedError(reason) if plan.status == _UNSUPPORTED else ValueError(reason)
        inputs = [np.array(x.values, x.dtype, order="C") for x in case.inputs]  # copies, which C may spoil
        output = _poisoned(case.output.size * np.dtype(case.output.dtype).itemsize)
        scratch = _poisoned(plan.scratch_bytes) if plan.scratch_bytes else None
        if code := self._run(packed.params, self._buffers(packed, inputs, output, scratch)):
            raise RuntimeError(f"opc_run returned error code {code}")
        return output.view(case.output.dtype).reshape(case.output.shape)

    def _buffers(self, packed: Packed, inputs: list[Array], output: Array, scratch: Array | None) -> Any:
        """An `opc_buffers` that points into the arrays. The caller keeps those alive."""
        address = self._ffi.from_buffer
        fields = {name: address(table) for name, table in packed.tables.items()}
        fields.update(inputs=[address(x) for x in inputs], output=address(output))
        if scratch is not None:
            fields["scratch"] = address(scratch)
        return self._ffi.new("opc_buffers *", fields)


def _poisoned(size: int) -> Array:
    return np.full(size, POISON, np.uint8)


@cache
def _ffi() -> Any:
    """cffi takes 50 ms to import its C parser and use it, so the parsed declarations are cached too."""
    key = digest([_DECLARATIONS, _cffi_backend.__version__])
    return runpy.run_path(str(cached(f"{key}.py", _write_binding)))["ffi"]


def _write_binding(path: Path) -> None:
    import cffi

    ffi: Any = cffi.FFI()
    ffi.cdef(_DECLARATIONS)
    ffi.set_source("opconform_binding", None)
    with redirect_stdout(None):  # it announces the file
        ffi.emit_python_code(str(path))

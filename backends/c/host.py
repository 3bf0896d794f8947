"""Calling the runner and the kernels in this process."""

import runpy
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import _cffi_backend

from opconform.backends.c.build import BuildSettings, build, link
from opconform.backends.c.declined import Probe
from opconform.backends.c.kernel_set import (
    ON_LINUX,
    KernelSet,
    as_backend,
    build_details,
    compile_runner,
    runner_sources,
)
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.errors import UserError
from opconform.execute.backend import Backend
from opconform.execute.cache import cached, digest
from opconform.formats.c.record import Outcome, Report

_DECLARATIONS = """
    typedef struct { void *plan, *run; } opc_kernels;
    typedef struct { uint32_t outcome, buffer; int32_t offset; uint32_t count, bytes; char *payload; } opc_report;
    opc_report opc_run_record(const opc_kernels *kernels, const void *record);
    void opc_plan(void);
    void opc_run(void);
    typedef struct { int32_t status; uint32_t scratch_bytes; const char *reason; } opc_result;
    typedef opc_result (*opc_plan_function)(const void *params);
    int fflush(void *stream);
    int mprotect(void *start, size_t length, int protection);
"""


def host_backend(kernels: KernelSet) -> Backend:
    library = build(kernels.settings)
    details = {"target": "host", **build_details(kernels.settings)}
    host = _Host(kernels, library.path)
    backend = as_backend(host.run_batch, details, library.origin)
    return replace(backend, declines=host.probe.declines) if kernels.precomputed else backend  # ours take nearly all


class _Host:
    def __init__(self, kernels: KernelSet, library: Path) -> None:
        self._kernels = kernels
        runner = build_runner(kernels.settings)
        self._ffi = ffi = _ffi()
        # So that the user's shared libraries, and not the C library, supply a function that both have.
        has_shared = any(".so" in archive.suffixes for archive in kernels.settings.archives)
        scope = getattr(ffi, "RTLD_DEEPBIND", ffi.RTLD_LOCAL) if has_shared else ffi.RTLD_LOCAL
        try:
            self._library = ffi.dlopen(str(library), ffi.RTLD_NOW | scope)
            entries = [ffi.cast("void *", entry) for entry in (self._library.opc_plan, self._library.opc_run)]
        except (OSError, AttributeError, ffi.error) as error:
            raise UserError(f"cannot load the C kernels, which must define opc_plan and opc_run: {error}") from None
        self.probe = Probe(ffi, entries[0])
        self._entries = ffi.new("opc_kernels *", entries)
        self._runner, self._libc = ffi.dlopen(str(runner), ffi.RTLD_NOW | ffi.RTLD_LOCAL), ffi.dlopen(None)

    def run_batch(self, cases: Sequence[Case]) -> Iterator[Reply]:
        for case in cases:
            record = self._kernels.record(case)
            yield record if isinstance(record, Reply) else self._kernels.reply(self._run(record), case)

    def _run(self, record: bytes) -> Report:
        report = self._runner.opc_run_record(self._entries, record)
        self._libc.fflush(self._ffi.NULL)  # what the kernels printed belongs in this case's log
        payload = self._ffi.unpack(report.payload, report.bytes) if report.bytes else b""
        return Report(Outcome(report.outcome), report.buffer, report.offset, report.count, payload)


def build_runner(beside: BuildSettings) -> Path:
    objects = compile_runner(runner_sources(*ON_LINUX), beside, ["-fPIC"])
    return link(BuildSettings((), compiler=beside.compiler), objects, ["-shared"], ".so").path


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

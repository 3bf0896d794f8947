"""The product's C runner, called on a library that is already built."""

import ctypes
from functools import cache
from pathlib import Path

from opconform.backends.c.build import BuildSettings
from opconform.backends.c.host import build_runner
from opconform.formats.c.record import Outcome, Report


class _Report(ctypes.Structure):
    """`opc_report` in runner.h."""

    _fields_ = [
        ("outcome", ctypes.c_uint32),
        ("buffer", ctypes.c_uint32),
        ("offset", ctypes.c_int32),
        ("count", ctypes.c_uint32),
        ("payload_bytes", ctypes.c_uint32),
        ("payload", ctypes.c_void_p),
    ]


class Runner:
    def __init__(self, library: Path) -> None:
        kernels = ctypes.CDLL(str(library))
        entries = (ctypes.cast(entry, ctypes.c_void_p) for entry in (kernels.opc_plan, kernels.opc_run))
        self._entries = (ctypes.c_void_p * 2)(*entries)
        self._runner = _load_runner()

    def run(self, record: bytes) -> Report:
        report = self._runner.opc_run_record(self._entries, record)
        payload = ctypes.string_at(report.payload, report.payload_bytes) if report.payload_bytes else b""
        return Report(Outcome(report.outcome), report.buffer, report.offset, report.count, payload)


@cache
def _load_runner() -> ctypes.CDLL:
    runner = ctypes.CDLL(str(build_runner(BuildSettings(()))))
    runner.opc_run_record.restype = _Report
    return runner

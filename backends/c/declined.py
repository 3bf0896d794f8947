"""Finding the operators that `opc_plan` declines by `p->op` alone, or by `opc_is` alone.

It is called in a child process, on parameters whose other fields lie in a page that cannot be read.
"""

import mmap
import os
import signal
import struct
from typing import Any

from opconform.formats.c.params.fields import ENUMS, NAME_BYTES, OFFSETS, SIZE, VERSION, name_bytes

_UNSUPPORTED, _NO_ACCESS = 1, 0
_HALF = -(-SIZE // mmap.PAGESIZE) * mmap.PAGESIZE
_REASON_BYTES = 1000


class Probe:
    def __init__(self, ffi: Any, plan: Any) -> None:
        self._ffi, self._plan = ffi, ffi.cast("opc_plan_function", plan)

    def declines(self, op: str) -> str | None:
        """The reason, if every case of the operator gets the same. One with a number may come by name too."""
        numbers = {ENUMS["OPC_OP"]["by_name"], ENUMS["OPC_OP"].get(op, ENUMS["OPC_OP"]["by_name"])}
        reasons = {self._reason(op, number) for number in numbers}
        return reasons.pop() if len(reasons) == 1 else None

    def _reason(self, op: str, number: int) -> str | None:
        params = bytearray(struct.pack("<3i", VERSION, SIZE, number).ljust(SIZE, b"\0"))
        name, name_end = OFFSETS["name"], OFFSETS["name"] + NAME_BYTES
        params[name:name_end] = name_bytes(op).ljust(NAME_BYTES, b"\0")
        if reason := self._without(params, OFFSETS["input_count"], after=True):
            return reason
        return self._without(params, name, after=False) and self._without(params, name_end, after=True)

    def _without(self, params: bytearray, edge: int, *, after: bool) -> str | None:
        """Why the kernels decline these parameters, if they read nothing after this offset, or nothing before it."""
        ours, theirs = os.pipe()
        if not (child := os.fork()):
            try:
                signal.signal(signal.SIGSEGV, signal.SIG_DFL)
                os.write(theirs, self._ask(params, edge, after))
            finally:
                os._exit(0)
        os.close(theirs)
        with os.fdopen(ours, "rb") as pipe:
            reason = pipe.read()
        os.waitpid(child, 0)
        return reason.decode(errors="replace") or None

    def _ask(self, params: bytearray, edge: int, after: bool) -> bytes:
        memory = mmap.mmap(-1, 2 * _HALF)
        memory[_HALF - edge : _HALF - edge + SIZE] = params
        start = self._ffi.cast("char *", self._ffi.from_buffer(memory))
        if self._ffi.dlopen(None).mprotect(start + _HALF * after, _HALF, _NO_ACCESS):
            return b""
        result = self._plan(start + _HALF - edge)
        return (
            self._ffi.string(result.reason, _REASON_BYTES) if result.status == _UNSUPPORTED and result.reason else b""
        )

"""The bytes that go to the C runner and come back, as `runner.h` defines them and docs/targets.md describes them."""

import binascii
import struct
import zlib
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.formats.c.params import pack
from opconform.formats.c.params.fields import MAX_INPUTS

VERSION = 1
END_OF_BATCH = struct.pack("<2I", VERSION, 0)
MARK = b"@opconform:"  # starts a report, on a line of its own

TABLES = ("multipliers", "shifts", "weight_scales", "weight_zero_points")
BUFFERS = ("output", "scratch", *(f"inputs[{i}]" for i in range(MAX_INPUTS)), *TABLES, "params")  # by their numbers

_RECORD_HEAD = struct.Struct("<4I")
_REPORT_HEAD = struct.Struct("<3IiI")
_MISUSE = struct.Struct("<2IiI")


class Outcome(IntEnum):
    READY = 0
    CRASHED = 1
    ANSWERED = 2
    NOT_SUPPORTED = 3
    NOT_VALID = 4
    FAILED = 5
    NO_ROOM = 6
    WROTE = 7
    TOUCHED = 8
    UNWRITTEN = 9
    OLD_OUTPUT = 10
    OLD_SCRATCH = 11
    SURROUNDINGS = 12
    UNSTABLE = 13
    MISUSED = 14


class Report(NamedTuple):
    outcome: Outcome
    buffer: int = 0
    offset: int = 0
    amount: int = 0  # `count` in C
    payload: bytes = b""

    @property
    def text(self) -> str:
        return self.payload.decode(errors="replace")


def split_misuses(report: Report) -> tuple[list[Report], bytes]:
    """Each misuse of memory, and the output if there is one. Version 1 reports one misuse, and no output."""
    if report.outcome is not Outcome.MISUSED:
        return [report], b""
    start = len(report.payload) - report.amount * _MISUSE.size
    misuses = [Report(Outcome(outcome), *rest) for outcome, *rest in _MISUSE.iter_unpack(report.payload[start:])]
    return misuses, report.payload[:start]


def to_record(case: Case, *, precomputed: bool, slack: int, misalign: bool, always_aligned: bool = False) -> bytes:
    """Raises `NotImplementedError` for a case that the C interface cannot express."""
    packed = pack(case, precomputed=precomputed)
    tables = [packed.tables[name].tobytes() for name in TABLES if packed.tables]
    inputs = [np.asarray(x.values, np.dtype(x.dtype).newbyteorder("<")).tobytes() for x in case.inputs]
    parts = [packed.params, *tables, *inputs]
    alignment = 1 if misalign else 2 if always_aligned else 0
    return b"".join([_RECORD_HEAD.pack(VERSION, _RECORD_HEAD.size + sum(map(len, parts)), slack, alignment), *parts])


def is_report(line: bytes) -> bool:
    """Whether the runner sent this line, and not a kernel's printf."""
    return line.startswith(MARK) and b" " not in line


def from_line(line: bytes, expected_number: int) -> Report:
    """A damaged report counts as a crash. So does one after a lost report, which would answer the wrong case."""
    with suppress(ValueError, struct.error):
        content = binascii.unhexlify(line.removeprefix(MARK).strip())
        number, outcome, buffer, offset, amount = _REPORT_HEAD.unpack_from(content)
        intact = zlib.adler32(content[:-4]) == int.from_bytes(content[-4:], "little")
        if intact and (number == expected_number or outcome == Outcome.READY):
            return Report(Outcome(outcome), buffer, offset, amount, content[_REPORT_HEAD.size : -4])
    return Report(Outcome.CRASHED, payload=b"the runner's report was damaged or lost on its way")

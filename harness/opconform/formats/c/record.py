"""The bytes that go to the C runner and come back, as in `runner.h` and docs/guides/targets.md."""

import binascii
import struct
import sys
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from opconform.core.case import Case
from opconform.core.dtypes import DTYPES
from opconform.core.tensor import Array, Tensor
from opconform.formats.c.packing import Packed, beyond_version_1, pack
from opconform.formats.c.params.fields import MAX_ALL_INPUTS, MAX_INPUTS, MAX_OUTPUTS, OFFSETS, SIZE_IN_VERSION_1

VERSION = 3
END_OF_BATCH = struct.pack("<2I", 1, 0)  # for runners of every version
MARK = b"@opconform:"  # starts a report, on a line of its own

_WEIGHT_TABLES = ("multipliers", "shifts", "weight_scales", "weight_zero_points")
_TABLES = (*_WEIGHT_TABLES, "scales", "zero_points", "model")  # in the order of who needs a guard most
INPUTS = tuple(f"inputs[{i}]" for i in range(MAX_ALL_INPUTS))
OUTPUTS = tuple(f"outputs[{i}]" for i in range(MAX_OUTPUTS))

# By their numbers. Those that later versions added follow the params.
BUFFERS = (
    *(OUTPUTS[0], "scratch", *INPUTS[:MAX_INPUTS], *_WEIGHT_TABLES, "params"),
    *("scales", "zero_points", *INPUTS[MAX_INPUTS:], *OUTPUTS[1:], "model"),
)
_NUMBERS = {name: number for number, name in enumerate(BUFFERS)}

_RECORD_HEAD = struct.Struct("<6I")
_RECORD_HEAD_IN_VERSION_1 = struct.Struct("<6I")  # with the params' own version and size
NO_CASE = _RECORD_HEAD.pack(2, _RECORD_HEAD.size, 0, 0, 0, 0)  # it has an instrument save what it has measured
_BUFFER = struct.Struct("<3I")
_PIECE_HEAD = struct.Struct("<2H")
_REPORT_HEAD = struct.Struct("<3IiI")
_MISUSE = struct.Struct("<2IiI")
_INT4 = DTYPES["int4"].storage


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
    """Each misuse of memory, and the outputs if there are any. Version 1 reports one misuse, and no output."""
    if report.outcome is not Outcome.MISUSED:
        return [report], b""
    start = len(report.payload) - report.amount * _MISUSE.size
    misuses = [Report(Outcome(outcome), *rest) for outcome, *rest in _MISUSE.iter_unpack(report.payload[start:])]
    return misuses, report.payload[:start]


def record_version(ready: Report) -> int:
    """The latest version of the records that a runner takes, from the report in which it says that it is ready."""
    return min(max(ready.offset - 1, 1), VERSION)


def to_record(
    case: Case,
    *,
    precomputed: bool,
    slack: int,
    misalign: bool,
    always_aligned: bool = False,
    own_slacks: Mapping[str, int] = {},
    with_model: bool = False,
    version: int = VERSION,
) -> bytes:
    """Write a case for the runner, in the oldest version from 2 that holds it. Raises as `pack` does.

    `own_slacks` has that of each input, by its name in `INPUTS`, that does not take `slack`.
    """
    packed = pack(case, precomputed=precomputed, with_model=with_model)
    alignment = 1 if misalign else 2 if always_aligned else 0
    if (needs_version_3 := bool(own_slacks or with_model)) and version < 3:
        raise _too_old("a model" if with_model else "slack by input")
    if version == 1:
        return _record_of_version_1(case, packed, slack, alignment)
    inputs = [(name, x) for name, x in zip(INPUTS, case.operands, strict=False) if x is not None]
    tensors = [*zip(OUTPUTS, case.outputs, strict=False), *inputs]
    tables = [(name, packed.tables[name]) for name in _TABLES if name in packed.tables and packed.tables[name].size]
    buffers = [_buffer(name, t) for name, t in tensors]
    buffers += [_BUFFER.pack(_NUMBERS[name], table.nbytes, table.itemsize) for name, table in tables]
    pieces = _pieces(packed)
    parts = [*buffers, pieces, *map(_stored, case.inputs), *(table.tobytes() for _, table in tables)]
    if needs_version_3:
        parts += [struct.pack("<I", own_slacks.get(name, slack)) for name, _ in (*tensors, *tables)]
    size = _RECORD_HEAD.size + sum(map(len, parts))
    head = _RECORD_HEAD.pack(3 if needs_version_3 else 2, size, slack, alignment, len(buffers), len(pieces))
    return b"".join([head, *parts])


def _too_old(missing: str) -> NotImplementedError:
    return NotImplementedError(f"the board's runner is too old for {missing}; build and flash its program again")


def _buffer(name: str, t: Tensor) -> bytes:
    return _BUFFER.pack(_NUMBERS[name], t.nbytes, t.type.storage.itemsize)


def _pieces(packed: Packed) -> bytes:
    """The fields that are not 0, in order, each after its offset and its length."""
    pieces = []
    for name in sorted(packed.fields, key=OFFSETS.__getitem__):
        if content := packed.fields[name].rstrip(b"\0"):
            pieces += [_PIECE_HEAD.pack(OFFSETS[name], len(content)), content]
    return b"".join(pieces)


def _record_of_version_1(case: Case, packed: Packed, slack: int, alignment: int) -> bytes:
    if missing := beyond_version_1(case):
        raise _too_old(missing)
    tables = [packed.tables[name].tobytes() for name in _WEIGHT_TABLES if name in packed.tables]
    parts = [packed.params[OFFSETS["op"] : SIZE_IN_VERSION_1], *tables, *map(_stored, case.inputs)]
    size = _RECORD_HEAD_IN_VERSION_1.size + sum(map(len, parts))
    return b"".join([_RECORD_HEAD_IN_VERSION_1.pack(1, size, slack, alignment, 1, SIZE_IN_VERSION_1), *parts])


def _stored(x: Tensor) -> bytes:
    values = as_in_c(np.asarray(x.values, x.type.storage))
    return _little_endian(values).tobytes()


def _little_endian(values: Array) -> Array:
    """Convert between the host's byte order and the records'."""
    return values if sys.byteorder == "little" else values.byteswap()


def as_in_c(values: Array) -> Array:
    """Give an int4 the sign in all of its byte, as C has it. numpy keeps only the low four bits."""
    return values.astype(np.int8) if values.dtype == _INT4 else values


def read_outputs(payload: bytes, outputs: Sequence[Tensor]) -> tuple[Array, ...]:
    """Split a report's payload, bit for bit. Raises `ValueError` for a byte that is no int4."""
    arrays, start = [], 0
    for position, y in enumerate(outputs):
        stored = np.frombuffer(payload, np.int8, y.nbytes, start).copy()
        values = _as_int4(stored, position) if y.dtype == "int4" else _little_endian(stored.view(y.type.storage))
        arrays.append(values.reshape(y.shape))
        start += y.nbytes
    return tuple(arrays)


def _as_int4(stored: Array, position: int) -> Array:
    values = stored.astype(_INT4)
    if (wrapped := stored[values.astype(np.int8) != stored]).size:
        raise ValueError(f"{OUTPUTS[position]} holds {wrapped[0]}; an int4 is an int8_t from -8 to 7")
    return values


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

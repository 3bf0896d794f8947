"""Files of plain values, as inputs and dumps come: .npy, raw bytes, and numbers as text."""

import re
from pathlib import Path
from typing import NamedTuple

import numpy as np

from opconform.core.tensor import Array, Floats
from opconform.errors import UserError

RAW_SUFFIXES = (".bin", ".raw", ".dat")
TEXT_SUFFIXES = (".txt", ".csv", ".log")
MAX_BYTES = 2**30
MAX_TEXT_BYTES = 2**27

# What stands before the values of a line: a terminal's time stamp, a logger's tag, or a label such as "out[3] =".
_LEAD = re.compile(r"^(?:.*(?:[:=](?![0-9]{2}[:.\]])|->)|\s*\[[0-9]+:[0-9:.,]+\])")
_COLOR = re.compile(r"\x1b\[[0-9;]*m")
_WORD = re.compile(r"[^\s,;|\[\]{}()\"\0]+")
_NUMBER = re.compile(r"[-+]?(?:0x[0-9a-f]{1,16}|(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?f?|nan|inf)")
_HEX_BYTE = re.compile(r"[0-9a-f]{2}")
_ENOUGH_DIGITS = 8  # some of the shortest texts of float32 values have this many


class Printed(NamedTuple):
    values: Array  # int64 or float64
    resolution: Floats  # how far printing may have moved each


def read_npy(file: Path) -> Array:
    try:
        with np.errstate(over="raise"):
            values: Array = np.lib.format.open_memmap(file, mode="r")  # mapped, so a header that lies allocates nothing
    except Exception as error:  # numpy's header parser raises many kinds
        cause = error.strerror if isinstance(error, OSError) else "this is not a readable .npy file"
        raise UserError(f"{file}: {cause}; write it with numpy.save") from None
    if values.dtype.kind not in "biuf":
        raise UserError(f"{file}: it holds {values.dtype} values; save numbers")
    return np.asarray(values)


def read_bytes(file: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        if file.stat().st_size > limit:
            raise UserError(f"{file}: the file is larger than the limit of {limit >> 20:,} MiB; give less at a time")
        return file.read_bytes()
    except OSError as error:
        raise UserError(f"{file}: {error.strerror}") from None


def read_text(file: Path) -> Printed:
    """Read the numbers of a serial log or a table. Labels, comments and lines of words are passed over."""
    text = _COLOR.sub("", read_bytes(file, MAX_TEXT_BYTES).decode("utf-8-sig", errors="replace").lower())
    lines = [_WORD.findall(_LEAD.sub("", re.split("#|//", line)[0])) for line in text.splitlines()]
    pairs = [word for words in lines if all(map(_HEX_BYTE.fullmatch, words)) for word in words]
    numbers = [word for words in lines if all(map(_NUMBER.fullmatch, words)) for word in words]
    if len(pairs) > len(numbers):
        return Printed(np.array([int(word, 16) for word in pairs]), np.zeros(()))
    for number, words in enumerate(lines, 1):
        odd = [word for word in words if not _NUMBER.fullmatch(word)]
        if odd and len(words) > 4 * len(odd):
            raise UserError(f"{file}:{number}: '{odd[0][:40]}' stands among the values, and is no number; remove it")
    if all(word.lstrip("+-").isdigit() or "x" in word for word in numbers):
        whole = [int(word, 16 if "x" in word else 10) if len(word) < 24 else 2**63 for word in numbers]
        if all(abs(number) < 2**63 for number in whole):
            return Printed(np.array(whole, np.int64), np.zeros(()))
    numbers = [str(int(word, 16)) if "x" in word else word if "inf" in word else word.rstrip("f") for word in numbers]
    values = np.array(list(map(float, numbers)))
    return Printed(values, _resolution(numbers, values))


def _resolution(words: list[str], values: Floats) -> Floats:
    """Tell from the digits whether they were printed to so many places, as by %f, or to so many figures, as by %g."""
    finite = [word for word in words if word[-1] not in "nf"]
    places = {len(word.partition(".")[2]) for word in finite}
    if len(places) == 1 and not any("e" in word for word in finite):
        return np.array(10.0 ** -places.pop() / 2)
    figures = max((len(re.sub(r"e.*|\D", "", word).lstrip("0")) for word in finite), default=0)
    with np.errstate(all="ignore"):
        resolution: Floats = np.nan_to_num(np.abs(values), posinf=0) * 10.0 ** (1 - figures) / 2
    return resolution if figures < _ENOUGH_DIGITS else np.zeros(())


def converted(values: Array, dtype: str) -> tuple[Array, Array]:
    """Convert values to a dtype, and mark those that it holds unchanged but for a float's rounding."""
    with np.errstate(all="ignore"):
        result = np.array(values, dtype, order="C")
    return result, np.isfinite(result) == np.isfinite(values) if result.dtype.kind == "f" else result == values

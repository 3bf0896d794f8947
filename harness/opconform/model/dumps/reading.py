"""The values in a dump, which must be those of one layer's output in each of its runs."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from opconform.core.tensor import Array, Floats
from opconform.errors import UserError
from opconform.formats.graph import GraphTensor
from opconform.model import arrays
from opconform.text import counted

_ALIGNMENTS = (4, 8, 16, 32, 64)


class Dump(NamedTuple):
    values: Array
    resolution: Floats  # how far printing may have moved each value; 0 if it kept every bit


@dataclass(frozen=True)
class Slot:
    """What a dump must hold."""

    title: str  # such as "layer 5, CONV_2D,"
    tensor: GraphTensor
    like: Sequence[Array]  # the golden values of each run

    @property
    def size(self) -> int:
        return sum(x.size for x in self.like)

    @property
    def dtype(self) -> np.dtype[np.generic]:
        dtype: np.dtype[np.generic] = self.like[0].dtype
        return dtype

    def __str__(self) -> str:
        runs = f" in each of {len(self.like):,} runs" if self.like[1:] else ""
        return f"{self.title} gives {self.dtype} {list(self.like[0].shape)}{runs}"


def read_dump(file: Path, slot: Slot, neighbours: Mapping[str, Slot]) -> list[Dump]:
    """Read a dump, and cut it into the slot's runs. `neighbours` are the slots that a wrong number would mean."""
    resolution = np.zeros(())
    if file.suffix.lower() in arrays.RAW_SUFFIXES:
        content = arrays.read_bytes(file)
        _require_size(file, len(content), "byte", slot, neighbours)
        values = np.frombuffer(content, slot.dtype).copy()
    else:
        values, resolution = (
            (arrays.read_npy(file), resolution) if file.suffix.lower() == ".npy" else arrays.read_text(file)
        )
        _require_size(file, values.size, "value", slot, neighbours)
        _require_order(file, values, slot)
        values, resolution = _stored(file, values.ravel(), slot, resolution)
    lost = np.broadcast_to(resolution, values.shape)
    ends = list(accumulate(x.size for x in slot.like))[:-1]
    parts = zip(np.split(values, ends), np.split(lost, ends), slot.like, strict=True)
    return [Dump(part.reshape(x.shape), moved.reshape(x.shape)) for part, moved, x in parts]


def _require_size(file: Path, found: int, unit: str, slot: Slot, neighbours: Mapping[str, Slot]) -> None:
    def amount(each: Slot) -> int:
        return each.size * (each.dtype.itemsize if unit == "byte" else 1)

    if found == (needed := amount(slot)):
        return
    one_run = needed // len(slot.like)
    fitting = [name for name, each in neighbours.items() if amount(each) == found]
    if fitting:
        fix = f"that is the size of {fitting[0]}, so check the numbers, which count from 0"
    elif found and found % one_run == 0 and len(slot.like) > 1:
        fix = f"that is {counted(found // one_run, 'run')}, so append the output of each input, in order"
    elif unit == "byte" and found in (4 * slot.size, 8 * slot.size):
        fix = f"it may hold {found // slot.size} bytes for each value, so write them as {slot.dtype}"
    elif found and found % needed == 0:
        fix = f"it may hold {found // needed:,} runs, so give an --input for each, or write the file anew"
    elif unit == "byte" and any(found == -(-needed // each) * each for each in _ALIGNMENTS):
        fix = "it may end in a buffer's padding, so write only the tensor's bytes"
    elif found < needed:
        fix = "it may be cut short, or lines may be lost, so dump it again"
    else:
        fix = "it may have a header, or the device may run another model, so dump only this tensor's values"
    raise UserError(f"{file}: it has {counted(found, unit)}, but {slot}, which is {counted(needed, unit)}; {fix}")


def _require_order(file: Path, values: Array, slot: Slot) -> None:
    """Rows may be grouped in any way, but an array with the same axes in another order is a transposed tensor."""
    shape = (len(slot.like), *slot.like[0].shape)
    starts = {math.prod(shape[:axis]) for axis in range(len(shape) + 1)}
    if not all(math.prod(values.shape[:axis]) in starts for axis in range(values.ndim)):
        raise UserError(f"{file}: its shape is {list(values.shape)}, but {slot}; put the axes in that order")


def _stored(file: Path, values: Array, slot: Slot, resolution: Floats) -> tuple[Array, Floats]:
    """Convert to the tensor's dtype, from stored values, from their bytes, or from the real values they stand for."""
    stored, kept = arrays.converted(values, slot.dtype.name)
    if slot.dtype.kind == "f":
        with np.errstate(all="ignore"):
            return stored, np.where(resolution > np.spacing(np.abs(stored)) / 2, resolution, 0)
    if kept.all():
        return stored, np.zeros(())
    if slot.dtype.kind in "iu" and slot.dtype.itemsize < 8 and values.dtype.kind in "iu":
        as_bits, fit = arrays.converted(values, f"{'u' if slot.dtype.kind == 'i' else 'i'}{slot.dtype.itemsize}")
        if fit.all():  # printed with the other signedness, as by %x
            return as_bits.view(slot.dtype), np.zeros(())
    x = slot.tensor
    if x.scales.size == 1 and values.dtype.kind == "f":
        with np.errstate(all="ignore"):
            steps = values / float(x.scales[0]) + x.zero_point
            whole, fit = arrays.converted(np.round(steps), slot.dtype.name)
            if fit.all() and (np.abs(steps - whole) < 0.25).all() and (resolution < x.scales[0] / 2).all():
                return whole, np.zeros(())
    raise UserError(f"{file}: it holds {values[~kept][0]}, but {slot}; dump the stored values")

"""From a file's numbers to the values that an input stores, and a sentence that says how."""

import math
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np

from opconform.arithmetic.fixed_point import round_half_away
from opconform.core.tensor import Array, Floats
from opconform.errors import UserError
from opconform.formats.graph import Graph, GraphTensor
from opconform.model.arrays import converted
from opconform.model.inputs.generated import PIXELS, Range, own_range, real_range
from opconform.model.inputs.shapes import Pattern

Scaling = Range | Literal["stored", "real", "imagenet"] | None

_USUAL_RANGES = (Range(0, 1), Range(-1, 1), PIXELS)  # of an image
_IMAGENET_MEAN, _IMAGENET_DEVIATION = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)
_ASK_FOR_RANGE = "give --scaling 0..1, -1..1, 0..255 or imagenet, as in the model's training"


@dataclass(frozen=True)
class Target:
    """An input of the model, as a file is read for it."""

    file: Path
    graph: Graph
    index: int
    pattern: Pattern | None
    scaling: Scaling

    @property
    def tensor(self) -> GraphTensor:
        return self.graph.tensors[self.index]

    @property
    def is_quantized(self) -> bool:
        return self.tensor.is_integer and self.tensor.scales.size > 0 and 0 < self.tensor.scales[0] < math.inf

    def error(self, message: str) -> UserError:
        return UserError(" ".join(f"{self.file}: {message}".split()))


def parse_scaling(text: str) -> Scaling:
    match text.lower():
        case "":
            return None
        case "stored" | "real" | "imagenet" as word:
            return word
    try:
        low, high = map(float, text.split(".."))
    except ValueError:
        low = high = math.nan
    if not -1e30 < low < high < 1e30:
        raise UserError(f"--scaling {text}: it takes stored, real, imagenet, or a range such as 0..1 or -1..1")
    return Range(low, high)


def stored_values(values: Array, target: Target) -> tuple[Array, str]:
    """Convert an array. For a quantized input, whole numbers are stored values and others real ones."""
    x = target.tensor
    if values.dtype == np.uint8 and target.scaling not in (None, "stored", "real"):
        return from_pixels(values, target, channel_axis=-1 if values.shape[-1] == 3 else 2)
    stored, kept = converted(values, x.dtype)
    is_whole = values.dtype.kind != "f" or bool((values == np.round(values)).all())
    if target.is_quantized and (target.scaling == "real" or (target.scaling != "stored" and not is_whole)):
        stored, how = from_real(values.astype(np.float64), target)
        return stored, f"real values{how}"
    if not kept.all():
        found = f"it holds {values[~kept].flat[0]}, which is no {x.dtype} value"
        if not target.is_quantized or target.scaling == "stored":
            raise target.error(f"{found}; convert it")
        pixels = f", or --scaling {_spelled(real_range(x))} if they are pixels" if values.dtype == np.uint8 else ""
        raise target.error(f"{found}; give --scaling real if these are real values{pixels}")
    if target.is_quantized and values.dtype.kind == "f" and not target.scaling:
        return stored, "whole numbers, taken as stored values; if they are real ones, give --scaling real"
    if values.dtype == np.uint8 and stored.dtype.kind == "f" and not target.scaling:
        return stored, "uint8 values, taken as they are; if they are pixels, --scaling 0..1 or the like scales them"
    return stored, ""


def from_pixels(pixels: Array, target: Target, channel_axis: int) -> tuple[Array, str]:
    """Convert values from 0 to 255."""
    x, shares = target.tensor, pixels / 255
    if target.scaling == "imagenet":
        if pixels.ndim <= channel_axis or pixels.shape[channel_axis] != 3:
            raise target.error("--scaling imagenet is for three channels; give a range, such as --scaling 0..1")
        real = np.moveaxis(
            (np.moveaxis(shares, channel_axis, -1) - _IMAGENET_MEAN) / _IMAGENET_DEVIATION, -1, channel_axis
        )
        stored, how = from_real(real, target)
        return stored, f"pixels less ImageNet's mean, over its deviation{how}"
    if not isinstance(target.scaling, Range) and target.scaling != "real" and x.dtype in ("int8", "uint8"):
        low = np.iinfo(x.dtype).min
        meaning = f", which stand for {_spelled(real_range(x))}" if target.is_quantized else ""
        return (pixels.astype(np.int16) + low).astype(x.dtype), f"pixels as {low}..{low + 255}{meaning}"
    wanted, why = _range_of_pixels(target)
    stored, how = from_real(wanted.low + shares * (wanted.high - wanted.low), target)
    return stored, f"pixels as {_spelled(wanted)}{why}{how}"


def _range_of_pixels(target: Target) -> tuple[Range, str]:
    if target.scaling is not None:
        return target.scaling if isinstance(target.scaling, Range) else PIXELS, ""
    own = real_range(target.tensor) if target.is_quantized else own_range(target.graph, target.index)
    for usual in _USUAL_RANGES if own else ():
        if own and np.allclose(own[:2], usual[:2], rtol=0, atol=(usual.high - usual.low) / 50):
            return usual, ", which is the model's own range"
    x = target.tensor
    raise target.error(
        f"input '{x.name}' is {x.dtype}, and the model does not show how to scale pixels; {_ASK_FOR_RANGE}"
    )


def from_sound(samples: Floats, target: Target) -> tuple[Array, str]:
    """Convert samples from -1 to 1."""
    x = target.tensor
    if isinstance(target.scaling, Range):
        wanted = target.scaling
    elif x.is_integer and not target.is_quantized:
        wanted = (
            Range(-(2**15), 2**15)
            if np.dtype(x.dtype).itemsize > 1
            else Range(np.iinfo(x.dtype).min, np.iinfo(x.dtype).max + 1)
        )
    else:
        own = real_range(x) if target.is_quantized else own_range(target.graph, target.index)
        wanted = Range(-(2**15), 2**15) if own and own.high >= 2**13 else Range(-1, 1)
    stored, how = from_real(wanted.low + (samples + 1) / 2 * (wanted.high - wanted.low), target)
    return stored, f"samples as {_spelled(wanted)}{how}"


def from_real(real: Floats, target: Target) -> tuple[Array, str]:
    """Store real values, and give the end of a sentence that says how."""
    x = target.tensor
    if not x.is_integer:
        return real.astype(x.dtype), ""
    if not np.isfinite(real).all():
        raise target.error(
            f"it holds {real[~np.isfinite(real)].flat[0]}, which no {x.dtype} value stands for; replace it"
        )
    scale, zero = (float(x.scales[0]), x.zero_point) if target.is_quantized else (1.0, 0)
    with np.errstate(over="ignore"):
        steps, bounds = round_half_away(real / scale) + zero, np.iinfo(x.dtype)
    stored = steps.clip(max(bounds.min, -(2**53)), min(bounds.max, 2**53))
    how = f", quantized with scale {scale:.6g} and zero point {zero}" if target.is_quantized else ""
    clipped = np.count_nonzero(np.abs(stored - steps) > 1)
    return stored.astype(x.dtype), how + (
        f"; {clipped:,} of {real.size:,} lay outside its range and were clipped" if clipped else ""
    )


def _spelled(each: Range) -> str:
    return "..".join(f"{end:.0f}" if abs(end) >= 100 else f"{end:.3g}" for end in each[:2])

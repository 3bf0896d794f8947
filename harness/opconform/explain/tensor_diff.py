"""A failure's values, cut down to what a report can hold."""

import base64
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform.core.case import Case, Tolerance
from opconform.core.dtypes import DTYPES
from opconform.core.result.tensor_diff import Bar, Crop, PaddedInput, Reach, TensorDiff
from opconform.core.tensor import Array, Shape
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import wrong_form
from opconform.judge.expected import Expected
from opconform.ops import operator
from opconform.ops.conv import Convolution
from opconform.ops.padding import COPY_MODES, copied_from, fill_value
from opconform.ops.window import windows_of

MOST_OUTPUTS = 2048
MOST_INPUTS = 8192
_MOST_INPUT_CHANNELS = 8  # of a convolution, whose every output may read hundreds

Box = Sequence[range]


def exhibit(backend: str, actual: Array | None, expected: Expected, tolerance: Tolerance | None) -> TensorDiff:
    """`actual` is None where the backend gave no output."""
    case = expected.case
    if actual is None or wrong_form(actual, case.output):
        shown, box = _around(backend, expected, (0,) * len(case.output.shape))
        return shown if actual is None else replace(shown, actual=_misshapen(actual, case.output.shape, box))
    failing = np.asarray(tolerances.outside(actual, expected, tolerance))
    errors = np.nan_to_num(tolerances.error(actual, expected, tolerance), nan=np.inf, posinf=np.inf)
    worst = tuple(map(int, np.unravel_index(np.where(failing, errors, -1).argmax(), actual.shape)))
    shown, box = _around(backend, expected, worst)
    elements = _within(np.arange(actual.size).reshape(actual.shape), box)
    allowed = tolerances.allowed_at(elements.ravel(), expected, tolerance).astype(np.float64)
    return replace(
        shown,
        actual=_crop(actual, box),
        failing=_crop(failing.astype(np.uint8), box),
        allowed=_encoded(allowed, actual.shape, box) if allowed.any() else None,
        histogram=histogram(actual.ravel(), expected.values.ravel(), failing.ravel()),
    )


def histogram(actual: Array, expected: Array, failing: Array) -> tuple[Bar, ...]:
    """Integer errors by sign and power of two, float errors by the decade of their size."""
    with np.errstate(all="ignore"):
        error = actual.astype(np.float64) - expected
        if actual.dtype.kind == "f":
            same = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
            decades = np.where(np.isfinite(error), np.floor(np.log10(np.abs(error))), np.inf)
            bins = np.where(same, -np.inf, decades)
        else:
            bins = np.sign(error) * np.frexp(error)[1]
    label = _decade if actual.dtype.kind == "f" else _octave
    return tuple(Bar(label(b), int((bins == b).sum()), int(failing[bins == b].sum())) for b in np.unique(bins))


def _decade(power: float) -> str:
    return {-math.inf: "0", math.inf: "NaN or ∞"}.get(power) or f"1e{int(power)} to 1e{int(power) + 1}"


def _octave(bits: float) -> str:
    if not bits:
        return "0"
    ends = {int(math.copysign(end, bits)) for end in (2 ** (abs(bits) - 1), 2 ** abs(bits) - 1)}
    return " to ".join(f"{end:+}" for end in sorted(ends))


def _around(backend: str, expected: Expected, worst: Shape) -> tuple[TensorDiff, Box]:
    case = expected.case
    layout, reaches = case.output.layout or "", _reaches(case)
    if reaches and _cells(_input_box(case, reaches, [range(i, i + 1) for i in worst], worst)) > MOST_INPUTS:
        reaches = ()  # one window alone is too large to keep
    size = list(case.output.shape)
    while True:
        box = _centred(worst, size, case.output.shape)
        read = _input_box(case, reaches, box, worst) if reaches else []
        if _cells(box) <= MOST_OUTPUTS and _cells(read) <= MOST_INPUTS:
            break
        _halve(size, layout)
    padded = _padded_input(case, reaches, read) if reaches else None
    return TensorDiff(case.id, backend, layout, worst, _crop(expected.values, box), input=padded), box


def _misshapen(actual: Array, shape: Shape, box: Box) -> Crop | None:
    """None for an output that holds no real numbers."""
    if not actual.size or actual.dtype.kind not in "biuf":
        return None
    if actual.shape != shape:
        size = list(actual.shape)
        while math.prod(size) > MOST_OUTPUTS:
            _halve(size, "")
        box = [range(n) for n in size]
    return _crop(actual if actual.dtype.name in DTYPES else actual.astype(np.float64), box)


def _halve(size: list[int], layout: str) -> None:
    """Shorten the longest axis. Batches and channels give way sooner, because a report draws whole planes."""
    weights = [3 if axis in "NC" else 1 for axis in layout] or [1] * len(size)
    axis = max(range(len(size)), key=lambda i: (size[i] - 1) * weights[i])
    size[axis] = (size[axis] + 1) // 2


def _centred(index: Shape, size: Sequence[int], shape: Shape) -> Box:
    starts = [min(max(i - n // 2, 0), whole - n) for i, n, whole in zip(index, size, shape, strict=True)]
    return [range(start, start + n) for start, n in zip(starts, size, strict=True)]


def _cells(box: Box) -> int:
    return math.prod(map(len, box))


def _crop(values: Array, box: Box) -> Crop:
    return _encoded(_within(values, box), values.shape, box)


def _within(values: Array, box: Box) -> Array:
    return np.asarray(values[tuple(slice(axis.start, axis.stop) for axis in box)])


def _encoded(part: Array, shape: Shape, box: Box) -> Crop:
    data = base64.b64encode(part.astype(part.dtype.newbyteorder("<")).tobytes()).decode()
    return Crop(part.dtype.name, shape, tuple(axis.start for axis in box), tuple(map(len, box)), data)


def _reaches(case: Case) -> tuple[Reach, ...]:
    """One for each axis; none for an operator that has neither windows nor padding."""
    if "pads" in case.attrs:
        return tuple(Reach(before=before, after=after) for before, after in case.attrs["pads"])
    if "pad_mode" not in case.attrs:
        return ()
    x, op = case.inputs[0], operator(case.op)
    groups = op.groups(case) if isinstance(op, Convolution) else x.channels
    per_group = x.channels // groups
    others = {"N": Reach(), "C": Reach(per_group, per_group, share=case.output.channels // groups)}
    spatial = (Reach(w.kernel, w.stride, w.dilation, *w.padding) for w in windows_of(case))
    return tuple(others.get(axis) or next(spatial) for axis in x.layout or "")


def _input_box(case: Case, reaches: Sequence[Reach], box: Box, worst: Shape) -> Box:
    """What a box of outputs reads. At an axis's end that includes what no window reaches, which may be the fault."""
    x, read = case.inputs[0], []
    for axis, (reach, outputs) in enumerate(zip(reaches, box, strict=True)):
        start = _first_tap(reach, outputs[0])
        stop = _first_tap(reach, outputs[-1]) + (reach.kernel - 1) * reach.dilation + 1
        if outputs.stop == case.output.shape[axis]:
            stop = max(stop, x.shape[axis] + reach.after)
        if x.layout and x.layout[axis] == "C" and reach.kernel > _MOST_INPUT_CHANNELS:
            start = _first_tap(reach, worst[axis])
            stop = start + _MOST_INPUT_CHANNELS
        read.append(range(start, stop))
    return read


def _first_tap(reach: Reach, output: int) -> int:
    return output // reach.share * reach.stride - reach.before


def _padded_input(case: Case, reaches: tuple[Reach, ...], box: Box) -> PaddedInput:
    x, mode = case.inputs[0], case.attrs.get("pad_mode") or case.attrs["mode"]
    positions = np.ix_(*box)
    values = x.values[tuple(copied_from(at, size, mode) for at, size in zip(positions, x.shape, strict=True))]
    if mode not in COPY_MODES:
        fill = np.array(fill_value(x, mode, case.attrs["value"]), x.dtype)
        for at, size in zip(positions, x.shape, strict=True):
            values = np.where((at < 0) | (at >= size), fill, values)
    return PaddedInput(_encoded(values, x.shape, box), reaches, mode)

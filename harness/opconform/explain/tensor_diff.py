"""A failure's values, cut down to what a report can hold."""

import base64
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import DTYPES, is_float, widen
from opconform.core.result.tensor_diff import AxisWindow, Bar, Crop, Operand, PaddedInput, TensorDiff
from opconform.core.tensor import Array, Shape, Tensor
from opconform.judge import tolerance as tolerances
from opconform.judge.compare import compare, wrong_form
from opconform.judge.expected import Expected
from opconform.judge.standard import Standard
from opconform.ops.padding import COPY_MODES, copied_from, fill_value
from opconform.ops.reads import Footprint

MOST_OUTPUTS = 2048
MOST_INPUTS = 8192
_MOST_SHOWN = 4  # outputs of one case, and operands of one output
_MOST_INPUT_CHANNELS = 8  # of a convolution, whose every output may read hundreds
_DRAWN_TYPES = ("float32", "int8", "uint8", "int16", "int32", "int64", "float64")  # that the results format has

Box = Sequence[range]


def tensor_diff(backend: str, outputs: Sequence[Array], standards: Sequence[Standard]) -> TensorDiff:
    """Cut out the values around the worst element of each wrong output. A backend may have given none."""
    pairs = zip(outputs, standards, strict=False)
    wrong = [(actual, each) for actual, each in pairs if compare(actual, each.expected, each.tolerance)]
    first, *others = [_of_output(backend, *pair) for pair in wrong[:_MOST_SHOWN]] or [
        _of_output(backend, None, standards[0])
    ]
    return replace(first, others=tuple(others))


def _of_output(backend: str, actual: Array | None, standard: Standard) -> TensorDiff:
    expected, tolerance = standard.expected, standard.tolerance
    if actual is None or wrong_form(actual, expected.tensor):
        shown, box = _around(backend, expected, (0,) * len(expected.tensor.shape))
        return shown if actual is None else replace(shown, actual=_misshapen(actual, expected.tensor.shape, box))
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
        wrong_in_planes=_wrong_in_planes(failing, box, shown.layout),
    )


def _wrong_in_planes(failing: Array, box: Box, layout: str) -> Crop:
    """A plane has rows and columns or, with no layout, the last two axes that are longer than 1."""
    long = [axis for axis, length in enumerate(failing.shape) if length > 1]
    drawn = [layout.index(letter) for letter in "HW" if letter in layout] if layout else long[-2:]
    counts = np.asarray(failing.sum(axis=tuple(drawn), keepdims=True), np.int32)
    return _crop(counts, [range(1) if axis in drawn else kept for axis, kept in enumerate(box)])


def histogram(actual: Array, expected: Array, failing: Array) -> tuple[Bar, ...]:
    """Count integer errors by sign and power of two, and float errors by the decade of their size."""
    ours, theirs = widen(expected), widen(actual)
    with np.errstate(all="ignore"):
        if is_float(actual):
            same = (theirs == ours) | (np.isnan(theirs) & np.isnan(ours))
            decades = np.where(np.isfinite(theirs - ours), np.floor(np.log10(np.abs(theirs - ours))), np.inf)
            bins = np.where(same, -np.inf, decades)
        else:
            bins = np.where(theirs < ours, -1, 1) * np.frexp(tolerances.integer_distance(theirs, ours).astype(float))[1]
    label = _decade if is_float(actual) else _octave
    return tuple(Bar(label(b), int((bins == b).sum()), int(failing[bins == b].sum())) for b in np.unique(bins))


def _decade(power: float) -> str:
    return {-math.inf: "0", math.inf: "NaN or ∞"}.get(power) or f"1e{int(power)} to 1e{int(power) + 1}"


def _octave(bits: float) -> str:
    if not bits:
        return "0"
    least, sign = 2 ** (abs(int(bits)) - 1), 1 if bits > 0 else -1
    ends = {sign * least, sign * (2 * least - 1)}
    return " to ".join(f"{end:+}" for end in sorted(ends))


def _around(backend: str, expected: Expected, worst: Shape) -> tuple[TensorDiff, Box]:
    case, y = expected.case, expected.tensor
    op = ops.operator(case.op)
    footprint, layout = None if expected.position else op.footprint(case), y.layout or op.implied_layout
    layout = layout if len(layout) == len(y.shape) else ""
    if footprint and _cells(_input_box(case, footprint, [range(i, i + 1) for i in worst], worst)) > MOST_INPUTS:
        footprint = None  # one window alone is too large to keep
    size = list(y.shape)
    while True:
        box = _box_around(worst, size, y.shape)
        read = _input_box(case, footprint, box, worst) if footprint else []
        if _cells(box) <= MOST_OUTPUTS and _cells(read) <= MOST_INPUTS:
            break
        _halve(size, layout)
    padded = _padded_input(case.inputs[0], footprint, read, box) if footprint else None
    operands = tuple(islice(_operands(op.aligned(case), box), _MOST_SHOWN)) if op.is_elementwise else ()
    shown = TensorDiff(case.id, backend, layout, worst, _crop(expected.values, box), input=padded)
    return replace(shown, name=expected.name, dtype=y.dtype, operands=operands), box


def _operands(case: Case, box: Box) -> Iterator[Operand]:
    for name, x in ops.named_inputs(case):
        yield Operand(name, x.dtype, x.shape, _crop(np.broadcast_to(x.values, case.output.shape), box))


def _misshapen(actual: Array, shape: Shape, box: Box) -> Crop | None:
    """Crop an output of the wrong type or shape. None if it holds no real numbers."""
    if not actual.size or not (actual.dtype.kind in "biuf" or actual.dtype.name in DTYPES):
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


def _box_around(index: Shape, size: Sequence[int], shape: Shape) -> Box:
    starts = [min(max(i - n // 2, 0), whole - n) for i, n, whole in zip(index, size, shape, strict=True)]
    return [range(start, start + n) for start, n in zip(starts, size, strict=True)]


def _cells(box: Box) -> int:
    return math.prod(map(len, box))


def _crop(values: Array, box: Box) -> Crop:
    return _encoded(_within(values, box), values.shape, box)


def _within(values: Array, box: Box) -> Array:
    return np.asarray(values[tuple(slice(axis.start, axis.stop) for axis in box)])


def _encoded(part: Array, shape: Shape, box: Box) -> Crop:
    if part.dtype.name not in _DRAWN_TYPES:
        part = widen(part).astype(np.float32 if is_float(part) else np.int16)
    data = base64.b64encode(part.astype(part.dtype.newbyteorder("<")).tobytes()).decode()
    return Crop(part.dtype.name, shape, tuple(axis.start for axis in box), tuple(map(len, box)), data)


def _input_box(case: Case, footprint: Footprint, box: Box, worst: Shape) -> Box:
    """Find what a box of outputs reads. At an axis's end that includes what no window covers, a likely fault."""
    x, read = case.inputs[0], []
    for axis, (window, outputs) in enumerate(zip(footprint.axes, box, strict=True)):
        start = _first_tap(window, outputs[0])
        stop = _first_tap(window, outputs[-1]) + (window.kernel - 1) * window.dilation + 1
        if outputs.stop == case.output.shape[axis]:
            stop = max(stop, x.shape[axis] + window.after)
        if x.layout and x.layout[axis] == "C" and window.kernel > _MOST_INPUT_CHANNELS:
            start = _first_tap(window, worst[axis])
            stop = start + _MOST_INPUT_CHANNELS
        read.append(range(start, stop))
    return read


def _first_tap(window: AxisWindow, output: int) -> int:
    return window.starts[output] if window.starts else output // window.share * window.stride - window.before


def _padded_input(x: Tensor, footprint: Footprint, box: Box, outputs: Box) -> PaddedInput:
    mode, positions = footprint.pad_mode, np.ix_(*box)
    values = x.values[tuple(copied_from(at, size, mode) for at, size in zip(positions, x.shape, strict=True))]
    if mode not in COPY_MODES:
        fill = np.array(fill_value(x, mode, footprint.pad_value), x.dtype)
        for at, size in zip(positions, x.shape, strict=True):
            values = np.where((at < 0) | (at >= size), fill, values)
    pairs = zip(footprint.axes, outputs, strict=True)
    axes = tuple(replace(window, starts=window.starts[kept.start : kept.stop]) for window, kept in pairs)
    return PaddedInput(_encoded(values, x.shape, box), axes, mode)

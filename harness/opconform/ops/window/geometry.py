"""The geometry that pooling and convolution share: one `Window` per spatial axis."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_LAST, FEATURE_LAYOUTS, Array, Ints, Shape, Tensor, rearrange
from opconform.errors import InvalidCase
from opconform.ops.base import Parameter
from opconform.ops.padding import COPY_MODES, copied_from, fill_value, require_mirror_fits
from opconform.ops.parameters import Count, Dimensions, Pairs, Positive, words
from opconform.ops.rules import require_within

MAX_TAPS = 2**26  # of all windows and channels together, which explaining a failure holds at once
_CACHED_TAPS = 2**12  # of one axis
_FILL, _NOTHING = -(2**40), -(2**50)  # so far below 0 that they stand out in a sum over the axes


@dataclass(frozen=True, eq=False)
class PerSpatialAxis(Parameter):
    """A kernel, a stride or a dilation. One number stands for all spatial axes."""

    kind: Any = Positive | Dimensions
    default: Any = 1
    takes: str = "a whole number from 1, or one for each spatial axis"

    def completed(self, value: Any, case: Case) -> Any:
        return (value,) * (len(case.inputs[0].shape) - 2) if isinstance(value, int) else value


class _Padding(Parameter):
    def completed(self, value: Any, case: Case) -> Any:
        return ((value, value),) * (len(case.inputs[0].shape) - 2) if isinstance(value, int) else value


PADDING = _Padding(
    words("valid", "same", "same_lower") | Count | Pairs,
    "valid",
    "valid, same, same_lower, a whole number from 0, or [before, after] for each spatial axis",
    least=0,
)


@dataclass(frozen=True)
class Window:
    kernel: int
    stride: int = 1
    dilation: int = 1
    padding: tuple[int, int] = (0, 0)
    rounding: str = "floor"

    @property
    def span(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    def output_size(self, size: int) -> int:
        steps, leftover = divmod(size + sum(self.padding) - self.span, self.stride)
        if leftover and self.rounding != "floor":
            steps += 1
        if self.rounding == "ceil_trim" and steps * self.stride >= self.padding[0] + size:
            steps -= 1  # the last window would start in the end padding
        return steps + 1

    def overhang(self, size: int) -> int:
        """How far the last window reaches past the stated padding."""
        return (self.output_size(size) - 1) * self.stride + self.span - size - sum(self.padding)

    def positions(self, size: int) -> Ints:
        """`[output, tap]`: where each tap lies, counted from the input's first element."""
        starts = np.arange(self.output_size(size)) * self.stride - self.padding[0]
        return starts[:, None] + np.arange(self.kernel) * self.dilation

    def takes_part(self, positions: Ints, size: int, pad_mode: str) -> Array:
        """The input does, and the stated padding unless it is clipped. What `ceil` adds never does."""
        before, after = (0, 0) if pad_mode == "clipped" else self.padding
        return (positions >= -before) & (positions < size + after)


def same_padding(size: int, span: int, stride: int) -> tuple[int, int]:
    """The least padding that gives `ceil(size / stride)` outputs, with the odd element after."""
    total = max((size - 1) // stride * stride + span - size, 0)
    return total // 2, total - total // 2


def windows_of(case: Case) -> tuple[Window, ...]:
    attrs, sizes = case.attrs, case.inputs[0].spatial
    kernel = attrs["kernel"] if "kernel" in attrs else case.inputs[1].spatial
    rounding = attrs.get("rounding", "floor")
    return padded_windows(sizes, kernel, attrs["stride"], attrs["dilation"], attrs["padding"], rounding)


@lru_cache(maxsize=1024)
def padded_windows(
    sizes: Shape, kernel: Shape, stride: Shape, dilation: Shape, padding: str | Pairs, rounding: str = "floor"
) -> tuple[Window, ...]:
    """The windows that slide over axes of these sizes, with a word for the padding worked out."""
    if isinstance(padding, str):
        same = [
            same_padding(n, Window(k, s, d).span, s) for n, k, s, d in zip(sizes, kernel, stride, dilation, strict=True)
        ]
        padding = tuple({"valid": (0, 0), "same": pair, "same_lower": (pair[1], pair[0])}[padding] for pair in same)
    return tuple(Window(*axis, rounding) for axis in zip(kernel, stride, dilation, padding, strict=True))


def output_sizes(case: Case) -> Shape:
    return tuple(w.output_size(size) for w, size in zip(windows_of(case), case.inputs[0].spatial, strict=True))


def windowed_shape(case: Case, channels: int) -> Shape:
    """The output's shape, in the input's layout."""
    return shape_like(case.inputs[0], output_sizes(case), channels)


def shape_like(x: Tensor, sizes: Shape, channels: int) -> Shape:
    """The shape of a feature map with the batch and the layout of `x`."""
    return (x.shape[0], *sizes, channels) if x.layout in CHANNELS_LAST.values() else (x.shape[0], channels, *sizes)


def take_windows(case: Case) -> tuple[Array, Array]:
    """The wide stored values under every window, `[batch, *output, tap, channel]`, and which take part.

    The second array is `[*output, tap, 1]`. Taps are in row-major order, and hold 0 where they take no part.
    """
    index, counted = _tap_index(windows_of(case), case.inputs[0].spatial, case.attrs["pad_mode"])
    return _cells(case).take(index, axis=1), counted[..., None]


def window_reader(case: Case) -> Callable[[Ints], Array]:
    """Make a function that gives some of those windows, `[window, tap, channel]`, counted through the whole batch."""
    index, cells = _tap_index(windows_of(case), case.inputs[0].spatial, case.attrs["pad_mode"])[0], _cells(case)
    index = index.reshape(-1, index.shape[-1])
    index %= cells.shape[1]

    def read(numbers: Ints) -> Array:
        item, window = np.divmod(numbers, len(index))
        places = index[window] + item[:, None] * cells.shape[1]
        return np.asarray(cells.reshape(-1, cells.shape[2]).take(places, axis=0))

    return read


def _cells(case: Case) -> Array:
    """`[batch, cell, channel]`: the input's wide values, then the fill value, then 0."""
    x = case.inputs[0]
    cells = channels_last(x.wide, x).reshape(x.shape[0], -1, x.channels)
    beyond = np.zeros((x.shape[0], 2, x.channels), cells.dtype)
    beyond[:, 0] = fill_value(x, case.attrs["pad_mode"], case.attrs["value"])
    return np.concatenate([cells, beyond], axis=1)


def _tap_index(windows: Sequence[Window], sizes: Shape, mode: str) -> tuple[Ints, Array]:
    """`[*output, tap]`: the input cell that each tap reads, -2 for the fill value and -1 for nothing."""
    rank, cells = len(sizes), np.zeros((), np.int64)
    for axis, (window, size) in enumerate(zip(windows, sizes, strict=True)):
        spread = [1] * (2 * rank)  # outputs along `axis`, taps along `rank + axis`
        spread[axis], spread[rank + axis] = -1, window.kernel
        on_axis = _cached_axis_cells if window.output_size(size) * window.kernel <= _CACHED_TAPS else _axis_cells
        cells = cells + on_axis(window, size, mode, math.prod(sizes[axis + 1 :])).reshape(spread)
    cells = cells.reshape(*cells.shape[:rank], -1)
    counted = cells > _NOTHING // 2
    return np.where(counted, np.maximum(cells, -2), -1), counted


def _axis_cells(window: Window, size: int, mode: str, step: int) -> Ints:
    """`[output, tap]`: what one axis adds to the number of a tap's cell, of which `step` lie between its neighbours."""
    positions = window.positions(size)
    cells = copied_from(positions, size, mode) * step
    if mode not in COPY_MODES:
        cells[~window.takes_part(positions, size, "clipped")] = _FILL
    cells[~window.takes_part(positions, size, mode)] = _NOTHING
    return cells


_cached_axis_cells = lru_cache(maxsize=1024)(_axis_cells)


def channels_last(values: Array, like: Tensor) -> Array:
    return rearrange(values, like.layout, CHANNELS_LAST[values.ndim])


def in_layout(values: Array, like: Tensor) -> Array:
    """The inverse of `channels_last`."""
    return rearrange(values, CHANNELS_LAST[values.ndim], like.layout)


def check_layout(case: Case) -> None:
    x = case.inputs[0]
    if x.layout not in FEATURE_LAYOUTS or len(x.layout) != len(x.shape):
        fitting = " or ".join(layout for layout in FEATURE_LAYOUTS if len(layout) == len(x.shape))
        raise InvalidCase(f"layout {x.layout} does not fit shape {list(x.shape)}; use {fitting}", "inputs", 0, "layout")
    if case.output.layout != x.layout:
        raise InvalidCase(f"the output has the input's layout, {x.layout}", "output", "layout")


def require_entries(case: Case, names: Sequence[str]) -> None:
    """Require that each of these attributes that is a list has an entry for each spatial axis."""
    sizes = case.inputs[0].spatial
    for name in names:
        if isinstance(value := case.attrs.get(name), tuple) and len(value) != len(sizes):
            message = f"{name} has {len(value)} entries; the input has {len(sizes)} spatial axes and needs one for each"
            raise InvalidCase(message, "attrs", name)


def check_windows(case: Case) -> None:
    x = case.inputs[0]
    sizes = x.spatial
    require_entries(case, ("kernel", "stride", "dilation", "padding"))
    windows = windows_of(case)
    for window, size in zip(windows, sizes, strict=True):
        require_mirror_fits(case.attrs["pad_mode"], window.padding, size, "padding")
        if window.output_size(size) < 1:
            message = f"a window of {window.span} does not fit a padded axis of {size + sum(window.padding)}"
            raise InvalidCase(f"{message}; shrink the kernel or add padding", "attrs", "kernel")
    taps = x.shape[0] * x.channels * math.prod(output_sizes(case)) * math.prod(w.kernel for w in windows)
    require_within(taps, MAX_TAPS, "values under all windows", "attrs")
    if not all(_no_window_is_empty(w, size, case.attrs["pad_mode"]) for w, size in zip(windows, sizes, strict=True)):
        message = "a window holds nothing that takes part; use less padding, or ceil_trim for ceil"
        raise InvalidCase(message, "attrs", "padding")


@lru_cache(maxsize=4096)
def _no_window_is_empty(window: Window, size: int, pad_mode: str) -> bool:
    return bool(window.takes_part(window.positions(size), size, pad_mode).any(axis=1).all())


def covered_padding(window: Window, size: int) -> tuple[int, int]:
    """Once padding is part of the input, more of it than the windows cover would bring back a trimmed one."""
    before, after = window.padding
    return before, max(after + min(window.overhang(size), 0), 0)

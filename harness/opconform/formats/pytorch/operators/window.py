"""Pools, and the geometry that they share with convolutions."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_FIRST
from opconform.formats.pytorch.entry import Entry, Function, plain, require, stored, with_activation
from opconform.formats.pytorch.operators.movement import filled, padded, require_one_turn
from opconform.ops.window.geometry import Window, covered_padding, windows_of


def channels_first(write: Callable[[Function, Case], str]) -> Entry:
    """View the input and the output so. Their memory stays as it is, which picks PyTorch's kernels for that layout."""

    def viewed(function: Function, case: Case) -> str:
        if case.inputs[0].layout in CHANNELS_FIRST.values():
            return write(function, case)
        function.let("x", "x.movedim(-1, 1)")
        return f"{function.let('y', write(function, case))}.movedim(1, -1)"

    return viewed


def with_stated_padding(function: Function, case: Case) -> list[Window]:
    """Make padding that counts a part of x. The windows that slide over it have none."""
    x, windows, mode = case.inputs[0], windows_of(case), case.attrs["pad_mode"]
    pairs = [covered_padding(w, size) for w, size in _axes(case)]
    if any(map(any, pairs)):
        require_one_turn(mode, pairs, x.spatial)
        function.let("x", padded(x, pairs, mode, case.attrs["value"]))
    return [replace(window, padding=(0, 0)) for window in windows]


def _axes(case: Case) -> list[tuple[Window, int]]:
    return list(zip(windows_of(case), case.inputs[0].spatial, strict=True))


def _own_rounding(case: Case) -> str | None:
    """Find the rounding under which a pool's own padding, which is the same on both sides, gives the case's windows."""
    for rounding in ("floor", "ceil_trim"):
        if all(_fits(w, replace(w, padding=(w.padding[0],) * 2, rounding=rounding), size) for w, size in _axes(case)):
            return rounding
    return None


def _fits(window: Window, own: Window, size: int) -> bool:
    has_room = own.padding[0] <= own.kernel // 2 and own.span <= size + sum(own.padding)
    return has_room and own.output_size(size) == window.output_size(size)


def _pool(name: str, x: str, windows: Sequence[Window], rounding: str, options: str = "") -> str:
    kernel, stride, padding = zip(*((w.kernel, w.stride, w.padding[0]) for w in windows), strict=True)
    ceil = ", ceil_mode=True" if rounding != "floor" else ""
    return f"F.{name}{len(windows)}d({x}, {kernel}, {stride}, {padding}{ceil}{options})"


def _covered(case: Case, *, stated: bool) -> list[tuple[int, int]]:
    """The padding that the windows cover, with what `ceil` adds. Unless `stated`, only the latter."""
    if not stated:
        return [(0, max(w.overhang(size), 0)) for w, size in _axes(case)]
    return [(w.padding[0], max(w.padding[1] + w.overhang(size), 0)) for w, size in _axes(case)]


def _max_pool(function: Function, case: Case) -> str:
    x, windows, clipped = case.inputs[0], windows_of(case), case.attrs["pad_mode"] == "clipped"
    dilation = f", dilation={case.attrs['dilation']}"
    if all(w == Window(w.kernel, w.kernel) for w in windows):  # as people write it, with the default stride
        return f"F.max_pool{len(windows)}d(x, {case.attrs['kernel']})"
    if (clipped or not any(any(w.padding) for w in windows)) and (rounding := _own_rounding(case)):
        return _pool("max_pool", "x", windows, rounding, dilation)
    bare = [replace(w, padding=(0, 0)) for w in windows] if clipped else with_stated_padding(function, case)
    if any(map(any, pairs := _covered(case, stated=clipped))):
        function.let("x", filled("x", pairs, -math.inf if x.is_float else int(x.bounds[0])))
    return _pool("max_pool", "x", bare, "floor", dilation)


def _average(function: Function, case: Case, *, squared: bool = False) -> str:
    require(max(case.attrs["dilation"]) == 1, "dilated average")
    require(case.output.is_float, f"average of {case.output.dtype}")
    windows, mode = windows_of(case), case.attrs["pad_mode"]
    is_own = mode == "clipped" or (mode == "zero" and all(len(set(w.padding)) == 1 for w in windows))
    # In three dimensions it refuses an axis that is shorter than the kernel, whatever the padding.
    is_own &= len(windows) < 3 or all(size >= w.kernel for w, size in _axes(case))
    values = "x * x" if squared else "x"
    if is_own and (rounding := _own_rounding(case)):
        return _pool("avg_pool", values, windows, rounding, f", count_include_pad={mode == 'zero'}")
    bare = [replace(w, padding=(0, 0)) for w in windows] if mode == "clipped" else with_stated_padding(function, case)
    if not any(map(any, pairs := _covered(case, stated=mode == "clipped"))):
        return _pool("avg_pool", values, bare, "floor")
    require(case.output.dtype == "float32", f"such padding for an average of {case.output.dtype}")  # it rounds twice
    function.let("counted", _pool("avg_pool", filled("torch.ones_like(x)", pairs, 0), bare, "floor"))
    return f"{_pool('avg_pool', filled(values, pairs, 0), bare, 'floor')} / counted"


def _l2_pool(function: Function, case: Case) -> str:
    """Not `lp_pool`, which has no divisor."""
    return f"torch.sqrt({_average(function, case, squared=True)})"


PYTORCH = {
    "max_pool": with_activation(stored(channels_first(_max_pool))),
    "avg_pool": with_activation(plain(channels_first(_average))),
    "l2_pool": with_activation(plain(channels_first(_l2_pool))),
}

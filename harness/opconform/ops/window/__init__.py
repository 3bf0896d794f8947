"""The family of operators that slide a window over the spatial axes of a feature map: pools and convolutions.

Each has the attributes stride, dilation, padding, pad_mode and value. Its kernel is an attribute, or its second input.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

import numpy as np

from opconform.core.case import Case
from opconform.core.result.tensor_diff import AxisWindow
from opconform.core.tensor import AXIS_NAMES, CHANNELS_LAST, Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import Operator
from opconform.ops.features import Features
from opconform.ops.misreadings import Edit
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.reads import Element, Footprint
from opconform.ops.window.features import WINDOW_FEATURES
from opconform.ops.window.geometry import channels_last, in_layout, take_windows, windows_of
from opconform.ops.window.misreadings import window_misreadings


class Windowed(Operator):
    @abstractmethod
    def groups(self, case: Case) -> int:
        """How many groups of channels there are. An output channel reads the input channels of its own group."""

    @abstractmethod
    def with_kernel(self, case: Case, spatial_axis: int, length: int) -> Case:
        """Cut the kernel to this length along one spatial axis."""

    def complete(self, case: Case) -> Case:
        return with_layouts(case)

    def suits_fuzzing(self, case: Case) -> bool:
        """A float sum of the type's bounds overflows in one order of adding and not in another."""
        return not (case.output.is_float and case.attrs["pad_mode"] in ("max_negative", "max_positive"))

    def with_real_padding(self, case: Case, floats: Case) -> Case:
        """Give the case in floats the real value of what the case of integers pads with."""
        x, mode = case.inputs[0], case.attrs["pad_mode"]
        if mode not in FILL_MODES or mode == "zero":
            return floats
        real = (fill_value(x, mode, case.attrs["value"]) - x.zero_points[0]) * x.scales[0]
        return floats.with_attrs(pad_mode="constant", value=float(real))

    def features(self) -> Sequence[Features]:
        return [*super().features(), *WINDOW_FEATURES]

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), **window_misreadings(self.attributes)}

    def footprint(self, case: Case) -> Footprint:
        x, groups = case.inputs[0], self.groups(case)
        per_group = x.channels // groups
        others = {"N": AxisWindow(), "C": AxisWindow(per_group, per_group, share=case.output.channels // groups)}
        spatial = (AxisWindow(w.kernel, w.stride, w.dilation, *w.padding) for w in windows_of(case))
        axes = tuple(others.get(axis) or next(spatial) for axis in x.layout or "")
        return Footprint(axes, case.attrs["pad_mode"], case.attrs["value"])

    def touches_padding(self, case: Case) -> Array:
        y, mask = case.output, np.zeros((), bool)
        spatial = [
            index for index, name in zip(np.indices(y.shape, sparse=True), y.layout or "", strict=True) if name in "DHW"
        ]
        for index, window, size in zip(spatial, windows_of(case), case.inputs[0].spatial, strict=True):
            start = index * window.stride - window.padding[0]
            mask = mask | (start < 0) | (start + window.span > size)
        return mask

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        """Propose just the values under the wrong element's window, with its padding made input."""
        x, y = case.inputs[0], case.output
        batch, *where, _ = (wrong.at[(y.layout or "").index(axis)] for axis in CHANNELS_LAST[len(y.shape)])
        taps = take_windows(case)[0][batch, *where].reshape(1, *(w.kernel for w in windows_of(case)), x.channels)
        alone = case.with_input(0, x.with_values(in_layout(taps, x).astype(x.dtype, order="C")))
        yield from map(_without_geometry, [*super().isolated(case, wrong), alone])

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from self._smaller_windows(case)
        x = case.inputs[0]
        if x.layout != (usual := CHANNELS_LAST[len(x.shape)]):
            moved = replace(x.with_values(channels_last(x.values, x).copy()), layout=usual)
            yield case.with_input(0, moved).with_output(replace(case.output, layout=usual))

    def _smaller_windows(self, case: Case) -> Iterator[Case]:
        """Cut a window and the input together, where neither can shrink alone."""
        x = case.inputs[0]
        axes = [axis for axis, name in enumerate(x.layout or "") if name in "DHW"]
        for position, (axis, window) in enumerate(zip(axes, windows_of(case), strict=True)):
            for kernel in sorted({1, 2, 3, window.kernel // 2, window.kernel - 1} & set(range(1, window.kernel))):
                smaller = self.with_kernel(case, position, kernel)
                same_outputs = x.shape[axis] - (window.kernel - kernel) * window.dilation
                for length in sorted({1, 2, kernel, same_outputs} & set(range(1, x.shape[axis]))):
                    yield smaller.with_input(0, x.with_values(x.values.take(range(length), axis)))


def with_layouts(case: Case) -> Case:
    """Give the input and the output a layout."""
    x, y = case.inputs[0], case.output
    layout = x.layout or CHANNELS_LAST.get(len(x.shape))
    inputs = (x if x.layout else replace(x, layout=layout), *case.inputs[1:])
    return replace(case, inputs=inputs, outputs=(replace(y, layout=y.layout or layout),))


def require_layout_fits(x: Tensor) -> None:
    """Check a matrix's input early, since a filter is built from its channels."""
    if x.layout and len(x.layout) != len(x.shape):
        raise InvalidCase(f"layout {x.layout} does not fit shape {list(x.shape)}")


def tap_positions(case: Case, at: Shape, channels: Sequence[int]) -> tuple[str, list[tuple[str, str]]]:
    """A heading, and the index in x of each tap of one output element, with a note if it is padding."""
    x, layout = case.inputs[0], case.inputs[0].layout or ""
    element, axes = dict(zip(layout, at, strict=True)), [axis for axis in "DHW" if axis in layout]
    along = [w.positions(x.extent(a))[element[a]].tolist() for w, a in zip(windows_of(case), axes, strict=True)]
    positions = []
    for tap in product(*along, channels):
        index = element | dict(zip([*axes, "C"], tap, strict=True))
        inside = all(0 <= index[axis] < x.extent(axis) for axis in axes)
        positions.append(
            (str([index[axis] for axis in layout]), "" if inside else f"padding, {case.attrs['pad_mode']}")
        )
    return f"x[{', '.join(AXIS_NAMES[axis] for axis in layout)}]", positions


def _without_geometry(case: Case) -> Case:
    rank = len(case.inputs[0].spatial)
    return case.with_attrs(stride=(1,) * rank, dilation=(1,) * rank, padding="valid")

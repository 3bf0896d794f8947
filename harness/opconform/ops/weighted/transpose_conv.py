"""transpose_conv over 1, 2 or 3 spatial axes: each input element adds a copy of the filter to the output.

Stride, dilation and padding are those of the `conv` that would take the output's shape back to the input's.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from opconform.arithmetic.floats import ordered_matmul, sum_bound
from opconform.core.case import Case
from opconform.core.tensor import (
    CHANNELS_LAST,
    FEATURE_LAYOUTS,
    TRANSPOSED_LAYOUTS,
    Array,
    Floats,
    Ints,
    Shape,
    Tensor,
    for_rank,
    rearrange,
)
from opconform.errors import InvalidCase
from opconform.ops import rules, stated_rescale
from opconform.ops.activation import ACTIVATION
from opconform.ops.base import REQUIRED, Refinement
from opconform.ops.features import OFFSET, Feature, Features, Values, statement
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Count, Row, choice, count, dimensions
from opconform.ops.reads import Element, unravel
from opconform.ops.sampling import Sampler
from opconform.ops.weighted import LAYER_TYPES, OWN_TYPE, WEIGHT_AXES, Weighted, filters, weighted_inputs, with_weights
from opconform.ops.weighted.misreadings import with_filter
from opconform.ops.window import geometry, with_layouts
from opconform.ops.window.geometry import PerSpatialAxis, Window

_NOTHING = -(2**40)  # so far below 0 that it stands out in a sum over the axes
_FEATURES = {
    "spatial_rank": Feature(priority=13, called="the number of spatial axes"),
    "kernel": Feature(priority=14),
    "stride": Feature(priority=17),
    "dilation": Feature(priority=16),
    "channels": Feature(counts=True, priority=11),
    "batch": Feature(counts=True, priority=9),
    "height": Feature(counts=True, priority=8),
    "width": Feature(counts=True, priority=8),
    "pad_before": OFFSET,
    "kernel_is_square": statement("the kernel is square", "the kernel is not square"),
    "stride_is_kernel": statement("stride = kernel", "stride ≠ kernel"),
    "stride_divides_kernel": statement("the stride divides the kernel", "the stride does not divide the kernel"),
    "stride_divides_padding": statement("the stride divides the padding", "the stride does not divide the padding"),
    "stride_divides_input": statement("the stride divides the input", "the stride does not divide the input"),
    "layout": Feature(FEATURE_LAYOUTS, priority=6),
    "padding": Feature(("explicit", "valid", "same", "same_lower"), priority=5),
    "padded": statement("there is padding", "there is no padding"),
    "has_gaps": statement("an output gets no product", "every output gets a product"),
}


@dataclass(frozen=True)
class Spread:
    """One spatial axis. Tap `t` of input `i` goes to output `i · stride + t · dilation - padding[0]`."""

    window: Window
    inputs: int
    outputs: int

    @property
    def full(self) -> int:
        """How many positions the taps reach before the padding is cut off."""
        return (self.inputs - 1) * self.window.stride + self.window.span

    @property
    def output_padding(self) -> int:
        """How many outputs there are beyond the fewest that this padding allows."""
        return self.outputs + sum(self.window.padding) - self.full

    def sources(self) -> Ints:
        """`[output, tap]`: the input that reaches each output through each tap; negative if none does."""
        w = self.window
        index, between = np.divmod(
            np.arange(self.outputs)[:, None] + w.padding[0] - np.arange(w.kernel) * w.dilation, w.stride
        )
        return np.where((between == 0) & (index >= 0) & (index < self.inputs), index, _NOTHING)


def spreads_of(case: Case) -> tuple[Spread, ...]:
    attrs, (x, weights) = case.attrs, case.inputs[:2]
    sizes = attrs["output_size"] or _usual_sizes(case)
    windows = geometry.padded_windows(sizes, weights.spatial, attrs["stride"], attrs["dilation"], attrs["padding"])
    return tuple(map(Spread, windows, x.spatial, sizes))


def _usual_sizes(case: Case) -> Shape:
    """The output's spatial lengths where `output_size` is left out."""
    if case.attrs["padding"] in ("same", "same_lower"):
        return tuple(sizes[-1] for sizes in _possible_sizes(case))
    return tuple(
        sizes[0] + more for sizes, more in zip(_possible_sizes(case), case.attrs["output_padding"], strict=True)
    )


def _possible_sizes(case: Case) -> Iterator[range]:
    """For each spatial axis, the lengths that a convolution takes to the input's."""
    attrs, (x, weights) = case.attrs, case.inputs[:2]
    for axis, (size, kernel) in enumerate(zip(x.spatial, weights.spatial, strict=True)):
        window, padding = Window(kernel, attrs["stride"][axis], attrs["dilation"][axis]), attrs["padding"]
        if padding in ("same", "same_lower"):
            last = 1
        else:
            last = window.span - (0 if padding == "valid" else sum(padding[axis]))
        least = (size - 1) * window.stride + last
        yield range(least, least + window.stride)


def _sources(case: Case) -> Ints:
    """`[output position, tap]`: the input's spatial position, counted in row-major order; -1 if there is none."""
    spreads, cells = spreads_of(case), np.zeros((), np.int64)
    rank = len(spreads)
    for axis, spread in enumerate(spreads):
        shape = [1] * (2 * rank)
        shape[axis], shape[rank + axis] = spread.outputs, spread.window.kernel
        sources, step = spread.sources(), math.prod(each.inputs for each in spreads[axis + 1 :])
        cells = cells + np.where(sources < 0, _NOTHING, sources.clip(0) * step).reshape(shape)
    return np.maximum(cells, -1).reshape(math.prod(cells.shape[:rank]), -1)


def _some_output_size(sampler: Sampler) -> Shape | None:
    """Draw lengths that `same` allows. Where they do not fit the row, the fuzzer draws again."""
    sizes, stride = sampler.shape[1:-1], sampler.row["stride"]
    if not sizes or not sampler.chance(0.4):
        return None
    strides = (stride,) * len(sizes) if isinstance(stride, int) else stride
    return tuple(n * s - sampler.rng.integer(0, s - 1) for n, s in zip(sizes, strides, strict=False)) or None


class TransposeConv(Weighted):
    """To the family, an output's row has an entry for every tap, which is the real 0 where no input goes through it."""

    name = "transpose_conv"
    summary = "transposed convolution: each input adds a copy of the filter, a stride from its neighbour's"
    aliases = ("conv_3d_transpose", "convtranspose")
    inputs = weighted_inputs("filter")
    factors = ("x", "filter")
    types = LAYER_TYPES
    ranks = (3, 5)
    weight_types = OWN_TYPE | {
        "float32": ("float32", "int8"),
        "int8": ("int8",),
        "int16": ("int8",),
        "uint8": ("uint8",),
    }
    attributes = {
        "stride": PerSpatialAxis(),
        "dilation": PerSpatialAxis(),
        "padding": geometry.PADDING,
        "output_padding": PerSpatialAxis(
            Count | tuple[Count, ...], 0, "a whole number from 0, or one for each spatial axis", least=0
        ),
        "output_size": dimensions(None, _some_output_size),
        "activation": ACTIVATION,
        **stated_rescale.ATTRIBUTES,
    }
    axes = {
        "kernel": PerSpatialAxis(default=REQUIRED),
        "filters": count(1, Sampler.length),
        "filter_layout": choice(*TRANSPOSED_LAYOUTS),
        **WEIGHT_AXES,
        "weights_dtype": choice("usual", "int8"),
    }

    def complete(self, case: Case) -> Case:
        return filters.with_layout(with_layouts(case), TRANSPOSED_LAYOUTS)

    def check(self, case: Case) -> None:
        x, weights = case.inputs[:2]
        filters.check_layouts(case, TRANSPOSED_LAYOUTS)
        if weights.extent("I") != x.channels:
            message = (
                f"an {weights.layout} filter of shape {list(weights.shape)} does not fit {x.channels} input channels"
            )
            raise InvalidCase(f"{message}: I must equal them", "inputs", 1, "shape")
        geometry.require_entries(case, ("stride", "dilation", "padding", "output_padding", "output_size"))
        _check_sizes(case)
        taps = x.shape[0] * self.terms(case) * math.prod(each.outputs for each in spreads_of(case))
        rules.require_within(taps, geometry.MAX_TAPS, "taps of all outputs", "attrs")
        self.check_channels(case)

    def output_shape(self, case: Case) -> Shape:
        sizes = tuple(each.outputs for each in spreads_of(case))
        return geometry.shape_like(case.inputs[0], sizes, self.output_channels(case))

    def output_channels(self, case: Case) -> int:
        return case.inputs[1].extent("O")

    def rows(self, case: Case) -> Array:
        x = case.inputs[0]
        return _under_taps(case, x.wide, x.zero_points[0]).reshape(1, -1, self.terms(case))

    def columns(self, case: Case) -> Array:
        return filters.as_columns(case.inputs[1])

    def arrange(self, values: Array, case: Case) -> Array:
        y = case.output
        return geometry.in_layout(values.reshape(y.shape[0], *y.spatial, y.channels), y)

    def accumulators(self, case: Case) -> Array:
        """Floats are added tap by tap, so that an infinite weight meets only the inputs that go through it."""
        x, weights, *bias = case.inputs
        if not x.is_float:
            return super().accumulators(case)
        cells = geometry.channels_last(x.wide, x).reshape(1, -1, x.channels)
        taps = self.columns(case).astype(np.float64).reshape(-1, 1, x.channels, weights.extent("O"))
        sources = _sources(case)
        total = np.zeros((x.shape[0], len(sources), weights.extent("O")))
        for source, tap in zip(sources.T, taps, strict=True):
            products = ordered_matmul(cells, tap).reshape(x.shape[0], -1, total.shape[-1])
            total[:, source >= 0] += products[:, source[source >= 0]]
        return total.reshape(-1, total.shape[-1]) + (bias[0].wide if bias else 0)

    def products(self, case: Case) -> Ints:
        x = case.inputs[0]
        taps: Ints = (_sources(case) >= 0).sum(axis=1, keepdims=True)
        return np.tile(taps, (x.shape[0], 1)) * x.channels

    def bound(self, case: Case) -> Floats:
        return super().bound(_with_finite_weights(case))

    def dynamic_bound(self, case: Case) -> tuple[Floats, Floats]:
        """TFLite scales each product by itself, and adds them up in float32."""
        bound, apart = super().dynamic_bound(case)
        rows, columns, bias = self.factors_of(case)
        magnitude = ((np.abs(rows[0]) + self.input_steps(case)) @ np.abs(columns[0])) * case.inputs[1].scales
        return bound + sum_bound(self.products(case), magnitude + np.abs(bias)), apart

    def refinement(self, case: Case) -> Refinement | None:
        return super().refinement(_with_finite_weights(case))

    def row_positions(self, case: Case, element: Element, group: int, row: int) -> tuple[str, list[tuple[str, str]]]:
        x = case.inputs[0]
        places = _under_taps(case, np.arange(x.size).reshape(x.shape), -1).reshape(-1, self.terms(case))[row]
        return "x at", [
            (str(list(unravel(place, x.shape))), "") if place >= 0 else ("none", "no input goes through this tap")
            for place in places.tolist()
        ]

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        layout = filters.layout_of_row(x, row)
        shape = filters.shape_of_row(row, layout, O=row["filters"], I=x.channels)
        return with_weights(x, shape, layout, row["filters"], row)

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features(_FEATURES, _geometry_features)]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            **super().misreadings(),
            "the filter is flipped": filters.flipped,
            "odd padding goes on the other side": attribute_as("padding", "same_lower", "same"),
            "the padding before the output is not cut off": _nothing_cut_before,
            **{f"the filter's layout is taken as {each}": partial(_in_layout, each) for each in TRANSPOSED_LAYOUTS},
        }

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        yield from map(_without_geometry, super().isolated(case, wrong))

    def simpler(self, case: Case) -> Iterator[Case]:
        weights = case.inputs[1]
        usual = for_rank(TRANSPOSED_LAYOUTS[0], len(weights.shape))
        yield with_filter(case, rearrange(weights.values, weights.layout, usual).copy(), usual)
        yield _without_geometry(case)

    def refit(self, case: Case) -> Case:
        """Move a stated `output_size` to the nearest that the input's lengths allow."""
        stated, padding = case.attrs["output_size"], case.attrs["padding"]
        per_axis = [*(x.spatial for x in case.inputs[:2]), *([padding] if isinstance(padding, tuple) else [])]
        if not stated or any(len(each) != len(stated) for each in per_axis):
            return case
        pairs = zip(stated, _possible_sizes(case), strict=True)
        return case.with_attrs(output_size=tuple(max(min(n, sizes[-1]), sizes[0], 1) for n, sizes in pairs))


def _check_sizes(case: Case) -> None:
    attrs = case.attrs
    if any(attrs["output_padding"]) and (attrs["output_size"] or attrs["padding"] in ("same", "same_lower")):
        message = "output_padding goes neither with output_size nor with same padding; state output_size alone"
        raise InvalidCase(message, "attrs", "output_padding")
    if any(more >= stride for more, stride in zip(attrs["output_padding"], attrs["stride"], strict=True)):
        raise InvalidCase("output_padding must be less than the stride; lower it", "attrs", "output_padding")
    for size, possible in zip(attrs["output_size"] or _usual_sizes(case), _possible_sizes(case), strict=True):
        if min(size, possible[-1]) < 1:
            raise InvalidCase("the padding cuts off the whole output; use less", "attrs", "padding")
        if size not in possible:
            message = (
                f"an output length of {size} does not fit the input's; use {max(possible[0], 1)} to {possible[-1]}"
            )
            raise InvalidCase(message, "attrs", "output_size")


def _under_taps(case: Case, values: Array, fill: Any) -> Array:
    """Arrange values in the input's shape as `[batch, output position, tap, channel]`."""
    x = case.inputs[0]
    cells = geometry.channels_last(values, x).reshape(x.shape[0], -1, x.channels)
    return np.concatenate([cells, np.full_like(cells[:, :1], fill)], axis=1).take(_sources(case), axis=1)


def _with_finite_weights(case: Case) -> Case:
    """Put 0 for the other weights. An output that one of them reaches is not finite, and has no use for a bound."""
    weights = case.inputs[1]
    finite = np.isfinite(weights.wide)
    return case if finite.all() else with_filter(case, np.where(finite, weights.values, 0), weights.layout)


def _geometry_features(case: Case) -> Values:
    x, spreads, padding = case.inputs[0], spreads_of(case), case.attrs["padding"]
    return {
        "spatial_rank": len(spreads),
        "kernel": max(case.inputs[1].spatial),
        "stride": max(case.attrs["stride"]),
        "dilation": max(case.attrs["dilation"]),
        "channels": x.channels,
        "batch": x.shape[0],
        **dict(zip(("width", "height"), x.spatial[::-1], strict=False)),
        "pad_before": max(each.window.padding[0] for each in spreads),
        "kernel_is_square": len(set(case.inputs[1].spatial)) == 1,
        "stride_is_kernel": all(each.window.stride == each.window.kernel for each in spreads),
        "stride_divides_kernel": all(each.window.kernel % each.window.stride == 0 for each in spreads),
        "stride_divides_padding": all(each.window.padding[0] % each.window.stride == 0 for each in spreads),
        "stride_divides_input": all(each.inputs % each.window.stride == 0 for each in spreads),
        "layout": x.layout or CHANNELS_LAST[len(x.shape)],
        "padding": padding if isinstance(padding, str) else "explicit",
        "padded": any(any(each.window.padding) for each in spreads),
        "has_gaps": any((each.sources() < 0).all(axis=1).any() for each in spreads),  # outputs that no input reaches
    }


def _nothing_cut_before(case: Case) -> Iterator[Case]:
    spreads = spreads_of(case)
    padding = tuple((0, sum(each.window.padding)) for each in spreads)
    yield case.with_attrs(padding=padding, output_padding=(0,) * len(spreads), output_size=case.output.spatial)


def _in_layout(layout: str, case: Case) -> Iterator[Case]:
    """Read the filter's memory in another layout."""
    weights = case.inputs[1]
    if (layout := for_rank(layout, len(weights.shape))) != weights.layout:
        yield with_filter(case, weights.values.reshape([weights.extent(axis) for axis in layout]), layout)


def _without_geometry(case: Case) -> Case:
    rank = len(case.inputs[0].spatial)
    ones, zeros = (1,) * rank, (0,) * rank
    return case.with_attrs(stride=ones, dilation=ones, padding="valid", output_padding=zeros, output_size=None)


OPERATORS = (TransposeConv(),)

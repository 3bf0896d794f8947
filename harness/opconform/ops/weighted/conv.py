"""conv over 1 to 3 spatial axes, and depthwise_conv, which has a group for each input channel, over 1 or 2."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import (
    CONV_LAYOUTS,
    DEPTHWISE_LAYOUTS,
    FILTER_LAYOUTS,
    Array,
    DepthwiseFilter,
    Floats,
    Ints,
    Shape,
    Tensor,
    for_rank,
)
from opconform.errors import InvalidCase
from opconform.ops import stated_rescale
from opconform.ops.activation import ACTIVATION
from opconform.ops.base import REQUIRED
from opconform.ops.features import Feature, Features, Values
from opconform.ops.misreadings import Edit
from opconform.ops.padding import COPY_MODES, MODES, constant_value
from opconform.ops.parameters import Row, choice, count
from opconform.ops.reads import Element
from opconform.ops.sampling import Sampler
from opconform.ops.weighted import (
    LAYER_TYPES,
    WEIGHT_AXES,
    WEIGHTS_DTYPE,
    Weighted,
    filters,
    weighted_inputs,
    winograd,
    with_weights,
)
from opconform.ops.weighted.dynamic import is_dynamic
from opconform.ops.weighted.misreadings import with_filter
from opconform.ops.window import Windowed, geometry, tap_positions
from opconform.ops.window.geometry import PerSpatialAxis

_FEATURES = {
    "filter_layout": Feature(FILTER_LAYOUTS),
    "groups": Feature(priority=2),
    "depth_multiplier": Feature(priority=1),
    "group_channels": Feature(counts=True, priority=1, called="input channels per group"),
}


class Convolution(Windowed, Weighted):
    inputs = weighted_inputs("filter")
    factors = ("x", "filter")
    types = LAYER_TYPES
    ranks = (3, 5)
    filter_layouts: tuple[str, ...]
    attributes = {
        "stride": PerSpatialAxis(),
        "dilation": PerSpatialAxis(),
        "padding": geometry.PADDING,
        "pad_mode": choice(*MODES),
        "value": constant_value("pad_mode"),
        "activation": ACTIVATION,
        **stated_rescale.ATTRIBUTES,
    }

    @abstractmethod
    def filter_extents(self, case: Case) -> Mapping[str, int]:
        """The filter's length along each axis that one of `filter_layouts` names."""

    def complete(self, case: Case) -> Case:
        ranks = range(self.ranks[0], self.ranks[1] + 1)
        return filters.with_layout(super().complete(case), self.filter_layouts, ranks)

    def is_later_addition(self, case: Case) -> bool:
        return len(case.inputs[0].shape) != 4 or super().is_later_addition(case)

    def check(self, case: Case) -> None:
        filters.check_layouts(case, self.filter_layouts)
        self.groups(case)  # it raises if the filter's channels do not fit the input's
        geometry.check_windows(case)
        if is_dynamic(case) and case.attrs["pad_mode"] not in ("zero", *COPY_MODES):
            message = f"a dynamic-range layer has no stored value for {case.attrs['pad_mode']} padding; pad with zero"
            raise InvalidCase(message, "attrs", "pad_mode")
        self.check_channels(case)

    def output_shape(self, case: Case) -> Shape:
        return geometry.windowed_shape(case, self.output_channels(case))

    def rows(self, case: Case) -> Array:
        taps, _ = geometry.take_windows(case)
        return _by_group(taps, self.groups(case))

    def row_groups(self, case: Case) -> int:
        return self.groups(case)

    def row_reader(self, case: Case) -> Callable[[Ints], Array]:
        windows, groups = geometry.window_reader(case), self.groups(case)
        return lambda positions: _by_group(windows(positions), groups)

    def arrange(self, values: Array, case: Case) -> Array:
        y = case.output
        return geometry.in_layout(values.reshape(y.shape[0], *y.spatial, y.channels), y)

    def in_floats(self, case: Case) -> Case | None:
        floats = super().in_floats(case)
        return floats and self.with_real_padding(case, floats)

    def winograd_bound(self, case: Case) -> Floats | None:
        return winograd.bound(self.usual_output, case) if winograd.fits(case) else None

    def with_kernel(self, case: Case, spatial_axis: int, length: int) -> Case:
        weights = case.inputs[1]
        axis = (weights.layout or "").index(for_rank("HW", len(weights.shape))[spatial_axis])
        return with_filter(case, weights.values.take(range(length), axis), weights.layout)

    def row_positions(self, case: Case, element: Element, group: int, row: int) -> tuple[str, list[tuple[str, str]]]:
        depth = case.inputs[0].channels // self.groups(case)
        return tap_positions(case, element.at, range(group * depth, (group + 1) * depth))

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features(_FEATURES, self._filter_features)]

    def _filter_features(self, case: Case) -> Values:
        groups = self.groups(case)
        multiplier = self.output_channels(case) // groups
        return {
            "filter_layout": case.inputs[1].layout or "",
            "groups": groups,
            "depth_multiplier": multiplier,
            "group_channels": case.inputs[0].channels // groups,
        }

    def misreadings(self) -> Mapping[str, Edit]:
        layouts = (layout for layout in self.filter_layouts if layout != "1HWO")  # that is HWCM's memory too
        misread = {f"the filter's layout is taken as {each}": partial(self._in_layout, each) for each in layouts}
        return {**super().misreadings(), "the filter is flipped": filters.flipped, **misread}

    def _in_layout(self, layout: str, case: Case) -> Iterator[Case]:
        """Read the filter's memory in another layout."""
        if case.inputs[1].layout != (layout := for_rank(layout, len(case.inputs[1].shape))):
            extents = self.filter_extents(case)
            yield with_filter(case, case.inputs[1].values.reshape([extents[axis] for axis in layout]), layout)


def _by_group(taps: Array, groups: int) -> Array:
    """From `[..., tap, channel]` to `[group, window, k]`."""
    grouped = taps.reshape(-1, taps.shape[-2], groups, taps.shape[-1] // groups)
    return grouped.transpose(2, 0, 1, 3).reshape(groups, len(grouped), -1)


def _some_groups(sampler: Sampler) -> int:
    return sampler.divisor(sampler.shape[-1]) if sampler.shape and sampler.chance(sampler.boldness / 2) else 1


class Conv(Convolution):
    name = "conv"
    summary = "convolution, in groups if the filter has fewer channels than x"
    aliases = ("conv_2d", "conv_3d")
    filter_layouts = CONV_LAYOUTS
    axes = {
        "kernel": PerSpatialAxis(default=REQUIRED),
        "filters": count(1, Sampler.length),
        "groups": count(1, _some_groups),
        "filter_layout": choice(*CONV_LAYOUTS),
        **WEIGHT_AXES,
        "weights_dtype": WEIGHTS_DTYPE,
    }

    def output_channels(self, case: Case) -> int:
        return case.inputs[1].extent("O")

    def groups(self, case: Case) -> int:
        x, weights = case.inputs[:2]
        groups, leftover = divmod(x.channels, weights.extent("I"))
        if leftover or weights.extent("O") % groups:
            message = (
                f"an {weights.layout} filter of shape {list(weights.shape)} does not fit {x.channels} input channels: "
                "I must divide them, and the quotient must divide O"
            )
            raise InvalidCase(message, "inputs", 1, "shape")
        return groups

    def columns(self, case: Case) -> Array:
        return filters.as_columns(case.inputs[1])

    def quantizes_asymmetrically(self, case: Case) -> bool:
        """LiteRT has a symmetric kernel for filters with one scale and one group."""
        x, weights = case.inputs[:2]
        return len(set(weights.scales)) > 1 or weights.extent("I") != x.channels

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        layout = filters.layout_of_row(x, row)
        if x.channels % row["groups"]:
            raise InvalidCase(f"{row['groups']} groups do not divide {x.channels} channels")
        shape = filters.shape_of_row(row, layout, O=row["filters"], I=x.channels // row["groups"])
        return with_weights(x, shape, layout, row["filters"], row)

    def filter_extents(self, case: Case) -> Mapping[str, int]:
        return {axis: case.inputs[1].extent(axis) for axis in "ODHWI"}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from super().simpler(case)
        weights = case.inputs[1]
        yield with_filter(case, filters.in_layout(weights, "OHWI").copy(), for_rank("OHWI", len(weights.shape)))


class DepthwiseConv(Convolution):
    name = "depthwise_conv"
    summary = "convolution of each channel by itself"
    aliases = ("depthwise_conv_2d",)
    ranks = (3, 4)
    filter_layouts = DEPTHWISE_LAYOUTS
    axes = {
        "kernel": PerSpatialAxis(default=REQUIRED),
        "depth_multiplier": count(1),
        "filter_layout": choice(*DEPTHWISE_LAYOUTS),
        **WEIGHT_AXES,
        "weights_dtype": WEIGHTS_DTYPE,
    }

    def output_channels(self, case: Case) -> int:
        weights = depthwise_filter(case)
        return weights.depth * weights.multiplier

    def groups(self, case: Case) -> int:
        x, weights = case.inputs[0], depthwise_filter(case)
        if (
            weights.depth != x.channels
            or weights.tensor.size != weights.height * weights.width * x.channels * weights.multiplier
        ):
            message = (
                f"a {weights.tensor.layout} filter of shape {list(weights.tensor.shape)} does not fit "
                f"{x.channels} input channels: C must equal them, or O be a multiple with a first axis of 1"
            )
            raise InvalidCase(message, "inputs", 1, "shape")
        return x.channels

    def columns(self, case: Case) -> Array:
        return depthwise_filter(case).values("1HWO").reshape(-1, self.output_channels(case))

    def matrix_inputs(self, x: Tensor, row: Row) -> tuple[Tensor, ...]:
        layout = filters.layout_of_row(x, row)
        channels = x.channels * row["depth_multiplier"]
        shape = filters.shape_of_row(row, layout, C=x.channels, M=row["depth_multiplier"], O=channels)
        return with_weights(x, shape, layout, channels, row)

    def filter_extents(self, case: Case) -> Mapping[str, int]:
        weights = depthwise_filter(case)
        return {"H": weights.height, "W": weights.width, "C": weights.depth, "M": weights.multiplier}

    def simpler(self, case: Case) -> Iterator[Case]:
        yield from super().simpler(case)
        yield with_filter(
            case, depthwise_filter(case).values("1HWO").copy(), for_rank("1HWO", len(case.inputs[1].shape))
        )

    def misreadings(self) -> Mapping[str, Edit]:
        edits = list(super().misreadings().items())
        # Before the layouts, which can amount to the same and say less.
        edits.insert(-2, ("the depthwise channel order is m · C + c instead of c · M + m", _channel_order))
        return dict(edits)


def _channel_order(case: Case) -> Iterator[Case]:
    if (weights := depthwise_filter(case)).multiplier > 1:
        x, stored = case.inputs[0], weights.values("1HWO")
        # Output channel o reads input channel o % C: as many copies of the input, with a multiplier of 1.
        copies = np.concatenate([x.values] * weights.multiplier, axis=(x.layout or "").index("C"))
        yield with_filter(case, stored, for_rank("1HWO", stored.ndim)).with_input(0, x.with_values(copies))
        # Only the filter is read in that order.
        split = stored.reshape(*weights.tensor.spatial, weights.multiplier, weights.depth)
        yield with_filter(case, split.swapaxes(-2, -1), for_rank("HWCM", stored.ndim))


def depthwise_filter(case: Case) -> DepthwiseFilter:
    return DepthwiseFilter(case.inputs[1], case.inputs[0].channels)


OPERATORS = (Conv(), DepthwiseConv())

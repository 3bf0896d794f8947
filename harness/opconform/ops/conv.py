"""conv and depthwise_conv over two spatial axes. A depthwise convolution has one group for each input channel."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from opconform.core.case import Case
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS, Array, DepthwiseFilter, Shape, Tensor, rearrange
from opconform.errors import InvalidCase
from opconform.ops import rules, window
from opconform.ops.activation import ACTIVATION
from opconform.ops.base import REQUIRED
from opconform.ops.padding import MODES, constant_value
from opconform.ops.parameters import choice, count, either
from opconform.ops.weighted import WEIGHT_AXES, Weighted, sketch_weights


class Convolution(Weighted):
    inputs = ("x", "filter", "bias")
    filter_layouts: tuple[str, ...]
    attributes = {
        "stride": window.per_axis(1),
        "dilation": window.per_axis(1),
        "padding": window.PADDING,
        "pad_mode": choice(*MODES),
        "value": constant_value("pad_mode"),
        "activation": ACTIVATION,
    }

    @abstractmethod
    def groups(self, case: Case) -> int:
        """Raises `InvalidCase` if the filter's channels do not fit the input's."""

    def complete(self, case: Case) -> Case:
        case = window.complete_windows(case)
        x, weights, *bias = case.inputs
        return replace(case, inputs=(x, replace(weights, layout=weights.layout or self.filter_layouts[0]), *bias))

    def check(self, case: Case) -> None:
        self.check_types(case)
        rules.require_rank(case, 4, 4)
        rules.require_rank(case, 4, 4, position=1)
        window.check_layout(case)
        if (layout := case.inputs[1].layout) not in self.filter_layouts:
            message = f"the filter of {self.name} is {either(self.filter_layouts)}, not {layout}"
            raise InvalidCase(message, "inputs", 1, "layout")
        self.groups(case)
        window.check_windows(case)
        self.check_channels(case)

    def output_shape(self, case: Case) -> Shape:
        return window.windowed_shape(case, self.output_channels(case))

    def rows(self, case: Case) -> Array:
        taps, _ = window.take_windows(case)
        groups = self.groups(case)
        grouped = taps.reshape(-1, taps.shape[-2], groups, taps.shape[-1] // groups)
        return grouped.transpose(2, 0, 1, 3).reshape(groups, len(grouped), -1)

    def arrange(self, values: Array, case: Case) -> Array:
        y = case.output
        return window.in_layout(values.reshape(y.shape[0], *y.spatial, y.channels), y)


class Conv(Convolution):
    name = "conv"
    summary = "2-D convolution, in groups if the filter has fewer channels than x"
    aliases = ("conv_2d",)
    filter_layouts = CONV_LAYOUTS
    axes = {
        "kernel": window.per_axis(REQUIRED),
        "filters": count(1),
        "groups": count(1),
        "filter_layout": choice(*CONV_LAYOUTS),
        **WEIGHT_AXES,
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
        weights = case.inputs[1]
        return rearrange(weights.values, weights.layout, "HWIO").reshape(-1, weights.extent("O"))

    def sketch(self, x: Tensor, row: Mapping[str, Any]) -> tuple[Tensor, ...]:
        if x.channels % row["groups"]:
            raise InvalidCase(f"{row['groups']} groups do not divide {x.channels} channels")
        shape = _filter_shape(row, O=row["filters"], I=x.channels // row["groups"])
        return sketch_weights(x, shape, row["filter_layout"], row["filters"], row)


class DepthwiseConv(Convolution):
    name = "depthwise_conv"
    summary = "2-D convolution of each channel by itself"
    aliases = ("depthwise_conv_2d",)
    filter_layouts = DEPTHWISE_LAYOUTS
    axes = {
        "kernel": window.per_axis(REQUIRED),
        "depth_multiplier": count(1),
        "filter_layout": choice(*DEPTHWISE_LAYOUTS),
        **WEIGHT_AXES,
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

    def sketch(self, x: Tensor, row: Mapping[str, Any]) -> tuple[Tensor, ...]:
        channels = x.channels * row["depth_multiplier"]
        shape = _filter_shape(row, C=x.channels, M=row["depth_multiplier"], O=channels)
        return sketch_weights(x, shape, row["filter_layout"], channels, row)


def depthwise_filter(case: Case) -> DepthwiseFilter:
    return DepthwiseFilter(case.inputs[1], case.inputs[0].channels)


def _filter_shape(row: Mapping[str, Any], **channels: int) -> Shape:
    kernel = (row["kernel"],) * 2 if isinstance(row["kernel"], int) else row["kernel"]
    if len(kernel) != 2:
        raise InvalidCase(f"kernel has {len(kernel)} entries; a convolution has two spatial axes")
    extents = {"1": 1, "H": kernel[0], "W": kernel[1], **channels}
    return tuple(extents[axis] for axis in row["filter_layout"])


OPERATORS = (Conv(), DepthwiseConv())

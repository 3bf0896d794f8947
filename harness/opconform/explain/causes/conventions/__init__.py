"""Hypotheses that the backend reads the case in another way: each is an edit of the case."""

from collections.abc import Iterator, Mapping
from functools import partial

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import CONV_LAYOUTS, DEPTHWISE_LAYOUTS
from opconform.explain.causes.conventions import geometry, operands, padding
from opconform.explain.causes.conventions.edits import Edit, attribute
from opconform.explain.causes.hypothesis import Alternative, Hypothesis
from opconform.ops.padding import MODES

_EDITS: Mapping[str, Edit] = {
    "the activation is ignored": attribute("activation", "none"),
    "the activation's upper bound is ignored": attribute("activation", "relu", "relu6"),
    "the bias is ignored": operands.no_bias,
    "an input's zero point is ignored": partial(operands.input_zero_points, lambda zero_point: 0),
    "an input's zero point has the wrong sign": partial(operands.input_zero_points, lambda zero_point: -zero_point),
    "all zero points are ignored": operands.no_zero_points,
    "one scale is used for all channels": operands.one_scale,
    "the operands are swapped": operands.swapped_operands,
    "beta is ignored": attribute("beta", 1.0),
    "alpha is ignored: negative values give 0": attribute("alpha", 0.0),
    "padding is counted in the divisor": partial(padding.counted_padding, ("avg_pool", "l2_pool")),
    "padding takes part in the maximum, as zeros": partial(padding.counted_padding, ("max_pool",)),
    "padding holds a raw 0 instead of the zero point": padding.raw_zero_padding,
    "odd padding goes on the other side": padding.odd_padding_moved,
    "the padding before and after are swapped": padding.sides_swapped,
    "the padding is ignored: it is taken as valid": attribute("padding", "valid"),
    "the padding before the input is ignored": padding.padding_after,
    "padding is left out of the window and its divisor": partial(padding.other_pad_mode, "clipped"),
    **{
        f"the padding mode is taken as {mode}": partial(padding.other_pad_mode, mode)
        for mode in MODES
        if mode != "constant"
    },
    "the output size is rounded with floor instead of ceil": attribute("rounding", "floor"),
    "the output size is rounded with ceil instead of floor": attribute("rounding", "ceil", "floor"),
    "ceil keeps a last window that starts past the input": attribute("rounding", "ceil", "ceil_trim"),
    "ceil drops a last window that starts past the input": attribute("rounding", "ceil_trim", "ceil"),
    **{f"the {field} is ignored": partial(geometry.ignored, field) for field in ("dilation", "stride")},
    **{
        f"swapped axes: the {field}'s height and width are exchanged": partial(geometry.axes_swapped, field)
        for field in ("stride", "dilation", "kernel", "padding")
    },
    "swapped axes: the weights are read transposed": geometry.filter_transposed,
    "the layout is ignored: channels first and channels last are mixed up": geometry.other_feature_layout,
    "the filter is flipped": geometry.filter_flipped,
    "the depthwise channel order is m · C + c instead of c · M + m": geometry.channel_order,
    **{
        f"the filter's layout is taken as {layout}": partial(geometry.other_filter_layout, layout)
        for layout in (*CONV_LAYOUTS, *DEPTHWISE_LAYOUTS[1:])
    },
}


def _edited(edit: Edit, case: Case, arithmetic: Arithmetic) -> Iterator[Alternative]:
    return ((other, arithmetic) for other in edit(case))


def convention_hypotheses() -> list[Hypothesis]:
    return [Hypothesis(cause, partial(_edited, edit)) for cause, edit in _EDITS.items()]

"""The fields that libraries expect to be worked out for them: ranges, padding, groups and multipliers."""

from collections.abc import Callable, Mapping
from itertools import chain

import numpy as np

from opconform import ops
from opconform.arithmetic.activations.sigmoids import input_radius, table_multiplier
from opconform.arithmetic.addition.common_scale import headroom
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.softmax.integers import least_difference
from opconform.core.tensor import Ints
from opconform.formats.c.params.axes import WEIGHTED, output_channels
from opconform.formats.c.params.fields import MAX_INPUTS, Packer, channel_table, zero_filled
from opconform.ops.activation import REAL_RANGES, activation_range
from opconform.ops.axes import from_first
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window import windows_of


def put_precomputed(packer: Packer) -> None:
    for put in (_put_activation_range, _put_fill, _put_derived_windows, _put_groups, _put_axis_mask, _put_rescales):
        try:
            put(packer)
        except (ValueError, LookupError, ZeroDivisionError):
            if ops.is_valid(packer.case):  # an invalid case gets as much as can be worked out
                raise


def _put_activation_range(packer: Packer) -> None:
    case = packer.case
    if case.op in REAL_RANGES:  # an activation that stands alone
        case = case.with_attrs(activation=case.op)
    low, high = activation_range(case, ops.operator(case.op).arithmetic(case))
    if case.output.dtype != "int64":
        suffix = "_f32" if case.output.is_float else ""
        packer.put("activation_min" + suffix, low)
        packer.put("activation_max" + suffix, high)


def _put_fill(packer: Packer) -> None:
    attrs, x = packer.case.attrs, packer.case.inputs[0]
    if (mode := attrs.get("mode") or attrs.get("pad_mode")) in FILL_MODES and x.dtype != "int64":
        packer.put("fill_f32" if x.is_float else "fill", fill_value(x, mode, attrs["value"]))


def _put_derived_windows(packer: Packer) -> None:
    if "stride" in packer.case.attrs:
        packer.put_windows([(w.kernel, w.stride, w.dilation, *w.padding) for w in windows_of(packer.case)])


def _put_groups(packer: Packer) -> None:
    case = packer.case
    if case.op in WEIGHTED:
        groups = 1 if case.op == "fully_connected" else case.inputs[0].channels // case.inputs[1].extent("I")
        packer.put("groups", groups)
        packer.put("depth_multiplier", output_channels(case) // groups)


def _put_axis_mask(packer: Packer) -> None:
    attrs = packer.case.attrs
    axes = from_first(attrs.get("axes") or attrs.get("shrink_axes", ()), packer.case)
    packer.put("axis_mask", sum({1 << axis for axis in axes}))


def _put_rescales(packer: Packer) -> None:
    case = packer.case
    if case.op in _RESCALES and case.inputs[0].is_quantized:
        op = ops.operator(case.op)
        with np.errstate(all="ignore"):
            multipliers, shifts = quantize_multiplier(op.multipliers(case, op.arithmetic(case)))
        _RESCALES[case.op](packer, multipliers, shifts)


def _rescale_output(packer: Packer, q: Ints, e: Ints) -> None:
    packer.put("output_rescale", q[0], e[0])


def _rescale_inputs(packer: Packer, q: Ints, e: Ints) -> None:
    packer.put("input_rescales", *zero_filled([*chain(*zip(q, e, strict=True))], 2 * MAX_INPUTS, "inputs"))


def _rescale_sum(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_inputs(packer, q[:2], e[:2])
    packer.put("output_rescale", q[2], e[2])
    packer.put("left_shift", headroom(packer.case.output.dtype))


def _rescale_channels(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_output(packer, q, e)
    length = len(packer.tables["multipliers"])
    packer.tables.update(multipliers=channel_table(q, length, "<i4"), shifts=channel_table(e, length, "<i4"))


def _rescale_leaky_relu(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_output(packer, q, e)
    packer.put("alpha_rescale", q[1], e[1])


def _rescale_softmax(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_inputs(packer, q[:1], e[:1])
    if packer.case.inputs[0].dtype != "int16":
        packer.put("diff_min", least_difference(packer.case))


def _rescale_sigmoid(packer: Packer, _q: Ints, _e: Ints) -> None:
    x = packer.case.inputs[0]
    if x.dtype == "int16":
        multiplier, shift = table_multiplier(packer.case)
        packer.put("table_multiplier", multiplier[0])
        packer.put("table_shift", shift[0])
    else:
        _rescale_inputs(packer, *quantize_multiplier(x.scales * 2**27))
        packer.put("input_radius", input_radius(packer.case))


def _rescale_hard_swish(packer: Packer, _q: Ints, _e: Ints) -> None:
    fine_scale = packer.case.inputs[0].scales / 128
    _rescale_inputs(packer, *quantize_multiplier(fine_scale / (3 / 32768)))
    _rescale_output(packer, *quantize_multiplier(fine_scale / packer.case.output.scales))


# Where each operator's multipliers go, in the order in which `Operator.multipliers` lists them.
_RESCALES: Mapping[str, Callable[[Packer, Ints, Ints], None]] = {
    "mul": _rescale_output,
    "add": _rescale_sum,
    "sub": _rescale_sum,
    **dict.fromkeys(WEIGHTED, _rescale_channels),
    "quantize": _rescale_output,
    "leaky_relu": _rescale_leaky_relu,
    "softmax": _rescale_softmax,
    **dict.fromkeys(("relu", "relu6", "mean"), _rescale_output),
    **dict.fromkeys(("logistic", "tanh"), _rescale_sigmoid),
    "hard_swish": _rescale_hard_swish,
}

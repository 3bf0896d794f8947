"""The fields that libraries expect to be worked out for them: ranges, padding, groups and multipliers."""

from collections.abc import Callable
from itertools import chain

import numpy as np

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.activations.sigmoids import input_radius, table_multiplier
from opconform.arithmetic.addition.common_scale import headroom
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.softmax.integers import least_difference
from opconform.core.case import Case
from opconform.core.tensor import Ints
from opconform.formats.c.form import Put, Stated
from opconform.formats.c.params.axes import filter_count
from opconform.formats.c.params.fields import MAX_INPUTS, Packer, channel_table, zero_filled
from opconform.formats.c.params.stated import put_range
from opconform.ops import stated_rescale
from opconform.ops.activation import clamp_range
from opconform.ops.attributes import from_first
from opconform.ops.padding import FILL_MODES, fill_value
from opconform.ops.window.geometry import windows_of

Rescale = Callable[[Packer, Ints, Ints], None]  # puts multipliers and shifts, in the order of `Operator.multipliers`


def output_range(packer: Packer) -> None:
    op = ops.operator(packer.case.op)
    _put_range(packer, *op.output_range(packer.case, op.arithmetic(packer.case)))


def range_of(activation: str) -> Put:
    """The output range of an activation that stands alone."""
    return lambda packer: _put_range(packer, *clamp_range(packer.case.output, activation, USUAL))


def _put_range(packer: Packer, low: float, high: float) -> None:
    if packer.case.output.dtype != "int64":
        put_range(packer, low, high)


def fill(mode_attribute: str) -> Put:
    def put(packer: Packer) -> None:
        attrs, x = packer.case.attrs, packer.case.inputs[0]
        if (mode := attrs[mode_attribute]) in FILL_MODES and x.dtype != "int64":
            packer.put("fill_f32" if x.is_float else "fill", fill_value(x, mode, attrs["value"]))

    return put


def windows(packer: Packer) -> None:
    packer.put_windows([(w.kernel, w.stride, w.dilation, *w.padding) for w in windows_of(packer.case)])


def groups(output_channels: Callable[[Case], int]) -> Put:
    def put(packer: Packer) -> None:
        x, weights = packer.case.inputs[:2]
        count = x.channels // weights.extent("I")
        packer.put("groups", count)
        packer.put("depth_multiplier", output_channels(packer.case) // count)

    return put


def one_group(packer: Packer) -> None:
    packer.put("groups", 1)
    packer.put("depth_multiplier", filter_count(packer.case))


def axis_mask(attribute: str) -> Put:
    def put(packer: Packer) -> None:
        axes = from_first(packer.case.attrs[attribute], packer.case)
        packer.put("axis_mask", sum({1 << axis for axis in axes}))

    return put


def rescales(place: Rescale) -> Put:
    """The operator's multipliers, if the case is quantized."""

    def put(packer: Packer) -> None:
        case = packer.case
        if case.inputs[0].is_quantized:
            op = ops.operator(case.op)
            with np.errstate(all="ignore"):
                multipliers, shifts = quantize_multiplier(op.multipliers(case, op.arithmetic(case)))
            place(packer, multipliers, shifts)

    return put


def stated_rescales(place: Rescale) -> Stated:
    """The same fields, for a case that states its multipliers. Built-in kernels, which get nothing else, get those."""

    def put(packer: Packer) -> None:
        if not ops.is_valid(packer.case):
            raise NotImplementedError("the C interface takes stated multipliers only in a valid case")
        rescales(place)(packer)

    return Stated(tuple(stated_rescale.ATTRIBUTES), put, flag="stated_rescale")


def rescale_output(packer: Packer, q: Ints, e: Ints) -> None:
    packer.put("output_rescale", q[0], e[0])


def _rescale_inputs(packer: Packer, q: Ints, e: Ints) -> None:
    packer.put("input_rescales", *zero_filled([*chain(*zip(q, e, strict=True))], 2 * MAX_INPUTS, "inputs"))


def rescale_sum(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_inputs(packer, q[:2], e[:2])
    packer.put("output_rescale", q[2], e[2])
    packer.put("left_shift", headroom(packer.case.output.dtype))


def rescale_channels(packer: Packer, q: Ints, e: Ints) -> None:
    rescale_output(packer, q, e)
    length = len(packer.tables["multipliers"])
    packer.tables.update(multipliers=channel_table(q, length, "<i4"), shifts=channel_table(e, length, "<i4"))


def rescale_leaky_relu(packer: Packer, q: Ints, e: Ints) -> None:
    rescale_output(packer, q, e)
    packer.put("alpha_rescale", q[1], e[1])


def rescale_softmax(packer: Packer, q: Ints, e: Ints) -> None:
    _rescale_inputs(packer, q[:1], e[:1])
    if packer.case.inputs[0].dtype != "int16":
        packer.put("diff_min", least_difference(packer.case))


def rescale_sigmoid(packer: Packer, _q: Ints, _e: Ints) -> None:
    x = packer.case.inputs[0]
    if x.dtype == "int16":
        multiplier, shift = table_multiplier(packer.case)
        packer.put("table_multiplier", multiplier[0])
        packer.put("table_shift", shift[0])
    else:
        _rescale_inputs(packer, *quantize_multiplier(x.scales * 2**27))
        packer.put("input_radius", input_radius(packer.case))


def rescale_hard_swish(packer: Packer, _q: Ints, _e: Ints) -> None:
    fine_scale = packer.case.inputs[0].scales / 128
    _rescale_inputs(packer, *quantize_multiplier(fine_scale / (3 / 32768)))
    rescale_output(packer, *quantize_multiplier(fine_scale / packer.case.output.scales))

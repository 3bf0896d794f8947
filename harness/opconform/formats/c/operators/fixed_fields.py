"""The operators that have fixed fields in `opc_params`. A new one needs an entry only to precompute values."""

from collections.abc import Callable

from opconform.core.case import Case
from opconform.formats.c.form import CForm, Put, Stated
from opconform.formats.c.params import axes, precomputed, stated
from opconform.ops.weighted.dynamic import is_dynamic


def _form(*fields: Stated, derived: tuple[Put, ...] = (), rescale: precomputed.Rescale | None = None) -> CForm:
    rescales = (precomputed.rescales(rescale),) if rescale else ()
    return CForm(stated=fields, precomputed=(precomputed.output_range, *derived, *rescales))


_STATED_OUTPUT = precomputed.stated_rescales(precomputed.rescale_output)
_STATED_CHANNELS = precomputed.stated_rescales(precomputed.rescale_channels)
_PAD_VALUE = stated.number("value", "pad_value")
_WINDOWS = (stated.WINDOWS, stated.word("pad_mode", "pad_mode", "OPC_PAD"), _PAD_VALUE, stated.ACTIVATION)
_DERIVED_WINDOWS = (precomputed.fill("pad_mode"), precomputed.windows)
_CHANNEL_RESCALES = precomputed.rescales(precomputed.rescale_channels)

_SUM = _form(stated.ACTIVATION, precomputed.stated_rescales(precomputed.rescale_sum), rescale=precomputed.rescale_sum)
_POOL = _form(*_WINDOWS, stated.word("rounding", "rounding", "OPC_ROUNDING"), derived=_DERIVED_WINDOWS)
_SIGMOID = _form(rescale=precomputed.rescale_sigmoid)
_RESIZE = _form(stated.axis_list("output_size"), stated.number("align_corners"), stated.number("half_pixel_centers"))


def _later_weighted_types(case: Case) -> str | None:
    if is_dynamic(case):
        return f"dynamic-range {case.op}"
    dtypes = tuple(x.dtype for x in case.inputs[:2])
    return f"uint8 {case.op}" if dtypes == ("uint8", "uint8") else None


def _convolution(output_channels: Callable[[Case], int]) -> CForm:
    derived = (precomputed.output_range, *_DERIVED_WINDOWS, precomputed.groups(output_channels))
    return CForm(
        stated=(*_WINDOWS, _STATED_CHANNELS),
        precomputed=(*derived, _CHANNEL_RESCALES),
        output_channels=output_channels,
        later_types=_later_weighted_types,
    )


def _rectifier(activation: str) -> CForm:
    return CForm(precomputed=(precomputed.range_of(activation), precomputed.rescales(precomputed.rescale_output)))


C_FORMS = {
    "mul": _form(stated.ACTIVATION, _STATED_OUTPUT, rescale=precomputed.rescale_output),
    "add": _SUM,
    "sub": _SUM,
    "pad": _form(
        stated.PADS, stated.word("mode", "pad_mode", "OPC_PAD"), _PAD_VALUE, derived=(precomputed.fill("mode"),)
    ),
    "max_pool": _POOL,
    "avg_pool": _POOL,
    "l2_pool": _POOL,
    "conv": _convolution(axes.filter_count),
    "depthwise_conv": _convolution(axes.filter_channels),
    "fully_connected": CForm(
        stated=(stated.ACTIVATION, _STATED_CHANNELS),
        precomputed=(precomputed.output_range, precomputed.one_group, _CHANNEL_RESCALES),
        output_channels=axes.filter_count,
        named_axes=axes.axes_of_matrices,
        later_types=_later_weighted_types,
    ),
    "quantize": _form(_STATED_OUTPUT, rescale=precomputed.rescale_output),
    "batch_matmul": _form(_STATED_OUTPUT, rescale=precomputed.rescale_output),
    "dequantize": _form(),
    "reshape": _form(),
    "leaky_relu": _form(stated.number("alpha"), rescale=precomputed.rescale_leaky_relu),
    "softmax": _form(stated.number("beta"), rescale=precomputed.rescale_softmax),
    "relu": _rectifier("relu"),
    "relu6": _rectifier("relu6"),
    "logistic": _SIGMOID,
    "tanh": _SIGMOID,
    "hard_swish": _form(rescale=precomputed.rescale_hard_swish),
    "mean": _form(
        stated.axis_list("axes"),
        stated.number("keep_dims"),
        derived=(precomputed.axis_mask("axes"),),
        rescale=precomputed.rescale_output,
    ),
    "concatenation": _form(stated.number("axis")),
    "transpose": _form(stated.axis_list("perm")),
    "strided_slice": _form(
        *map(stated.axis_list, ("begin", "end", "strides", "shrink_axes")),
        derived=(precomputed.axis_mask("shrink_axes"),),
    ),
    "resize_nearest": _RESIZE,
    "resize_bilinear": _RESIZE,
}

"""Arithmetic, comparisons, activations and conversions."""

import math

import numpy as np

from opconform.core.case import Case
from opconform.formats.graph import LeftOut
from opconform.formats.tflite.entry import Attributes, Builtin, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import ACTIVATION, USUAL_VERSIONS, option

_NO_CONVERSION = {  # in any of TFLite's runtimes
    *((source, "int32") for source in ("float32", "uint8", "int32")),
    *((source, "uint8") for source in ("int16", "int32")),
    ("int32", "float32"),
}


def _read_pot_scale(node: NodeReader) -> Attributes:
    """With pot_scale_int16, which is on by default, LiteRT only shifts if all scales are about powers of two."""
    scales = [float(x.scales[0]) for x in (*node.operands, *node.outputs) if x and x.scales.size]
    powers = bool(scales) and all(map(_is_near_power_of_two, scales))
    if node.option("potScaleInt16", False) and node.outputs[0].dtype == "int16" and powers:
        raise LeftOut("opconform has no pot_scale_int16, which rounds in another way where scales are powers of two")
    return {}


def _is_near_power_of_two(scale: float) -> bool:
    return 0 < scale < math.inf and abs(math.remainder(math.log2(scale), 1)) < 1e-3


def _is_plain_int16(case: Case) -> bool:
    return case.inputs[0].dtype == "int16" and not case.inputs[0].is_quantized


def broadcasts_above_four_axes(case: Case) -> bool:
    shapes = {x.shape for x in case.inputs}
    return len(shapes) > 1 and max(map(len, shapes)) > 4


def _scales_up(case: Case) -> bool:
    """Whether a product's multiplier is 1 or more, in float32 as the converter has it."""
    scales = [np.float32(x.scales[0]) for x in case.tensors if x.is_quantized]
    with np.errstate(all="ignore"):
        return len(scales) == 3 and bool(scales[0] * scales[1] / scales[2] >= 1)


def _has_int8_channels(case: Case) -> bool:
    return case.inputs[0].dtype == "int8" and case.inputs[0].scales.size > 1


def _gives_int16(case: Case) -> bool:
    return case.output.dtype == "int16"


def _require_conversion(case: Case) -> Case:
    source, target = case.inputs[0].dtype, case.output.dtype
    require((source, target) not in _NO_CONVERSION, f"{case.op} from {source} to {target}")
    return case


# Post-training quantization turns pot_scale_int16 off; on, it picks a legacy kernel.
_SUM = (Options(lambda case: {"potScaleInt16": False}, _read_pot_scale), ACTIVATION)

TFLITE = {
    "add": Builtin(
        "ADD", "AddOptions", _SUM, versions={**USUAL_VERSIONS, "int64": 4, "float16": 6}, features={5: _is_plain_int16}
    ),
    "sub": Builtin(
        "SUB",
        "SubOptions",
        _SUM,
        versions={"int8": 2, "int64": 4, "int16": 5},
        features={3: broadcasts_above_four_axes},
    ),
    "mul": Builtin(
        "MUL",
        "MulOptions",
        [ACTIVATION],
        versions={"int8": 2, "int16": 4, "int64": 5, "float16": 8},
        features={3: _scales_up, 7: _is_plain_int16},
    ),
    "maximum": Builtin(
        "MAXIMUM", "MaximumMinimumOptions", versions={"int8": 2, "int16": 4}, features={3: broadcasts_above_four_axes}
    ),
    "minimum": Builtin(
        "MINIMUM", "MaximumMinimumOptions", versions={"int8": 2, "int16": 4}, features={3: broadcasts_above_four_axes}
    ),
    "less": Builtin("LESS", "LessOptions", versions=USUAL_VERSIONS),
    "relu": Builtin("RELU", versions={"int8": 2, "uint8": 2, "int16": 3}),
    "relu6": Builtin("RELU6", versions=USUAL_VERSIONS),
    "logistic": Builtin("LOGISTIC", versions=USUAL_VERSIONS),
    "tanh": Builtin("TANH", versions=USUAL_VERSIONS),
    "hard_swish": Builtin("HARD_SWISH", "HardSwishOptions"),
    "leaky_relu": Builtin("LEAKY_RELU", "LeakyReluOptions", [option("alpha", "alpha")], versions={"int16": 2}),
    "quantize": Builtin("QUANTIZE", "QuantizeOptions", prepare=_require_conversion, features={2: _gives_int16}),
    "dequantize": Builtin(
        "DEQUANTIZE",
        "DequantizeOptions",
        prepare=_require_conversion,
        versions={**USUAL_VERSIONS, "float16": 3, "int4": 6},
        features={5: _has_int8_channels},
    ),
}

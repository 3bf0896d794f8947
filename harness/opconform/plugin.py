"""What a plugin needs to add an operator or a profile. docs/guides/plugins.md explains it.

This interface is provisional: the next release may change it, and later ones will not.
"""

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.fixed_point import quantize_multiplier
from opconform.arithmetic.floats import ordered_sum, sum_bound
from opconform.arithmetic.profiles.rules import Rules, from_type, quantized, rule
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.formats.c.form import CForm
from opconform.formats.onnx.entry import single_node
from opconform.formats.tflite.entry import Builtin, Custom
from opconform.formats.tflite.parts import integer, integers, option
from opconform.ops.activation import FusedActivation, clamp
from opconform.ops.attributes import Axes, Axis, PerAxis
from opconform.ops.base import Operator
from opconform.ops.elementwise import Binary, Elementwise
from opconform.ops.movement import Movement
from opconform.ops.parameters import REQUIRED, Parameter, choice, count, dimensions, flag, real
from opconform.ops.reads import Element, Place, Reads, value_line
from opconform.ops.signature import Like, Operand, Output, Quantized

__all__ = [
    "MULTIPLIER",
    "REQUIRED",
    "RESCALE",
    "Arithmetic",
    "Array",
    "Axes",
    "Axis",
    "Binary",
    "Builtin",
    "CForm",
    "Case",
    "Custom",
    "Element",
    "Elementwise",
    "FusedActivation",
    "InvalidCase",
    "Like",
    "Movement",
    "Operand",
    "Operator",
    "Output",
    "Parameter",
    "PerAxis",
    "Place",
    "Quantized",
    "Reads",
    "Rules",
    "Shape",
    "Step",
    "Tensor",
    "choice",
    "clamp",
    "count",
    "dimensions",
    "flag",
    "from_type",
    "integer",
    "integers",
    "option",
    "ordered_sum",
    "quantize_multiplier",
    "quantized",
    "real",
    "rule",
    "single_node",
    "sum_bound",
    "value_line",
]

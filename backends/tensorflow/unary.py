"""Functions of one operand, and cast. TensorFlow has no op for prelu."""

from typing import Any

import tensorflow as tf

from opconform.backends.tensorflow.operators import unquantized
from opconform.backends.tensorflow.support import require
from opconform.core.case import Case


def _gelu(case: Case, x: Any) -> Any:
    require(case.output.is_float, "quantized gelu")
    return tf.nn.gelu(x, approximate=case.attrs["approximate"])


TENSORFLOW = {
    "sqrt": unquantized(tf.sqrt),
    "rsqrt": unquantized(tf.math.rsqrt),
    "square": unquantized(tf.square),
    "log": unquantized(tf.math.log),
    "exp": unquantized(tf.exp),
    "sin": unquantized(tf.sin),
    "cos": unquantized(tf.cos),
    "elu": unquantized(tf.nn.elu),
    "gelu": _gelu,
    "abs": unquantized(tf.abs),
    "neg": unquantized(tf.negative),
    "floor": unquantized(tf.floor),
    "ceil": unquantized(tf.math.ceil),
    "round": unquantized(tf.round),
    "logical_not": unquantized(tf.logical_not),
    "zeros_like": unquantized(tf.zeros_like),
    "cast": lambda case, x: tf.cast(x, case.output.dtype),
}

"""The operators that work along axes, as TensorFlow ops."""

from collections.abc import Callable
from typing import Any

import tensorflow as tf

from opconform.backends.tensorflow.support import require
from opconform.core.case import Case
from opconform.ops.reduction import reduced_axes
from opconform.ops.reduction.normalization import LEAST_NORM

Entry = Callable[[Case, Any], Any]


def _unquantized(entry: Entry) -> Entry:
    def checked(case: Case, x: Any) -> Any:
        require(not case.inputs[0].is_quantized, f"quantized {case.op}")
        return entry(case, x)

    return checked


def _reduction(op: Callable[..., Any]) -> Entry:
    return lambda case, x: op(x, reduced_axes(case), keepdims=case.attrs["keep_dims"])


def _search(op: Callable[..., Any]) -> Entry:
    return lambda case, x: op(x, case.attrs["axis"], output_type=case.output.dtype)


def _top_k(case: Case, x: Any) -> list[Any]:
    return list(tf.math.top_k(x, case.attrs["k"], index_type=case.outputs[1].dtype))


TENSORFLOW = {
    "sum": _unquantized(_reduction(tf.reduce_sum)),
    "reduce_prod": _unquantized(_reduction(tf.reduce_prod)),
    "reduce_max": _reduction(tf.reduce_max),
    "reduce_min": _reduction(tf.reduce_min),
    "reduce_all": _reduction(tf.reduce_all),
    "arg_max": _search(tf.argmax),
    "arg_min": _search(tf.argmin),
    "top_k": _top_k,
    "cumsum": _unquantized(lambda case, x: tf.cumsum(x, **case.attrs)),
    "l2_normalization": _unquantized(lambda case, x: tf.math.l2_normalize(x, -1, epsilon=LEAST_NORM**2)),
    "log_softmax": _unquantized(lambda case, x: tf.nn.log_softmax(x)),
}

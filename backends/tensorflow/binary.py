"""Comparisons, logic, quotients, powers and further sums."""

from typing import Any

import tensorflow as tf

from opconform.backends.tensorflow.operators import broadcasting, unquantized, with_activation
from opconform.core.case import Case


def _select(case: Case, condition: Any, a: Any, b: Any) -> Any:
    if case.attrs["broadcasting"] == "rows":
        return tf.raw_ops.Select(condition=condition, x=a, y=b)
    return tf.raw_ops.SelectV2(condition=condition, t=a, e=b)


def _divide(a: Any, b: Any) -> Any:
    return tf.raw_ops.Div(x=a, y=b)


TENSORFLOW = {
    "less_equal": broadcasting(tf.less_equal),
    "greater": broadcasting(tf.greater),
    "greater_equal": broadcasting(tf.greater_equal),
    "equal": broadcasting(tf.equal),
    "not_equal": broadcasting(tf.not_equal),
    "logical_and": broadcasting(tf.logical_and),
    "logical_or": broadcasting(tf.logical_or),
    "select": _select,
    "squared_difference": broadcasting(tf.math.squared_difference),
    "div": with_activation(broadcasting(_divide)),
    "floor_div": broadcasting(tf.math.floordiv),
    "floor_mod": broadcasting(tf.math.floormod),
    "add_n": unquantized(lambda *terms: tf.add_n(terms)),
    "pow": broadcasting(tf.pow),
}

"""Ways to find the greatest float of each row, or its position. They differ in what becomes of NaN and of -inf.

The least is the greatest of the negated row.
"""

from collections.abc import Callable

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.limits import SUBNORMALS, flush_subnormals
from opconform.arithmetic.profiles.rules import PYTORCH_KERNELS, TFLITE_INTERPRETERS, TFLITE_OPTIMIZED, from_type, rule
from opconform.core.case import Case
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Floats, Ints

Greatest = Callable[[Floats], Floats]


def nan_if_any(rows: Floats) -> Floats:
    """NaN passes through, as IEEE 754's maximum has it."""
    greatest: Floats = rows.max(axis=-1)
    return greatest


def greatest_from_least_finite(rows: Floats) -> Floats:
    """The search starts at the least finite float32, and passes over NaN."""
    greatest: Floats = np.fmax.reduce(rows, axis=-1, initial=-FLOAT32_MAX)
    return greatest


def greatest_from_first(rows: Floats) -> Floats:
    """The search starts at the first value, and passes over any later NaN."""
    return np.where(np.isnan(rows[..., 0]), np.nan, np.fmax.reduce(rows, axis=-1))


def greatest_after_last_nan(rows: Floats) -> Floats:
    """Each NaN starts the search anew, as with `best > x ? best : x`. So only one at the end stays."""
    forgotten = np.logical_or.accumulate(np.isnan(rows[..., ::-1]), axis=-1)[..., ::-1]
    greatest: Floats = np.fmax.reduce(np.where(forgotten, np.nan, rows), axis=-1)
    return greatest


def position_from_first(rows: Floats) -> Ints:
    """Where `greatest_from_first` first finds its result."""
    return np.where(np.isnan(rows[..., 0]), 0, np.where(np.isnan(rows), -np.inf, rows).argmax(axis=-1))


def position_without_nan(rows: Floats) -> Ints:
    """Of the first greatest number. It is 0 if the row has only NaN."""
    position: Ints = (rows == np.fmax.reduce(rows, axis=-1, keepdims=True)).argmax(axis=-1)
    return position


def position_from_least_finite(rows: Floats) -> Ints:
    """The same, but it is 0 unless some number is above the least finite float32."""
    return np.where((rows > -FLOAT32_MAX).any(axis=-1), position_without_nan(rows), 0)


def position_of_first_nan(rows: Floats) -> Ints:
    """NaN counts as the greatest value, and as the least."""
    position: Ints = rows.argmax(axis=-1)
    return position


def nan_last(order: Ints, nans: Ints) -> Ints:
    """Leave a row's descending order as it is, with its so many NaN at the end."""
    return order


def nan_first(order: Ints, nans: Ints) -> Ints:
    """NaN counts as the greatest value."""
    return np.take_along_axis(order, (np.arange(order.shape[-1]) - nans) % order.shape[-1], axis=-1)


def _reduces_only_the_last_axis(case: Case) -> bool:
    return case.attrs["axes"] in ((-1,), (len(case.inputs[0].shape) - 1,))


def _is_not_finite(case: Case) -> bool:
    return not np.isfinite(case.inputs[0].wide).all()


def _reduces_every_axis(case: Case) -> bool:
    rank = len(case.inputs[0].shape)
    return len({axis % rank for axis in case.attrs["axes"]}) == rank


GREATEST: Step[Greatest] = Step("greatest", nan_if_any, elementwise=False)
POSITION: Step[Callable[[Floats], Ints]] = Step("position", position_from_first)
NAN_ORDER = Step("order of NaN", nan_last, elementwise=False)

_EXTREMES = ("reduce_max", "reduce_min")
_SEARCHES = ("arg_max", "arg_min")
_FLUSH = SUBNORMALS.to(flush_subnormals)
_SPECIAL = (from_type("float32"), _is_not_finite)
_REFERENCE = ("tflite", "tensorflow-lite-reference")

PROFILE_RULES = [
    (("tflite-micro", "onert", *_REFERENCE), rule(_EXTREMES, GREATEST.to(greatest_from_least_finite)).when(*_SPECIAL)),
    (_REFERENCE, rule(_EXTREMES, GREATEST.to(greatest_from_first)).when(*_SPECIAL, _reduces_every_axis)),
    (("onert",), rule(_EXTREMES, GREATEST.to(greatest_from_first)).when(*_SPECIAL, _reduces_only_the_last_axis)),
    (("tensorflow",), rule(_SEARCHES, POSITION.to(position_from_least_finite), _FLUSH).when(from_type("float32"))),
    (TFLITE_INTERPRETERS, rule(_SEARCHES, POSITION.to(position_without_nan)).when(*_SPECIAL)),
    (PYTORCH_KERNELS, rule(_SEARCHES, POSITION.to(position_of_first_nan)).when(*_SPECIAL)),
    (PYTORCH_KERNELS, rule("top_k", NAN_ORDER.to(nan_first)).when(*_SPECIAL)),
    (TFLITE_OPTIMIZED, rule(_EXTREMES, GREATEST.to(greatest_after_last_nan)).when(*_SPECIAL)),
]

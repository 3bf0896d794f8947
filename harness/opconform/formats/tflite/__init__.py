"""A case as a .tflite model of exactly one operator, and such a model's nodes as cases.

Both directions go by the table `TFLITE`, whose entries are in `operators/` and in plugins. `entry.py` explains them.
"""

from dataclasses import replace

from opconform.core.case import Case
from opconform.formats import Model, require_constant
from opconform.formats.tflite.entry import Builtin, Constant, Custom, Options
from opconform.formats.tflite.parts import ACTIVATION, enum_option, fixed_option, integer, integers, option, rank_above

__all__ = [
    "ACTIVATION",
    "Builtin",
    "Constant",
    "Custom",
    "Options",
    "enum_option",
    "fixed_option",
    "integer",
    "integers",
    "option",
    "rank_above",
    "to_model",
]


def to_model(case: Case, *, optional_bias: bool = False) -> Model:
    """Write a case as a model. Raises `NotImplementedError`, with the reason, where TFLite has no such operator.

    LiteRT demands some biases, so one of zeros stands in for none. For Micro they are all `optional_bias`.
    """
    # The schema takes a while to import.
    from opconform.formats.tflite.cases import operation_of
    from opconform.formats.tflite.writer import write_model

    operation = operation_of(case, optional_bias=optional_bias)
    require_constant(["int4"], replace(case, inputs=tuple(filter(None, operation.inputs))), "TFLite")
    return Model(write_model(operation), [x.values.copy() for x in operation.inputs if x and not x.constant])

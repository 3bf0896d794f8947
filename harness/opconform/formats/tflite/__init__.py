"""A case as a .tflite model of exactly one operator."""

from dataclasses import replace

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats import Model
from opconform.formats.tflite.operators import node_of
from opconform.ops.weighted import BIAS_TYPES


def to_model(case: Case, *, optional_bias: bool = False) -> Model:
    """Raises `NotImplementedError`, with the reason, where TFLite has no such operator.

    CONV_2D needs a bias, so one of zeros stands in for none, as in the converter. Only Micro's is `optional_bias`.
    """
    from opconform.formats.tflite.writer import write_model  # the schema takes a while to import

    node = node_of(_with_zero_bias(case) if case.op == "conv" and not optional_bias else case)
    return Model(write_model(node), [x.values.copy() for x in node.inputs if x and not x.constant])


def _with_zero_bias(case: Case) -> Case:
    if len(case.inputs) == 3:
        return case
    zeros = np.zeros(case.inputs[1].extent("O"), BIAS_TYPES[case.inputs[0].dtype][0])
    return replace(case, inputs=(*case.inputs, Tensor(zeros.dtype.name, zeros.shape, zeros)))

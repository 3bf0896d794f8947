"""Cases that test little, because most wrong kernels would give their output too."""

import numpy as np

from opconform import ops
from opconform.case import Case
from opconform.ops.activation import activation_range
from opconform.tensor import Array


def can_be_degenerate(case: Case) -> bool:
    return not case.reject and case.output.is_quantized and case.output.size > 1


def is_degenerate(case: Case, output: Array) -> bool:
    """Constant, or with over 90% of its values at the ends of the type's or the activation's range."""
    ends = activation_range(case, ops.operator(case.op).arithmetic(case))
    return bool(output.min() == output.max() or np.isin(output, ends).mean() > 0.9)

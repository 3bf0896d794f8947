"""matmul_integer of one row uses the zero points of the first 128 columns for all."""

import numpy as np

from opconform import ops

SOURCE = "https://github.com/robertknight/rten/pull/539"
OPS = ("matmul_integer",)
TRIGGER = (
    "uint8 times int8, where a is one row, b has more than 128 columns and a zero point for each, and those differ "
    "from one block of 128 to the next"
)
MECHANISM = (
    "the columns are worked in blocks of 128, and every block is handed the zero points from the first column on"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b, _, b_zero = [*case.operands, None, None][:4]
    rows = a.size // a.shape[-1] if len(b.shape) == 2 else a.shape[-2]
    if (a.dtype, b.dtype) == ("uint8", "int8") and rows == 1 and b_zero is not None and b_zero.size > 128:
        first_block = b_zero.with_values(b_zero.data[np.arange(b_zero.size) % 128])
        case = case.with_input(len(case.inputs) - 1, first_block)
    return [ops.reference(case)]

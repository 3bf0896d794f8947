"""An int8 batch_matmul with a single row reads b as if it were transposed."""

from opconform import ops

SOURCE = "https://github.com/PaddlePaddle/Paddle-Lite/pull/4813"
OPS = ("batch_matmul",)
TRIGGER = (
    "quantized int8, one row in a, and a b that is not transposed and has more than one row and more than one column"
)
MECHANISM = (
    "a single row goes to a matrix-vector kernel that lacks the transposed form, and so takes b's memory for one run "
    "of terms per column"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    a, b = case.inputs
    if a.dtype != "int8" or case.output.shape[-2] != 1 or case.attrs["transpose_b"]:
        return list(ops.references(case))
    seen = b.with_values(b.values.reshape(*b.shape[:-2], b.shape[-1], b.shape[-2]))
    return list(ops.references(case.with_input(1, seen).with_attrs(transpose_b=True)))

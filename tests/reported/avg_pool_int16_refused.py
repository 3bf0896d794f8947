"""Pools report an error for int16."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tflite-micro/pull/1591"
OPS = ("avg_pool", "max_pool")
TRIGGER = "an int16 input"
MECHANISM = "the pooling kernels have no branch for 16-bit values"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype == "int16":
        raise RuntimeError("type int16 is not supported")
    return list(ops.references(case))

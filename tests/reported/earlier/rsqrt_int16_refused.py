"""rsqrt reports an error for quantized int16."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/59506"
OPS = ("rsqrt",)
TRIGGER = "quantized int16"
MECHANISM = "the kernel's list of supported types has only float32 and int8"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype == "int16":
        raise RuntimeError("rsqrt has no kernel for int16")
    return list(ops.references(case))

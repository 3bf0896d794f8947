"""sum reports an error for int64."""

from opconform import ops

SOURCE = "https://github.com/microsoft/onnxruntime/issues/1657"
OPS = ("sum",)
TRIGGER = "an int64 input"
MECHANISM = "no kernel is registered for that type"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[0].dtype == "int64":
        raise RuntimeError("no implementation was found for int64")
    return list(ops.references(case))

"""A float depthwise_conv refuses strides that differ between height and width."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/53055"
OPS = ("depthwise_conv",)
TRIGGER = "floats, two spatial axes, and two different strides"
MECHANISM = "the kernel keeps one stride for both axes, and reports an error for any other case"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    if case.inputs[1].is_float and len(set(case.attrs["stride"])) > 1:
        raise RuntimeError("the strides of height and width must be equal")
    return list(ops.references(case))

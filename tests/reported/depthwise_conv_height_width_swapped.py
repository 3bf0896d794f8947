"""A float depthwise_conv swaps the height and width of its output's shape."""

from opconform import ops
from opconform.core.tensor import rearrange

SOURCE = "https://github.com/torch/nn/issues/1307"
OPS = ("depthwise_conv",)
TRIGGER = "float32 in two dimensions with an output that is not square"
MECHANISM = "the output is given its final shape with the width in front of the height"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, out = case.inputs[0], next(iter(ops.references(case)))
    if x.dtype != "float32" or out.ndim != 4:
        return [out]
    image = rearrange(out, x.layout, "NHWC")
    batch, height, width, channels = image.shape
    return [rearrange(image.reshape(batch, width, height, channels), "NHWC", x.layout)]

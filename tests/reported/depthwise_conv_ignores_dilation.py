"""A float depthwise_conv ignores its dilation."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tensorflow/issues/19992"
OPS = ("depthwise_conv",)
TRIGGER = (
    "float input and weights, two spatial axes, and a dilation above 1 on an axis where the kernel has several taps"
)
MECHANISM = "the dilation is never read, so the values and the output's shape are those of dilation 1"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, weights = case.inputs[:2]
    dilated = any(step > 1 and taps > 1 for step, taps in zip(case.attrs["dilation"], weights.spatial, strict=True))
    if x.is_float and weights.is_float and len(x.spatial) == 2 and dilated:
        case = ops.shaped(case.with_attrs(dilation=(1, 1)))
    return [ops.reference(case)]

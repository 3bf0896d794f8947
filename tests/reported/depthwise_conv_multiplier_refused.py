"""A float depthwise_conv refuses a depth multiplier above 1."""

from opconform import ops

SOURCE = "https://github.com/intel/webml-polyfill/issues/752"
OPS = ("depthwise_conv",)
TRIGGER = "float32 with more output channels than input channels"
MECHANISM = "the backend maps the layer to one filter for each channel and reports any other multiplier as unsupported"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    results = list(ops.references(case))
    channels = x.layout.index("C")
    if x.dtype == "float32" and results[0].shape[case.output.layout.index("C")] > x.shape[channels]:
        raise RuntimeError("the depth multiplier is not supported")
    return results

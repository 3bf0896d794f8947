"""A quantized depthwise_conv ends the process on a batch of several images."""

import os

from opconform import ops

SOURCE = "https://github.com/tensorflow/tflite-micro/pull/3562"
OPS = ("depthwise_conv",)
TRIGGER = "an int8 or int16 input with two spatial axes and a batch of more than one"
MECHANISM = "a leftover assertion that the batch is 1 aborts before the kernel runs"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if x.dtype in ("int8", "int16") and len(x.shape) == 4 and x.shape[0] > 1:
        os.abort()
    return list(ops.references(case))

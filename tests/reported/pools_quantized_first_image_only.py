"""Quantized pools compute only the first image of a batch."""

from opconform import ops

SOURCE = "https://github.com/tensorflow/tflite-micro/pull/3584"
OPS = ("max_pool", "avg_pool")
TRIGGER = "quantized int8 or int16, two spatial axes, and a batch of more than one"
MECHANISM = "the batch is passed on as the constant 1, so the later images of the output stay unwritten, here zeros"


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x, y = case.inputs[0], ops.reference(case)
    if x.dtype in ("int8", "int16") and x.is_quantized and len(x.shape) == 4:
        y[1:] = 0
    return [y]

"""A quantized avg_pool counts its padding as stored zeros, and not as the zero point."""

from opconform import ops

SOURCE = "https://github.com/pytorch/pytorch/pull/28260"
OPS = ("avg_pool",)
TRIGGER = (
    "quantized int8 or uint8 with a zero point other than 0, two spatial axes, and a window that reaches zero padding "
    "that counts in the divisor"
)
MECHANISM = (
    "the zero point is taken off the sum once for every counted tap, although only the taps inside the image were added"
)


def run(case):
    if case.op not in OPS:
        raise NotImplementedError(case.op)
    if not ops.is_valid(case):
        raise ValueError("the case is invalid")
    x = case.inputs[0]
    if not x.is_quantized or x.dtype not in ("int8", "uint8") or len(x.shape) != 4 or case.attrs["pad_mode"] != "zero":
        return list(ops.references(case))
    return list(ops.references(case.with_attrs(pad_mode="constant", value=-x.zero_point * x.scale)))

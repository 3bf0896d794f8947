"""Two int8 kernels, each with a bug that real kernels have had. From the repository's root:

opconform run examples/faulty_backend/specs -b examples/faulty_backend/kernels.py
"""

import numpy as np

VERSION = "0.1"


def run(case):
    if case.op not in ("avg_pool", "mul"):
        raise NotImplementedError(f"there is no {case.op} kernel")
    if case.output.dtype != "int8" or case.output.scale is None:
        raise NotImplementedError("only quantized int8 is implemented")
    if case.attrs["activation"] != "none":
        raise NotImplementedError("activations are not fused")
    result = (
        avg_pool(*case.inputs, case.output, **case.attrs) if case.op == "avg_pool" else mul(*case.inputs, case.output)
    )
    return np.clip(result, -128, 127).astype(np.int8)


def avg_pool(x, y, kernel, stride, padding, dilation, rounding, pad_mode, **_):
    if (x.layout, dilation, rounding, pad_mode) != ("NHWC", (1, 1), "floor", "clipped") or padding not in (
        "same",
        "valid",
    ):
        raise NotImplementedError("only TFLite's form of pooling is implemented")
    top, left = (max((y.shape[i + 1] - 1) * stride[i] + kernel[i] - x.shape[i + 1], 0) // 2 for i in (0, 1))
    result = np.zeros(y.shape, np.int64)
    for row, column in np.ndindex(y.shape[1:3]):
        r, c = row * stride[0] - top, column * stride[1] - left
        window = x.data[:, max(r, 0) : r + kernel[0], max(c, 0) : c + kernel[1]]
        total = window.sum(axis=(1, 2), dtype=np.int64)
        count = kernel[0] * kernel[1]  # Bug: at the border, the window holds fewer cells than that.
        result[:, row, column] = np.sign(total) * ((np.abs(total) + count // 2) // count)
    return result


def mul(a, b, y):
    product = (a.data.astype(np.int64) - a.zero_point) * (b.data.astype(np.int64) - b.zero_point)
    fraction, exponent = np.frexp(a.scale * b.scale / y.scale)
    multiplier, shift = int(fraction * 2**31 + 0.5), 31 - int(exponent)
    # Bug: TFLite Micro rounds twice, once after the multiplication and once after the shift.
    return y.zero_point + ((product * multiplier + (1 << (shift - 1))) >> shift)

"""Correct kernels, from the manual's formulas. Each step is a method, so that a fault can replace it."""

import math

import numpy as np

ACTIVATIONS = {"none": (None, None), "relu": (0, None), "relu6": (0, 6), "relu_n1_to_1": (-1, 1)}


def away(numerator, divisor):
    return np.sign(numerator) * ((2 * np.abs(numerator) + divisor) // (2 * divisor))


def split(multiplier):
    """Q31 mantissas and exponents."""
    fraction, exponent = np.frexp(np.asarray(multiplier, np.float64))
    mantissa = np.floor(fraction * 2**31 + 0.5).astype(np.int64)
    carry = mantissa == 2**31
    mantissa, exponent = np.where(carry, 2**30, mantissa), exponent.astype(np.int64) + carry
    return np.where(exponent < -31, 0, mantissa), np.where(exponent < -31, 0, exponent)


def view(tensor, order):
    values = tensor.data.astype(np.float64 if tensor.dtype == "float32" else np.int64)
    return values.transpose([tensor.layout.index(axis) for axis in order]) if order else values


class Kernels:
    """int8 and float32, with two spatial axes. One instance runs one case."""

    def __init__(self, case):
        self.case, self.op, self.attrs, self.x, self.y = case, case.op, case.attrs, case.inputs[0], case.output
        self.is_float = self.x.dtype == "float32"

    @classmethod
    def run(cls, case):
        kernels = cls(case)
        kernels.prepare()
        return kernels.store(getattr(kernels, case.op)()).astype(case.output.dtype)

    def prepare(self):
        windowed = "stride" in self.attrs
        if (
            not hasattr(self, self.op)
            or not (self.is_float or (self.x.dtype == "int8" and self.x.scale))
            or (windowed and (len(self.x.shape) != 4 or self.attrs["pad_mode"] not in ("zero", "clipped")))
            or (self.op == "conv" and self.case.inputs[1].extent("I") != self.x.channels)
        ):
            raise NotImplementedError("not among the planted kernels")

    # From an accumulator to a stored value

    def multiplier(self):
        return self.x.scale * np.array(self.case.inputs[1].scale) / self.y.scale

    def rescale(self, acc, multiplier):
        mantissa, exponent = split(multiplier)
        left, right = np.maximum(exponent, 0), np.maximum(-exponent, 0)
        high = ((acc << left).astype(object) * mantissa.astype(object) + 2**30) >> 31
        return self.shift(np.asarray(high).astype(np.int64), right)

    def shift(self, value, bits):
        return away(value, 1 << bits)

    def requantize(self, acc):
        return acc if self.is_float else self.rescale(acc, self.multiplier()) + self.output_offset()

    def input_offset(self):
        return self.x.zero_point

    def output_offset(self):
        return self.y.zero_point

    def bound(self, real):
        if self.is_float:
            return real
        steps = float(np.float32(real) / np.float32(self.y.scale))
        return self.y.zero_point + math.copysign(math.floor(abs(steps) + 0.5), steps)

    def activate(self, y):
        low, high = ACTIVATIONS[self.attrs["activation"]]
        y = y if low is None else np.maximum(y, self.bound(low))
        return y if high is None else np.minimum(y, self.bound(high))

    def saturate(self, y):
        return np.clip(y, -128, 127)

    def store(self, y):
        y = np.asarray(self.activate(y))
        y = y if self.is_float else np.asarray(self.saturate(y.astype(np.int64)))
        return y.transpose(0, 3, 1, 2) if "stride" in self.attrs and self.x.layout == "NCHW" else y

    # Windows

    def strides(self):
        return self.attrs["stride"]

    def dilations(self):
        return self.attrs["dilation"]

    def padding(self, axis, size, span, stride):
        padding = self.attrs["padding"]
        if not isinstance(padding, str):
            return padding[axis]
        total = 0 if padding == "valid" else max(0, (-(-size // stride) - 1) * stride + span - size)
        less, more = total // 2, total - total // 2
        return (more, less) if padding == "same_lower" else (less, more)

    def rounding(self):
        return self.attrs.get("rounding", "floor")

    def positions(self, axis, size, kernel):
        """For each output and tap: the input index, and whether it is within the stated padding."""
        stride, dilation = self.attrs["stride"][axis], self.attrs["dilation"][axis]
        span = (kernel - 1) * dilation + 1
        before, after = self.padding(axis, size, span, stride)
        room = size + before + after - span
        count = (room // stride if self.rounding() == "floor" else -(-room // stride)) + 1
        if self.rounding() == "ceil_trim" and (count - 1) * stride >= before + size:
            count -= 1
        index = np.arange(count)[:, None] * self.strides()[axis] + np.arange(kernel) * self.dilations()[axis] - before
        return index, index < size + after

    def windows(self, kernel):
        """Taps as [N, H, W, kh, kw, C]; which of them are input; and which are input or stated padding."""
        x = view(self.x, "NHWC")
        (rows, row_counts), (columns, column_counts) = (self.positions(a, x.shape[1 + a], kernel[a]) for a in (0, 1))
        rows, columns = rows[:, None, :, None], columns[None, :, None, :]
        inside = (rows >= 0) & (rows < x.shape[1]) & (columns >= 0) & (columns < x.shape[2])
        stated = row_counts[:, None, :, None] & column_counts[None, :, None, :]
        taps = x[:, rows.clip(0, x.shape[1] - 1), columns.clip(0, x.shape[2] - 1)]
        return np.where(inside[..., None], taps, self.fill()), inside[..., None], stated[..., None]

    def fill(self):
        return self.x.zero_point

    def counted(self, inside, stated):
        return inside if self.attrs["pad_mode"] == "clipped" else stated

    # Operators

    def max_pool(self):
        taps, inside, stated = self.windows(self.attrs["kernel"])
        return np.where(self.counted(inside, stated), taps, -np.inf if self.is_float else -128).max(axis=(3, 4))

    def avg_pool(self):
        taps, inside, stated = self.windows(self.attrs["kernel"])
        total = np.where(self.counted(inside, stated), taps, 0).sum(axis=(3, 4))
        count = self.divisor(inside, stated)
        return total / count if self.is_float else self.divide(total, count)

    def divisor(self, inside, stated):
        return np.maximum(self.counted(inside, stated).sum(axis=(2, 3)), 1)

    def divide(self, total, count):
        return away(total, count)

    def centred_filter(self, order):
        weights = self.case.inputs[1]
        values = view(weights, order)
        return values - np.reshape(weights.zero_point, (-1,) + (1,) * (values.ndim - 1))

    def bias(self):
        return view(self.case.inputs[2], None) if len(self.case.inputs) > 2 else 0

    def conv(self):
        weights = self.centred_filter("OHWI")
        taps = self.windows(weights.shape[1:3])[0] - self.input_offset()
        return self.requantize(self.dot(taps, weights) + self.bias())

    def dot(self, taps, weights):
        return np.einsum("nhwyxc,oyxc->nhwo", taps, weights)

    def depthwise_filter(self):
        """As [kh, kw, outputs]."""
        weights = self.case.inputs[1]
        values = view(weights, None)[0] if weights.layout == "1HWO" else view(weights, "HWCM")
        return values.reshape(*values.shape[:2], -1) - np.array(weights.zero_point)

    def source_channels(self, outputs):
        return np.arange(outputs) // (outputs // self.x.channels)

    def depthwise_conv(self):
        weights = self.depthwise_filter()
        taps = self.windows(weights.shape[:2])[0] - self.input_offset()
        acc = (taps[..., self.source_channels(weights.shape[2])] * weights).sum(axis=(3, 4))
        return self.requantize(acc + self.bias())

    def fully_connected(self):
        weights = self.centred_filter(None)
        rows = view(self.x, None).reshape(-1, weights.shape[1]) - self.input_offset()
        return self.requantize(self.matmul(rows, weights) + self.bias()).reshape(self.y.shape)

    def matmul(self, rows, weights):
        return rows @ weights.T

    def operands(self):
        b = self.case.inputs[1]
        return np.asarray(view(self.x, None) - self.input_offset()), np.asarray(view(b, None) - b.zero_point)

    def mul(self):
        a, b = self.operands()
        return self.requantize(np.atleast_1d(a * b)).reshape(self.y.shape)

    def add(self, sign=1):
        a, b = self.operands()
        if self.is_float:
            return a + sign * b
        a_scale, b_scale = (x.scale for x in self.case.inputs)
        common = 2 * max(a_scale, b_scale)
        a = self.rescale(np.atleast_1d(a << 20), a_scale / common)
        b = self.rescale(np.atleast_1d(b << 20), b_scale / common)
        total = self.rescale(a + sign * b, common / (2**20 * self.y.scale))
        return (total + self.output_offset()).reshape(self.y.shape)

    def sub(self):
        return self.add(-1)

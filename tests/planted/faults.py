"""The planted faults, each with its right cause and the least size at which it can show."""

import os
import signal
import zlib
from dataclasses import dataclass

import numpy as np

from planted.kernels import Kernels, split, view

FAULTS = {}


@dataclass(frozen=True)
class Fault:
    kernels: type[Kernels]
    spec: str  # of those in this folder
    causes: tuple[str, ...]  # a pattern for each cause that must be named; none for noise
    also_true: str  # a pattern for what else may be said of it
    least: int  # input elements, weights and bias among them, where 16 are too few


def planted(spec, *causes, also_true="", least=16):
    def register(kernels):
        FAULTS[kernels.__name__] = Fault(kernels, spec, causes, also_true, least)
        return kernels

    return register


# Another arithmetic


@planted("dense", "single.rounding|rounds once")
class SingleRounding(Kernels):
    def rescale(self, acc, multiplier):
        mantissa, exponent = split(multiplier)
        return (acc * mantissa + (1 << (30 - exponent))) >> (31 - exponent)


@planted("products", "truncat|floor")
class ShiftWithoutRounding(Kernels):
    def shift(self, value, bits):
        return value >> bits


@planted("products", "truncat")
class TruncatedProduct(Kernels):
    def rescale(self, acc, multiplier):
        return (acc * multiplier).astype(np.int64)


@planted("dense", "ties.* up", also_true="^the wrong values are one step too high")
class ShiftTiesUp(Kernels):
    def shift(self, value, bits):
        return (value + ((1 << bits) >> 1)) >> bits


@planted("products", "float.*even")
class FloatRescale(Kernels):
    def rescale(self, acc, multiplier):
        return np.rint(acc.astype(np.float32) * np.float32(multiplier)).astype(np.int64)


@planted("decimal_scales", "float32.multiplier|multiplier.*float32")
class Float32Multiplier(Kernels):
    def multiplier(self):
        return np.float32(self.x.scale) * np.float32(self.case.inputs[1].scale) / np.float32(self.y.scale)


@planted("averages", "truncat")
class TruncatedAverage(Kernels):
    def divide(self, total, count):
        return np.sign(total) * (np.abs(total) // count)


@planted("averages", "ties.* up")
class AverageTiesUp(Kernels):
    def divide(self, total, count):
        return (total + count // 2) // count


@planted("averages", "even")
class AverageTiesToEven(Kernels):
    def divide(self, total, count):
        return np.rint(total / count)


@planted("sums", "wrap")
class Wraps(Kernels):
    def saturate(self, y):
        return y.astype(np.int8)


# Another convention


@planted("convs", "input.*zero point.*ignored")
class NoInputOffset(Kernels):
    def input_offset(self):
        return 0

    def fill(self):
        return 0


@planted("sums", "output.*zero point.*ignored")
class NoOutputOffset(Kernels):
    def output_offset(self):
        return 0


@planted("convs", "activation.*ignored")
class NoActivation(Kernels):
    def activate(self, y):
        return y


@planted("dense", "bias.*ignored")
class NoBias(Kernels):
    def bias(self):
        return 0


@planted("depthwise", "scale.*all channels")
class FirstScaleOnly(Kernels):
    def multiplier(self):
        return np.ravel(super().multiplier())[0]


@planted("averages", "divisor|counts padd")
class DividesByKernelSize(Kernels):
    def divisor(self, inside, stated):
        return inside.shape[2] * inside.shape[3]


@planted("averages", "divisor|counts padd")
class CountsPadding(Kernels):
    def counted(self, inside, stated):
        return stated


@planted("convs", "raw 0")
class PadsWithRawZero(Kernels):
    def fill(self):
        return 0


@planted("maxima", "padding.*maximum.*zero")
class MaximumSeesZeroPadding(Kernels):
    def fill(self):
        return 0

    def counted(self, inside, stated):
        return stated


@planted("depthwise", "other side")
class OddPaddingFirst(Kernels):
    def padding(self, *geometry):
        before, after = super().padding(*geometry)
        return (after, before) if self.attrs["padding"] == "same" else (before, after)


@planted("maxima", "floor")
class FloorForCeil(Kernels):
    def rounding(self):
        return "floor"


@planted("convs", "swapped.*stride")
class SwappedStrides(Kernels):
    def strides(self):
        return self.attrs["stride"][::-1]


@planted("depthwise", "swapped|transposed")
class TransposedFilter(Kernels):
    def depthwise_filter(self):
        weights = super().depthwise_filter()
        return weights.transpose(1, 0, 2).reshape(weights.shape)


@planted("depthwise", "channel order")
class MultiplierMajorChannels(Kernels):
    def source_channels(self, outputs):
        return np.arange(outputs) % self.x.channels


@planted("depthwise", "layout|CMHW")
class FilterReadAsCmhw(Kernels):
    def depthwise_filter(self):
        height, width, outputs = super().depthwise_filter().shape
        return view(self.case.inputs[1], None).reshape(outputs, height, width).transpose(1, 2, 0)


@planted("convs", "dilation.*ignored")
class NoDilation(Kernels):
    def dilations(self):
        return (1, 1)


@planted("dense", "accumulator")
class ShortAccumulator(Kernels):
    def requantize(self, acc):
        return super().requantize(acc if self.is_float else acc.astype(np.int16).astype(np.int64))


# Errors in one place


@planted("depthwise", "border")
class BorderSkipsLastTap(Kernels):
    """The slow loop for windows that reach into the padding ends one tap early."""

    def windows(self, kernel):
        taps, inside, stated = super().windows(kernel)
        at_border = ~inside.all(axis=(2, 3, 4))
        taps[:, at_border, -1, -1] = self.fill()
        return taps, inside, stated


@planted("products", "mod 16")
class TailUnwritten(Kernels):
    def store(self, y):
        y = super().store(y).copy()
        y.reshape(-1)[y.size // 16 * 16 :] = 0
        return y


@planted("sums", "mod 8", least=18)
class TailRereadsFirstVector(Kernels):
    """The scalar loop after the vector loop starts b from its beginning again."""

    def operands(self):
        a, b = (np.array(operand) for operand in np.broadcast_arrays(*super().operands()))
        b.reshape(-1)[b.size // 8 * 8 :] = b.reshape(-1)[: b.size % 8]
        return a, b


@planted("maxima", "mod 32.*channels|channels.*mod 32", least=33)
class ChannelTailStale(Kernels):
    def max_pool(self):
        y = super().max_pool()
        if (channels := y.shape[-1]) > 32:
            y[..., channels // 32 * 32 :] = y[..., : channels % 32]
        return y


@planted("depthwise", "mod 8.*channels|channels.*mod 8")
class ChannelTailWithoutBias(Kernels):
    def bias(self):
        outputs = self.y.channels
        return super().bias() * (np.arange(outputs) < outputs // 8 * 8)


@planted("averages", "batches after the first|first batch")
class BatchPointerStays(Kernels):
    def avg_pool(self):
        y = super().avg_pool()
        return np.broadcast_to(y[:1], y.shape)


@planted("convs", "batches after the first")
class AccumulatorsKeptBetweenBatches(Kernels):
    def dot(self, taps, weights):
        return super().dot(taps, weights).cumsum(axis=0)


@planted("products", "saturat|-127")
class SymmetricClamp(Kernels):
    def saturate(self, y):
        return np.clip(y, -127, 127)


# A special path


@planted("depthwise", "stride.* > 1.*height = 1|height = 1.*stride.* > 1")
class OneRowPathScrambles(Kernels):
    def depthwise_conv(self):
        y = super().depthwise_conv()
        return y // 2 + 3 if self.x.spatial[0] == 1 and max(self.attrs["stride"]) > 1 else y


@planted("convs", "bias.*ignored.*kernel.*1", also_true="bias.*ignored")
class PointwisePathWithoutBias(Kernels):
    def bias(self):
        return 0 if self.case.inputs[1].spatial == (1, 1) else super().bias()


@planted("depthwise", "raw 0.*kernel.*3", also_true="raw 0", least=10)
class ThreeByThreePathPadsWithZero(Kernels):
    def fill(self):
        return 0 if self.case.inputs[1].spatial == (3, 3) else super().fill()


@planted("sums", "broadcast|when a and b differ in shape$")
class BroadcastPathHalves(Kernels):
    def operands(self):
        a, b = super().operands()
        return (a, b) if a.shape == b.shape else (a, b // 2)


@planted("dense", "mod 4|multiple of 4")
class DotProductDropsItsTail(Kernels):
    def matmul(self, rows, weights):
        whole = rows.shape[1] // 4 * 4
        return rows[:, :whole] @ weights[:, :whole].T


@planted("convs", "dilation.* > 1")
class CrashesWhenDilated(Kernels):
    def dilations(self):
        if max(self.attrs["dilation"]) > 1 and self.x.spatial[0] == 1:
            os.kill(os.getpid(), signal.SIGSEGV)
        return super().dilations()


@planted("maxima", "batch.* > 1")
class RaisesOnBatches(Kernels):
    def max_pool(self):
        if self.x.shape[0] > 1:
            raise IndexError("the scratch buffer holds one image")
        return super().max_pool()


@planted("maxima", "padding.*same|valid")
class SameSizedAsValid(Kernels):
    def padding(self, *geometry):
        return (0, 0) if self.attrs["padding"] == "same" else super().padding(*geometry)


# Two at once


@planted("averages", "truncat", "divisor|counts padd")
class TruncatesAndCountsPadding(TruncatedAverage, CountsPadding):
    pass


@planted("convs", "raw 0", "activation.*ignored")
class RawZeroAndNoActivation(PadsWithRawZero, NoActivation):
    pass


# Faults that no list would name


@planted("dense", also_true="^fails only when .*(bias|int8|quantized)")
class BiasShiftedRight(Kernels):
    def bias(self):
        return super().bias() if self.is_float else super().bias() >> 3


@planted("maxima", also_true="^fails only when .*(int8|quantized|kernel)")
class ComparesBytesUnsigned(Kernels):
    def max_pool(self):
        if self.is_float:
            return super().max_pool()
        taps, inside, stated = self.windows(self.attrs["kernel"])
        return np.where(self.counted(inside, stated), taps & 255, 0).max(axis=(3, 4)).astype(np.int8)


@planted("products", also_true="^fails only when .*(int8|quantized)")
class MantissaOfSixBits(Kernels):
    def multiplier(self):
        fraction, exponent = np.frexp(super().multiplier())
        return np.ldexp(np.floor(fraction * 64) / 64, exponent)


# Noise, which has no cause


class Noisy(Kernels):
    def store(self, y):
        random = np.random.default_rng(zlib.crc32(self.x.data.tobytes()))
        y = super().store(y)
        step = random.choice([-1, 1], y.shape) * self.chosen(random, y.shape)
        if self.is_float:
            return y + step * (np.abs(y) + 1) * random.uniform(1e-4, 1e-3, y.shape)
        return np.where((y + step < -128) | (y + step > 127), y - step, y + step)


@planted("convs")
class NoiseEverywhere(Noisy):
    def chosen(self, random, shape):
        return 1


@planted("products")
class NoiseOnOnePercent(Noisy):
    def chosen(self, random, shape):
        return random.random(shape) < 0.01


@planted("averages")
class NoiseOnOneElement(Noisy):
    def chosen(self, random, shape):
        return np.arange(np.prod(shape, dtype=int)).reshape(shape) == random.integers(np.prod(shape, dtype=int))


@planted("floats")
class FloatJitter(Noisy):
    def chosen(self, random, shape):
        return random.random(shape) < 0.5

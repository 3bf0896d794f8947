"""Seeded properties, each against a slower and plainer way to the same answer."""

import itertools
import math
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from opconform import ops
from opconform.arithmetic import fixed_point
from opconform.arithmetic.scaling.rescale import double_rounding, short_multiplier
from opconform.core.tensor import FEATURE_LAYOUTS, DepthwiseFilter, Tensor
from opconform.errors import InvalidCase
from opconform.ops.window.geometry import Window, same_padding

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=120)
lengths, amounts = st.integers(1, 4), st.integers(0, 3)
roundings = st.sampled_from(["floor", "ceil", "ceil_trim"])
accumulators = st.integers(-40, 40) | st.integers(-(2**31), 2**31 - 1) | st.integers(-(2**47), 2**47)
multipliers = st.builds(math.ldexp, st.sampled_from([0.5, 0.75]) | st.floats(0.5, 1), st.integers(-31, 10))


def scattered(shape, dtype="int8"):
    """Values with no symmetry that could hide a swapped axis."""
    return (np.arange(math.prod(shape)) * 37 % 251 - 125).reshape(shape).astype(dtype)


def tensor(values, layout=None, scale=None):
    return Tensor(values.dtype.name, values.shape, values, scale=scale, layout=layout)


def reference(op, attrs, *inputs, **output):
    """None if the case is invalid."""
    try:
        return ops.reference(ops.shaped(ops.assemble("spec/case", ops.operator(op), attrs, inputs, [output])))
    except InvalidCase:
        return None


def count_windows(size, window):
    end = size + window.padding[1]
    starts = []
    for start in itertools.count(-window.padding[0], window.stride):
        overhang = start + (window.kernel - 1) * window.dilation + 1 - end
        if overhang > (0 if window.rounding == "floor" else window.stride - 1):
            break
        starts.append(start)
    return len(starts) - (window.rounding == "ceil_trim" and bool(starts) and starts[-1] >= size)


@settings(seeded, max_examples=500)
@given(st.integers(1, 12), st.builds(Window, lengths, lengths, lengths, st.tuples(amounts, amounts), roundings))
def test_output_size_is_the_number_of_windows(size, window):
    assert max(window.output_size(size), 0) == count_windows(size, window)


@seeded
@given(st.integers(1, 12), lengths, lengths)
def test_same_padding_is_the_least_that_gives_a_window_per_stride(size, kernel, stride):
    splits = ((total // 2, total - total // 2) for total in itertools.count())
    enough = (pair for pair in splits if count_windows(size, Window(kernel, stride, 1, pair)) >= size / stride)
    assert same_padding(size, kernel, stride) == next(enough)


@seeded
@given(st.sampled_from(["max_pool", "avg_pool", "l2_pool"]), st.integers(1, 3), st.data())
def test_a_layout_changes_no_pooled_value(op, rank, data):
    def per_axis(values):
        return data.draw(st.tuples(*[values] * rank))

    dtype = "float32" if op == "l2_pool" else data.draw(st.sampled_from(["float32", "int8"]))
    x = scattered((2, *per_axis(st.integers(3, 5)), 3), dtype)
    attrs = {
        "kernel": per_axis(st.integers(2, 3)),
        "stride": per_axis(lengths),
        "padding": per_axis(st.tuples(st.integers(0, 1), st.integers(0, 1))),
        "rounding": data.draw(st.sampled_from(["floor", "ceil_trim"])),
        "pad_mode": data.draw(st.sampled_from(["clipped", "zero", "reflect", "wrap"])),
    }
    last = reference(op, attrs, tensor(x))
    first = reference(op, attrs, tensor(np.moveaxis(x, -1, 1), "NC" + "DHW"[-rank:]))
    np.testing.assert_array_equal(np.moveaxis(first, 1, -1), last, strict=True)


@seeded
@given(st.tuples(*[lengths] * 4), st.sampled_from(["float32", "int8"]), st.tuples(lengths, lengths))
def test_a_layout_changes_no_convolved_value(shape, dtype, stride):
    """A depthwise filter is a conv filter with a group for each channel, so all twelve forms agree."""
    height, width, channels, multiplier = shape
    x, hwcm = scattered((2, 4, 5, channels), dtype), scattered(shape, dtype)
    hwio = hwcm.reshape(height, width, 1, channels * multiplier)
    filters = [
        ("depthwise_conv", "HWCM", hwcm),
        ("depthwise_conv", "CMHW", hwcm.transpose(2, 3, 0, 1)),
        ("depthwise_conv", "1HWO", hwio.transpose(2, 0, 1, 3)),
        ("conv", "HWIO", hwio),
        ("conv", "OHWI", hwio.transpose(3, 0, 1, 2)),
        ("conv", "OIHW", hwio.transpose(3, 2, 0, 1)),
    ]
    scale, output = (0.5, {"scale": 64.0}) if dtype == "int8" else (None, {})
    attrs, outputs = {"stride": stride, "padding": "same"}, []
    for op, layout, values in filters:
        weights = tensor(values, layout, scale)
        outputs.append(reference(op, attrs, tensor(x, "NHWC", scale), weights, **output))
        first = reference(op, attrs, tensor(np.moveaxis(x, -1, 1), "NCHW", scale), weights, **output)
        outputs.append(np.moveaxis(first, 1, -1))
    for other in outputs[1:]:
        np.testing.assert_array_equal(other, outputs[0], strict=True)


@seeded
@given(
    st.lists(st.tuples(lengths, st.tuples(amounts, amounts)), min_size=1, max_size=5),
    st.sampled_from(["zero", "constant", "max_negative", "max_positive", "edge", "reflect", "symmetric", "wrap"]),
)
def test_pad_agrees_with_numpy(axes, mode):
    shape, pads = zip(*axes, strict=True)
    x = scattered(shape)
    y = reference("pad", {"pads": pads, "mode": mode} | ({"value": 7.0} if mode == "constant" else {}), tensor(x))
    fills = {"zero": 0, "constant": 7, "max_negative": -128, "max_positive": 127}
    if mode in ("reflect", "symmetric") and any(max(pair) > size - (mode == "reflect") for size, pair in axes):
        assert y is None
    else:
        wanted = np.pad(x, pads, constant_values=fills[mode]) if mode in fills else np.pad(x, pads, mode)
        np.testing.assert_array_equal(y, wanted, strict=True)


@seeded
@given(st.sampled_from(FEATURE_LAYOUTS), st.fixed_dictionaries(dict.fromkeys("NCDHW", amounts)))
def test_a_tensor_reads_the_same_element_in_any_layout(layout, place):
    digit = {"N": 10_000, "C": 1000, "D": 100, "H": 10, "W": 1}  # each value spells its own position
    values = sum(digit[axis] * index for axis, index in zip(layout, np.indices([4] * len(layout)), strict=True))
    element = tensor(values, layout).at(place["N"], place["C"], place["H"], place["W"], depth=place["D"])
    assert element == sum(digit[axis] * place[axis] for axis in layout)


@seeded
@given(lengths, lengths, lengths, lengths)
def test_a_depthwise_filter_knows_its_axes_in_any_layout(height, width, depth, multiplier):
    def value(h, w, c, m):
        return 1000 * h + 100 * w + 10 * c + m

    layouts = {
        "HWCM": np.fromfunction(value, (height, width, depth, multiplier)),
        "CMHW": np.fromfunction(lambda c, m, h, w: value(h, w, c, m), (depth, multiplier, height, width)),
        "1HWO": np.fromfunction(
            lambda _, h, w, o: value(h, w, *divmod(o, multiplier)), (1, height, width, depth * multiplier)
        ),
    }
    for source, target in itertools.product(layouts, repeat=2):
        weights = DepthwiseFilter(tensor(layouts[source], source), depth)
        assert (weights.height, weights.width, weights.depth, weights.multiplier) == (height, width, depth, multiplier)
        np.testing.assert_array_equal(weights.values(target), layouts[target], strict=True)


def half_up(x):
    return math.floor(x + Fraction(1, 2))


def half_away(x):
    return half_up(x) if x >= 0 else -half_up(-x)


def fraction_and_exponent(real):
    q, e = (part.item() for part in fixed_point.quantize_multiplier(np.array([real])))
    return Fraction(q, 2**31), e


@seeded
@given(accumulators, st.integers(0, 3) | st.integers(0, 40), st.integers(1, 50))
def test_shifts_and_division_are_exact(x, shift, divisor):
    assert fixed_point.shift_half_up(np.array([x]), shift).item() == half_up(Fraction(x, 2**shift))
    assert fixed_point.shift_half_away(np.array([x]), shift).item() == half_away(Fraction(x, 2**shift))
    assert fixed_point.divide_half_away(np.array([x]), divisor).item() == half_away(Fraction(x, divisor))


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False) | st.integers(-99, 99).map(lambda n: n / 2))
def test_rounding_a_float_is_exact(x):
    assert fixed_point.round_half_away(np.array([x])).item() == half_away(Fraction(x))


@seeded
@given(accumulators, accumulators, st.integers(-40, 70))
def test_a_product_saturates_and_never_wraps(x, factor, shift):
    exact = half_up(x * factor / Fraction(2) ** shift)
    result = fixed_point.multiply_shift_half_up(*np.array([[x], [factor], [shift]])).item()
    assert result in (exact, min(max(exact, -fixed_point.FAR), fixed_point.FAR))


@seeded
@given(multipliers)
def test_a_quantized_multiplier_is_the_nearest_with_31_bits(real):
    fraction, e = fraction_and_exponent(real)
    assert Fraction(1, 2) <= fraction < 1
    assert abs(Fraction(real) / Fraction(2) ** e - fraction) <= Fraction(1, 2**32)


@settings(seeded, max_examples=300)
@given(accumulators, multipliers, st.integers(-128, 127))
def test_rescaling_agrees_with_fractions(acc, real, zero_point):
    fraction, e = fraction_and_exponent(real)
    arguments = np.array([acc]), np.array([real]), np.array([zero_point])
    twice = half_away(Fraction(half_up(acc * 2 ** max(e, 0) * fraction), 2 ** max(-e, 0)))
    assert double_rounding(*arguments).item() == zero_point + twice
    short = Fraction(min(half_up(fraction * 2**15), 2**15 - 1), 2**15)
    assert short_multiplier(*arguments).item() == zero_point + half_up(acc * short * Fraction(2) ** e)

"""The operators that work along axes: their steps, their bounds, their rules, and what C kernels get."""

import math

import numpy as np
import pytest

from opconform import ops
from opconform.arithmetic.reduction import extremes
from opconform.arithmetic.reduction.log_softmax import fixed_point_log, log
from opconform.arithmetic.reduction.norms import reciprocal_root
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.formats.c.operators.reduction import C_FORMS
from opconform.judge.bound import Bound

NAN, INF = math.nan, math.inf


def case_of(op, values, dtype="float32", scale=None, outputs=(), **attrs):
    data = np.asarray(values, dtype)
    x = Tensor(dtype, data.shape, data, scale=scale)
    return ops.shaped(ops.assemble("t", ops.operator(op), attrs, [x], outputs))


def admits(case, values):
    return Bound(case).admits(np.abs(values - ops.wide_reference(case))).all()


def test_the_logarithms_are_close():
    x = np.unique(np.rint(2 ** np.linspace(19, 34, 5000))).astype(np.int64)
    exact = np.log(x / 2**19)
    assert np.abs(log(x / 2**19) - exact).max() < 1e-14
    assert np.abs(fixed_point_log(x) / 2**26 - exact).max() < 1e-6


def test_the_reciprocal_root_is_close():
    squares = np.unique(np.rint(2 ** np.linspace(0, 36, 5000))).astype(np.int64)
    q, right = reciprocal_root(squares)
    assert np.abs(q * 2.0 ** (-31 - right) * np.sqrt(squares) - 1).max() < 1e-5


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        (extremes.nan_if_any, [NAN, NAN, -INF]),
        (extremes.greatest_from_least_finite, [2, 9, -FLOAT32_MAX]),
        (extremes.greatest_from_first, [NAN, 9, -INF]),
        (extremes.greatest_after_last_nan, [2, 1, -INF]),
        (extremes.position_from_first, [0, 0, 0]),
        (extremes.position_without_nan, [2, 0, 0]),
    ],
)
def test_searches_differ_beside_nan(search, expected):
    np.testing.assert_array_equal(search(np.array([[NAN, 1, 2], [9, NAN, 1], [-INF, -INF, -INF]])), expected)


@pytest.mark.parametrize("reverse", [False, True])
def test_each_running_sum_of_a_long_axis_has_room_for_float32_but_not_for_float16(reverse):
    x = np.random.default_rng(0).uniform(-1, 0, (3, 200)).astype(np.float32)
    case, order = case_of("cumsum", x, reverse=reverse), slice(None, None, -1 if reverse else 1)
    assert admits(case, np.add.accumulate(x[:, order], axis=1)[:, order])
    assert not admits(case, np.add.accumulate(x.astype(np.float16)[:, order], axis=1, dtype=np.float64)[:, order])


@pytest.mark.parametrize(
    ("op", "attrs", "kernel"),
    [
        ("sum", {"axes": (1,)}, lambda x: x.sum(axis=1)),
        ("reduce_prod", {"axes": (1,)}, lambda x: x.prod(axis=1)),
        ("l2_normalization", {}, lambda x: x * (1 / np.sqrt((x * x).sum(axis=1, keepdims=True)))),
        ("log_softmax", {}, lambda x: x - np.log(np.exp(x).sum(axis=1, keepdims=True))),
    ],
)
def test_a_bound_admits_float32_and_refuses_float16_inputs(op, attrs, kernel):
    x = np.random.default_rng(0).uniform(-3, 3, (50, 12)).astype(np.float32)
    case = case_of(op, x, **attrs)
    assert admits(case, kernel(x))
    assert not admits(case, kernel(x.astype(np.float16).astype(np.float32)))


@pytest.mark.parametrize(
    ("op", "length", "keywords", "message"),
    [
        ("top_k", 3, {"k": 4}, "k is 4, and the last axis has only 3 values; lower k"),
        ("top_k", 2**15, {"outputs": [{}, {"dtype": "int16"}]}, "give the indices int32"),
        ("arg_max", 3, {"axis": 1}, "the input has no axis 1"),
        ("sum", 3, {"axes": ()}, "axes is empty"),
        ("log_softmax", 3, {"outputs": [{"scale": 0.5}]}, r"scale 0.0625 \(1/16\) and zero point 127"),
        ("l2_normalization", 3, {"outputs": [{"zero_point": 1}]}, r"\(1/128\) and zero point 0"),
    ],
)
def test_an_invalid_case_says_the_fix(op, length, keywords, message):
    with pytest.raises(InvalidCase, match=message):
        case_of(op, np.zeros(length), "int8", 1.0, **keywords)


def test_precomputed_values():
    def values(op, scale, output, **attrs):
        return C_FORMS[op].precompute(case_of(op, [1, 2], "int8", scale, [output], **attrs))

    three_quarters = 3 * 2**29
    assert values("sum", 3.0, {"scale": 16.0}, axes=(0,)) == {"multiplier": three_quarters, "shift": -2}  # 3 / 16
    assert values("reduce_prod", 3.0, {"scale": 16.0}, axes=(0,)) == {"multiplier": three_quarters, "shift": 0}  # 3 / 4
    assert values("cumsum", 3.0, {"scale": 16.0})["output_shift"] == -21  # 2 · 3 / (2^20 · 16)
    assert values("log_softmax", 0.1875, {}) == {
        "input_multiplier": three_quarters,
        "input_left_shift": 24,  # 3/4 · 2^-2 · 2^26
        "reverse_scaling_divisor": round(2**32 / 3),
        "reverse_scaling_right_shift": 23,  # the reciprocal is 2/3 · 2^-23
        "diff_min": -124,  # -31 · 2^26 / 2^24
    }

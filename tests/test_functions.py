"""The float64 functions agree with the C library's, and operators of one operand refuse what has no answer."""

import math

import numpy as np
import pytest

from opconform import ops
from opconform.arithmetic import functions
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.formats.c.packing import c_forms

POSITIVE = np.arange(1, 0x7F800000, 100_003, dtype=np.uint32).view(np.float32).astype(np.float64)
BOTH_SIGNS = np.concatenate([-POSITIVE, POSITIVE])
NEAR_QUARTER_TURNS = np.float32([math.pi / 2, math.pi, 252.898208, 16367173 * 2.0**72]).astype(np.float64)


@pytest.mark.parametrize(
    ("name", "x"),
    [
        ("log", np.append(POSITIVE, [1 - 2**-24, 1, 1 + 2**-23])),
        ("sin", np.append(BOTH_SIGNS, NEAR_QUARTER_TURNS)),
        ("cos", np.append(BOTH_SIGNS, NEAR_QUARTER_TURNS)),
        ("expm1", BOTH_SIGNS[BOTH_SIGNS < 100]),
        ("erfc", np.append(BOTH_SIGNS[BOTH_SIGNS < 20], np.linspace(1.9, 2.1, 21))),
    ],
)
def test_a_function_has_twelve_digits(name, x):
    np.testing.assert_allclose(getattr(functions, name)(x), [getattr(math, name)(each) for each in x], rtol=1e-12)


def checked(op, inputs, **output):
    return ops.shaped(ops.assemble("", ops.operator(op), {}, inputs, [output]))


def vector(dtype, *values, **quantization):
    return Tensor(dtype, (len(values),), np.array(values, dtype), **quantization)


@pytest.mark.parametrize("op", ["sqrt", "rsqrt"])
def test_a_quantized_root_refuses_values_below_the_zero_point(op):
    checked(op, [vector("int8", 5, 127, scale=1.0, zero_point=5)])
    with pytest.raises(InvalidCase, match="x holds 4; its values run from 5 to 127"):
        checked(op, [vector("int8", 4, 127, scale=1.0, zero_point=5)])


@pytest.mark.parametrize(
    ("source", "target", "fitting", "beyond"),
    [
        ("float32", "int8", (-128.99, 127.99), (-129, 128, math.nan)),
        ("float32", "uint8", (-0.99, 255.99), (-1, 256)),
        ("float32", "int32", (-(2.0**31), 2.0**31 - 128), (-(2.0**31) - 256, 2.0**31)),
        ("float32", "int64", (-(2.0**63), 2.0**63 - 2.0**39), (2.0**63,)),
        ("float16", "int32", (-65504, 65504), (math.inf, math.nan)),
    ],
)
def test_cast_refuses_a_float_whose_whole_part_does_not_fit(source, target, fitting, beyond):
    case = checked("cast", [vector(source, *fitting)], dtype=target)
    assert ops.reference(case).tolist() == [math.trunc(each) for each in fitting]
    for value in beyond:
        with pytest.raises(InvalidCase, match="its values run from"):
            checked("cast", [vector(source, value)], dtype=target)


def test_prelu_refuses_slopes_that_would_enlarge_the_output_or_have_another_type():
    with pytest.raises(InvalidCase, match="alpha must broadcast to x's shape"):
        checked("prelu", [vector("float32", 1), vector("float32", 1, 2)])
    with pytest.raises(InvalidCase, match="takes an alpha of int8, not uint8"):
        checked("prelu", [vector("int16", 1, scale=1.0), vector("uint8", 1, scale=1.0)])


@pytest.mark.parametrize(
    ("alias", "name"),
    [
        ("Sigmoid", "logistic"),
        ("LeakyRelu", "leaky_relu"),
        ("HardSwish", "hard_swish"),
        ("QuantizeLinear", "quantize"),
        ("DequantizeLinear", "dequantize"),
        ("Not", "logical_not"),
    ],
)
def test_onnx_names_are_aliases(alias, name):
    assert ops.operator(alias).name == name


def test_c_kernels_get_both_multipliers_of_prelu():
    case = checked("prelu", [vector("int8", 1, scale=1.0), vector("int8", 1, scale=0.1875)], scale=0.5)
    assert c_forms()["prelu"].precompute(case) == {
        "multiplier": 2**30,  # 1 / 0.5 = 1/2 · 2^2
        "shift": 2,
        "alpha_multiplier": 3 * 2**29,  # 0.1875 / 0.5 = 3/4 · 2^-1
        "alpha_shift": -1,
    }


def test_an_8_bit_table_is_in_the_order_of_the_bytes():
    table = c_forms()["elu"].precompute(checked("elu", [vector("int8", 0, scale=1.0)], scale=0.125))["table"]
    assert [table[byte] for byte in (0, 1, 127, 128, 255)] == [0, 8, 127, -8, -5]  # 8 · (1/e - 1) = -5.06


def test_an_int16_table_has_513_knots():
    case = checked("exp", [vector("int16", 0, scale=2.0**-15)], scale=2.0**-10)
    table = c_forms()["exp"].precompute(case)["table"]
    # 1024 · e^x at -1, 0 and 1. The first is 377, less 1 since the chord to the next midpoint gives 378 for 377.
    assert (len(table), table[0], table[256], table[512]) == (513, 376, 1024, 2783)

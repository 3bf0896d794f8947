"""The xnnpack backend on the real runtime, and the steps of its profile."""

import numpy as np
import pytest

from built_in_specs import built_in
from opconform.arithmetic import USUAL
from opconform.arithmetic.addition.direct import direct_sum_half_away, direct_sum_half_up
from opconform.core.case import Case
from opconform.core.tensor import Tensor

ROUNDING = [
    "add_quantization",
    "sub_quantization",
    "mul_quantization",
    "conv_quantization",
    "depthwise_conv_quantization",
    "fully_connected_quantization",
    "quantize_from_float",
    "quantize_between_types",
    "leaky_relu_slopes",
]
EDGES = {
    "add": """
      - name: ties_go_up
        inputs: [{dtype: int8, shape: [2], data: [1, -1], scale: 1}, {dtype: int8, shape: [2], data: [0, 0], scale: 1}]
        output: {data: [1, 0], scale: 2}
      - {name: int16, inputs: [{dtype: int16, shape: [2], scale: 1}, {dtype: int16, shape: [2], scale: 1}]}
      - name: huge_ratio
        inputs: [{dtype: int8, shape: [2], scale: 524288}, {dtype: int8, shape: [2], scale: 1}]
        output: {scale: 1}
    """,
    "fully_connected": """
      - name: multiplier_256
        inputs: [{dtype: int8, shape: [1, 2], scale: 256}, {dtype: int8, shape: [1, 2], scale: 1}]
        output: {scale: 1}
    """,
    "leaky_relu": """
      - name: negative_slope_ties_go_up  # 0.5 and 1.5; giving the sign last makes them 0 and 1
        attrs: {alpha: -0.5}
        inputs: [{dtype: int8, shape: [2], data: [-1, -3], scale: 1}]
        output: {data: [1, 2], scale: 1}
      - {name: leaky_subnormals, inputs: [{dtype: float32, shape: [2], data: [1e-40, -1e-40]}]}
    """,
    "quantize": """
      - name: quantize_nan
        inputs: [{dtype: float32, shape: [3], data: [.nan, .inf, -.inf]}]
        output: {dtype: int8, scale: 1}
    """,
    "pad": """
      - {name: pad_subnormal, attrs: {pads: [[1, 1]]}, inputs: [{dtype: float32, shape: [1], data: [1e-40]}]}
    """,
    "avg_pool": """
      - {name: mean_nan, attrs: {kernel: [1, 2]}, inputs: [{dtype: float32, shape: [1, 1, 3, 1], data: [.nan, 1, 2]}]}
    """,
    "max_pool": """
      - {name: max_nan, attrs: {kernel: [1, 2]}, inputs: [{dtype: float32, shape: [1, 1, 2, 1], data: [.nan, 1]}]}
    """,
    "depthwise_conv": """
      - name: infinity_beside_2_taps
        inputs:
          - &row {dtype: float32, shape: [1, 1, 5, 1], data: [1, 2, 3, .inf, 5]}
          - {dtype: float32, shape: [1, 1, 2, 1], data: [1, 1]}
          - &bias {dtype: float32, shape: [1], data: [0]}
      - {name: infinity_beside_3_taps, inputs: [*row, {dtype: float32, shape: [1, 1, 3, 1], data: [1, 1, 1]}, *bias]}
    """,
}


def run_slice(cli, *options):
    specs = built_in(*ROUNDING)
    return cli("run", *specs, "-k", "/1", "-b", "xnnpack", "-j", 1, *options)


def specs_with(status, outcome):
    return {result["case"].partition("/")[0] for result in outcome.results if result["status"] == status}


@pytest.fixture(scope="module")
def edges(module_cli):
    specs = [module_cli.write(f"{op}.yaml", f"    op: {op}\n    cases:{cases}") for op, cases in EDGES.items()]
    outcome = module_cli("run", *specs, "-b", "xnnpack", "-j", 1)
    assert outcome.status == 0, outcome.output
    return outcome


def test_a_slice_is_green(cli):
    outcome = run_slice(cli)
    assert outcome.status == 0, outcome.output
    assert {result["status"] for result in outcome.results} == {"pass", "unsupported"}
    assert specs_with("pass", outcome) == set(ROUNDING)


def test_held_to_tflites_profile_it_fails_in_each_operator_that_rounds(cli):
    outcome = run_slice(cli, "--profile", "tflite")
    assert outcome.status == 1
    assert specs_with("fail", outcome) == set(ROUNDING)


@pytest.mark.parametrize(
    "name",
    [
        "ties_go_up",
        "negative_slope_ties_go_up",
        "leaky_subnormals",
        "quantize_nan",
        "pad_subnormal",
        "mean_nan",
        "infinity_beside_3_taps",
    ],
)
def test_the_profile_holds_at_the_edges(edges, name):
    assert edges.by_name()[name]["status"] == "pass"


@pytest.mark.parametrize(
    ("name", "reason"),
    [("int16", "does not take this ADD of int16"), ("multiplier_256", "failed to create XNNPACK runtime")],
)
def test_what_xnnpack_leaves_or_refuses_is_unsupported(edges, name, reason):
    result = edges.by_name()[name]
    assert result["status"] == "unsupported"
    assert reason in result["message"]


def test_each_known_deviation_is_met(edges):
    expected = {
        "huge_ratio": "undelegated_add_aborts",
        "infinity_beside_2_taps": "depthwise_conv_spreads_non_finite_values",
    }
    if edges.report["backends"][0]["variant"] != "arm64":
        expected["max_nan"] = "max_pool_loses_values_beside_nan"
    met = {name: result["deviation"] for name, result in edges.by_name().items() if result["status"] == "xfail"}
    assert met == expected


def test_a_constant_scalar_loses_its_axes_under_an_activation_alone(cli):
    matrix = "{dtype: int8, shape: [[3]], b_shape: [[1], [1, 1]], constant: [none, b], activation: [none, relu6]}"
    outcome = cli("run", cli.write("s.yaml", f"op: mul\nmatrix: {matrix}"), "-b", "xnnpack", "-j", 1)
    assert sorted(outcome.statuses) == ["pass"] * 7 + ["xfail"]
    assert list(outcome.having("xfail").values()) == ["shape is [3], expected [1, 3]"]


def direct(step, a, b, scales, sign=1):
    inputs = (Tensor("int8", (len(x),), np.array(x, np.int8), s) for x, s in zip((a, b), scales, strict=True))
    return step(Case("sum", "add", {}, tuple(inputs), (Tensor("int8", (len(a),), scale=1.0),)), sign, USUAL).tolist()


def test_direct_sums_differ_in_where_ties_go():
    operands = ([2, 0], [1, 3], (0.5, 0.5), -1)  # 0.5 and -1.5
    assert direct(direct_sum_half_up, *operands) == [1, -1]
    assert direct(direct_sum_half_away, *operands) == [1, -2]


def test_direct_sums_differ_in_how_many_bits_the_multipliers_keep():
    operands = ([0], [1], (1.0, 0.5 - 2**-21))  # 20 bits round b's multiplier to 0.5; 21 bits hold it
    assert direct(direct_sum_half_up, *operands) == [1]
    assert direct(direct_sum_half_away, *operands) == [0]

"""LiteRT's optimized kernels, on the real runtime."""

import re
from pathlib import Path

import pytest

from built_in_specs import built_in
from tflite_helpers import assert_conforms, deviations_met, failed_ops

OPTIMIZED = ("-b", "tflite-optimized", "-j", "1")
TIES = "values: ties, multiplier: power_of_two, seed: 0..2"
MATRICES = {
    "add": "dtype: [int8, uint8, int16], shape: [[999, 21]], b_shape: [[999, 21], [21], [999, 1]], seed: 0..3",
    "depthwise_conv": f"dtype: int8, shape: [[1, 5, 5, 11]], kernel: 2, {TIES}",
    "conv": f"dtype: int8, shape: [[1, 5, 5, 3]], kernel: 2, filters: 5, {TIES}",
    "fully_connected": f"dtype: int8, shape: [[1, 8], [6, 8]], units: 13, {TIES}",
    "quantize": f"dtype: [float32, int8], shape: [[75]], {TIES}",
    "dequantize": "dtype: uint8, shape: [[203]], zero_point: max, seed: 0..3",
    "softmax": "dtype: [int8, uint8], shape: [[500, 19]], wide_output: [false, true]",
    "leaky_relu": f"dtype: int16, shape: [[301]], alpha: -0.5, {TIES}",
}


@pytest.fixture
def specs(cli):
    return [cli.write(f"{op}.yaml", f"op: {op}\nmatrix: {{{axes}}}\ncover: all") for op, axes in MATRICES.items()]


def test_vector_bodies_and_tails_are_exact(cli, specs):
    outcome = cli("run", *specs, *OPTIMIZED)
    assert {result["status"] for result in outcome.results} == {"pass"}, outcome.output


def test_each_of_them_differs_from_the_reference_kernel(cli, specs):
    assert failed_ops(cli("run", *specs, *OPTIMIZED, "--profile", "tflite")) == set(MATRICES)


def test_a_refusal_is_unsupported(cli):
    spec = cli.write("a.yaml", "op: quantize\nmatrix: {shape: [[2]], dtype: int8, output_dtype: int32}")
    (result,) = cli("run", spec, *OPTIMIZED).results
    assert result["status"] == "unsupported"
    assert "QUANTIZE" in result["message"]


def test_a_convolution_without_a_bias_gets_zeros(cli):
    spec = cli.write(
        "a.yaml", "op: conv\nmatrix: {dtype: [float32, int8, int16], shape: [[1, 2, 2, 3]], kernel: 1, bias: false}"
    )
    assert [result["status"] for result in cli("run", spec, *OPTIMIZED).results] == ["pass"] * 3


def test_its_own_known_deviations_are_met(cli):
    specs = (
        *built_in("quantize_overflow", "fully_connected_int16_overflow"),
        cli.write("a.yaml", "op: depthwise_conv\nmatrix: {shape: [[1, 2, 2, 3]], kernel: 1, bias: false}"),
        cli.write("b.yaml", "op: depthwise_conv\nmatrix: {shape: [[1, 1, 1, 4832], [1, 1, 1, 4833]], kernel: 1}"),
        cli.write("c.yaml", "op: add\nmatrix: {dtype: int8, shape: [[64]], multiplier: 40000}"),
        Path(__file__).parent / "deviating/special_depthwise.yaml",
    )
    outcome = cli("run", *specs, *OPTIMIZED, "--timeout", "3")
    assert_conforms(outcome)
    assert deviations_met(outcome) == {
        "quantize_casts_before_clamping",
        "int16_accumulator_wraps",
        "depthwise_conv_needs_a_bias",
        "depthwise_conv_hangs_on_many_channels",
        "depthwise_conv_clamps_nan",
        "vector_result_wraps_in_16_bits",
    }


def test_the_manual_s_wrapper_is_green(cli):
    manual = (Path(__file__).parent.parent / "docs/guides/backends.md").read_text()
    wrapper = next(block for block in re.findall(r"```python\n(.*?)```", manual, re.S) if "BUILTIN_REF" in block)
    outcome = cli("run", *built_in("quantize_to_int32", "quantize_overflow"), "-b", cli.write("mine.py", wrapper))
    assert {result["status"] for result in outcome.results} == {"pass", "unsupported", "xfail"}
    assert outcome.status == 0


def test_an_output_that_reads_unset_memory_stays_out_of_the_results(cli):
    results = cli("run", *built_in("resize_bilinear_values"), "-b", "tflite").results
    known = [result for result in results if result.get("deviation") == "bilinear_reads_past_the_edge"]
    assert {(result["status"], "digest" in result, "samples" in result) for result in known} == {
        ("xfail", False, False)
    }

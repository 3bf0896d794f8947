"""The tflite-micro backend, on the real runtime."""

from pathlib import Path

from built_in_specs import built_in
from tflite_helpers import assert_conforms, deviations_met, failed_ops, long_int16
from wheels import needs_wheel

pytestmark = needs_wheel("tflite-micro")

MICRO = ("-b", "tflite-micro", "-j", "1")


def test_integers_are_the_goldens(cli):
    ties = cli.write("ties.yaml", "op: fully_connected\nmatrix: {dtype: [int8, int16], shape: [[9, 8]], values: ties}")
    specs = (ties, long_int16(cli, "sub"), long_int16(cli, "leaky_relu"))
    assert_conforms(cli("run", *specs, *MICRO, "--profile", "golden"))
    assert failed_ops(cli("run", *specs, *MICRO, "--profile", "tflite-micro:older")) == {"sub", "leaky_relu"}


def test_it_is_not_the_litert_reference(cli):
    outcome = cli("run", *built_in("fully_connected_quantization"), *MICRO, "-k", "/0", "--profile", "tflite")
    assert failed_ops(outcome) == {"fully_connected"}


def test_types_that_it_would_fail_on_at_invoke_are_unsupported(cli):
    specs = (
        cli.write("a.yaml", "op: mul\nmatrix: {dtype: uint8, shape: [[3]]}"),
        cli.write("b.yaml", "op: pad\nmatrix: {dtype: int16, shape: [[3]], pads: [[[1, 1]]], mode: reflect}"),
        cli.write("c.yaml", "op: quantize\nmatrix: {shape: [[3]], output_dtype: uint8}"),
    )
    assert [(result["status"], result["message"]) for result in cli("run", *specs, *MICRO).results] == [
        ("unsupported", "TFLite Micro has no uint8 mul"),
        ("unsupported", "TFLite Micro has no int16 mirror padding"),
        ("unsupported", "TFLite Micro has no quantize from float32 to uint8"),
    ]


def test_each_known_deviation_is_met(cli):
    specs = (
        *built_in("quantize_overflow", "mul_overflow", "add_overflow", "softmax_long_rows", "mul_special_floats"),
        *built_in("relu6_examples", "relu6_overflow", "tanh_extreme_scales"),
        *built_in("hard_swish_extreme_scales", "hard_swish_special_floats"),
        *built_in("mean_overflow", "resize_bilinear_values", "softmax_long_wide_rows"),
        *built_in("conv_narrow_bias", "resize_bilinear_huge_axes", "strided_slice_huge_strides"),
        *built_in("l2_normalization_long_rows", "log_softmax_long_rows", "dequantize_along_axes"),
        Path(__file__).parent / "deviating" / "saturated_gates.yaml",
        Path(__file__).parent / "fuzzed",
        cli.write(
            "e.yaml",
            "op: max_pool\nmatrix: {dtype: [int8, int16], shape: [[1, 2, 2, 9]], kernel: 1, scale: 1e-10, "
            "activation: [relu6, relu_n1_to_1]}",
        ),
        cli.write(
            "d.yaml", "op: resize_bilinear\nmatrix: {shape: [1, 4, 5, 6], output_size: [8, 10], values: special}"
        ),
        cli.write("a.yaml", "op: add\nmatrix: {dtype: int32, shape: [[40]], activation: relu}"),
        cli.write("f.yaml", "op: less\nmatrix: {dtype: int8, shape: [[4]], scale: 1}"),
        cli.write("b.yaml", "op: softmax\nmatrix: {dtype: int8, shape: [[4]], scale: 1e-9}"),
        cli.write("c.yaml", "op: l2_pool\nmatrix: {shape: [[1, 5, 5, 9]], kernel: 2, values: special}"),
    )
    outcome = cli("run", *specs, *MICRO)
    assert outcome.status == 0, outcome.output
    lucky = {result["deviation"] for result in outcome.results if result["status"] == "xpass"}
    # These read memory that they never set, so some cases may pass.
    assert lucky <= {
        "pool_activation_end_overflows",
        "space_to_batch_pads_with_unset_memory",
        "int16_greater_is_not_prepared",
    }
    assert deviations_met(outcome) == {deviation["name"] for deviation in outcome.report["backends"][0]["deviations"]}


def test_a_linear_cell_gate_is_excused_within_the_bound_of_its_own_steps(cli):
    """The right layer's states are clipped, and so exact, where Micro's are not."""
    spec = """
op: lstm
matrix: {shape: [4, 3, 7], units: 32, activation: none, cell_clip: [3, 10], values: sweep, seed: 0..5}
"""
    outcome = cli("run", cli.write("linear.yaml", spec), *MICRO)
    assert set(outcome.statuses) == {"xfail"}

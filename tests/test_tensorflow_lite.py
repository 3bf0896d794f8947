"""The interpreter inside TensorFlow, on the real runtime."""

import pytest

from tflite_helpers import assert_conforms, deviations_met, failed_ops, long_int16

pytestmark = pytest.mark.needs("runtime")


def test_both_sets_of_kernels_conform(cli):
    cli.write("opconform.yaml", "backends:\n  plain: {backend: tensorflow-lite, kernels: reference}\n")
    specs = (
        long_int16(cli, "mul"),
        long_int16(cli, "leaky_relu"),
        cli.write("a.yaml", "op: conv\nmatrix: {dtype: int16, shape: [[1, 3, 3, 2]], kernel: 2, bias: int32}"),
        cli.write("b.yaml", "op: fully_connected\nmatrix: {dtype: int16, shape: [[9, 7]], units: 4, bias: int32}"),
        cli.write("c.yaml", "op: depthwise_conv\nmatrix: {shape: [[1, 2, 2, 3]], kernel: 1, bias: false}"),
    )
    outcome = cli("run", *specs, "-b", "tensorflow-lite", "-b", "plain", "-j", "1")
    assert_conforms(outcome)
    assert deviations_met(outcome) == {"depthwise_conv_needs_a_bias"}
    assert {result["status"] for result in outcome.results if result["backend"] == "plain"} == {"pass"}


def test_its_float32_multipliers_are_not_those_of_litert(cli):
    specs = (long_int16(cli, "mul"), long_int16(cli, "leaky_relu"))
    outcome = cli("run", *specs, "-b", "tensorflow-lite", "-j", "1", "--profile", "tflite-optimized")
    assert failed_ops(outcome) == {"mul", "leaky_relu"}

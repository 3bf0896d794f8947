"""relu, relu6, logistic, tanh and hard_swish: their steps against the real functions, and against real runtimes."""

import math

import numpy as np
import pytest

from built_in_specs import built_in
from opconform import ops
from opconform.arithmetic.activations import curves
from opconform.core.dtypes import float32
from opconform.core.tensor import Tensor
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec
from tflite_helpers import assert_conforms, failed_ops


def every_value(op, dtype, scale, output):
    values = np.arange(np.iinfo(dtype).min, np.iinfo(dtype).max + 1).astype(dtype)
    x = Tensor(dtype, values.shape, values, float32(scale))
    return ops.shaped(ops.assemble("", ops.operator(op), {}, [x], [output]))


@pytest.mark.parametrize("x", [1e-30, 1e-9, 2**-10 - 1e-9, 2**-10, 0.01, 0.5, 3, 19, 700])
def test_the_float64_functions_are_far_finer_than_float32(x):
    for signed in (x, -x):
        assert curves.tanh(np.array(signed)) == pytest.approx(math.tanh(signed), rel=1e-11, abs=0)
        assert curves.logistic(np.array(signed)) == pytest.approx(1 / (1 + math.exp(-signed)), rel=1e-11, abs=0)


@pytest.mark.parametrize(
    ("op", "dtype", "scale", "output", "steps"),
    [
        ("logistic", "int8", 0.05, {}, 0.501),
        ("tanh", "int8", 0.02, {}, 0.501),
        ("logistic", "int16", 2**-12, {}, 1.5),  # interpolation adds its error to the rounding's
        ("tanh", "int16", 2**-12, {}, 2),
        ("hard_swish", "int8", 0.04, {"scale": 0.03125, "zero_point": -100}, 0.52),
    ],
)
def test_integer_results_are_near_the_real_function(op, dtype, scale, output, steps):
    case = every_value(op, dtype, scale, output)
    ideal = np.clip(ops.operator(op).real(case) / case.output.scale + case.output.zero_point, *case.output.bounds)
    assert np.abs(ops.reference(case) - ideal).max() < steps


def test_a_sweep_holds_every_8_bit_value():
    (spec,) = built_in("tanh_every_value")
    assert generate_case(load_spec(spec).templates[0]).inputs[0].values.tolist() == list(range(-128, 128))


@pytest.mark.parametrize(
    ("backend", "other", "specs", "differing"),
    [
        ("tflite", "golden", ("tanh_every_value", "hard_swish_multiplier"), {"tanh", "hard_swish"}),
        ("tflite-optimized", "tflite", ("logistic_int16", "tanh_int16"), {"logistic", "tanh"}),
        ("xnnpack", "tflite", ("logistic_near_ties", "tanh_near_ties"), {"logistic", "tanh"}),
    ],
)
def test_a_runtime_meets_its_own_profile_and_not_a_neighbour(cli, backend, other, specs, differing):
    run = ("run", *built_in(*specs), "-b", backend, "-j", "1")
    assert_conforms(cli(*run))
    assert failed_ops(cli(*run, "--profile", other)) == differing


def test_a_sigmoid_says_which_output_it_needs(cli):
    tensors = "inputs: [{dtype: int8, shape: [2], scale: 0.1}], output: {scale: 0.5}"
    outcome = cli("run", cli.write("a.yaml", f"op: tanh\ncases: [{{name: a, {tensors}}}]"), "-b", "numpy")
    assert outcome.status == 2
    assert "int8 tanh gives scale 0.0078125 (1/128) and zero point 0" in outcome.output

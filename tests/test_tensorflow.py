"""The `tensorflow` backend, on TensorFlow itself. It takes seconds to import, so the tests share two runs."""

import pytest

from opconform.backends import DEVIATIONS
from opconform.judge.deviations.reading import read_deviations
from spec_helpers import ROOT

pytestmark = pytest.mark.needs("runtime")

CASES = {
    "quantize": """
        - {name: ties, inputs: [{dtype: float32, shape: [2], data: [-2.5, 2.5]}], output: {dtype: int8, scale: 1}}
        - name: low_bit  # just below 1.5, but 1.5 once it is a float32
          inputs: [{dtype: int32, shape: [1], data: [50331647], scale: 1}]
          output: {dtype: int8, scale: 33554432}
        - {name: infinity, inputs: [{dtype: float32, shape: [1], data: [.inf]}], output: {dtype: int8, scale: 1}}
    """,
    "dequantize": """
        - {name: wraps, inputs: [{dtype: int32, shape: [1], data: [2147483520], scale: 1, zero_point: -200}]}
        - {name: greatest, inputs: [{dtype: int32, shape: [1], data: [2147483584], scale: 1}]}
        - {name: below, inputs: [{dtype: int32, shape: [1], data: [2147483583], scale: 1}]}
    """,
    "fully_connected": """
        - name: rounds_once
          inputs:
            - {dtype: int8, shape: [6, 1], data: [1, 2, 5, 10, -2, -6], scale: 1}
            - {dtype: int8, shape: [1, 1], data: [1], scale: 1}
          output: {scale: 4}
        - name: far_beyond_int32
          inputs:
            - {dtype: int8, shape: [1, 1], data: [64], scale: 1}
            - {dtype: int8, shape: [1, 1], data: [64], scale: 1}
          output: {scale: 1e-6, zero_point: 1}
    """,
    "avg_pool": """
        - name: least_float
          attrs: {kernel: [1, 1, 2]}
          inputs: [{dtype: float32, shape: [1, 1, 1, 2, 1], data: [-3.4028235e38, 2]}]
        - {name: truncates, attrs: {kernel: 2}, inputs: [{dtype: int8, shape: [1, 2, 1], data: [2, 3], scale: 1}]}
        - {name: 3d, attrs: {kernel: 2}, inputs: [{dtype: float32, shape: [1, 2, 3, 4, 5], layout: NCDHW}]}
        - {name: huge, attrs: {kernel: 2}, inputs: [{dtype: float32, shape: [1, 2, 1], data: [3e38, 3e38]}]}
        - name: long_stride
          attrs: {kernel: [1, 1, 3], stride: [1, 3, 1], padding: same}
          inputs: [{dtype: float32, shape: [1, 1, 3, 1, 1], data: [1, 2, 3]}]
        - {name: ceil, attrs: {kernel: 2, stride: 2, rounding: ceil}, inputs: [{dtype: float32, shape: [1, 3, 1]}]}
    """,
    "conv": """
        - name: mirrored
          attrs: {padding: [[1, 0], [2, 1]], pad_mode: reflect}
          inputs: [{dtype: float32, shape: [1, 4, 5, 4]}, {dtype: float32, shape: [2, 3, 2, 6], layout: HWIO}]
    """,
    "resize_bilinear": """
        - name: infinite_pixel
          attrs: {output_size: [1, 5]}
          inputs: [{dtype: float32, shape: [1, 1, 2, 1], data: [1, .inf]}]
    """,
    "mul": """
        - {name: int32, inputs: [{dtype: int32, shape: [2, 3]}, {dtype: int32, shape: [3]}]}
        - {name: int8, inputs: [{dtype: int8, shape: [3], scale: 1}, {dtype: int8, shape: [3], scale: 1}]}
    """,
}
NAN_IN_3D = "{op: max_pool, matrix: {shape: [[1, 4, 4, 4, 9]], kernel: 2, padding: same, values: special}}"


@pytest.fixture(scope="module")
def specs(module_cli):
    explicit = [module_cli.write(f"{op}.yaml", f"op: {op}\ncases:{cases}") for op, cases in CASES.items()]
    return [*explicit, module_cli.write("max_pool.yaml", NAN_IN_3D)]


@pytest.fixture(scope="module")
def outcome(module_cli, specs):
    return module_cli("run", *specs, "-b", "tensorflow", "-j", 1, env={"TF_ENABLE_ONEDNN_OPTS": "1"})


def test_it_conforms_to_its_own_profile(outcome):
    assert outcome.status == 0, outcome.output
    assert set(outcome.having("pass")) == {
        "ties",
        "rounds_once",
        "truncates",
        "3d",
        "mirrored",
        "int32",
        "below",
        "low_bit",
    }


def test_it_says_what_tensorflow_lacks(outcome):
    assert outcome.having("unsupported") == {
        "ceil": "TensorFlow has no ceil rounding",
        "int8": "TensorFlow has no mul of quantized int8",
    }


def test_each_deviation_is_met(cli, outcome):
    fuzzed = cli("run", ROOT / "tests/fuzzed", "-b", "tensorflow", "-j", 1)
    met = {each["deviation"] for run in (outcome, fuzzed) for each in run.results if each["status"] == "xfail"}
    known = read_deviations(DEVIATIONS / "tensorflow.yaml")
    assert met == {deviation.name for deviation in known}
    assert not outcome.having("xpass")


def test_it_fails_the_golden_arithmetic(module_cli, specs):
    outcome = module_cli("run", *specs, "-b", "tensorflow", "-j", 1, "--profile", "golden")
    assert outcome.status == 1
    assert set(outcome.having("fail")) == {"ties", "rounds_once", "truncates", "d8ffc3e614f9"}  # it flushes subnormals

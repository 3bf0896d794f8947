"""The onnxruntime backend, its profile, and the ONNX models that it and users' `run_onnx` backends get."""

import platform
import sys
from collections import Counter

import numpy as np
import pytest

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.profiles import profiles, variants_of
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.formats.onnx import to_model
from opconform.run.one_case import find_case
from spec_helpers import ROOT

onnx = pytest.importorskip("onnx")
onnxruntime = pytest.importorskip("onnxruntime")

POOLS = """
    op: {op}
    matrix:
      dtype: [float32, {integers}]
      shape: [[1, 4, 3], [1, 3, 3, 5], [2, 5, 6, 3], [1, 3, 4, 5, 2]]
      kernel: [2, 3]
      stride: 1..3
      dilation: [1, 2]
      padding: [valid, same, same_lower, 1]
      rounding: [floor, ceil, ceil_trim]
      pad_mode: [clipped, zero, edge, reflect, wrap]
    cover: 2
"""
FOUR_ANSWERS = """
    op: fully_connected
    cases:
      - name: ties
        inputs:
          - {dtype: int8, shape: [6, 1], data: [1, 2, 5, 10, -2, -6], scale: 1}
          - {dtype: int8, shape: [1, 1], data: [1], scale: 1}
        output: {scale: 4}
"""
LIMITS = """
    op: max_pool
    cases:
      - {name: plain, attrs: {kernel: 2}, inputs: [{dtype: float32, shape: [1, 4, 1]}]}
      - {name: wrap, attrs: {kernel: 2, padding: 1, pad_mode: wrap}, inputs: [{dtype: float32, shape: [1, 4, 1]}]}
      - {name: mirror, attrs: {kernel: 2, padding: 1, pad_mode: symmetric}, inputs: [{dtype: int8, shape: [1, 4, 1]}]}
      - {name: wide, attrs: {kernel: 2}, inputs: [{dtype: int16, shape: [1, 4, 1]}]}
      - {name: far, attrs: {kernel: 2, dilation: 3, padding: 2}, inputs: [{dtype: float32, shape: [1, 4, 1]}]}
"""


def case_of(op, inputs, output=None, **attrs):
    return ops.shaped(ops.assemble("test/case", ops.operator(op), attrs, inputs, [output or {}]))


def tensor(dtype, values, **rest):
    values = np.asarray(values, dtype)
    return Tensor(dtype, values.shape, values, **rest)


def fits_a_variant(cases):
    """Whether one variant of the profile gives the runtime's bits on all the cases."""
    from opconform.backends.onnxruntime import OnnxOptions, load

    run = load(OnnxOptions()).run
    outputs = [(case, run(case)) for case in cases]
    return any(
        all(
            np.array_equal(y, ops.reference(case, pick(case, ops.operator(case.op).arithmetic(case))), equal_nan=True)
            for case, y in outputs
        )
        for pick in variants_of("onnxruntime").values()
    )


@pytest.mark.slow
def test_a_slice_of_the_suite_conforms(cli):
    outcome = cli("run", "-b", "onnxruntime", "-j", "1", "-k", "/00")
    assert outcome.status == 0, outcome.output
    assert {result["status"] for result in outcome.results} <= {"pass", "unsupported", "xfail"}
    passed = Counter(result["op"] for result in outcome.results if result["status"] == "pass")
    assert passed.total() > 30
    assert len(passed) >= 8


def test_every_kind_of_pooling_window_conforms(cli):
    specs = [cli.write(f"{op}.yaml", POOLS.format(op=op, integers="int8, uint8")) for op in ("max_pool", "avg_pool")]
    outcome = cli("run", *specs, "-b", "onnxruntime", "-j", "1")
    assert {result["status"] for result in outcome.results} == {"pass"}, outcome.output


@pytest.mark.parametrize(("profile", "status"), [("onnxruntime", 0), ("golden", 1), ("tflite", 1)])
def test_only_its_own_profile_fits(cli, profile, status):
    spec = cli.write("ties.yaml", FOUR_ANSWERS)
    assert cli("run", spec, "-b", "onnxruntime", "--profile", profile).status == status


def test_unsupported_says_why_and_the_opset_is_an_option(cli):
    cli.write("opconform.yaml", "backends:\n  old: {backend: onnxruntime, opset: 13}\n")
    outcome = cli("run", cli.write("limits.yaml", LIMITS), "-b", "onnxruntime", "-b", "old")
    new, old = outcome.by_name("onnxruntime"), outcome.by_name("old")
    assert [new["plain"]["status"], new["wrap"]["status"], old["plain"]["status"]] == ["pass"] * 3
    for result, reason in [
        (old["wrap"], "wrap padding needs opset 19"),
        (new["mirror"], "ONNX has no symmetric padding"),
        (new["wide"], "MaxPool has no int16"),
        (new["far"], "Pad should be smaller than kernel"),  # the runtime's own words
    ]:
        assert result["status"] == "unsupported"
        assert reason in result["message"]


def test_an_opset_from_the_future_stops_the_run(cli):
    cli.write("opconform.yaml", "backends:\n  future: {backend: onnxruntime, opset: 99}\n")
    outcome = cli("run", cli.write("ties.yaml", FOUR_ANSWERS), "-b", "future")
    assert outcome.status == 2
    assert "lack opset 99" in outcome.output


def test_the_known_deviation_is_met_on_x86(cli):
    outcome = cli("run", "-b", "onnxruntime", "-k", "mul_overflow/int8")
    (result,) = outcome.results
    on_x86 = platform.machine().lower() in ("x86_64", "amd64")
    assert (result["status"], result.get("deviation") or "") == (
        ("xfail", "float_to_int32_overflow") if on_x86 else ("pass", "")
    )


def test_nan_and_minus_infinity_in_a_maximum_follow_each_kernel():
    random = np.random.default_rng(1)
    windows = [((9,), 3, 1, 1), ((4, 7), 3, 1, 1), ((4, 7), 3, 3, 1), ((3, 4, 6), 2, 2, 1), ((5, 5), 2, 1, 2)]
    cases = [
        case_of("max_pool", [x], kernel=kernel, stride=stride, dilation=dilation, padding=padding)
        for spatial, kernel, stride, dilation in [*windows, ((3, 3), 3, 1, 1)]
        for x in [tensor("float32", random.choice([np.nan, -np.inf, -np.inf, -np.inf, 1, 2], (1, *spatial, 40)))]
        for padding in ("valid", "same")
    ]
    assert fits_a_variant(cases)


def test_softmax_is_exact_on_enough_rows_to_meet_near_ties():
    random = np.random.default_rng(2)
    rows = [tensor("uint8", random.integers(0, 256, (100_000, 3)), scale=k / 1024) for k in range(1, 9)]
    assert fits_a_variant([case_of("softmax", [x]) for x in rows])


def test_a_model_is_valid_onnx_with_the_cases_own_shapes():
    x = tensor("float32", np.arange(24).reshape(1, 3, 4, 2))
    model = to_model(case_of("max_pool", [x], kernel=2, padding=1, pad_mode="edge", activation="relu6"))
    parsed = onnx.load_from_string(model.content)
    onnx.checker.check_model(parsed, full_check=True)
    assert [node.op_type for node in parsed.graph.node] == ["Transpose", "Pad", "MaxPool", "Transpose", "Clip"]
    assert [axis.dim_value for axis in parsed.graph.output[0].type.tensor_type.shape.dim] == [1, 4, 5, 2]
    assert [values.tolist() for values in model.inputs] == [x.values.tolist()]


@pytest.mark.parametrize(("operands", "status"), [("inputs", "pass"), ("inputs[::-1]", "fail")])
def test_a_users_run_onnx_gets_both_operands_in_order(cli, operands, status):
    backend = f"""
        from onnx.reference import ReferenceEvaluator

        def run_onnx(model, inputs):
            evaluator = ReferenceEvaluator(model)
            return evaluator.run(None, dict(zip(evaluator.input_names, {operands})))
    """
    spec = cli.write("sub.yaml", "op: sub\nmatrix: {dtype: [float32], shape: [[2, 3]]}\n")
    outcome = cli("run", spec, "-b", cli.write("mine.py", backend))
    assert outcome.statuses == [status]


def test_a_missing_onnx_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnx", None)
    with pytest.raises(UserError, match=r"pip install 'opconform\[onnx\]'"):
        to_model(case_of("reshape", [tensor("float32", [1])]))


def test_operands_that_share_no_long_axis_are_swapped_in_a_fused_sum():
    """The values are those of ONNX Runtime 1.32.0 with AVX2. Without the swap the first is 43."""
    case, _ = find_case("runs_of_one_value", [ROOT / "tests/fuzzed/add.yaml"])
    assert ops.reference(case, profiles()["onnxruntime"]["avx2"](case, USUAL)).tolist() == [[42], [51]]

"""What each tolerance lets through, and which one judges."""

import re

import numpy as np
import pytest

from opconform import ops
from opconform.core.case import Tolerance
from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Tensor
from opconform.judge.compare import compare
from opconform.judge.expected import Expectations
from opconform.judge.tolerance import describe, governing
from opconform.spec.suite import BUILT_IN
from spec_helpers import ROOT

NAN, INF = float("nan"), float("inf")
STEP = 2.0**-23  # between float32 values from 1 to 2


def expected_of(op, *operands, dtype="float32", **attrs):
    inputs = [Tensor(dtype, np.shape(x), np.array(x, dtype)) for x in operands]
    return Expectations(ops.shaped(ops.assemble("spec/case", ops.operator(op), attrs, inputs))).golden[0]


def accepts(wanted, actual, tolerance, dtype="float32"):
    expected = expected_of("pad", [wanted], dtype=dtype, pads=((0, 0),))
    return compare(np.array([actual], dtype), expected, tolerance) is None


@pytest.mark.parametrize(
    ("dtype", "tolerance", "wanted", "last_in", "first_out"),
    [
        ("int8", None, 5, 5, 6),
        ("int8", Tolerance(lsb=2), 5, 3, 2),
        ("int8", Tolerance(lsb=1), 127, 126, -128),  # in int8 the difference would wrap to 1
        ("uint8", Tolerance(lsb=1), 0, 1, 255),
        ("int32", Tolerance(lsb=1), 2**31 - 1, 2**31 - 2, 2**31 - 3),  # all three are one float32
        ("int32", Tolerance(atol=1.5), 10, 11, 12),
        ("float32", None, 1, 1, 1 + STEP),  # pad only moves values
        ("float32", Tolerance(ulp=2), 1, 1 + 2 * STEP, 1 + 3 * STEP),
        ("float32", Tolerance(ulp=2), 1, 1 - STEP, 1 - 1.5 * STEP),  # steps are half as long below 1
        ("float32", Tolerance(ulp=2), 2.0**-149, -(2.0**-149), -(2.0**-148)),  # the two zeros count once
        ("float32", Tolerance(atol=0.5), 8, 8.5, 8.501),
        ("float32", Tolerance(rtol=0.25), -8, -10, -10.001),  # a quarter of |expected|, not of |actual|
        ("float32", Tolerance(atol=0.5, rtol=0.25), 8, 5.5, 5.499),  # 0.5 + 2
    ],
)
def test_a_tolerance_ends_where_it_says(dtype, tolerance, wanted, last_in, first_out):
    assert accepts(wanted, last_in, tolerance, dtype)
    assert not accepts(wanted, first_out, tolerance, dtype)


@pytest.mark.parametrize("tolerance", [None, Tolerance(ulp=2**32), Tolerance(atol=1e300), Tolerance(rtol=1e30)])
def test_no_tolerance_reaches_nan_or_an_infinity(tolerance):
    values = [NAN, INF, -INF, FLOAT32_MAX]
    table = [[accepts(wanted, actual, tolerance) for actual in values] for wanted in values]
    assert table == np.eye(4, dtype=bool).tolist()


def test_the_sign_of_zero_or_nan_does_not_count():
    assert accepts(0.0, -0.0, None)
    assert accepts(NAN, -NAN, None)


def test_the_derived_bound_follows_each_elements_terms():
    expected = expected_of("add", [1, 1024], [0.5, -1023])
    bounds = [
        6 * STEP,  # (2 + 2) · 2^-23 · (1 + 0.5)
        8188 * STEP,  # (2 + 2) · 2^-23 · (1024 + 1023), though the sum is only 1
    ]
    edge = np.float32([1.5, 1]) + np.float32(bounds)
    assert compare(edge, expected, None) is None
    assert compare(np.nextafter(edge, np.float32(2)), expected, None).message.startswith("2 of 2 values differ")


def test_a_set_tolerance_replaces_the_derived_bound_even_if_it_is_tighter():
    expected, actual = expected_of("add", [1], [0.5]), np.float32([1.5 + STEP])
    assert compare(actual, expected, None) is None
    assert compare(actual, expected, Tolerance(atol=0)) is not None


@pytest.mark.parametrize(
    ("steps", "remark"), [([4096, 0], "it lies"), ([4096, 4096], "all of them lie"), ([4096, 8192], "1 of them lies")]
)
def test_a_failure_within_the_derived_bound_says_so(steps, remark):
    expected = expected_of("add", [1024, 1024], [-1023, -1023])  # 1, with a bound of 8188 steps
    message = compare(np.float32([1 + n * STEP for n in steps]), expected, Tolerance(ulp=4)).message
    assert f"here 4 ulp); {remark} within the derived bound, which this tolerance replaces" in message


def test_a_failure_beyond_the_derived_bound_gets_no_such_remark():
    message = compare(np.float32([1 + 8192 * STEP]), expected_of("add", [1024], [-1023]), Tolerance(ulp=4)).message
    assert message.endswith("here 4 ulp)")


def test_the_sample_gate_of_the_manual_passes_litert_without_a_known_failure(cli):
    sample = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/guides/ci.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    cli.write("opconform.yaml", sample.replace("kernels.py", "tflite"))
    cli.write("specs/own.yaml", (BUILT_IN / "fully_connected/fully_connected_sizes.yaml").read_text(encoding="utf-8"))
    outcome = cli("run", "-k", "own/", "-j", 1, "--update-baseline")
    assert outcome.status == 0, outcome.output
    assert set(outcome.statuses) <= {"pass", "unsupported"}
    assert "fail" in cli("run", "-k", "own/", "-j", 1, "--ulp", 4, "--shrink-time", 0).statuses


def test_the_worst_element_is_named():
    expected = expected_of("mul", [1, 2, 3], [1, 1, 1], dtype="int32")
    assert compare(np.int32([4, 2, -2]), expected, Tolerance(lsb=1)).message == (
        "2 of 3 values differ, by up to 5 LSB: output[2] is -2, expected 3 (tolerance: lsb 1)"
    )


def test_a_tolerance_that_does_not_speak_of_the_type_gives_way():
    integers, floats = Tensor("int8", (1,)), Tensor("float32", (1,))
    assert governing(integers, [Tolerance(ulp=4)]) is None
    assert governing(floats, [Tolerance(lsb=1), Tolerance(ulp=4)]) == Tolerance(ulp=4)
    assert governing(integers, [Tolerance(lsb=0, atol=9), Tolerance(lsb=3)]) == Tolerance(lsb=0)


def test_a_tolerance_is_stated_in_full():
    assert describe(Tensor("float32", (1,)), Tolerance(ulp=1234567, atol=1e-6)) == "ulp 1234567, atol 1e-06"


@pytest.mark.parametrize(
    ("flags", "verdicts"),
    [([], [("pass", "lsb 2"), ("fail", "lsb 1")]), (["--lsb", 0], [("fail", "lsb 0"), ("fail", "lsb 0")])],
)
def test_the_command_line_wins_over_the_case_and_that_over_the_spec(cli, flags, verdicts):
    spec = """
        op: add
        tolerance: {lsb: 2}
        cases:
          - name: inherits
            inputs: &inputs [{dtype: int32, shape: [1], data: [1]}, {dtype: int32, shape: [1], data: [2]}]
          - {name: own, inputs: *inputs, tolerance: {lsb: 1}}
    """
    backend = cli.write("two_off.py", "def run(case):\n    return case.inputs[0].data + case.inputs[1].data + 2")
    outcome = cli("run", cli.write("specs/sum.yaml", spec), "-b", backend, *flags)
    assert [(result["status"], result["tolerance"]) for result in outcome.results] == verdicts
    assert [result["distance"] for result in outcome.results] == [2, 2]

"""Arm Compute Library, really run, once `make acl` has set it up."""

import pytest

from opconform.backends.acl import packages
from opconform.spec.suite import BUILT_IN

needs_acl = pytest.mark.skipif(not packages.root().exists(), reason="run: make acl")
CONVENTIONS = sorted(BUILT_IN.glob("conventions/*_acl_*"))

# Each case states what ACL's kernel for it gives; the golden arithmetic gives 2 3 -2 -3, and 2 -2 for the last.
ROUNDINGS = """
    op: avg_pool
    cases:
      - name: downward
        attrs: {kernel: [1, 2], stride: [1, 2]}
        inputs: [{dtype: int8, shape: [1, 1, 8, 1], scale: 0.5, data: &ties [1, 2, 2, 3, -1, -2, -2, -3]}]
        output: {shape: [1, 1, 4, 1], data: [1, 2, -2, -3]}
      - name: to_even
        attrs: {kernel: [1, 1, 2], stride: [1, 1, 2]}
        inputs: [{dtype: int8, shape: [1, 1, 1, 8, 1], scale: 0.5, data: *ties}]
        output: {shape: [1, 1, 1, 4, 1], data: [2, 2, -2, -2]}
      - name: away
        attrs: {kernel: [1, 2], stride: [1, 2]}
        inputs: [{dtype: int8, shape: [1, 1, 1, 8], layout: NCHW, scale: 0.5, data: *ties}]
        output: {shape: [1, 1, 1, 4], data: [2, 3, -2, -3]}
      - name: truncated
        attrs: {kernel: 2}
        inputs: [{dtype: int8, shape: [1, 2, 2, 2], layout: NCHW, scale: 0.5, data: [1, 2, 2, 2, -1, -2, -2, -2]}]
        output: {shape: [1, 2, 1, 1], data: [1, -1]}
"""


@needs_acl
@pytest.mark.needs("runtime")
def test_its_conventions_conform(cli):
    outcome = cli("run", *CONVENTIONS, "-b", "acl", "-j", 1)
    assert outcome.status == 0, outcome.output
    others = {(result["status"], result.get("deviation")) for result in outcome.results if result["status"] != "pass"}
    assert others == {("xfail", "l2_of_zeros_is_nan"), ("xfail", "wide_stride_leaves_columns_unwritten")}


@needs_acl
@pytest.mark.needs("runtime")
def test_each_kernel_rounds_in_its_own_way(cli):
    def statuses(spec, *options):
        outcome = cli("run", cli.write("pool.yaml", spec), "-b", "acl", "-j", 1, *options)
        return outcome.statuses

    unstated = "\n".join(line for line in ROUNDINGS.splitlines() if "output:" not in line)
    assert statuses(ROUNDINGS) == statuses(unstated) == ["pass"] * 4
    assert sorted(statuses(unstated, "--profile", "tflite")) == ["fail", "fail", "fail", "pass"]


@needs_acl
@pytest.mark.needs("runtime")
def test_only_its_scalar_loops_skip_nan(cli):
    spec = """
        op: max_pool
        cases:
          - name: vector_and_tail
            attrs: {kernel: [1, 1, 2]}
            inputs: [{dtype: float32, shape: [1, 1, 1, 2, 5], data: [.nan, 1, 1, 1, .nan, 2, 2, 2, 2, -.inf]}]
          - name: general_nchw
            attrs: {kernel: [1, 2]}
            inputs: [{dtype: float32, shape: [1, 1, 1, 2], layout: NCHW, data: [.nan, 2]}]
    """
    outcome = cli("run", cli.write("pool.yaml", spec), "-b", "acl", "-j", 1)
    assert [(result["status"], result["differing"]) for result in outcome.results] == [("pass", 1)] * 2


@needs_acl
@pytest.mark.needs("runtime")
def test_reasons_and_the_deviations_of_padding(cli):
    spec = """
        op: avg_pool
        cases:
          - {name: dilation, attrs: {kernel: 2, dilation: 2}, inputs: [&x {dtype: float32, shape: [1, 3, 3, 2]}]}
          - {name: ceil_trim, attrs: {kernel: 2, rounding: ceil_trim}, inputs: [*x]}
          - {name: int16, attrs: {kernel: 2}, inputs: [{dtype: int16, shape: [1, 2, 2, 1], scale: 0.5}]}
          - name: exclude
            attrs: &padded {kernel: 2, padding: 1, pad_mode: zero}
            inputs: [{dtype: int8, shape: [1, 2, 2, 2, 1], scale: 0.5}]
          - name: padding_ignores_the_zero_point
            attrs: *padded
            inputs: [{dtype: int8, shape: [1, 2, 2, 1], scale: 0.5, zero_point: 40}]
          - name: window_starts_past_the_input
            attrs: {kernel: 3, stride: 4, padding: [[0, 0], [0, 2]], pad_mode: zero, rounding: ceil}
            inputs: [*x]
    """
    results = cli("run", cli.write("pool.yaml", spec), "-b", "acl", "-j", 1).by_name()
    for name in ("dilation", "ceil_trim", "int16", "exclude"):
        assert results[name]["status"] == "unsupported"
        assert name in results[name]["message"].lower()
    for name in ("padding_ignores_the_zero_point", "window_starts_past_the_input"):
        assert (results[name]["status"], results[name]["deviation"]) == ("xfail", name)


def test_without_its_packages_it_names_the_command(cli):
    outcome = cli("run", CONVENTIONS[0], "-b", "acl", env={"OPCONFORM_CACHE": str(cli.folder / "cache")})
    assert outcome.status == 2
    assert "make acl" in outcome.stderr

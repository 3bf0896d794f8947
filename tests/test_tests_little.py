"""A pass says so where an output of zeros would have passed too."""

import pytest

from opconform.judge.degenerate import zeros_warnings
from opconform.run.results_file import read_run
from test_html_report import browser, visit  # noqa: F401

SPEC = """
    op: add
    cases:
      - name: cancels_to_within_the_bound
        inputs: [{dtype: float32, shape: [1], data: [8388609]}, {dtype: float32, shape: [1], data: [-8388608]}]
      - name: cancels_to_zero
        inputs: [{dtype: float32, shape: [1], data: [1]}, {dtype: float32, shape: [1], data: [-1]}]
      - name: small
        inputs: &small [{dtype: float32, shape: [2], data: [0, 0.25]}, {dtype: float32, shape: [2], data: [0, 0.25]}]
      - {name: small_under_atol, inputs: *small, tolerance: {atol: 0.5}}
      - {name: small_above_atol, inputs: *small, tolerance: {atol: 0.49}}
      - {name: under_rtol, inputs: *small, tolerance: {rtol: 1}}
      - name: next_to_the_zero_point
        inputs: &one [&a {dtype: int8, shape: [1], data: [51], scale: 1, zero_point: 50}, *a]
        tolerance: {lsb: 2}
      - {name: exact, inputs: *one}
"""


@pytest.fixture(scope="module")
def outcome(module_cli):
    return module_cli("run", module_cli.write("s.yaml", SPEC), "-b", "numpy", "-b", "tflite", "-j", 1)


def test_only_the_cases_that_zeros_would_pass_are_marked(outcome):
    assert outcome.status == 0, outcome.output
    assert [name for name, result in outcome.by_name("numpy").items() if result.get("tests_little")] == [
        "cancels_to_within_the_bound",  # 1, and the bound is 4 · 2^-23 · 2^24
        "small_under_atol",
        "under_rtol",
        "next_to_the_zero_point",  # 52, and the real 0 is 50
    ]


def test_one_line_counts_the_cases(module_cli, outcome):
    results = read_run(module_cli.folder / "opconform-report/results.json").results
    why = "little: the tolerance is so wide that an output of zeros would pass too"
    assert zeros_warnings(results) == (f"4 cases, such as s/cancels_to_within_the_bound, test {why}",)
    assert zeros_warnings(r for r in results if "rtol" in r.case) == (f"s/under_rtol tests {why}",)
    assert zeros_warnings(r for r in results if "exact" in r.case) == ()


def test_the_html_report_says_so(module_cli, outcome, visit):  # noqa: F811
    report = module_cli.folder / "opconform-report/report.html"
    assert "An output of zeros would have passed" in visit(report, case="s/under_rtol").inner_text("#case")
    assert "zeros" not in visit(report, case="s/small").inner_text("#case")

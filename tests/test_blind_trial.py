"""The faults of the blind trial are what they say they are, and its benchmark reports what a user would read."""

import subprocess
import sys

import pytest

from spec_helpers import ROOT

FAULTS = ROOT / "tests/reported"


@pytest.mark.slow
def test_each_fault_shows_in_its_own_case_and_not_in_a_neighbour(cli):
    for fault in sorted(FAULTS.glob("*.py")):
        results = cli("run", fault.with_suffix(".yaml"), "-b", fault, "-j1", "--shrink-time", 0).by_name()
        assert results["shows"]["status"] in ("fail", "error", "crash"), fault.name
        assert results["clean"]["status"] == "pass", fault.name


@pytest.mark.slow
def test_the_benchmark_puts_the_cause_beside_the_trigger():
    command = [sys.executable, ROOT / "benchmarks/blind_trial.py", FAULTS / "earlier/rsqrt_int16_refused.py"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    assert (lines[1], lines[-1]) == ("trigger:   quantized int16", "1 of 1 caught")
    assert lines[3].endswith("of rsqrt: raises an error when dtype is int16")


@pytest.mark.slow
def test_a_saturated_output_that_another_fault_would_also_give_names_no_fault(cli):
    fault = FAULTS / "earlier/fully_connected_zero_point_wraps_16_bits.py"
    outcome = cli("run", "-k", "fully_connected_saturated", "-b", fault, "--shrink-time", 0)
    assert outcome.status == 1
    assert "wraps around in 8 bits" not in outcome.stdout


@pytest.mark.slow
def test_a_kernel_for_one_rank_is_told_by_that_rank(cli):
    outcome = cli("run", "-k", "l2_normalization", "-b", FAULTS / "earlier/l2_normalization_needs_four_axes.py")
    assert "rank ≠ 4" in outcome.stdout

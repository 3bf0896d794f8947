"""Faults that were planted apart from the diagnosis get their right cause, and never a wrong one."""

import re

import pytest

from planted import runs
from planted.faults import FAULTS

NAMEABLE = [name for name, fault in FAULTS.items() if fault.causes]
TOO_FAINT = {"ShiftTiesUp"}  # its spec shows it in one element of one case, as noise might


@pytest.fixture
def causes(tmp_path_factory):
    found = runs.findings(tmp_path_factory.getbasetemp())
    return {name: [finding["cause"] for finding in findings] for name, findings in found.items()}


def test_the_kernels_are_right_without_a_fault(cli):
    outcome = cli("run", runs.HERE / "specs", "-b", runs.backend(cli, "Kernels"), "-j1", env=runs.ENV)
    assert {result["status"] for result in outcome.results} == {"pass"}


@pytest.mark.parametrize("name", [name for name in NAMEABLE if name not in TOO_FAINT])
@pytest.mark.slow
def test_the_top_cause_is_right(causes, name):
    patterns = FAULTS[name].causes
    assert any(re.search(pattern, causes[name][0]) for pattern in patterns), causes[name]
    assert all(re.search(pattern, "\n".join(causes[name])) for pattern in patterns), causes[name]
    assert len(causes[name]) <= 2 ** len(patterns) - 1  # a finding for each fault, and one for both


@pytest.mark.parametrize("name", FAULTS)
@pytest.mark.slow
def test_no_cause_is_wrong(causes, name):
    """For noise, every cause is."""
    true = [*FAULTS[name].causes, *filter(None, [FAULTS[name].also_true])]
    assert causes[name], "the fault does not show"
    assert [cause for cause in causes[name] if cause and not any(re.search(p, cause) for p in true)] == []


def test_one_case_is_enough_for_a_gross_fault_but_not_for_noise(cli):
    spec = cli.write(
        "one.yaml",
        """
        op: conv
        matrix: {dtype: int8, shape: [1, 5, 5, 2], kernel: 3, filters: 2, padding: same, zero_point: 40}
        """,
    )
    backends = [f"-b{runs.backend(cli, name)}" for name in ("PadsWithRawZero", "NoiseEverywhere")]
    outcome = cli("run", spec, *backends, "-j1", "--shrink-time", 0, env=runs.ENV)
    assert [(result["status"], result.get("cause")) for result in outcome.results] == [
        ("fail", "padding holds a raw 0 instead of the zero point"),
        ("fail", None),
    ]

"""Every planted fault shrinks to a few elements, and to a spec that still shows it."""

import numpy as np
import pytest

from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec
from planted import runs
from planted.faults import FAULTS

REAL = [name for name, fault in FAULTS.items() if fault.causes or fault.also_true]  # all but noise


@pytest.fixture
def findings(tmp_path_factory):
    return runs.findings(tmp_path_factory.getbasetemp())


@pytest.mark.parametrize("name", REAL)
@pytest.mark.slow
def test_a_fault_shrinks_to_16_elements_or_its_least_size(findings, name):
    assert max(finding["smallest"]["elements"] for finding in findings[name]) <= max(16, FAULTS[name].least)


@pytest.mark.parametrize("name", [name for name in REAL if name not in ("CrashesWhenDilated", "RaisesOnBatches")])
@pytest.mark.slow
def test_the_shrunk_spec_still_shows_the_fault(findings, name, tmp_path):
    for finding in findings[name]:
        (path := tmp_path / "shrunk.yaml").write_text(finding["smallest"]["spec"], encoding="utf-8")
        (case,) = map(generate_case, load_spec(path).templates)
        assert not np.array_equal(FAULTS[name].kernels.run(case.blind()), case.output.data)


@pytest.mark.slow
def test_the_shrunk_specs_pass_on_correct_backends(findings, cli):
    specs = [
        cli.write(f"{name}_{position}.yaml", finding["smallest"]["spec"])
        for name in REAL
        for position, finding in enumerate(findings[name])
    ]
    outcome = cli("run", *specs, "-b", "numpy", "-b", "c", "-j1")
    assert outcome.statuses == ["pass"] * 2 * len(specs), outcome.output


@pytest.mark.parametrize(("name", "status"), [("CrashesWhenDilated", "crash"), ("RaisesOnBatches", "error")])
@pytest.mark.slow
def test_a_shrunk_crash_or_error_comes_again(findings, cli, name, status):
    spec = cli.write("shrunk.yaml", findings[name][0]["smallest"]["spec"])
    outcome = cli("run", spec, "-b", runs.backend(cli, name), "--shrink-time", 0, env=runs.ENV)
    assert outcome.statuses == [status]


@pytest.mark.slow
def test_the_command_writes_a_spec_that_fails_for_the_same_reason(findings, cli):
    (finding,), backend = findings["CountsPadding"], runs.backend(cli, "CountsPadding")
    shrunk = cli("shrink", finding["example"], runs.spec("averages"), "-b", backend, "-o", "small.yaml", env=runs.ENV)
    assert shrunk.status == 0, shrunk.output
    assert "Cause: padding is counted in the divisor" in shrunk.stdout
    (case,) = map(generate_case, load_spec(cli.folder / "small.yaml").templates)
    assert case.inputs[0].size <= 2
    assert cli("run", "small.yaml", "-b", backend, "--shrink-time", 0, env=runs.ENV).status == 1


def test_only_a_shrunk_spec_is_replaced_without_force(cli):
    operand = "{dtype: int32, shape: [2], data: [2, 3]}"
    spec = cli.write("mine.yaml", f"op: mul\ncases:\n  - {{name: a, inputs: [{operand}, {operand}]}}\n")
    backend = cli.write("off.py", "def run(case):\n    return case.inputs[0].data * case.inputs[1].data + 1")
    shrink, small = ("shrink", "mine/a", spec, "-b", backend, "-o"), cli.folder / "small.yaml"
    small.touch()  # as mktemp leaves it
    assert [cli(*shrink, small).status for _ in range(2)] == [0, 0]
    small.write_text(small.read_text() + f"  - {{name: added, inputs: [{operand}, {operand}]}}\n")
    for path in (cli.folder / spec, small):
        before, refused = path.read_bytes(), cli(*shrink, path)
        assert (refused.status, path.read_bytes()) == (2, before)
        assert "add --force" in refused.stderr
    assert cli(*shrink, small, "--force").status == 0
    assert "added" not in small.read_text()


@pytest.mark.slow
def test_a_passing_case_is_not_shrunk(findings, cli):
    outcome = cli("shrink", findings["CountsPadding"][0]["example"], runs.spec("averages"), "-b", "numpy")
    assert outcome.status == 2
    assert "only a failure can be shrunk" in outcome.stderr

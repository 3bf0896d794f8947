"""One changed rounding step, in a copy of the package, turns the built-in suite red."""

import shutil
from pathlib import Path

import pytest

import opconform

pytestmark = pytest.mark.slow


@pytest.fixture
def package(cli):
    copy = cli.folder / "site" / "opconform"
    shutil.copytree(Path(opconform.__file__).parent, copy, ignore=shutil.ignore_patterns("__pycache__"))
    return copy


def run_mul(cli, package, backend):
    environment = {
        "PYTHONPATH": str(package.parent),
        "PYTHONDONTWRITEBYTECODE": "1",  # bytecode can outlive an edit made within the same second
    }
    return cli("run", package / "specs", "-k", "mul_", "-b", backend, env=environment)


def change(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert source.count(old) == 1, f"{path.name} no longer has this step; name the new one here"
    path.write_text(source.replace(old, new), encoding="utf-8")


def test_the_unchanged_copy_conforms(cli, package):
    outcome = run_mul(cli, package, "c")
    assert outcome.status == 0, outcome.output
    assert "golden" in {result["expected_from"] for result in outcome.results}


def test_ties_upward_in_the_reference_miss_the_goldens(cli, package):
    change(
        package / "arithmetic/fixed_point.py", "np.sign(x) * shift_half_up(np.abs(x), shift)", "shift_half_up(x, shift)"
    )
    outcome = run_mul(cli, package, "numpy")
    assert outcome.status == 2
    assert "the reference no longer gives the golden output" in outcome.stderr


def test_ties_upward_in_the_c_kernels_fail_by_one_lsb(cli, package):
    kernel = package / "backends/c/kernels/fixed_point.c"
    change(kernel, "opc_shift_half_away(opc_multiply_q31(", "opc_shift_half_up(opc_multiply_q31(")
    outcome = run_mul(cli, package, "c")
    assert outcome.status == 1
    assert {result["distance"] for result in outcome.results if result["status"] == "fail"} == {1}

"""A verdict is on the user's own code, on each of its paths, and says so where it is not."""

import os
import subprocess

import pytest

from opconform.spec.suite import BUILT_IN
from planted_c import RELU, RELU_SOURCE
from toolchains import require_target

RUN = ("run", "a.yaml", "-j1", "--shrink-time", "0")
RIGHT, WRONG = "x > 0 ? x : 0", "x"


def shared_library(cli, folder, function, result):
    source = cli.write(f"{folder}/nn.c", f"float {function}(float x) {{ return {result}; }}")
    command = ["cc", "-shared", "-fPIC", "-Wl,-soname,libnn.so", source, "-o", f"{folder}/libnn.so"]
    subprocess.run(command, cwd=cli.folder, check=True)
    return f"{folder}/libnn.so"


def test_a_function_that_the_c_library_has_too_is_the_user_s(cli, in_c):
    own = cli.write("nn.c", f"float tanhf(float x) {{ return {RIGHT}; }}")
    assert in_c("CALLS=tanhf", sources=[RELU_SOURCE, own]).statuses == ["pass"]
    assert in_c("CALLS=tanhf", archives=[shared_library(cli, "build", "tanhf", RIGHT)]).statuses == ["pass"]


def test_the_named_library_is_tested_and_not_an_installed_one(cli, in_c):
    built, _ = (shared_library(cli, folder, "relu", result) for folder, result in (("build", WRONG), ("lib", RIGHT)))
    assert in_c("CALLS=relu", archives=[built], env={"LD_LIBRARY_PATH": str(cli.folder / "lib")}).statuses == ["fail"]


def test_the_module_beside_a_backend_is_tested_and_not_an_installed_one(cli):
    cli.write("a.yaml", RELU)
    cli.write("src/backend.py", "def run(case):\n    from mine import relu\n    return relu(case.inputs[0].data)")
    cli.write("src/mine.py", "import fractions\ndef relu(x):\n    return x * float(fractions.Fraction(1))")
    cli.write("src/fractions.py", "import fractions  # another backend, called after its runtime")
    cli.write("installed/mine.py", "def relu(x):\n    return x.clip(0)")
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(cli.folder / "installed")]))
    assert cli(*RUN, "-b", "src/backend.py", env={"PYTHONPATH": path}).statuses == ["fail"]


@pytest.mark.parametrize(
    ("defines", "cause"),
    [
        ("FAST_PATH=64 TRUSTS_SCRATCH", "the result depends on old scratch contents"),
        ("FAST_PATH=16 READS_PAST=4", "a read past an input"),
    ],
)
def test_a_fault_on_the_aligned_path_alone_is_found(in_c, defines, cause):
    assert in_c(defines).having("fail", "cause") == {"x": cause}


def test_kernels_that_insist_on_alignment_can_have_it(in_c):
    assert (in_c("INSISTS").statuses, in_c("INSISTS", always_aligned=True).statuses) == (["crash"], ["pass"])


def test_code_that_the_sanitizers_do_not_watch_still_has_its_guards(in_c):
    assert in_c("UNWATCHED WRITES_PAST=1", "--sanitize").having("fail", "cause") == {"x": "a write past the output"}


@pytest.mark.needs("emulator")
def test_a_write_to_a_constant_is_a_crash_on_cortex_m_too(in_c):
    require_target("cortex-m4")
    crashed = in_c("WRITES_CONSTANT", "--target", "cortex-m4")
    assert crashed.having("crash") == {"x": "the kernels wrote to code or constants"}


def test_sources_that_no_target_took_are_pointed_out(cli, in_c):
    assert "target 'm4' is not built in" in in_c("", targets={"m4": {"sources": [RELU_SOURCE]}}).stdout
    cli.write(
        "opconform.yaml", f"backends: {{mine: {{backend: c, targets: {{cortex-m4: {{sources: {RELU_SOURCE}}}}}}}}}"
    )
    assert "Warning: backend mine: it has sources only for cortex-m4" in cli(*RUN).stdout


def test_a_configured_tolerance_that_decides_a_verdict_is_named(cli, in_c):
    assert in_c("", tolerance={"atol": 2}).report["warnings"] == []
    assert "had a set tolerance, such as a/x on mine (atol 2)" in in_c("GIVES=1", tolerance={"atol": 2}).stdout


def test_a_mistake_in_a_backend_rejects_no_invalid_case(cli):
    case = "{name: wide, attrs: {kernel: 5}, inputs: [{dtype: float32, shape: [1, 2, 2, 1]}], output: reject}"
    cli.write("a.yaml", f"op: avg_pool\ncases: [{case}]")
    assert cli(*RUN, "-b", cli.write("k.py", "def run(case):\n    return nump.mean(case)")).statuses == ["error"]


def test_a_loaded_backend_may_name_its_deviations_as_text(cli):
    cli.write("a.yaml", RELU)
    cli.write("known.yaml", "deviations: [{name: a, when: {op: relu}, output: any, reason: r, versions: v}]")
    backend = "Backend(lambda case: case.inputs[0].data, profile=None, deviations='known.yaml')"
    cli.write("k.py", f"from opconform.execute.backend import Backend\ndef load():\n    return {backend}")
    assert cli(*RUN, "-b", "k.py").statuses == ["xfail"]


def test_a_backend_cannot_be_recorded_over_the_built_in_goldens(cli):
    cli.write("k.py", "def run(case):\n    raise NotImplementedError")
    refused = cli("golden", "update", BUILT_IN / "limits/tanh_huge_floats.yaml", "--from", "k.py")
    assert (refused.status, "goldens of the built-in suite" in refused.stderr) == (2, True)

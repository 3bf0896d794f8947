"""An operator from another package gets all that a built-in one has."""

import re
import shutil
import subprocess
import sys

import pytest

from spec_helpers import ROOT

EXAMPLE = ROOT / "examples/new_operator"
IMPORT = "from opconform.plugin import *\n    "
# As the first release's manual shows an operator.
ABS = """
    import numpy as np

    from opconform.ops import rules
    from opconform.ops.base import Operator


    class Abs(Operator):
        name = "magnitude"
        summary = "the magnitude of x"

        def check(self, case):
            rules.require_type(case, ("float32",))
            rules.require_output_type(case, "float32")

        def reference(self, case, arithmetic):
            return np.abs(case.inputs[0].wide)


    OPERATORS = (Abs(),)
"""


@pytest.fixture
def example(cli):
    shutil.copytree(EXAMPLE, cli.folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("opconform-report"))
    return cli


def edit(cli, name, old, new):
    text = (cli.folder / name).read_text()
    assert text.count(old) == 1
    (cli.folder / name).write_text(text.replace(old, new))


def with_plugin(cli, source, op="magnitude"):
    cli.write("plugin.py", source)
    cli.write("opconform.yaml", "plugins: [plugin.py]")
    return cli("run", cli.write("s.yaml", f"op: {op}\nmatrix: {{shape: [[3], [2, 5]]}}"), "-j", 1)


def test_python_and_c_conform_by_the_goldens(example):
    assert example("golden", "check").status == 0
    outcome = example("run")
    assert outcome.status == 0, outcome.output
    passed = {(each["backend"], each["expected_from"]) for each in outcome.results if each["status"] == "pass"}
    assert passed == {(backend, source) for backend in ("loops", "kernels") for source in ("golden", "spec")}


def test_a_fault_in_the_second_output_is_shrunk_reported_and_no_tolerance_hides_it(example):
    edit(example, "adapter.c", "value * scale > greatest", "value * scale >= greatest")  # the last of equals
    outcome = example("run", "-b", "kernels", "--lsb", 9, "--junit", "junit.xml", "--markdown", "summary.md")
    assert outcome.status == 1
    assert re.search(r"Smallest case: bag_of_rows; table: int8 \[1, 1\].* indices: int32 \[1, 2\]", outcome.stdout)
    assert re.search(r"places\[0, \d\] is \d, expected \d \(tolerance: exact\)", outcome.stdout)
    for report in ("junit.xml", "summary.md", "opconform-report/report.html"):
        assert "places[" in (example.folder / report).read_text(encoding="utf-8")


def test_its_profile_is_what_a_backend_is_held_to(example):
    outcome = example("run", "-b", "loops", "--profile", "golden")
    assert (outcome.status, "Cause: truncation" in outcome.stdout) == (1, True)


@pytest.mark.slow
def test_the_fuzzer_finds_what_the_specs_miss_and_saves_it(example):
    edit(example, "adapter.c", "sums[i] = ", "sums[i] = width > 17 ? 0 : ")
    assert example("run", "-b", "kernels").status == 0
    assert example("fuzz", "-b", "kernels", "-k", "bag_of_rows", "--cases", 60, "--seed", 1, "-o", "found").status == 1
    (saved,) = (example.folder / "found").glob("*_smallest.yaml")
    assert "shape: [1, 18]" in saved.read_text()
    assert example("run", saved, "-b", "kernels").statuses == ["fail"]


@pytest.mark.slow
def test_installed_with_pip_it_needs_no_configuration(example):
    offline = ("--quiet", "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir")
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "--target=site", "."], cwd=example.folder, check=True
    )
    for name in ("opconform.yaml", "bag_of_rows.py"):
        (example.folder / name).unlink()
    assert "there is no operator 'bag_of_rows'" in example("run", "specs").stderr
    path = ":".join([str(example.folder / "site"), *sys.path[1:]])
    outcome = example("run", "specs", "-b", "numpy", "-b", "adapter.c", "-b", "tflite", env={"PYTHONPATH": path})
    assert {(each["backend"], each["status"]) for each in outcome.results} == {
        ("numpy", "pass"),
        ("adapter.c", "pass"),
        ("adapter.c", "unsupported"),
        ("tflite", "unsupported"),
    }


def test_an_operator_of_the_first_release_s_manual_works(cli):
    outcome = with_plugin(cli, ABS)
    assert {each["status"] for each in outcome.results if each["backend"] == "numpy"} == {"pass"}


def test_the_operator_of_the_manual_runs_on_tflite(cli):
    source, entries = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs/guides/plugins.md").read_text("utf-8"), re.DOTALL
    )[:2]
    outcome = with_plugin(cli, source + entries, "negate")
    assert {each["backend"] for each in outcome.results if each["status"] == "pass"} == {"numpy", "tflite"}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("import numpy as np", "import numpy as", r"plugin plugin.py does not load: .*plugin.py:1: invalid syntax"),
        ("(Abs(),)", "(Abs,)", r"plugin.py: OPERATORS must list instances of Operator"),
        ('"magnitude"', '"add"', r"plugin.py: opconform has an operator 'add' already"),
        ('"magnitude"', '"a b"', r"'a b' is no name"),
        ("np.abs(case", "np.abbs(case", r"plugin.py:16: AttributeError.*\n.*not in a backend"),
        ("np.abs(case.inputs[0].wide)", "np.abs(x := case.inputs[0].values, out=x)", r"plugin.py:16: .*read-only"),
        ("    summary", "    outputs = (Operator.outputs[0])\n        summary", r"one alone needs a comma"),
        ("    summary", "    types = ('float32')\n        summary", r"it must be a tuple of names"),
        ("    summary", "    types = ('flaot32',)\n        summary", r"did you mean 'float32'"),
        ("OPERATORS", f"{IMPORT}TFLITE = {{'magnitude': Builtin('ABSS')}}\n    OPERATORS", r"did you mean 'ABS'"),
        ("wide)", "wide)[:1]", r"the reference gives shape \[1"),
        ('rules.require_type(case, ("float32",))', "1 / 0", r"plugin.py:12: ZeroDivisionError"),
    ],
)
def test_a_fault_of_a_plugin_names_its_place_and_blames_no_backend(cli, old, new, message):
    outcome = with_plugin(cli, ABS.replace(old, new))
    assert (outcome.status, outcome.report) == (2, None)
    assert re.search(message, outcome.stderr), outcome.stderr


@pytest.mark.parametrize(("node", "message"), [("Abss", "which ONNX does not have"), ("IsNaN", "of another type")])
def test_a_wrong_onnx_entry_is_not_called_unsupported(cli, node, message):
    with_plugin(cli, ABS.replace("OPERATORS", f"{IMPORT}ONNX = {{'magnitude': single_node('{node}')}}\n    OPERATORS"))
    outcome = cli("run", "s.yaml", "-b", "onnxruntime")
    assert (outcome.status, message in outcome.stderr) == (2, True), outcome.output


def test_a_plugin_adds_its_rules_to_a_built_in_profile(example):
    rules = 'PROFILE_RULES = [(("onnxruntime:sse4",), PROFILES["truncating"])]'
    edit(example, "bag_of_rows.py", "when(quantized))}", f"when(quantized))}}\n{rules}")
    assert example("run", "-b", "loops", "--profile", "onnxruntime", "-j", 1).report["backends"][0]["variant"] == "sse4"
    edit(example, "bag_of_rows.py", ":sse4", ":sse5")
    assert "PROFILE_RULES names 'onnxruntime:sse5'" in example("run", "-b", "loops").stderr

"""No command conforms on other code, fewer cases or fewer verdicts than the user asked about."""

import shlex
import sys
from dataclasses import replace

import pytest

from opconform import api
from opconform.core.result import BackendRecord, Run, SpecRecord, Tally
from opconform.core.result.model import Chain, Comparison, LayerRecord, ModelRecord, Whole
from opconform.errors import UserError
from opconform.judge.diff import compare_runs
from opconform.judge.gate import with_problems
from report_helpers import result, run_of

SPEC = "op: transpose\nmatrix: {dtype: int8, shape: [[2..3]], perm: [[0]]}"
KERNELS = """
import os

def run(case):
    if str(case.output.size) in os.environ.get("DECLINED", ""):
        raise NotImplementedError
    return case.inputs[0].data ^ (str(case.output.size) in os.environ.get("WRONG", "23"))
"""
QUICK = ("-j1", "--shrink-time=0")
LAST = ("run", *QUICK, "--json", "last.json")


@pytest.fixture
def project(cli):
    cli.write("mine/specs/a.yaml", SPEC)
    cli.write("mine/kernels.py", KERNELS)
    cli.write("mine/opconform.yaml", "specs: specs\nbackends: {mine: {backend: kernels.py}}")
    return cli.within("mine")


@pytest.mark.parametrize(("folder", "specs"), [(".", ["mine"]), (".", ["."]), ("mine/specs", [])])
def test_a_configuration_in_another_folder_is_not_passed_over(cli, project, folder, specs):
    there = cli.within(folder)
    stopped = there("run", *specs, *QUICK)
    assert stopped.status == 2
    mended = there(*shlex.split(stopped.stderr.partition("$ opconform ")[2]))
    assert (mended.status, {each["backend"] for each in mended.results}) == (1, {"mine"})


def test_pytest_names_its_own_option_for_that_configuration(cli, project):
    stopped = cli("--opconform", "mine", program=(sys.executable, "-m", "pytest"))
    assert (stopped.status, "add --opconform-config=mine/opconform.yaml" in stopped.output) == (4, True)
    assert cli("run", "mine", "-b", "numpy", *QUICK).status == 0


def test_a_target_does_not_replace_python_backends(project):
    stopped = project("run", "--target", "host")
    assert (stopped.status, "-b c" in stopped.stderr) == (2, True)


def test_a_configuration_cannot_also_be_a_spec(project):
    project.write("opconform.yaml", f"{SPEC}\nbackends: {{mine: {{backend: kernels.py}}}}")
    stopped = project("run", ".")
    assert (stopped.status, "opconform.yaml:3: `backends` is for a configuration" in stopped.stderr) == (2, True)


def test_a_built_in_case_reruns_where_specs_are_configured(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    run = api.run("built-in", select="mul_examples/zero_points", jobs=1)
    assert project(*shlex.split(run.rerun_command(run.results[0]))[1:], *QUICK).status == 1
    project.write("built-in/own.yaml", SPEC)
    assert [spec.name for spec in api.run("built-in", backends="numpy", jobs=1).specs] == ["own"]


@pytest.mark.parametrize(
    "given", [{"backends": iter(())}, {"select": iter(())}, {"jobs": -1}, {"timeout": 0}, {"timeout": float("nan")}]
)
def test_the_api_refuses_what_the_command_would(given):
    with pytest.raises(UserError, match=f"^{next(iter(given))} "):
        api.run(**given)


def test_the_api_runs_what_a_generator_selects_and_spares_sources(project, monkeypatch):
    monkeypatch.chdir(project.folder)
    run = api.run(select=(text for text in ["a/"]), backends=iter(["numpy"]), jobs=1)
    assert (len(run.results), run.conforms, replace(run, results=()).conforms) == (2, True, False)
    for kind in ("terminal", "diff-html"):
        with pytest.raises(UserError):
            api.write_report(run, kind, "kernels.py")
    assert "def run" in (project.folder / "kernels.py").read_text()


def fuzzed(counts, seed=1):
    tallies = tuple(Tally("mul", "mine", status, n) for status, n in counts.items())
    specs = (SpecRecord("fuzz", "", sum(counts.values()), 0),)
    return Run("1.0", 1.0, (), specs, (BackendRecord("mine", "mine"),), (), (), tallies=tallies, suite=f"seed {seed}")


@pytest.mark.parametrize(
    ("new", "regressed"),
    [
        ({"pass": 8, "fail": 2}, False),
        ({"pass": 10}, False),
        ({"pass": 4, "fail": 1}, False),
        ({"pass": 12, "fail": 2, "unsupported": 3}, False),
        ({"pass": 7, "fail": 3}, True),
        ({"pass": 7, "fail": 2, "xfail": 1}, True),
        ({"pass": 8, "unsupported": 2}, True),
    ],
)
def test_diff_compares_the_counts_of_fuzzing(new, regressed):
    assert compare_runs(fuzzed({"pass": 8, "fail": 2}), fuzzed(new)).regressed == regressed
    with pytest.raises(UserError, match="same --seed"):
        compare_runs(fuzzed({"pass": 8, "fail": 2}), fuzzed(new, seed=2))


def checked(layer, whole):
    """A model whose first layer passes. Neither layer has cases."""
    comparisons = (Comparison(0, "pass"), *([Comparison(1, layer)] if layer else []))
    chain = Chain("mine", (), whole=whole and Whole(whole, "why"), comparisons=comparisons)
    model = ModelRecord("m.tflite", (), (LayerRecord(0, "COS", "a"), LayerRecord(1, "SIN", "b")), chains=(chain,))
    return with_problems(replace(run_of(result("a", "pass")), results=(), model=model))


@pytest.mark.parametrize("status", ["fail", "unsupported", "unjudged", None])
def test_diff_compares_coarse_layers_and_the_whole_model(status):
    sound = checked("pass", "pass")
    for worse in (checked(status, "pass"), checked("pass", status)):
        assert len(compare_runs(sound, worse).problems) == 1
        assert not compare_runs(worse, sound).regressed
        assert not compare_runs(worse, worse).regressed


def test_last_failed_keeps_a_failure_that_is_now_declined(project):
    project(*LAST)
    declined = project(*LAST, "--lf", env={"WRONG": "", "DECLINED": "3"})
    assert (declined.status, "support is gone for 1 case that failed" in declined.stdout) == (1, True)
    assert project(*LAST, "--lf", env={"WRONG": ""}).status == 0


def test_last_failed_does_not_clear_a_failure_whose_id_is_gone(project):
    project(*LAST)
    project.write("specs/a.yaml", SPEC.replace("2..3", "2"))
    gone = project(*LAST, "--lf", env={"WRONG": ""})
    assert (gone.status, "1 case of the earlier run did not run again" in gone.stdout) == (1, True)


def test_last_failed_does_not_clear_what_fuzzing_only_counted(project):
    project.write("kernels.py", "def run(case):\n    raise ValueError('wrong')")
    project("fuzz", *LAST[1:], "-k", "transpose", "--cases", 8, "--seed", 1)
    project.write("kernels.py", "def run(case):\n    return case.inputs[0].data.transpose(case.attrs['perm'])")
    again = project(*LAST, "--lf")
    assert {each.status for each in api.read_results(project.folder / "last.json").results} == {"pass"}
    assert (again.status, "did not keep 5 more failures" in again.stdout) == (1, True)

"""The pytest plugin, through real pytest processes."""

import shutil
import signal
import site
import subprocess
import sys
import time
import venv
from pathlib import Path
from xml.etree import ElementTree

import pytest

from conftest import Cli
from opconform import api

pytest.importorskip("xdist")

PYTEST = (sys.executable, "-P", "-m", "pytest")
SPEC = "op: mul\ncases:\n" + "".join(
    f"  - {{name: n{n}, inputs: [{{dtype: int32, shape: [{n}]}}, {{dtype: int32, shape: [{n}]}}]}}\n"
    for n in range(1, 7)
)
BACKEND = """
import os, pathlib, time

def run(case):
    fault = {faults}.get(case.output.size, 0)
    with pathlib.Path(__file__).with_name("pids").open("a") as pids:
        print(os.getpid(), os.getppid(), file=pids)
    if fault == "crash":
        os.abort()
    if fault == "hang":
        pathlib.Path("hanging").touch()
        time.sleep(600)
    if fault == "decline":
        raise NotImplementedError("too wide")
    return case.inputs[0].data * case.inputs[1].data + fault
"""
FAULTS = {2: 1, 3: "crash", 4: "decline"}
STATUSES = ["pass", "fail", "crash", "unsupported", "pass", "pass"]
OURS = ("--opconform", "specs", "--opconform-backend", "kernels.py", "--opconform-shrink-time=0")
BOTH = (*OURS, "--opconform-backend", "numpy")
SERVER = """
from execnet.gateway_base import get_execmodel
from execnet.script import socketserver
socketserver.execmodel = get_execmodel("main_thread_only")
listener = socketserver.bind_and_listen("127.0.0.1:0", socketserver.execmodel)
print(listener.getsockname()[1], flush=True)
socketserver.startserver(listener)
"""


@pytest.fixture
def project(cli):
    """Sets the faults by output size, then runs pytest."""
    cli.write("specs/product.yaml", SPEC)

    def run(*flags, faults=FAULTS):
        cli.write("kernels.py", BACKEND.format(faults=faults))
        return cli(*flags, program=PYTEST)

    return run


def pairs(outcome):
    return [(result["case"], result["backend"]) for result in outcome.results]


def still_running(folder):
    return [pid for pid in (folder / "pids").read_text().split() if Path("/proc", pid, "cwd").exists()]


@pytest.mark.slow
def test_two_workers_give_the_results_of_the_command(cli, project):
    tested = project(*BOTH, "-n2", "-rs", "--junitxml=junit.xml")
    assert tested.status == 1
    assert "2 failed, 9 passed, 1 skipped" in tested.stdout
    assert "product.yaml:1: unsupported on kernels.py: too wide" in tested.stdout
    assert "fail: 2 of 2 values differ" in tested.stdout
    assert "\n$ opconform run specs/product.yaml -b kernels.py -k product/n2 --json " in tested.stdout
    assert "items.py" not in tested.stdout
    assert "node down" not in tested.stdout
    assert still_running(cli.folder) == []
    api.write_report(api.read_results(cli.folder / "opconform-report/results.json"), "html", cli.folder / "same.html")
    assert (cli.folder / "opconform-report/report.html").read_bytes() == (cli.folder / "same.html").read_bytes()
    cases = list(ElementTree.parse(cli.folder / "junit.xml").iter("testcase"))
    failed = sorted(case.get("name") for case in cases if case.find("failure") is not None)
    assert (len(cases), failed) == (12, ["product/n2[kernels.py]", "product/n3[kernels.py]"])

    command = cli("run", "specs", "-b", "kernels.py", "-b", "numpy", "-j1", "--shrink-time", "0")
    assert command.statuses[::2] == STATUSES
    assert command.report["exhibits"]
    assert tested.report | {"seconds": 0} == command.report | {"seconds": 0}


@pytest.mark.slow
def test_deselection_is_complete_and_stopping_is_not(project):
    stopped = project(*BOTH, "-x")
    assert (stopped.status, stopped.report["complete"], stopped.statuses) == (1, False, ["pass", "pass", "fail"])

    again = project(*BOTH, "--lf")
    assert (again.report["complete"], pairs(again)) == (True, [("product/n2", "kernels.py")])

    named = project(*BOTH, "opconform::product/n1", "opconform::product/n2[numpy]", "-k", "not n1[numpy]")
    assert (named.status, named.report["complete"]) == (0, True)
    assert pairs(named) == [("product/n1", "kernels.py"), ("product/n2", "numpy")]


@pytest.mark.slow
def test_a_baseline_gives_xfail_and_xpass(cli, project):
    gate = (*OURS, "--opconform-baseline", "known.txt")
    assert project(*gate, "--opconform-update-baseline").status == 0
    recorded = (cli.folder / "known.txt").read_text()
    assert project(*gate, "--opconform-update-baseline", "-k", "n1").status == 0
    assert (cli.folder / "known.txt").read_text() == recorded

    fixed = project(*gate, "-o", "xfail_strict=true", faults=FAULTS | {3: 0})
    assert fixed.status == 0
    assert "3 passed, 1 skipped, 1 xfailed, 1 xpassed" in fixed.stdout

    departed = project(*gate, "--opconform-strict", "-n1", faults={1: "decline", 2: 5, 4: "decline"})
    assert (departed.status, departed.statuses[:3]) == (1, ["unsupported", "fail", "xpass"])
    assert "3 failed, 2 passed, 1 skipped" in departed.stdout


def test_a_backend_that_ran_no_case_fails_the_session(project):
    outcome = project(*OURS, faults=dict.fromkeys(range(7), "decline"))
    assert outcome.status == 1
    assert "6 skipped" in outcome.stdout
    assert "backend kernels.py ran no case: too wide" in outcome.stdout


@pytest.mark.slow
def test_one_variant_must_fit_all_tests(cli):
    cli.write("a.yaml", "op: mul\nmatrix: {dtype: int8, shape: [[200], [201]], values: ties}")
    backend = """
        from opconform import ops
        from opconform.arithmetic.profiles import variants_of

        PROFILE = "xnnpack"

        def run(case):
            pick = variants_of(PROFILE)[{cpus}[case.output.size % 2]]
            return ops.reference(case, pick(case, ops.operator(case.op).arithmetic(case)))
        """
    flags = ("--opconform=a.yaml", "--opconform-backend=cpu.py", "--opconform-shrink-time=0")
    cli.write("cpu.py", backend.format(cpus=["arm64", "arm64"]))
    steady = cli(*flags, program=PYTEST)
    assert (steady.status, steady.report["backends"][0]["variant"]) == (0, "arm64")

    cli.write("cpu.py", backend.format(cpus=["avx2", "arm64"]))
    fickle = cli(*flags, program=PYTEST)
    assert (fickle.status, sorted(fickle.statuses)) == (1, ["fail", "pass"])
    assert "no variant of profile xnnpack fits backend cpu.py" in fickle.stdout


def test_stale_goldens_stop_the_session(cli, project):
    assert cli("golden", "update", "specs", "-b", "numpy", "-j1").status == 0
    cli.write("specs/product.yaml", SPEC.replace("shape: [", "shape: [2, "))
    outcome = project(*OURS)
    assert (outcome.status, outcome.report["complete"], outcome.results) == (4, False, [])
    assert " 1 failed in " in outcome.stdout


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--opconform=bad.yaml", "-n2"), "bad.yaml:1:"),
        (("--opconform=specs", "--opconform-backend=bad.py", "-n2"), "backend bad.py cannot start"),
        ((*OURS, "opconform::product/n9"), "there is no test opconform::product/n9"),
        ((*OURS, "--opconform-html=specs"), "cannot write specs"),
        ((*OURS, "--opconform-atol=nan"), "nan is not a finite number"),
        (("--opconform-backend=numpy",), "needs specs to run"),
    ],
)
@pytest.mark.slow
def test_a_wrong_set_up_is_one_error(cli, project, flags, message):
    cli.write("bad.yaml", "op: mull\n")
    cli.write("bad.py", "import no_such_runtime\n")
    outcome = project(*flags)
    assert (outcome.status, outcome.output.count(message), outcome.report) == (4, 1, None)


@pytest.mark.slow
def test_other_tests_run_when_named_or_when_the_option_is_configured(cli, project, tmp_path_factory):
    def collected(*flags):
        return [line for line in project(*flags, "--collect-only", "-q").stdout.splitlines() if "::" in line]

    cli.write("test_own.py", "def test_own(): pass\n")
    elsewhere = shutil.copytree(cli.folder / "specs", tmp_path_factory.mktemp("elsewhere") / "specs")
    flags = (f"--opconform={elsewhere}", "--opconform-backend=numpy")
    ours = [f"opconform::product/n{n}[numpy]" for n in range(1, 7)]
    assert collected(*flags) == ours
    assert collected(*flags, "test_own.py") == ["test_own.py::test_own", *ours]
    cli.write("pytest.ini", f"[pytest]\naddopts = {' '.join(flags)}\n")
    assert collected() == ["test_own.py::test_own", *ours]
    assert not (cli.folder / "opconform-report").exists()


def test_without_the_option_only_the_entry_module_is_imported(cli):
    cli.write(
        "test_own.py",
        """
        import sys

        def test_own():
            loaded = {name for name in sys.modules if name.startswith(("opconform", "numpy", "pydantic", "yaml"))}
            assert loaded == {"opconform", "opconform.pytest_plugin"}
        """,
    )
    outcome = cli("-p", "opconform", program=PYTEST, env={"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"})
    assert (outcome.status, (cli.folder / "opconform-report").exists()) == (0, False), outcome.output


def test_sigterm_leaves_incomplete_results_and_no_baseline(cli, project):
    cli.write("kernels.py", BACKEND.format(faults={3: "hang"}))
    flags = (*OURS, "--opconform-baseline=known.txt", "--opconform-update-baseline")
    with subprocess.Popen([*PYTEST, *flags], cwd=cli.folder, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None and not (cli.folder / "hanging").exists():
            time.sleep(0.05)
        process.send_signal(signal.SIGTERM)
    run = api.read_results(cli.folder / "opconform-report/results.json")
    assert (process.returncode, run.complete, len(run.results)) == (2, False, 2)
    assert not (cli.folder / "known.txt").exists()
    assert still_running(cli.folder) == []


@pytest.fixture
def remote(tmp_path_factory):
    """A folder, and the --tx of a worker there that has a virtual environment of its own."""
    folder, environment = tmp_path_factory.mktemp("remote"), tmp_path_factory.mktemp("venv")
    venv.create(environment, symlinks=True)
    borrowed = "".join(f"import site; site.addsitedir({path!r})\n" for path in site.getsitepackages())
    (next(environment.glob("lib/python*/site-packages")) / "borrowed.pth").write_text(borrowed)
    with subprocess.Popen([environment / "bin/python", "-c", SERVER], cwd=folder, stdout=subprocess.PIPE) as server:
        yield folder, ("--dist=load", "--tx", f"socket=127.0.0.1:{int(server.stdout.readline())}//chdir={folder}")
        server.kill()


@pytest.mark.slow
def test_a_remote_worker_runs_its_own_copy(cli, project, remote):
    folder, tx = remote
    shutil.copytree(cli.folder / "specs", folder / "specs")
    Cli(folder).write("kernels.py", BACKEND.format(faults=FAULTS))
    outcome = project(*OURS, *tx)
    assert (outcome.status, outcome.statuses) == (1, STATUSES), outcome.output
    assert outcome.report["exhibits"][0]["actual"]  # the wrong output came back too
    assert (folder / "pids").exists()
    assert not (folder / "opconform-report").exists()
    assert still_running(folder) == []


@pytest.mark.slow
def test_a_remote_worker_gets_its_files_by_rsync(cli, project, remote):
    folder, tx = remote
    outcome = project(*OURS, *tx, "--rsyncdir", ".")
    assert (outcome.status, outcome.statuses) == (1, STATUSES), outcome.output
    assert (folder / cli.folder.name / "pids").exists()
    assert "\n$ opconform run specs/product.yaml -b kernels.py -k product/n2 --json " in outcome.stdout


@pytest.mark.parametrize(
    ("more", "faults", "what"), [("tolerance: {lsb: 1}\n", FAULTS, "spec product"), ("", {}, "module kernels.py")]
)
@pytest.mark.slow
def test_a_remote_worker_with_other_specs_or_code_is_refused(cli, project, remote, more, faults, what):
    folder, tx = remote
    (folder / "specs").mkdir()
    (folder / "specs/product.yaml").write_text(SPEC + more)
    Cli(folder).write("kernels.py", BACKEND.format(faults=faults))
    outcome = project(*OURS, *tx)
    assert (outcome.status, outcome.report) == (4, None), outcome.output
    assert f"differs from the controller in {what}" in outcome.stderr


def test_a_report_does_not_replace_a_spec(project, cli):
    spec = cli.folder / "specs/product.yaml"
    before, outcome = spec.read_bytes(), project(*OURS, f"--opconform-json={spec}")
    assert (outcome.status, spec.read_bytes()) == (pytest.ExitCode.USAGE_ERROR, before)
    assert "it holds a spec" in outcome.stderr

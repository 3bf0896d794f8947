"""A user's backend that is wrong in some way gets the right status, on that case alone."""

import json
import shlex

import pytest

from conftest import OPCONFORM
from opconform.core.result import RERUN_REPORTS

# By name: the dtype, what the backend does to the right answer `y`, the status, and part of the message.
FAULTS = {
    "off_by_one": ("int32", "y[2] += 1", "fail", "by up to 1 LSB: output[2] is 19, expected 18 (tolerance: exact)"),
    "wrong_dtype": ("int32", "y = y.astype(np.int64)", "fail", "dtype is int64, expected int32"),
    "wrong_shape": ("int32", "y = y[None]", "fail", "shape is [1, 3], expected [3]"),
    "nan": ("float32", "y[1] = np.nan", "fail", "1 of 3 values differs: output[1] is nan, expected 10.0"),
    "infinity": ("float32", "y[1] = np.inf", "fail", "output[1] is inf, expected 10.0"),
    "drift": ("float32", "y *= np.float32(1 + 1e-5)", "fail", "3 of 3 values differ"),
    "changed_inputs": ("int32", "a[:] = 0; y = a * b", "fail", "output[2] is 0, expected 18"),
    "exception": ("int32", "raise ValueError('no luck')", "error", "ValueError: no luck"),
    "no_array": ("int32", "y = y.tolist()", "error", "returned list"),
    "nothing": ("int32", "y = None", "error", "returned NoneType"),
    "objects": ("int32", "y = y.astype(object)", "error", "Python objects"),
    "not_implemented": ("int32", "raise NotImplementedError('not yet')", "unsupported", "not yet"),
    "segfault": ("int32", "ctypes.string_at(0)", "crash", "SIGSEGV"),
    "abort": ("int32", "os.abort()", "crash", "SIGABRT"),
    "sys_exit": ("int32", "sys.exit(0)", "crash", "exited with status 0"),
    "os_exit": ("int32", "os._exit(3)", "crash", "exited with status 3"),
    "c_exit": ("int32", "ctypes.CDLL(None).exit(0)", "crash", "exited with status 0"),
    "interrupt": ("int32", "raise KeyboardInterrupt", "crash", "exited with status 1"),
    "crash_with_child": ("int32", "time.sleep(600) if os.fork() == 0 else os.abort()", "crash", "SIGABRT"),
    "hang": ("int32", "time.sleep(600)", "timeout", "no answer within 2 s"),
    "endless_flood": ("int32", "while True: print('x' * 999)", "timeout", "no answer within 2 s"),
    "finite_flood": ("int32", "print('x' * 5_000_000)", "pass", ""),
    "child_left_running": ("int32", "subprocess.Popen(['sleep', '600'])", "pass", ""),
    "scribbles_afterwards": ("int32", "a[:] = 0", "pass", ""),
}
FORMS = {
    "run": "def run(case):\n    return multiply(*(x.data for x in case.inputs))",
    "run_tflite": "def run_tflite(model, inputs):\n    assert model[4:8] == b'TFL3'\n    return [multiply(*inputs)]",
}
# A model carries no case's name, so the first element of `a` says which fault is due.
BACKEND = """
import ctypes, os, subprocess, sys, time
import numpy as np

def multiply(a, b):
    name, fault = {faults}.get(int(a[0]), ("sound", ""))
    print("working on", name, file=sys.stderr)
    scope = dict(globals(), a=a, b=b, y=a * b)
    exec(fault, scope)
    return scope["y"]

"""
MUL = """
op: mul
cases:
  - name: small
    inputs: [{dtype: int32, shape: [3], data: [1, 2, 3]}, {dtype: int32, shape: [3], data: [4, 5, 6]}]
    output: {dtype: int32, shape: [3], data: [4, 10, 18]}
"""
SOUND = "def run(case):\n    return case.inputs[0].data * case.inputs[1].data\n"


def mul_case(name, dtype, first):
    a, b = (f"{{dtype: {dtype}, shape: [3], data: {data}}}" for data in ([first, 2, 3], [1, 5, 6]))
    return f"  - {{name: {name}, inputs: [{a}, {b}]}}\n"


@pytest.fixture(scope="module")
def faulty_run(module_cli):
    """Every fault in both forms of backend, each followed by a case that the backend gets right."""
    numbered = dict(enumerate(FAULTS.items(), 1))
    cases = [mul_case(name, row[0], n) + mul_case(f"after_{name}", "int32", 0) for n, (name, row) in numbered.items()]
    module_cli.write("specs/faults.yaml", "op: mul\ncases:\n" + "".join(cases))
    for form, source in FORMS.items():
        faults = {n: (name, row[1]) for n, (name, row) in numbered.items()}
        module_cli.write(f"{form}.py", BACKEND.format(faults=faults) + source)
    # With real pipes, which a child that is left running would hold open.
    flags = "--timeout", 2, "-j", 2, "--shrink-time", 0  # experiments would order the groups by how far they got
    return module_cli("run", "specs", "-b", "run.py", "-b", "run_tflite.py", *flags, program=OPCONFORM)


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_its_status_and_costs_one_case(faulty_run, form, name):
    results = faulty_run.by_name(f"{form}.py")
    _, _, status, message = FAULTS[name]
    assert results[name]["status"] == status
    assert message in results[name].get("message", "")
    assert results[f"after_{name}"]["status"] == "pass"


def test_faults_fail_the_run(faulty_run):
    assert faulty_run.status == 1
    assert faulty_run.report["conforms"] is False
    assert "Does not conform" in faulty_run.stdout
    assert len(faulty_run.output) < 10_000  # floods stay out of the terminal


def test_a_result_keeps_the_end_of_its_own_output(faulty_run):
    results = faulty_run.by_name("run.py")
    for name in ("segfault", "abort", "sys_exit", "os_exit", "c_exit", "hang", "off_by_one"):
        assert results[name]["log"] == f"working on {name}"
    assert results["exception"]["log"].endswith("ValueError: no luck")
    assert results["interrupt"]["log"].endswith("KeyboardInterrupt")
    assert 1000 < len(results["endless_flood"]["log"]) <= 2000
    assert "| working on segfault" in faulty_run.stdout


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\ndef run(case)\n", "mine.py:2: expected ':'"),
        ("import no_such_runtime\n", "mine.py:1: ModuleNotFoundError"),
        (
            "import ctypes\nprint('loading')\nctypes.string_at(0)\n",
            "killed by SIGSEGV (Segmentation fault)\nloading",
        ),
        ("raise SystemExit(0)\n", "exited with status 0"),
        ("def go(case): pass\n", "it defines no way to run a case"),
        (SOUND + "PROFILE = 'tflit'\n", "did you mean 'tflite'?"),
    ],
    ids=["syntax", "import", "segfault", "exit", "no_run", "profile"],
)
def test_a_backend_that_cannot_start_is_a_wrong_set_up(cli, source, message):
    (cli.folder / "mine.py").write_text(source)
    outcome = cli("run", cli.write("specs/product.yaml", MUL), "-b", "mine.py")
    assert (outcome.status, outcome.report) == (2, None)
    assert message in outcome.stderr


def test_a_backend_that_supports_nothing_fails_the_run(cli):
    backend = cli.write("mine.py", "def run(case):\n    raise NotImplementedError")
    outcome = cli("run", cli.write("specs/product.yaml", MUL), "-b", backend, "-b", "numpy")
    assert outcome.status == 1
    assert outcome.statuses == ["unsupported", "pass"]
    assert "backend mine.py ran no case" in outcome.stdout


def test_a_backend_never_sees_the_stated_output(cli):
    backend = cli.write("echo.py", "def run(case):\n    return case.output.data")
    (result,) = cli("run", cli.write("specs/product.yaml", MUL), "-b", backend).results
    assert (result["status"], result["expected_from"]) == ("error", "spec")
    assert "NoneType" in result["message"]


def test_changed_inputs_reach_no_other_case_or_backend(cli):
    first = (
        "  - {name: c0, inputs: &same [{dtype: int32, shape: [1], data: [2]}, {dtype: int32, shape: [1], data: [3]}]}"
    )
    others = "".join(f"\n  - {{name: c{n}, inputs: *same}}" for n in range(1, 12))
    spec = cli.write("specs/shared.yaml", f"op: mul\ncases:\n{first}{others}")
    backend = cli.write("mine.py", "def run(case):\n    a, b = (x.data for x in case.inputs)\n    a *= b\n    return a")
    outcome = cli("run", spec, "-b", backend, "-b", "numpy", "-j", 1)
    assert outcome.statuses == ["pass"] * 24


def test_an_entry_point_names_a_backend(cli):
    cli.write("site/acme_kernels.py", SOUND + "VERSION = '7.1'")
    cli.write("site/acme-7.1.dist-info/METADATA", "Metadata-Version: 2.1\nName: acme\nVersion: 7.1\n")
    cli.write("site/acme-7.1.dist-info/entry_points.txt", "[opconform.backends]\nacme = acme_kernels\n")
    spec = cli.write("specs/product.yaml", MUL)
    outcome = cli("run", spec, "-b", "acme", env={"PYTHONPATH": str(cli.folder / "site")})
    assert (outcome.status, outcome.by_name("acme")["small"]["status"]) == (0, "pass")
    assert outcome.report["backends"][0]["version"] == "7.1"


def test_only_an_error_of_the_backend_rejects_a_case(cli):
    answers = {
        "raise ValueError('too large')": "pass",
        "return case.inputs[0].data": "fail",
        "return None": "error",
        "import os; os.abort()": "crash",
        "raise NotImplementedError": "unsupported",
        "assert not case.reject; return case.inputs[0].data": "fail",  # the flag would give the answer away
    }
    spec = """
        op: avg_pool
        cases:
          - name: kernel_larger_than_input
            attrs: {kernel: [5, 5]}
            inputs: [{dtype: float32, shape: [1, 2, 2, 1]}]
            output: reject
    """
    files = [cli.write(f"b{n}.py", f"def run(case):\n    {answer}") for n, answer in enumerate(answers)]
    outcome = cli("run", cli.write("specs/invalid.yaml", spec), *(f"-b{name}" for name in [*files, "numpy", "c"]))
    assert outcome.statuses == [*answers.values(), "pass", "pass"]


@pytest.mark.new_interpreter
@pytest.mark.slow
def test_the_printed_command_reruns_the_case(cli):
    spec = cli.write("my specs/it's.yaml", MUL + mul_case("other", "int32", 1))
    backend = cli.write("my kernels/$off.py", SOUND.replace("[1].data", "[1].data + 2"))
    first = cli("run", spec, "-b", backend, "--lsb", 1)
    command = next(line for line in first.stdout.splitlines() if line.startswith("  $ "))
    program, *arguments = shlex.split(command.removeprefix("  $ "))
    again = cli(*arguments)
    assert (program, again.status) == ("opconform", 1)
    results = json.loads((cli.folder / "opconform-report/rerun.json").read_bytes())["results"]
    assert results == first.results[:1]
    assert results[0]["tolerance"] == "lsb 1"


def test_a_narrow_terminal_splits_no_number_and_no_command(cli):
    backend = cli.write("off.py", SOUND.replace("[1].data", "[1].data * -1000"))
    terminal = {"FORCE_COLOR": "1", "COLUMNS": "44", "TERM": "xterm"}
    lines = cli("run", cli.write("specs/product.yaml", MUL), "-b", backend, env=terminal).stdout.splitlines()
    assert "  output[2] is -18000, expected 18" in lines
    assert f"  $ opconform run specs/product.yaml -b off.py -k product/small {' '.join(RERUN_REPORTS)}" in lines


def test_markup_and_escape_codes_stay_text(cli):
    source = r"""
        import os
        def run(case):
            os.write(2, b"\x1b[2J[/red] :smile: <script>alert(1)</script> \xff\n")
            os.abort()
    """
    backend = cli.write("[bold]<i>\x1b[5m.py", source)
    outcome = cli("run", cli.write("specs/[red]<u>.yaml", MUL), "-b", backend)
    assert "\x1b" not in outcome.output
    assert r"CRASH [red]<u>/small on [bold]<i>\x1b[5m.py" in outcome.stdout
    assert r"operator   [bold]<i>\x1b[5m.py" in outcome.stdout
    assert r"| \x1b[2J[/red] :smile: <script>alert(1)</script> " + "\ufffd" in outcome.stdout
    html = (cli.folder / "opconform-report/report.html").read_text(encoding="utf-8")
    assert "<script>alert" not in html
    assert "[bold]<i>" not in html
    assert "[red]<u>" not in html

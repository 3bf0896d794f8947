"""However a run ends, it leaves no process behind."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytestmark = [pytest.mark.new_interpreter, pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")]

SPEC = "op: mul\nmatrix: {dtype: [int32], shape: [[1], [2], [3], [4]]}"
# Each call notes its executor, its worker and a child of its own.
BACKEND = """
import ctypes, os, pathlib, signal, subprocess

def run(case):
    child = subprocess.Popen(["sleep", "600"])
    pathlib.Path(f"pids-{os.getppid()}-{os.getpid()}-{child.pid}").touch()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if os.environ.get("HANG"):
        ctypes.PyDLL(None).sleep(600)  # in C, holding the interpreter's lock
    return case.inputs[0].data * case.inputs[1].data
"""


def noted(cli):
    return [tuple(map(int, path.name.split("-")[1:])) for path in cli.folder.glob("pids-*")]


def survivors(cli):
    return [pid for row in noted(cli) for pid in row if is_running(pid)]


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


@pytest.fixture
def arguments(cli):
    yield ["run", cli.write("specs/product.yaml", SPEC), "-b", cli.write("mine.py", BACKEND), "-j", "2"]
    for pid in survivors(cli):
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, signal.SIGKILL)


@pytest.fixture
def hung_run(cli, arguments):
    """A run whose two workers both hang."""
    with subprocess.Popen(
        [sys.executable, "-m", "opconform", *arguments, "--timeout", "600"],
        cwd=cli.folder,
        env={**os.environ, "HANG": "1"},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
    ) as process:
        try:
            assert eventually(lambda: len(noted(cli)) == 2)
            assert len(survivors(cli)) == 6
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize(("number", "status"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGHUP", -1), ("SIGKILL", -9)])
def test_a_signal_ends_everything(cli, hung_run, number, status):
    if signal.getsignal(signal.Signals[number]) == signal.SIG_IGN and number == "SIGHUP":
        pytest.skip("under nohup")
    os.killpg(hung_run.pid, signal.Signals[number])  # as a terminal sends it
    _, stderr = hung_run.communicate(timeout=30)
    assert hung_run.returncode == status
    assert stderr.strip() == ("Interrupted." if status == 130 else "")
    assert eventually(lambda: not survivors(cli))
    written = {path.name for path in (cli.folder / "opconform-report").iterdir()}
    assert written == ({"results.json", "report.html"} if status == 130 else set())


def test_a_killed_lane_ends_the_run_and_its_workers(cli, hung_run):
    os.kill(noted(cli)[0][0], signal.SIGKILL)  # as the kernel does when memory runs out
    _, stderr = hung_run.communicate(timeout=10)
    assert hung_run.returncode == 2
    assert "lower -j" in stderr
    assert eventually(lambda: not survivors(cli))


def test_a_finished_run_ends_what_backends_started(cli, arguments):
    assert cli(*arguments).status == 0
    assert len(noted(cli)) == 4
    assert len({worker for _, worker, _ in noted(cli)}) == 2  # one for each executor, not one for each case
    assert eventually(lambda: not survivors(cli))


@pytest.mark.slow
def test_results_do_not_depend_on_the_number_of_jobs(cli):
    spec = "op: mul\nmatrix: {dtype: [int8, float32], shape: [[1], [7], [2, 9], [300]], activation: [none, relu]}"
    cli.write("specs/product.yaml", spec + "\ncover: all")
    cli.write(
        "mine.py", "import os\ndef run(case):\n    return case.inputs[0].data if case.output.size > 1 else os.abort()"
    )
    one, three = (
        cli("run", "specs", "-b", "numpy", "-b", "mine.py", "-j", jobs, "--shrink-time", 120).report for jobs in (1, 3)
    )
    assert {result["status"] for result in one["results"]} == {"pass", "fail", "crash"}
    assert one | {"seconds": 0} == three | {"seconds": 0}

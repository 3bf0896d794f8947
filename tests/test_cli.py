"""The commands, their messages and the files they write."""

import contextlib
import json
import os
import pty
import re
import subprocess
import sys

import pytest

import opconform
from opconform.cli import progress
from opconform.errors import UserError
from opconform.files import check_writable, write_atomically

SPEC = """
op: mul
cases:
  - {name: small, inputs: [{dtype: int32, shape: [2], data: [2, 3]}, {dtype: int32, shape: [2], data: [5, 7]}]}
  - {name: small_floats, inputs: [{dtype: float32, shape: [2]}, {dtype: float32, shape: [2]}]}
"""


@pytest.fixture
def spec(cli):
    return cli.write("specs/product.yaml", SPEC)


@pytest.mark.new_interpreter
def test_a_run_with_defaults(cli, spec):
    outcome = cli("run", spec, "-j", 1)
    assert (outcome.status, outcome.report["format"]) == (0, 4)
    assert [
        tuple(result[key] for key in ("case", "op", "backend", "status", "expected_from")) for result in outcome.results
    ] == [
        (f"product/{name}", "mul", backend, "pass", "reference")
        for name in ("small", "small_floats")
        for backend in ("numpy", "tflite", "c")
    ]
    assert re.search(r"^mul +2 pass +2 pass +2 pass$", outcome.stdout, re.MULTILINE)
    assert str(cli.folder / "opconform-report/report.html") in outcome.stdout
    assert "\x1b" not in outcome.output


def test_reports_go_where_they_are_sent(cli, spec):
    outcome = cli("run", spec, "-b", "NumPy", "-k", "floats", "--json", "a/b.json", "--html", os.devnull)
    assert outcome.status == 0
    assert [r["case"] for r in json.loads((cli.folder / "a/b.json").read_text())["results"]] == ["product/small_floats"]
    assert not (cli.folder / "opconform-report").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-b", "tflit"], "did you mean 'tflite'?"),
        (["-b", "absent.py"], "absent.py: no such backend file"),
        (["-k", "absent"], "no case's id contains 'absent'"),
        (["absent.yaml"], "absent.yaml: no such file"),
        (["-j", "0"], "--jobs"),
        (["--timeout", "nan"], "not a finite number"),
        (["--json", "specs"], "it is a folder"),
    ],
)
def test_a_wrong_command_exits_with_2(cli, spec, arguments, message):
    outcome = cli("run", spec, *arguments)
    assert (outcome.status, outcome.report) == (2, None)
    assert message in outcome.stderr


@pytest.mark.new_interpreter
def test_version(cli):
    assert cli("--version").stdout.split()[-1] == opconform.__version__


def test_list_cases(cli, spec):
    assert cli("list", "cases", spec).stdout.splitlines() == [
        "product/small  mul int32 [2] [2]",
        "product/small_floats  mul float32 [2] [2]",
    ]


@pytest.mark.slow
def test_the_overview_says_why_a_backend_is_unavailable(cli):
    outcome = cli("list", env={"CC": "no-such-compiler"})
    assert outcome.status == 0
    for line in (r"avg_pool .*kernel", r"tflite +\d", r"c +unavailable: .*apt install gcc", r"\S*mul\S* +[\d,]+ cases"):
        assert re.search(f"^{line}", outcome.stdout, re.MULTILINE), line


def test_show_prefers_the_exact_id_and_refuses_to_guess(cli, spec):
    shown = cli("show", "product/small", spec).stdout
    assert [line for line in shown.splitlines() if line.startswith("[")] == ["[2 3]", "[5 7]", "[10 21]"]
    assert "from the reference" in shown
    vague = cli("show", "small", spec)
    assert vague.status == 2
    assert "2 ids contain 'small'" in vague.stderr


def test_a_terminal_gets_a_bar_and_its_cursor_back(cli, spec):
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "opconform", "run", spec, "-b", "numpy", "-j", "1"]
    screen = b""
    with subprocess.Popen(command, cwd=cli.folder, env={**os.environ, "TERM": "xterm"}, stdout=theirs, stderr=theirs):
        os.close(theirs)
        with os.fdopen(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):  # how Linux ends a terminal
            while chunk := terminal.read(4096):
                screen += chunk
    assert b"2/2" in screen
    assert screen.rindex(b"\x1b[?25l") < screen.rindex(b"\x1b[?25h") < screen.index(b"Conforms")


def test_the_help_cuts_no_commands_summary_short(cli):
    for group in ([], ["golden"], ["list"]):
        commands = cli(*group, "--help", env={"COLUMNS": "80"}).stdout.partition("Commands:")[2]
        assert commands
        assert "..." not in commands


def test_a_log_gets_plain_lines(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_LINES", 0)
    with progress.show_progress() as report:
        report(1200, 3400)
    assert capsys.readouterr().err == "1,200 of 3,400 cases\n"


@pytest.mark.slow
def test_a_long_build_is_announced_while_it_lasts(cli):
    cli("init")
    cli.write("slow-cc", 'until [ -e go ]; do sleep 0.1; done; exec cc "$@"')
    env = {**os.environ, "CC": "sh slow-cc", "OPCONFORM_CACHE": str(cli.folder / "cache")}
    command = [sys.executable, "-m", "opconform", "run", "-j", "1"]
    with subprocess.Popen(command, cwd=cli.folder, env=env, stderr=subprocess.PIPE, text=True) as process:
        note = process.stderr.readline()
        cli.write("go", "")
    assert note == "Building kernels; later runs compile only what changed.\n"
    assert process.returncode == 0


def test_writing_keeps_a_link_and_the_files_permissions(tmp_path):
    (target := tmp_path / "target").touch(mode=0o600)
    (link := tmp_path / "link").symlink_to(target)
    write_atomically(link, "new")
    assert (link.is_symlink(), target.read_text(), target.stat().st_mode & 0o777) == (True, "new", 0o600)
    assert sorted(tmp_path.iterdir()) == [link, target]


@pytest.mark.parametrize(
    ("name", "cause"), [("x" * 300, "too long"), ("file/report", "Not a directory"), ("loop", "symbolic links")]
)
def test_a_path_that_cannot_be_written_says_why(tmp_path, name, cause):
    (tmp_path / "file").touch()
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(UserError, match=cause):
        check_writable(tmp_path / name)
    with pytest.raises(UserError, match=cause):
        write_atomically(tmp_path / name, "")


def test_mirror_pad_does_not_default_to_zeros(cli):
    spec = cli.write("mirror.yaml", "op: MIRROR_PAD\nmatrix: {shape: [[3]], pads: [[[1, 1]]]}")
    refused = cli("run", spec, "-b", "numpy")
    assert refused.status == 2
    assert "mirror.yaml:1: MIRROR_PAD needs `mode`: reflect or symmetric" in refused.stderr

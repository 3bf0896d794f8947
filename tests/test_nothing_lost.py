"""No output destroys a file of another kind, no old report passes for a new one, and no stream changes a verdict."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from opconform import api
from opconform.errors import UserError
from opconform.file_kinds import kind_at, kind_of
from opconform.files import write_all
from opconform.judge.diff import compare_runs
from opconform.run.publish import render
from opconform.run.report_files import claim

STORED = Path(__file__).parent / "stored/format_1"
SPEC = "op: mul\nmatrix: {dtype: int32, shape: [[2..3]]}\n"
SOUND = "def run(case):\n    return case.inputs[0].data * case.inputs[1].data"
RUN = ("run", "specs", "-j1", "--shrink-time", "0", "-b")
REPORTS = ("--json", "r.json", "--html", "r.html", "--junit", "r.xml", "--markdown", "r.md")
PYTEST = (sys.executable, "-m", "pytest", "-p", "no:cacheprovider")


@pytest.fixture
def project(cli):
    cli.write("specs/a.yaml", SPEC)
    cli.write("sound.py", SOUND)
    cli.write("off.py", SOUND + " + 1")
    return cli


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_each_report_is_known_by_its_content():
    run = api.read_results(STORED / "results.json")
    for kind in ("json", "html", "junit", "markdown", "differences", "diff-html", "diff-markdown"):
        assert kind_of(render(kind, compare_runs(run, run) if "diff-" in kind else run).encode()) == kind


@pytest.mark.parametrize("kind", ["json", "html", "junit", "markdown"])
def test_a_report_replaces_no_other_kind_of_file(tmp_path, kind):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("shard-*"))
    run = api.read_results(tmp_path / "results.json")
    (tmp_path / "results.json").write_text('{"my": "settings"}')
    for name, text in {"k.h": "int k;", "README.md": "# Mine", "index.html": "<!doctype html>", "empty.py": ""}.items():
        (tmp_path / name).write_text(text)
    (tmp_path / "link").symlink_to("baseline.txt")
    before = contents(tmp_path)
    for path in before:
        with pytest.raises(UserError, match="would replace"):
            claim({kind: path})
        with pytest.raises(UserError, match="would replace"):
            api.write_report(run, kind, path)
    assert contents(tmp_path) == before


def test_commands_leave_goldens_alone(project):
    goldens = project.folder / project.write("golden/r.txt", (STORED / "golden/pools.txt").read_text())
    before, results = goldens.read_bytes(), STORED / "results.json"
    outcomes = [
        project(*RUN, "sound.py", "--html", goldens),
        project("diff", results, results, "--markdown", goldens),
        project("shrink", "a/", "specs", "-b", "off.py", "-o", goldens, "--force"),
        project("--opconform=specs", f"--opconform-html={goldens}", program=PYTEST),
    ]
    assert [outcome.status for outcome in outcomes] == [2, 2, 2, 4]
    assert all("it holds goldens" in outcome.stderr for outcome in outcomes)
    assert goldens.read_bytes() == before


def test_force_replaces_an_export_but_not_the_users_kernels(project):
    export = ("export", "specs", "--format", "c", "--force", "-o")
    assert [project(*export, place).status for place in ("out", "out/one.c")] == [0, 0]
    assert {kind_at(path) for path in (project.folder / "out").iterdir()} == {"c", "header"}
    kernels = project.folder / project.write("kernels.c", "int mine;")
    assert (project(*export, kernels).status, kernels.read_text()) == (2, "int mine;")
    write_all({project.folder / "out/one.c": (project.folder / "out/opc_cases.c").read_bytes()}, force=True)


@pytest.mark.parametrize("text", ["deviations:\n  - when: {op: mul}", "backends:\n  mine:\n    op: x"])
def test_a_nested_op_makes_no_spec(text):
    assert kind_of(text.encode()) == ""
    assert kind_of(b"\xef\xbb\xbf# mine\r\nOP: mul\r\n") == kind_of(b'{"cases": [], "op": "mul"}') == "spec"


@pytest.mark.parametrize("wrong", [["broken.py"], ["sound.py", "--tpyo"], ["sound.py", "--config", "no"]])
@pytest.mark.parametrize(("shard", "left"), [((), ["r.html", "r.json"]), (("--shard", "1/1"), [])])
def test_a_run_that_stops_leaves_no_report_that_passes_for_its_own(project, wrong, shard, left):
    project.write("broken.py", "def run(")
    assert project(*RUN, "sound.py", *shard, *REPORTS).status == 0
    reports = {path: path.read_bytes() for path in project.folder.glob("r.*")}
    (project.folder / "old.json").write_bytes(reports[project.folder / "r.json"])
    for path in reports:
        path.chmod(0o600)
    assert project(*RUN, *wrong, *shard, *REPORTS).status == 2
    assert sorted(path.name for path in project.folder.glob("r.*")) == left
    assert all((project.folder / name).read_bytes() == reports[project.folder / name] for name in left)
    assert "has not finished" in project(*(["merge"] if shard else ["diff", "old.json"]), "r.json").stderr
    assert project(*RUN, "off.py", *shard, *REPORTS).status == 1
    assert {path.stat().st_mode & 0o777 for path in reports} == {0o600}
    assert not list(project.folder.glob(".r.*"))


def test_other_commands_that_stop_retire_their_reports_but_not_their_input(project):
    project(*RUN, "sound.py", *REPORTS)
    assert project("merge", "r.json", "--json", "r.json", "--tpyo").status == 2
    assert project("report", "absent.json", "--junit", "r.xml").status == 2
    assert (project("diff", "r.json", "r.json").status, (project.folder / "r.xml").exists()) == (0, False)
    assert project("--opconform=absent", "--opconform-json=r.json", program=PYTEST).status == 4
    assert project("diff", "r.json", "r.json").status == 2


def test_a_printed_command_leaves_the_runs_reports_alone(project):
    printed = project(*RUN, "off.py", "-b", "c", "--misalign").stdout
    before = contents(project.folder / "opconform-report")
    command = next(line for line in printed.splitlines() if line.startswith("  $ "))
    again = subprocess.run([sys.executable, "-m", *shlex.split(command)[1:]], cwd=project.folder, capture_output=True)
    assert again.returncode == 1, again.stderr
    assert before.items() < contents(project.folder / "opconform-report").items()


def in_shell(cli, redirection, *arguments, stdout=None):
    command = ["sh", "-c", f'exec "$0" -m opconform "$@" {redirection}', sys.executable, *arguments]
    done = subprocess.run(command, cwd=cli.folder, stdout=stdout, stderr=subprocess.PIPE, text=True)
    return done.returncode, done.stderr


def test_a_full_output_is_an_error_unless_the_run_fails(project):
    message = "cannot write to standard output: No space left on device\n"
    assert in_shell(project, ">/dev/full", "--help") == (2, message)
    assert in_shell(project, ">/dev/full", *RUN, "off.py") == (1, message)
    assert in_shell(project, "2>/dev/full", "run", "--tpyo") == (2, "")


@pytest.mark.slow
def test_a_closed_output_changes_no_status(project):
    reader, writer = os.pipe()
    os.close(reader)
    assert in_shell(project, "", *RUN, "sound.py", "--markdown", "/dev/stdout", stdout=writer) == (0, "")
    assert in_shell(project, "2>&1", *RUN, "off.py", stdout=writer) == (1, "")
    os.close(writer)
    assert in_shell(project, "<&- >&- 2>&-", *RUN, "sound.py") == (0, "")

"""--coverage counts the lines and branches of the user's sources, with the compiler's own tools."""

import json
import shutil
import subprocess

import pytest

from toolchains import emulated, missing, require_target

KERNEL = """\
#include "opconform.h"
int unused(int x) { return x > 0 && x < 9; } /* </td><script> */
opc_result opc_plan(const opc_params *p) {
    return opc_ok(0);
}
int opc_run(const opc_params *p, const opc_buffers *b) {
    const float *x = b->inputs[0];
    volatile float *y = b->output;
    for (int i = 0; i < p->output.size; i++) {
        if (x[i] == 77)
            *(volatile int *)0 = 1;
        y[i] = x[i];
    }
    return 0;
}
"""
SPEC = """
op: relu
cases:
  - {name: three, inputs: [{dtype: float32, shape: [3], data: [1, 2, 3]}]}
  - {name: two, inputs: [{dtype: float32, shape: [2], data: [4, 5]}]}
"""
CRASH = "  - {name: crash, inputs: [{dtype: float32, shape: [2], data: [1, 77]}]}\n"
CONFIG = "backends: {mine: {sources: [k.c, neon.c]}}"


@pytest.fixture
def project(cli):
    cli.write("k.c", KERNEL)
    cli.write("neon.c", "#ifdef NEVER\nint fast(void) { return 1; }\n#endif\n")
    cli.write("a.yaml", SPEC)
    cli.write("opconform.yaml", CONFIG)
    return cli


def files_of(report):
    (coverage,) = report["code_coverage"]
    return {file["path"]: file for file in coverage["files"]}


@pytest.mark.parametrize("target", ["host", *map(emulated, ("cortex-m4", "cortex-m55", "aarch64"))])
def test_each_case_counts_once(project, target):
    require_target(target)
    run = project("run", "a.yaml", "--coverage", "--target", target, "-j2")
    files = files_of(run.report)
    assert list(files) == ["k.c", "neon.c"]
    lines = files["k.c"]["lines"]
    assert (lines["2"], lines["4"], lines["10"], lines["11"], lines["12"]) == (0, 2, 3 + 2, 0, 3 + 2)
    assert sorted(files["k.c"]["branches"]["10"]) == [0, 5]
    assert "\n  Never entered: unused\n  No code on this target: neon.c\n" in run.stdout
    assert "--coverage" not in run.report["backends"][0]["details"]["flags"]  # the verdict is of the user's build


@pytest.mark.slow
def test_clang_counts_the_same_lines(project):
    if not shutil.which("llvm-cov"):
        missing("apt install clang llvm")
    file = files_of(project("run", "a.yaml", "--coverage", env={"CC": "clang"}).report)["k.c"]
    assert (file["lines"]["11"], file["lines"]["12"], sorted(file["branches"]["10"])[0]) == (0, 5, 0)
    assert [each["name"] for each in file["functions"] if not each["calls"]] == ["unused"]


def test_a_crash_and_the_search_for_its_cause_count_for_nothing(project):
    project.write("a.yaml", SPEC + CRASH)
    run = project("run", "a.yaml", "--coverage", "-j1", "--shrink-time", 1)
    assert run.statuses == ["pass", "pass", "crash"]
    assert files_of(run.report)["k.c"]["lines"]["12"] == 5


def test_a_second_run_starts_from_nothing_even_if_the_cache_lost_its_notes(project, tmp_path):
    cache = {"OPCONFORM_CACHE": tmp_path / "cache"}
    first = project("run", "a.yaml", "--coverage", env=cache).report
    for notes in (tmp_path / "cache").rglob("*.gcno"):
        notes.unlink()
    assert files_of(project("run", "a.yaml", "--coverage", env=cache).report) == files_of(first)


def test_shards_add_up_and_the_files_come_from_the_results(project):
    whole = project("run", "a.yaml", "--coverage").report
    for shard in (1, 2):
        project("run", "a.yaml", "--coverage", "--shard", f"{shard}/2", "--json", f"{shard}.json")
    project("merge", "1.json", "2.json", "--json", "all.json")
    assert files_of(json.loads((project.folder / "all.json").read_bytes())) == files_of(whole)
    assert project("report", "all.json", "--lcov", "c.info", "--annotated", "c.html").status == 0
    assert {"SF:k.c", "DA:12,5", "DA:11,0", "FNDA:0,unused"} < set((project.folder / "c.info").read_text().split("\n"))
    page = (project.folder / "c.html").read_text()
    assert "&lt;/td&gt;&lt;script&gt;" in page
    assert 'l11" class="missed"' in page and 'l10" class="partly"' in page and 'l12" class="ran"' in page


@pytest.mark.slow
def test_lcov_reads_the_file_and_finds_our_totals(project):
    if not shutil.which("lcov"):
        missing("apt install lcov")
    shown = project("run", "a.yaml", "--coverage").stdout
    command = ["lcov", "--rc", "lcov_branch_coverage=1", "--summary", "opconform-report/coverage.info"]
    summary = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=True).stdout
    totals = [line.partition("(")[2].rstrip(")") for line in summary.splitlines() if " of " in line]
    assert len(totals) == 3 and all(total in shown for total in totals)


def test_what_cannot_be_covered_is_said(project):
    assert "--coverage is for C backends, and numpy is not one" in project("run", "--coverage", "-b", "numpy").stderr
    project("run", "a.yaml", "--json", "plain.json")
    assert "run again with --coverage" in project("report", "plain.json", "--lcov", "c.info").stderr
    project.write("opconform.yaml", "backends: {mine: {sources: k.c, flags: --coverage}}")
    assert "--coverage among its flags reports nothing" in project("run", "a.yaml").stdout

"""Results say what they came from, so that `merge`, `diff` and `--last-failed` claim no more than was checked."""

import os
import shlex
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from conftest import Cli
from opconform import api
from opconform.errors import UserError
from opconform.execute.executors import Executors
from opconform.judge.diff import compare_runs
from opconform.reports.diff.summary import notes
from opconform.run import session
from opconform.run.merge import merge
from opconform.run.plan import Plan

STORED = Path(__file__).parent / "stored"
PROJECT = {
    "specs/a.yaml": "op: transpose\nmatrix: {dtype: int8, shape: [[2..3]], perm: [[0]]}",
    "adapter.c": """
        #include <assert.h>
        #include <string.h>
        #include "opconform.h"
        #include "off.h"
        opc_result opc_plan(const opc_params *p) { assert(p); return opc_ok(0); }
        int opc_run(const opc_params *p, const opc_buffers *b) {
            memcpy(b->output, b->inputs[0], opc_bytes(&p->output));
            *(char *)b->output += OFF + HEADER;
            return 0;
        }
        """,
    "include/off.h": "#define HEADER 0\n",
    "kernels.py": "import eager\ndef run(case):\n    from package import lazy\n    return case.inputs[0].data\n",
    "eager.py": "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).parent / 'far'))\nimport away\n",
    "far/away.py": "A = 0\n",
    "package/lazy.py": "B = 0\n",
    "program.py": "print('opconform 1 v', flush=True)\nwhile line := input():\n"
    "    if line.startswith('case'): print('unsupported', line[5:], 'no', flush=True)\n",
    "known.yaml": "include: [more.yaml]\n",
    "more.yaml": "deviations: [{name: a, when: {op: mul}, status: crash, reason: r, versions: all}]\n",
    "baseline.txt": "# opconform baseline, format 1\n# end\n",
    "opconform.yaml": """
        specs: specs
        baseline: baseline.txt
        tolerance: {ulp: 0}
        backends:
          mine: {sources: adapter.c, defines: [OFF=0], flags: [-g, "-IHERE/include"]}
          python: {backend: kernels.py, deviations: known.yaml}
          other: {backend: program, command: [PYTHON, "HERE/program.py"]}
        """,
}
EDITS = {
    "the compiler's flags of backend mine": ("opconform.yaml", "OFF=0", "OFF=1"),
    "file adapter.c of backend mine": ("include/off.h", "0", "1"),
    "option slack of backend mine": ("opconform.yaml", "{sources", "{slack: 8, sources"),
    "module kernels.py of backend python": ("kernels.py", "].data", "].data + 0"),
    "module lazy.py of backend python": ("package/lazy.py", "0", "1"),
    "module away.py of backend python": ("far/away.py", "0", "1"),
    "file program.py of backend other": ("program.py", "'no'", "'never'"),
    "the known deviations of backend python": ("more.yaml", "mul", "add"),
    "the configured tolerance of backend mine": ("opconform.yaml", "ulp: 0", "lsb: 1"),
    "the baseline": ("baseline.txt", "# end", "a/b mine crash -\n# end"),
    "--strict": ("opconform.yaml", "specs: specs", "specs: specs\nstrict: true"),
}


def checkout(folder, line_end="\n"):
    for name, text in PROJECT.items():
        Cli(folder).write(name, text.replace("HERE", str(folder)).replace("PYTHON", sys.executable))
        (folder / name).write_text((folder / name).read_text(), newline=line_end)
    return folder


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def shard(folder, index, **terms):
    plan = Plan(config=folder / "opconform.yaml", shard=(index, 2), shrink_time=0, **terms).with_configured_gate()
    with Executors(1) as executors:
        api.write_report(session.run(plan, executors), "json", folder / f"{index}.json")
    return folder / f"{index}.json"


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    return shard(checkout(tmp_path_factory.mktemp("first")), 1)


def test_one_project_merges_from_any_folder_and_cache(first, tmp_path, monkeypatch):
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    merged = merge([first, shard(checkout(tmp_path / "else where", "\r\n"), 2)])
    assert [result.status for result in merged.results] == ["pass", "pass", "unsupported"] * 2
    assert merged.warnings == api.read_results(first).warnings


def test_whatever_may_change_a_verdict_is_named(first, tmp_path):
    checkout(tmp_path)
    for name, old, new in EDITS.values():
        edit(tmp_path / name, old, new)
    second = shard(tmp_path, 2)
    with pytest.raises(UserError, match=r"(?s)different runs.*they differ in the baseline.*and \d other things"):
        merge([first, second])
    old, new = api.read_results(first), api.read_results(second)
    comparison = compare_runs(old, replace(new, results=old.results))
    assert {each.what for each in comparison.differences} >= set(EDITS)
    assert "The configured tolerance of backend mine: ulp 0 → lsb 1" in notes(comparison)


def test_merge_refuses_other_goldens_and_a_shard_that_recorded_its_failures(cli, first, tmp_path):
    project = cli.within(checkout(tmp_path))
    assert project("golden", "update", "-b", "numpy", "-j1").status == 0
    with pytest.raises(UserError, match=r"(?s)differ in --update-baseline.*differ in the goldens"):
        merge([first, shard(tmp_path, 2, update_baseline=True)])


def test_shards_of_format_1_merge_with_a_warning():
    merged = merge([STORED / "format_1/shard-1.json", STORED / "format_1/shard-2.json"])
    assert len(merged.results) == len(api.read_results(STORED / "format_1/results.json").results)
    assert "is not recorded" in merged.warnings[0]


@pytest.mark.slow
def test_an_edit_within_the_same_second_is_run(cli):
    cli.write("specs/a.yaml", PROJECT["specs/a.yaml"])
    cli.write("kernels.py", "import off\ndef run(case):\n    return case.inputs[0].data ^ off.OFF")
    for off in (0, 1):
        os.utime(cli.folder / cli.write("off.py", f"OFF = {off}"), (10**9, 10**9))
        assert cli("run", "specs", "-b", "kernels.py", "-j1", env={"PYTHONDONTWRITEBYTECODE": ""}).status == off


def test_diff_takes_no_wider_tolerance_for_a_pass(first):
    old = api.read_results(first)
    loose = replace(old, results=tuple(replace(each, tolerance="lsb 1", differing=1) for each in old.results))
    assert compare_runs(old, loose).regressed
    assert not compare_runs(loose, old).regressed


AGAIN = ("run", "-j1", "--shrink-time=0", "--json", "last.json")
FAULTY = """
import os

def run(case):
    return case.inputs[0].data ^ (str(case.output.size) in os.environ["WRONG"])
"""


def last(cli):
    return api.read_results(cli.folder / "last.json")


def test_last_failed_keeps_its_terms_and_outlasts_a_compile_error(cli):
    checkout(cli.folder)
    edit(cli.folder / "adapter.c", "return 0;", "volatile int n = 40; n = 1 << n; return 0;")
    shutil.move(cli.folder / "opconform.yaml", cli.folder / "ci.yaml")
    assert cli(*AGAIN, "--config", "ci.yaml", "-b", "mine", "--sanitize", "--timeout", 20, "--strict").status == 1
    earlier = last(cli)
    edit(cli.folder / "adapter.c", "volatile", "volatil")
    assert cli(*AGAIN, "--lf").status == 2
    edit(cli.folder / "adapter.c", "volatil", "volatile")
    assert cli(*AGAIN, "--lf").status == 1
    assert (last(cli).flags, last(cli).gate_flags) == (earlier.flags, ("--baseline", "baseline.txt", "--strict"))


def test_last_failed_owes_what_was_not_reached_or_not_run_again(cli):
    cli.write("specs/a.yaml", PROJECT["specs/a.yaml"].replace("2..3", "2..9"))
    cli.write("faulty.py", FAULTY)
    assert cli(*AGAIN, "specs", "-b", "faulty.py", "-x", env={"WRONG": "289"}).status == 1
    assert len(last(cli).results) < 7
    assert cli(*AGAIN, "--lf", env={"WRONG": "89"}).status == 1
    eight, nine = (result.case for result in last(cli).results if result.failed)
    part = cli(*AGAIN, "--lf", "-k", eight, env={"WRONG": "9"})
    assert (part.status, f"did not judge 1 case, such as {nine}" in part.stdout) == (0, True)
    assert cli(*AGAIN, "--lf", env={"WRONG": "9"}).status == 1


def test_last_failed_does_not_clear_a_backend_that_ran_nothing(cli):
    checkout(cli.folder)
    cli.write("faulty.py", FAULTY)
    cli(*AGAIN, "-b", "faulty.py", "-b", "other", "-b", "mine", "--misalign", env={"WRONG": "2"})
    again = cli(*AGAIN, "--lf", env={"WRONG": ""})
    assert (again.status, [result.status for result in last(cli).results]) == (1, ["pass"])
    assert "backend other ran no case" in again.stdout


def test_a_few_cases_cannot_choose_another_variant(cli):
    cli.write("specs/a.yaml", "op: mul\nmatrix: {dtype: int8, shape: [[200..202]], values: ties}")
    backend = """
        from opconform import ops
        from opconform.arithmetic.profiles import variants_of

        PROFILE = "xnnpack"

        def run(case):
            pick = variants_of(PROFILE)["arm64" if case.output.size == 200 else "avx2"]
            return ops.reference(case, pick(case, ops.operator(case.op).arithmetic(case)))
        """
    assert cli(*AGAIN, "specs", "-b", cli.write("fickle.py", backend)).status == 1
    (failure,) = (result for result in last(cli).results if result.failed)
    assert cli(*shlex.split(last(cli).rerun_command(failure))[1:]).status == 1
    assert cli(*AGAIN, "--lf").status == 1

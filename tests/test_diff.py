"""opconform diff."""

import pytest

from opconform.judge.diff import compare_runs
from opconform.reports.diff import html, markdown, terminal
from report_helpers import MARKUP, rendered, result, run_of

STEADY = result("steady", "pass")
BACKEND = """
import os

def run(case):
    return case.inputs[0].data * case.inputs[1].data + int(os.environ["FAULTS"][case.output.size - 2])
"""


def run_with(state):
    """From `status`, `status:digest` or `status::message`."""
    if state == "absent":
        return run_of(STEADY)
    status, digest, message = [*state.split(":"), "", ""][:3]
    return run_of(STEADY, result("case", status, digest=digest, message=message))


@pytest.mark.parametrize(
    ("old", "new", "kind", "regressed"),
    [
        ("pass", "pass", None, False),
        ("xpass", "pass", None, False),
        ("pass", "fail:a", "broke", True),
        ("xpass", "crash", "broke", True),
        ("pass", "unsupported", "broke", True),
        ("pass", "xfail:a", "broke", True),
        ("unsupported", "fail:a", "broke", True),
        ("unsupported", "xfail", "changed", False),
        ("unsupported::one", "unsupported::two", None, False),
        ("unsupported", "pass", "fixed", False),
        ("fail:a", "pass", "fixed", False),
        ("xfail:a", "xpass", "fixed", False),
        ("fail:a", "fail:a", None, False),
        ("crash::at 0x10", "crash::at 0x20", None, False),
        ("fail:a", "fail:b", "changed", True),
        ("error", "crash", "changed", True),
        ("fail:a", "unsupported", "changed", True),
        ("xfail", "unsupported", "changed", True),
        ("fail:a", "xfail:a", None, False),
        ("xfail:a", "fail:a", None, False),
        ("xfail:a", "fail:b", "changed", True),
        ("xfail:a", "xfail:b", "changed", False),
        ("xfail::SIGSEGV", "crash::SIGSEGV", None, False),
        ("xfail::SIGSEGV", "timeout::no answer", "changed", True),
        ("absent", "fail:a", "appeared", True),
        ("absent", "xfail:a", "appeared", False),
        ("absent", "unsupported", "appeared", False),
        ("absent", "pass", "appeared", False),
        ("pass", "absent", "vanished", False),
        ("fail:a", "absent", "vanished", False),
    ],
)
def test_the_rule(old, new, kind, regressed):
    comparison = compare_runs(run_with(old), run_with(new))
    assert [change.kind for change in comparison.changes] == ([kind] if kind else [])
    assert (comparison.regressed, comparison.unchanged) == (regressed, 1 if kind else 2)
    for report in (terminal, markdown, html):
        text = report.render(comparison)
        assert ("Regressed" in text, "spec/case" in text) == (regressed, bool(kind))


def test_only_a_new_problem_counts_but_incomplete_always_does():
    idle = run_of(STEADY, result("steady", "unsupported", "idle"))
    assert compare_runs(run_of(STEADY), idle).regressed
    assert not compare_runs(idle, idle).regressed

    lost = [result(name, "unsupported", fatal=True) for name in "ab"]
    assert not compare_runs(run_of(STEADY, *lost), run_of(STEADY, result("a", "pass"), lost[1])).regressed

    cut = run_of(STEADY, complete=False)
    assert compare_runs(cut, cut).regressed
    assert not compare_runs(cut, run_of(STEADY)).regressed


def test_users_text_stays_text():
    broken = result(MARKUP, "error", message=f"said {MARKUP} \x1b[2J [red]", cause=f"cause {MARKUP}")
    comparison = compare_runs(run_of(STEADY), run_of(STEADY, broken, flags=(MARKUP,)))
    prose, code, tags = rendered(markdown.render(comparison))
    assert all(f"{before}{MARKUP}" in prose for before in ("spec/", "said ", "cause ", "none → "))
    assert (code, tags) == ([comparison.new.rerun_command(broken) + "\n"], set())
    assert "<img" not in html.render(comparison)
    assert f"said {MARKUP} \\x1b[2J [red]" in terminal.render(comparison)


@pytest.mark.parametrize("long", ["x", "🐛" * 300, "\x01" * 1000], ids=len)
def test_markdown_stays_under_60_000_bytes_and_html_names_every_case(long):
    def side(*statuses):
        named = [(f"{kind}-{i}.", status, i) for kind, status in enumerate(statuses) if status for i in range(400)]
        return run_of(*(result(n, s, message=long, cause=f"{max(i, 150)}{long}") for n, s, i in named))

    comparison = compare_runs(side("pass", "error", None, "error", "error"), side("error", "crash", "error", "pass"))
    text, page = markdown.render(comparison), html.render(comparison)
    assert len(text.encode()) < 60_000
    assert all(f"### {kind} (400)" in text for kind in ("Broke", "Changed", "Appeared", "Fixed", "Vanished"))
    assert text.count("results. See the HTML report") == 5
    assert all(f"spec/0-{i}." in page for i in range(400))


def test_two_real_runs(cli):
    cli.write("kernels.py", BACKEND)
    for name, sizes, faults in (("old", "2..6", "00111"), ("new", "3..7", "012010")):
        spec = cli.write("product.yaml", f"op: mul\nmatrix: {{dtype: int32, shape: [[{sizes}]]}}")
        cli("run", spec, "-b", "kernels.py", "-j1", "--shrink-time=0", "--json", name, env={"FAULTS": faults})
    done = cli("diff", "old", "new", "--markdown", "d.md", "--html", "d.html")
    assert done.status == 1
    totals = "1 broke, 1 changed, 1 appeared, 1 fixed, 1 vanished, 1 unchanged, of which 1 still failing."
    for text in (done.stdout, *((cli.folder / name).read_text(encoding="utf-8") for name in ("d.md", "d.html"))):
        assert totals in text
    assert cli("diff", "new", "new").status == 0


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["missing"], "missing: No such file"),
        (["cut"], "cut short"),
        (["other"], "no case on one backend in common"),
        (["old", "--html", "old"], "would replace old"),
    ],
)
def test_bad_input_exits_2(cli, arguments, complaint):
    cli.write("old", run_of(STEADY).to_json())
    cli.write("cut", run_of(STEADY).to_json()[:-9])
    cli.write("other", run_of(result("steady", "pass", "theirs")).to_json())
    done = cli("diff", "old", *arguments)
    assert (done.status, complaint in done.stderr) == (2, True)

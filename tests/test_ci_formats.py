"""JUnit XML and the Markdown summary."""

import re
import shlex
from xml.etree import ElementTree

import pytest

from opconform.core.result import STATUSES, BackendRecord, Finding, Smallest
from opconform.reports import junit, markdown, markup
from report_helpers import MARKUP, rendered, result, run_of

SPEC = "op: mul\nmatrix: {dtype: int32, shape: [[2..4]]}\n"
NOISY = r"""
import os

def run(case):
    if case.output.size == 2:
        os.write(2, bytes(range(256)) + b"]]> </error> ``` \xed\xa0\x80 \xef\xbf\xbe")
        os.abort()
    return case.inputs[0].data * case.inputs[1].data + (case.output.size == 3)
"""


def parsed(run):
    return ElementTree.fromstring(junit.render(run).encode())


def outcomes(root):
    return [[child.tag for child in case if child.tag != "system-out"] for case in root.iter("testcase")]


def test_a_real_run_gives_both_formats_whatever_the_backend_printed(cli):
    run = ("run", cli.write("product.yaml", SPEC), "-b", cli.write("noisy.py", NOISY), "-j1", "--json", "r.json")
    assert cli(*run, "--junit", "a.xml", "--markdown", "a.md", "--shrink-time", 2).status == 1
    root = ElementTree.parse(cli.folder / "a.xml").getroot()
    assert outcomes(root) == [["error"], ["failure"], []]
    assert "\\x1b" in root.find(".//error").text
    assert "]]> </error>" in root.find(".//error").text

    prose, code, _ = rendered((cli.folder / "a.md").read_text(encoding="utf-8"))
    assert "Does not conform" in prose
    commands = [shlex.split(block) for block in code if block.startswith("opconform run")]
    assert len(commands) == 2
    assert re.search(r"Does not conform: 1 (crash|fail)\.", cli(*commands[0][1:], "--shrink-time=0").stdout)

    assert cli("report", "r.json", "--junit", "b.xml", "--markdown", "b.md").status == 0
    for suffix in ("xml", "md"):
        assert (cli.folder / f"a.{suffix}").read_bytes() == (cli.folder / f"b.{suffix}").read_bytes()
    assert cli("report", "r.json", "--junit", "r.json").status == 2


def test_each_status_has_its_element():
    fatal = [result("lost", "unsupported", fatal=True), result("strict", "xpass", fatal=True)]
    root = parsed(run_of(*(result(status, status) for status in STATUSES), *fatal))
    assert dict(zip([*STATUSES, "lost", "strict"], outcomes(root), strict=True)) == {
        **{name: [] for name in ("pass", "xpass")},
        **{name: ["failure"] for name in ("fail", "lost", "strict")},
        **{name: ["error"] for name in ("error", "crash", "timeout")},
        **{name: ["skipped"] for name in ("unsupported", "xfail")},
    }
    assert root[0].attrib == {"name": "mine", "tests": "10", "failures": "3", "errors": "3", "skipped": "2"}


def test_every_character_in_every_field_leaves_the_xml_well_formed():
    odd = "".join(map(chr, [*range(0xA0), 0xD800, 0xDCFF, 0xFFFE, 0xFFFF])) + "]]>"
    fields = dict.fromkeys(("backend", "message", "cause", "parameters", "log", "baseline", "deviation"), odd)
    run = run_of(*(result(odd + status, status, **fields) for status in STATUSES), complete=False)
    assert len(outcomes(parsed(run))) == len(STATUSES)


@pytest.mark.parametrize(
    ("run", "expected", "problem"),
    [
        (run_of(result("a", "pass"), result("b", "pass"), complete=False), [[], ["error"]], "incomplete"),
        (run_of(result("a", "unsupported", "idle"), result("a", "pass")), [["error"], []], "idle ran no case"),
        (run_of(complete=False), [["error"]], "incomplete"),
        (run_of(complete=False, backends=(BackendRecord("c", "c"),)), [["error"]], "incomplete"),
    ],
)
def test_a_run_that_fails_only_through_its_problems_is_not_green(run, expected, problem):
    assert outcomes(root := parsed(run)) == expected
    assert problem in root.find(".//error").get("message")
    assert problem in rendered(markdown.render(run))[0]


@pytest.mark.slow
def test_100_000_failures_stay_under_gitlab_s_size_limit():
    failure = {"message": "wrong " * 40, "log": "noise " * 300}
    xml = junit.render(run_of(*(result(f"{i:012x}", "fail", **failure) for i in range(100_000))))
    assert xml.count("<failure ") == 100_000
    assert len(xml.encode()) < 30_000_000


def test_users_text_stays_text_in_markdown():
    spec = "op: mul\n```\n````\n<b>\n"
    failure = result("```", "crash", MARKUP, message=f"said {MARKUP}", log="```\n<i>")
    finding = Finding(MARKUP, "crash", f"cause {MARKUP}", 1, ("mul",), failure.case, Smallest(1, MARKUP, "", spec))
    run = run_of(failure, findings=(finding,))
    prose, code, html = rendered(markdown.render(run))
    assert f"\n{MARKUP}\n" in prose  # a table's heading
    assert all(f"{word} {MARKUP}" in prose for word in ("said", "cause", "on"))
    assert code == ["```\n<i>\n", run.rerun_command(failure) + "\n", spec]
    assert html == {"<details><summary>Its spec</summary>", "</details>"}


@pytest.mark.parametrize("words", ["- a", "+ a", "1. a", "2) a", "---", "# a", "> a"])
def test_a_list_item_starts_no_block_of_its_own(words):
    assert rendered(markup.bullets([words], 100, "item"))[0] == words


def test_markdown_tells_how_results_depart_from_the_baseline():
    run = run_of(
        result("a", "fail", baseline="changed: the baseline has another output"),
        result("b", "unsupported", fatal=True, baseline="it passed"),
        result("c", "xpass", baseline="ticket 12"),
    )
    prose, _, _ = rendered(markdown.render(run))
    for line in ("fail spec/a on mine: changed", "unsupported spec/b on mine: it passed", "spec/c on mine: ticket 12"):
        assert line in prose


@pytest.mark.parametrize("long", ["x", "🐛" * 90, "<" * 2900, "\x01" * 9000], ids=len)
def test_markdown_stays_under_60_000_bytes_and_says_what_it_left_out(long):
    fields = {"message": long, "log": long, "baseline": long, "fatal": True}
    statuses = ("crash", "unsupported", "xpass")
    results = [result(status, status, f"{i}{long}", **fields) for i in range(400) for status in statuses]
    findings = [Finding(r.backend, "crash", long, 1, ("mul",), r.case, Smallest(1, long, "", long)) for r in results]
    text = markdown.render(run_of(*results, findings=tuple(findings[::3]), flags=(long,)))
    assert len(text.encode()) < 60_000
    assert f"Left out for room: {400 - text.count('### 1 failure')} failures" in text
    assert "### No longer supported (400)" in text

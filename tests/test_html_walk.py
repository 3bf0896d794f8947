"""Every view of real reports, in headless Chromium: many backends, a model and a diff. A script error fails a test."""
# ruff: noqa: F811

import re
import runpy
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from opconform.run.results_file import read_run
from spec_helpers import ROOT
from test_html_report import browser, cells, visit  # noqa: F401

pytestmark = pytest.mark.needs("browser")

PHONE = {"width": 390, "height": 760}
FAULTY = """
    import os, time
    import numpy as np
    from opconform import ops

    def run(case):
        luck = sum(case.id.encode())
        if case.id == "own/hangs":
            time.sleep(60)
        if luck % 97 == 0:
            os.abort()
        if luck % 89 == 0:
            raise ValueError("bad dims")
        if luck % 4 == 0 and not case.id.startswith("own/"):
            raise NotImplementedError("not this one")
        outputs = [np.array(y) for y in ops.references(case)]
        for flat in (y.reshape(-1) for y in outputs if luck % 3 == 0 or case.id.startswith("own/")):
            flat[-1:] = ~flat[-1:] if flat.dtype.kind in "biu" else flat[-1:] * 2 + 1
            flat[:1] = flat[-1:] if "EARLY" in os.environ else flat[:1]
        return outputs
"""
OWN = """
    op: max_pool
    cases:
      - {name: wide, attrs: {kernel: 3, padding: same}, inputs: [{dtype: int8, shape: [1, 12, 12, 1]}]}
      - {name: hangs, attrs: {kernel: 1}, inputs: [{dtype: int8, shape: [1, 1, 1, 1]}]}
"""


@pytest.fixture(scope="module")
def many(module_cli):
    own, faulty = module_cli.write("own.yaml", OWN), module_cli.write("faulty.py", FAULTY)
    backends = [word for name in ("numpy", "tflite", "xnnpack", "c", faulty) for word in ("-b", name)]
    files = ["--json", "many.json", "--html", "many.html"]
    outcome = module_cli("run", "built-in", own, *backends, "--sample", 900, "--shrink-time", 0, "--timeout", 5, *files)
    assert outcome.status == 1, outcome.output
    return module_cli.folder / "many.html"


@pytest.fixture(scope="module")
def own(module_cli, many):
    """The same two cases twice. In the second run, the first element is wrong too."""
    for name, env in (("old", {}), ("new", {"EARLY": "1"})):
        files = ["--json", f"{name}.json", "--html", f"{name}.html"]
        module_cli("run", "own.yaml", "-b", "faulty.py", "--shrink-time", 0, "--timeout", 3, *files, env=env)
    module_cli("diff", "old.json", "new.json", "--html", "diff.html")
    return module_cli.folder


def go(page, **view):
    page.evaluate("view => { location.hash = view }", urlencode(view))


def open_each_kind(page, run):
    """Opens one result of each operator, status, type and deviation, and returns how many those are."""
    kinds = {(r.op, r.status, r.failed and run.cases[r.case][0], r.deviation): r for r in run.results}
    for result in kinds.values():
        go(page, case=result.case, on=result.backend)
        page.wait_for_function(
            "title => document.querySelector('#case h3')?.textContent === title",
            arg=f"{result.status} {result.case} on {result.backend}",
        )
    return len(kinds)


def test_every_kind_of_result_opens(visit, many):
    run = read_run(many.with_suffix(".json"))
    assert {result.status for result in run.results} >= {"pass", "fail", "xfail", "crash", "error", "unsupported"}
    assert open_each_kind(visit(many), run) > 300


def test_every_link_above_the_list_finds_results(visit, many):
    page = visit(many)
    links = page.eval_on_selector_all(
        "#deviations a[href^='#'], .cause a[href^='#'], .banner a", "all => all.map(a => a.hash)"
    )
    assert len(links) > 10
    for link in links:
        page.evaluate("hash => new Promise(done => { location.hash = hash; setTimeout(done) })", link)
        expect(page.locator("#case h3")).to_be_visible()
        expect(page.locator("#matches")).not_to_have_text(re.compile("^0 "))


@pytest.mark.parametrize(
    ("query", "holds"),
    [
        ("crash", lambda result, listing: result.status == "crash"),
        ("ERROR", lambda result, listing: result.status == "error"),
        ("int16 conv", lambda result, listing: result.op == "conv" and ": int16 " in listing),
        ("stride [2,2]", lambda result, listing: "stride [2, 2]" in listing),
        ("xnnpack unsupported", lambda result, listing: (result.backend, result.status) == ("xnnpack", "unsupported")),
    ],
)
def test_a_search_counts_what_the_results_file_has(visit, many, query, holds):
    run = read_run(many.with_suffix(".json"))
    count = sum(holds(result, run.cases[result.case][1]) for result in run.results)
    assert count > 0
    expect(visit(many, q=query).locator("#matches")).to_have_text(re.compile(f"^{count:,} result"))


def test_the_view_of_support_counts_the_cases_that_ran(visit, many):
    page, run = visit(many), read_run(many.with_suffix(".json"))
    page.select_option("#supporter", "xnnpack")
    for fold in page.locator("#supported button.fold").all():
        fold.click()
    results = [r for r in run.results if (r.backend, r.op, run.cases[r.case][0]) == ("xnnpack", "conv", "int8")]
    ran = sum(result.status != "unsupported" for result in results)
    cell = page.locator("#supported a[href*='op=conv&dtype=int8']")
    expect(cell).to_have_attribute("title", f"{ran} of {len(results)} cases ran")
    cell.click()
    expect(page.locator("#matches")).to_have_text(f"{len(results)} results")


def test_on_a_phone_nothing_runs_off_the_page_and_the_worst_element_is_in_view(visit, many, own):
    for path in (many, own / "diff.html", own / "old.html"):
        page = visit(path)
        page.set_viewport_size(PHONE)
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    go(page, case="own/wide")
    for name in ("actual", "input"):
        chosen = page.locator(f"[data-map={name}] .chosen").last
        chosen.evaluate("cell => scrollBy(0, cell.getBoundingClientRect().top - 300)")
        expect(chosen).to_be_in_viewport(ratio=0.9)


def test_the_keyboard_leads_from_the_search_into_a_case_and_back(visit, many):
    page = visit(many)
    page.keyboard.press("/")
    page.keyboard.type("fail faulty.py")
    for key in ("Enter", "ArrowDown"):
        page.keyboard.press(key)
    second = page.locator("#list a").nth(1)
    expect(second).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#case")).to_be_focused()
    expect(page.locator("#case h3")).to_contain_text(second.locator("code").text_content())
    page.keyboard.press("Escape")
    expect(second).to_be_focused()
    page.go_back()
    page.go_back()
    expect(page.locator("input[name=q]")).to_have_value("")


def test_a_timeout_says_that_it_leaves_no_output(visit, own):
    page = visit(own / "old.html", case="own/hangs")
    expect(page.locator("#case")).to_contain_text("A timeout leaves no output")
    go(page, q="timeout")
    expect(page.locator("#list code")).to_have_text(["own/hangs"])


def test_a_diff_shows_the_value_that_changed(visit, own):
    page = visit(own / "diff.html", case="own/wide", on="faulty.py")
    expect(page.locator(".sides")).to_contain_text("1 value changed")
    was, now = cells(page, "was"), cells(page, "now")
    assert (was[0] != now[0], was[1:] == now[1:], len(now)) == (True, True, 144)
    expect(page.locator(".sides .card > h4")).to_contain_text(["Now, in new.json", "Was, in old.json"])


def test_every_kind_of_result_of_a_model_opens(visit, cli, monkeypatch):
    monkeypatch.chdir(cli.folder)
    for script in ("make_model.py", "device.py"):
        runpy.run_path(str(ROOT / "examples/small_model" / script), run_name="__main__")
    files = ["--json", "model.json", "--html", "model.html"]
    assert cli("check", "model.onnx", "--input", "image.npy", "--dumps", "dumps", *files).status == 1
    page = visit(cli.folder / "model.html")
    assert open_each_kind(page, read_run(cli.folder / "model.json")) >= 5
    page.set_viewport_size(PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_condition_for_rows_is_drawn_along_the_rows(visit, cli):
    spec = """
        op: select
        cases:
          - name: rows
            attrs: {broadcasting: rows}
            inputs: [{dtype: bool, shape: [2], data: [true, false]}, &a {dtype: int8, shape: [2, 3]}, *a]
    """
    cli("run", cli.write("own.yaml", spec), "-b", cli.write("faulty.py", FAULTY), "--html", "rows.html")
    shown = cells(visit(cli.folder / "rows.html"), "condition")
    assert shown == [shown[0]] * 3 + [shown[-1]] * 3 != [shown[0]] * 6

"""The HTML report, driven in headless Chromium."""

import json
import random
import shlex
import shutil
from base64 import b64encode
from dataclasses import replace
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright
from rich.text import Text

from opconform.core.result import BackendRecord, DeviationRecord, Result, Run, Sample, SpecRecord
from opconform.reports import html, terminal
from opconform.run.results_file import read_run
from opconform.run.tensor_diffs import MOST_BYTES
from toolchains import missing

EXAMPLE = Path(__file__).parents[1] / "examples/faulty_backend"
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]
MARKUP = "</script><img src=x onerror=alert(1)><b>'&amp;"

SPECS = {
    "pool": """
        op: max_pool
        cases:
          - name: first
            attrs: {kernel: [1, 2], padding: [[0, 0], [1, 0]], pad_mode: reflect}
            inputs: [{dtype: int8, shape: [1, 2, 1, 3], layout: NCHW, data: [1, 2, 3, 10, 30, 20]}]
          - name: line
            attrs: {kernel: 2, stride: 2, rounding: ceil}
            inputs: [{dtype: int8, shape: [1, 3, 1], data: [4, 5, 6]}]
          - name: volume
            attrs: {kernel: [2, 1, 1]}
            inputs: [{dtype: int8, shape: [1, 3, 1, 1, 1], data: [7, 8, 9]}]
          - {name: large, attrs: {kernel: 3, padding: same}, inputs: [{dtype: float32, shape: [1, 90, 90, 8]}]}
    """,
    "grouped": """
        op: conv
        cases:
          - name: two
            inputs:
              - {dtype: float32, shape: [1, 1, 1, 4], data: [1, 2, 3, 4]}
              - {dtype: float32, shape: [6, 1, 1, 2]}
    """,
    "pad": """
        op: pad
        cases:
          - name: constant
            attrs: {pads: [[1, 2]], mode: constant, value: 9}
            inputs: [{dtype: int8, shape: [2], data: [1, 2]}]
    """,
    "<i>mul": """
        op: mul
        cases:
          - {name: scalar, inputs: [{dtype: int32, shape: [], data: [2]}, {dtype: int32, shape: [], data: [3]}]}
          - {name: rank6, inputs: [&six {dtype: float32, shape: [2, 2, 2, 2, 2, 2]}, *six]}
          - {name: special, inputs: [&three {dtype: float32, shape: [3], data: [1, 2, 3]}, *three]}
          - {name: shape, inputs: [*three, *three]}
          - {name: dtype, inputs: [*three, *three]}
          - {name: crash, inputs: [*three, *three]}
          - {name: sound, inputs: [*three, *three]}
    """,
}
BACKEND = f"""
    import os
    import numpy as np
    from opconform import ops

    def run(case):
        y, name = np.array(ops.reference(case)), case.id.partition("/")[2]
        if name == "crash":
            os.write(2, {MARKUP.encode()!r})
            os.abort()
        odd = dict(sound=y, shape=y.reshape(1, -1), dtype=y.astype(float), special=np.float32([np.nan, 4, -np.inf]))
        if name in odd:
            return odd[name]
        y.flat[-1] += 1
        return y
"""


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if path is None:
        missing("apt install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens a report. A console message, a script's error or a request for anything else fails the test."""
    context, troubles = browser.new_context(), []

    def visit(path, **view):
        page = context.new_page()
        page.on("console", lambda message: troubles.append(message.text))
        page.on("pageerror", lambda error: troubles.append(error.stack))
        page.on("request", lambda request: request.url.startswith(path.as_uri()) or troubles.append(request.url))
        page.goto(path.as_uri() + (f"#{urlencode(view)}" if view else ""))
        page.wait_for_selector("body[data-ready]")
        return page

    yield visit
    context.close()
    assert troubles == []


@pytest.fixture(scope="module")
def example(module_cli):
    files = ["--json", "example.json", "--html", "example.html"]
    outcome = module_cli("run", EXAMPLE / "specs", "-b", EXAMPLE / "kernels.py", "--shrink-time", 60, *files)
    assert outcome.status == 1, outcome.output
    return module_cli.folder / "example.html"


@pytest.fixture(scope="module")
def odd(module_cli):
    """Most cases have their last element 1 too high."""
    specs = [module_cli.write(f"specs/{name}.yaml", text) for name, text in SPECS.items()]
    backend = module_cli.write("it's.py", BACKEND)
    outcome = module_cli("run", *specs, "-b", backend, "--shrink-time", 0, "--json", "odd.json", "--html", "odd.html")
    assert outcome.status == 1, outcome.output
    return module_cli.folder / "odd.html"


def cells(page, name, kind=""):
    return page.locator(f'[data-map="{name}"] .cell{kind}').all_text_contents()


def made_up(results, backends, **fields):
    return Run("0", 1.0, (), (SpecRecord("s", "", len(results), 0),), tuple(backends), (), tuple(results), **fields)


def saved(run, folder):
    (folder / "report.html").write_text(html.render(run), encoding="utf-8")
    return folder / "report.html"


@pytest.mark.needs("browser")
def test_the_example_names_both_bugs_and_offers_their_specs(visit, example):
    page, findings = visit(example), read_run(example.with_suffix(".json")).findings
    expect(page.locator("h1")).to_contain_text("Does not conform")
    expect(page.locator(".cause h3")).to_contain_text(["padding is counted in the divisor", "single rounding"])
    page.locator(".cause summary").first.click()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_text("Copy spec").first.click()
    expect(page.get_by_text("Copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == findings[0].smallest.spec
    page.get_by_text("open an example").last.click()
    expect(page.locator("#case h3")).to_contain_text(findings[1].example)
    expect(page.locator("#matches")).to_contain_text(f"{findings[1].count} results")


@pytest.mark.needs("browser")
def test_cells_and_search_filter_the_list(visit, example):
    page, results = visit(example), read_run(example.with_suffix(".json")).results
    passing = [result.case for result in results if (result.op, result.status) == ("mul", "pass")]
    page.locator("#table tr", has_text="mul").locator("a.pass").click()
    expect(page.locator("#list code")).to_have_text(passing)
    page.keyboard.press("/")
    page.keyboard.type(passing[-1][-8:].upper())
    expect(page.locator("#list code")).to_have_text(passing[-1:])
    page.get_by_text("Clear").click()
    expect(page.locator("#matches")).to_have_text(f"{len(results)} results")
    page.locator("#unsupported summary").click()
    page.locator("#unsupported a").click()
    expect(page.locator("#case")).to_contain_text("only quantized int8 is implemented")


@pytest.mark.needs("browser")
def test_a_case_follows_the_channel_the_pointer_and_the_keys(visit, odd):
    page = visit(odd, case="pool/first")
    # Channel 1 is 10 30 20, reflected to 30 10 30 20.
    assert cells(page, "expected") == ["30", "30", "30"]
    assert cells(page, "difference") == ["·", "·", "+1"]
    assert cells(page, "input") == ["30", "10", "30", "20"]
    assert cells(page, "input", ".chosen") == ["30", "20"]
    assert page.locator(".histogram span").all_text_contents() == ["0", "", "5", "+1", "", "1 fail"]
    page.select_option("select[name=channel]", "0")
    assert cells(page, "actual") == ["2", "2", "3"]
    page.locator("[data-map=actual] .cell").first.click()
    page.locator("[data-map=input] .cell").last.hover()  # on the way to the input, the choice stays
    expect(page.locator(".readout")).to_contain_text("[batch 0, channel 0, row 0, column 0] expected 2, actual 2")
    assert cells(page, "input", ".chosen.padding") == ["2"]
    page.locator("[data-map=actual]").press("ArrowRight")
    assert cells(page, "input", ".chosen") == ["1", "2"]
    page.get_by_role("button", name="Worst element").click()
    expect(page.locator(".readout")).to_contain_text("[batch 0, channel 1, row 0, column 2]")


@pytest.mark.parametrize(
    ("case", "shown"),
    [
        ("pool/line", {"actual": ["5", "7"], "input": ["4", "5", "6", ""]}),  # ceil adds a cell
        ("pool/volume", {"actual": ["10"], "input": ["8"]}),
        ("grouped/two", {"input": ["3"]}),  # the last filter is of the second group
        ("pad/constant", {"actual": ["9", "1", "2", "9", "10"], "input": ["9", "1", "2", "9", "9"]}),
        ("<i>mul/scalar", {"expected": ["6"], "actual": ["7"]}),
        ("<i>mul/rank6", {"difference": ["·", "·", "·", "+1"]}),
        ("<i>mul/special", {"actual": ["NaN", "4", "-∞"], "difference": ["NaN", "·", "-∞"]}),
        ("<i>mul/shape", {"expected": ["1", "4", "9"], "actual": ["1", "4", "9"], "difference": []}),
        ("<i>mul/dtype", {"actual": ["1", "4", "9"], "difference": []}),
        ("<i>mul/crash", {"expected": ["1", "4", "9"], "actual": []}),
    ],
)
@pytest.mark.needs("browser")
def test_odd_outputs_are_drawn(visit, odd, case, shown):
    page = visit(odd, case=case)
    assert {name: cells(page, name) for name in shown} == shown


@pytest.mark.needs("browser")
def test_a_large_output_is_cropped_around_its_worst_element_and_fits_a_phone(visit, odd):
    page = visit(odd, case="pool/large")
    expect(page.locator(".readout")).to_contain_text("[batch 0, channel 7, row 89, column 89]")
    expect(page.locator("#case")).to_contain_text("to 89 of 90")
    assert len(cells(page, "difference", ".wrong.chosen")) == 1
    assert len(cells(page, "input", ".chosen.padding")) == 5  # of the 3×3 window at a corner
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") == 360


@pytest.mark.needs("browser")
def test_markup_stays_text_and_commands_are_quoted(visit, odd):
    page, run = visit(odd, case="<i>mul/crash"), read_run(odd.with_suffix(".json"))
    expect(page.locator("#case h3")).to_have_text("crash <i>mul/crash on it's.py")
    expect(page.locator(".log")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0
    crash = next(result for result in run.results if result.status == "crash")
    assert shlex.split(page.locator("#case .copyable pre").first.text_content()) == shlex.split(
        run.rerun_command(crash)
    )


def test_the_results_file_alone_gives_the_same_page(odd):
    assert html.render(read_run(odd.with_suffix(".json"))) == odd.read_text(encoding="utf-8")
    assert len(json.loads(odd.with_suffix(".json").read_bytes())["exhibits"]) == 12


@pytest.mark.needs("browser")
def test_a_green_report_tells_of_deviations_and_distances(visit, tmp_path):
    known = [DeviationRecord("wraps", MARKUP, "1.0", "https://example.org/1"), DeviationRecord("old", "", "", "data:,")]
    result = Result("s/a", "mul", "b", "pass", "golden", "exact", elements=200, differing=3, distance=1)
    excused = [
        replace(result, case="s/b", status="xfail", deviation="wraps"),
        replace(result, case="s/c", status="xpass", deviation="old", differing=0, distance=0),
        replace(result, case="s/d", status="xfail"),
    ]
    run = made_up([result, *excused], [BackendRecord("b", "b", "2.1", "simd", "avx2", deviations=tuple(known))])
    page = visit(saved(run, tmp_path))
    expect(page.locator("#backends tbody")).to_contain_text("b 2.1 simd variant avx2 0.75% of 400 values")
    expect(page.locator("#deviations")).to_contain_text(MARKUP)
    assert [link.get_attribute("href") for link in page.get_by_text("Upstream").all()] == ["https://example.org/1"]
    page.locator(".banner a").click()
    expect(page.locator("#list code")).to_have_text(["s/c"])
    assert "XPASS 1 case on b passed in spite of known deviation old" in terminal.render(run)


@pytest.mark.needs("browser")
def test_a_backends_build_gets_the_whole_width_of_its_card(visit, tmp_path):
    backend = BackendRecord("b", "b", "2.1", "golden", details={"flags": "-I/" + "long" * 60})
    page = visit(saved(made_up([Result("s/a", "mul", "b", "pass", "golden", "exact")], [backend]), tmp_path))
    card, flags = page.locator("#backends .card").bounding_box(), page.get_by_text("flags: -I/").bounding_box()
    assert 0.9 * card["width"] < flags["width"] < card["width"]


def test_twelve_backends_fit_a_terminal_of_80_columns(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "xterm")
    names = [f"tensorflow-lite-{n:02}" for n in range(12)]
    results = [Result("s/a", "depthwise_conv", name, "crash", "golden", "exact") for name in names]
    lines = Text.from_ansi(terminal.render(made_up(results, [BackendRecord(n, n) for n in names]))).plain.splitlines()
    assert [line.split() for line in lines[2:14]] == [[name, "1", "depthwise_conv"] for name in names]


def large_run(diff):
    """100,000 results of which 10,000 fail, with logs and tensor diffs that do not compress."""
    rng, results = random.Random(0), []
    for i in range(100_000):
        result = Result(f"s/{rng.getrandbits(48):012x}", "mul", f"b{i // 10_000}", "pass", "golden", "exact")
        if i % 10 == 0:
            samples = tuple(Sample(str([rng.randrange(99)] * 4), *(str(rng.random()) for _ in "abc")) for _ in range(8))
            message, parameters, log = (rng.randbytes(n).hex() for n in (80, 120, 1000))
            result = replace(result, status="fail", samples=samples, message=message, parameters=parameters, log=log)
        results.append(result)
    noise = [b64encode(rng.randbytes(MOST_BYTES // 400)).decode() for _ in range(300)]
    exhibits = tuple(replace(diff, expected=replace(diff.expected, data=data)) for data in noise)
    return made_up(results, [BackendRecord(f"b{n}", f"b{n}") for n in range(10)], exhibits=exhibits)


@pytest.mark.needs("browser")
def test_a_large_run_stays_small_and_says_what_it_left_out(visit, odd, tmp_path):
    run = large_run(read_run(odd.with_suffix(".json")).exhibits[0])
    path, last = saved(run, tmp_path), run.results[-10]
    assert path.stat().st_size < 15_000_000
    page = visit(path, case=last.case)
    expect(page.locator("#matches")).to_have_text("100,000 results")
    expect(page.locator("footer")).to_contain_text("the tensors of 9,700 of 10,000 failures")
    expect(page.locator("footer")).to_contain_text("9,000 logs")
    for text in (last.message, last.parameters, last.samples[7].actual, run.rerun_command(last), "left out"):
        expect(page.locator("#case")).to_contain_text(text)


@pytest.mark.needs("browser")
def test_both_reports_tell_how_results_stand_to_the_baseline(visit, tmp_path):
    plain = Result("s/new", "mul", "b", "fail", "reference", "exact")
    results = [
        plain,
        replace(plain, case="s/known", status="xfail", baseline="ticket <b>12"),
        replace(plain, case="s/other", status="xfail", baseline="ticket 13"),
        replace(plain, case="s/fixed", status="xpass", baseline="ticket 14"),
        replace(plain, case="s/moved", baseline="changed: the baseline has another output"),
        replace(plain, case="s/never", status="unsupported"),
        replace(plain, case="s/lost", status="unsupported", baseline="it passed", fatal=True),
    ]
    run = replace(made_up(results, [BackendRecord("b", "b")], complete=False), problems=("the run is incomplete",))
    page = visit(saved(run, tmp_path))
    expect(page.locator("h1")).to_contain_text("Incomplete")
    for link, case, fact in (("1 known failure", "s/moved", "another output"), ("1 case", "s/lost", "fails the run")):
        page.locator(".banner a", has_text=link).click()
        expect(page.locator("#list code")).to_have_text([case])
        expect(page.locator("#case dl")).to_contain_text(fact)
    page.locator("#deviations tr", has_text="ticket <b>12").locator("a").click()
    expect(page.locator("#list code")).to_have_text(["s/known"])

    text = terminal.render(run)
    assert "CHANGED s/moved on b: the baseline has another output" in text
    assert "LOST s/lost on b: it passed" in text
    assert "XFAIL 1 case on b, in the baseline: ticket <b>12" in text
    assert "XPASS 1 case on b passed in spite of the baseline (ticket 14)" in text

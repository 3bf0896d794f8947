"""Every runtime on the built-in suite, in one command, and the pages that speak of it."""

import os
import re
from collections import Counter, defaultdict

import pytest

from built_in_specs import loaded
from opconform.judge.goldens import golden_path, read_goldens
from spec_helpers import ROOT
from wheels import WITHOUT_WHEEL, needs_wheel

SHARDS = 7  # `make differences` runs them all
BY_PROCESSOR = ("uint8_by_int8_saturates",)  # a backend has these on some processors of one variant
LEAST_PASSES = {
    **dict.fromkeys(
        ["tflite-micro", "tflite", "tflite-optimized", "xnnpack", "tensorflow-lite", "tensorflow", "onnxruntime"], 2000
    ),
    **dict.fromkeys(["onert", "deepboof", "acl"], 300),
}


def read_page(path):
    """By runtime: the line with its version and variant, and each operator's cells."""
    runtimes = {}
    for section in path.read_text().split("\n## ")[2:]:
        name, _, version, *lines = section.split("\n")
        rows = [[cell.strip() for cell in line.split("|")[1:-1]] for line in lines if line.startswith("|")][2:]
        runtimes[name] = version, {op: cells for op, *cells in rows}
    return runtimes


def distance(share):
    return int(share.partition("±")[2] or 0)


def test_the_page_of_differences_covers_every_runtime():
    page = read_page(ROOT / "docs/reference/differences.md")
    assert list(page) == list(LEAST_PASSES)
    for name, (_, rows) in page.items():
        assert sum(int(cells[0].replace(",", "")) for cells in rows.values()) >= LEAST_PASSES[name]


@pytest.mark.needs("runtime")
def test_all_runtimes_conform_in_one_command_and_as_the_page_says(cli):
    least_passes = {name: least for name, least in LEAST_PASSES.items() if name not in WITHOUT_WHEEL}
    listed = [] if os.environ.get("CI") else cli("list", "backends").stdout.splitlines()
    if missing := [line for line in listed if line.split()[0] in least_passes and "unavailable" in line]:
        pytest.skip("; ".join(missing))
    backends = [word for name in least_passes for word in ("-b", name)]
    run = cli("run", "--shard", f"1/{SHARDS}", "--timeout", "120", *backends, timeout=900)
    assert run.status == 0, run.output
    counts = Counter((result["backend"], result["status"]) for result in run.results)
    assert [name for name, least in least_passes.items() if counts[name, "pass"] < least / SHARDS] == []

    cli.write("results.json", (cli.folder / "opconform-report/results.json").read_text())
    cli("report", "results.json", "--differences", "page.md")
    fresh, published = read_page(cli.folder / "page.md"), read_page(ROOT / "docs/reference/differences.md")
    # With another version, or another CPU's variant, the figures may rightly differ.
    comparable = [name for name in fresh if fresh[name][0] == published[name][0]]
    assert comparable, "no runtime is as the page has it; run `make differences`"
    for name in comparable:
        for op, (_, arithmetics, share, deviations) in fresh[name][1].items():
            _, all_arithmetics, whole_share, all_deviations = published[name][1][op]
            assert set(arithmetics.split("<br>")) <= {"", *all_arithmetics.split("<br>")}, (name, op)
            assert set(deviations.split(", ")) <= {"", *BY_PROCESSOR, *all_deviations.split(", ")}, (name, op)
            assert distance(share) <= distance(whole_share), (name, op)


@needs_wheel("tflite-micro")
def test_the_readme_shows_the_four_answers(cli):
    command, table = re.search(
        r"\$ opconform (show quarter .*?)\n```\n\n(.*?)\n\n", (ROOT / "README.md").read_text(), re.S
    ).groups()
    shown = cli(*command.replace("examples/", f"{ROOT}/examples/").split())
    answers = [re.findall(r"-?\d+", part.partition("\n")[2]) for part in shown.stdout.strip().split("\n\n")[-4:]]
    assert answers == [cell.split() for cell in re.findall(r"`(.*?)`", table)]
    assert len({tuple(answer) for answer in answers}) == 4


@pytest.mark.slow
def test_the_manual_lists_what_no_third_party_confirms():
    """Words of attributes, and layouts, that occur in no golden confirmed by a runtime that is not ours."""
    confirmers = defaultdict(set)
    for spec in loaded("*"):
        goldens = read_goldens(golden_path(spec.path, spec.name)).goldens
        for case in (template.case for template in spec.templates):
            values = {name: "explicit" if isinstance(value, tuple) else value for name, value in case.attrs.items()}
            words = [(name, value) for name, value in values.items() if isinstance(value, str | bool)]
            words = [] if "quantized_multiplier" in values else words  # the manual names those as a whole
            for name, word in (*words, *(("layout", x.layout) for x in case.inputs if x.layout)):
                confirmers[case.op, name, word].update(goldens[case.id].confirmed_by)
    ours_only = {f"{op} {name}: {word}" for (op, name, word), names in confirmers.items() if names <= {"c"}}
    section = (ROOT / "docs/guides/goldens.md").read_text().partition("## What third parties confirm")[2]
    assert set(re.findall(r"`(\w+ \w+: \w+)`", section)) == ours_only


@pytest.mark.slow
def test_the_page_of_unconfirmed_goldens_is_current(cli):
    assert cli("golden", "unconfirmed").stdout == (ROOT / "docs/reference/unconfirmed.md").read_text(), (
        "run `make generated`"
    )

"""Every runtime on the whole built-in suite, in one command, and the pages that speak of it."""

import os
import re
from collections import Counter, defaultdict
from pathlib import Path

import pytest

from opconform.judge.goldens import golden_path, read_goldens
from opconform.spec.suite import find_specs, load_spec

ROOT = Path(__file__).parent.parent
LEAST_PASSES = {
    **dict.fromkeys(
        ["tflite-micro", "tflite", "tflite-optimized", "xnnpack", "tensorflow-lite", "tensorflow", "onnxruntime"], 2000
    ),
    **dict.fromkeys(["onert", "deepboof", "acl"], 300),
}


def sections(page):
    return {part.partition("\n")[0]: part for part in page.split("\n## ")[2:]}


def test_all_runtimes_conform_and_the_page_of_differences_is_current(cli):
    listed = cli("list", "backends").stdout.splitlines()
    missing = [line for line in listed if line.split()[0] in LEAST_PASSES and "unavailable" in line]
    if missing and not os.environ.get("CI"):
        pytest.skip("; ".join(missing))
    run = cli("run", "--timeout", "120", *(word for name in LEAST_PASSES for word in ("-b", name)), timeout=1800)
    assert run.status == 0, run.output
    counts = Counter((result["backend"], result["status"]) for result in run.results)
    for name, least in LEAST_PASSES.items():
        assert counts[name, "pass"] >= least
        assert counts[name, "xfail"] < 0.02 * (counts[name, "pass"] + counts[name, "xfail"]), name

    cli.write("results.json", (cli.folder / "opconform-report/results.json").read_text())
    cli("report", "results.json", "--differences", "page.md")
    fresh, published = (sections(path.read_text()) for path in (cli.folder / "page.md", ROOT / "docs/differences.md"))
    assert list(fresh) == list(published) == list(LEAST_PASSES)
    # A section's third line names the version and the CPU's variant. With another, its figures may rightly differ.
    comparable = [name for name in fresh if fresh[name].split("\n")[2] == published[name].split("\n")[2]]
    assert comparable, "no runtime is as the page has it; run `make differences`"
    for name in comparable:
        assert fresh[name] == published[name], "run `make differences`"


def test_the_readme_shows_the_four_answers(cli):
    command, table = re.search(
        r"\$ opconform (show quarter .*?)\n```\n\n(.*?)\n\n", (ROOT / "README.md").read_text(), re.S
    ).groups()
    shown = cli(*command.replace("examples/", f"{ROOT}/examples/").split())
    answers = [re.findall(r"-?\d+", part.partition("\n")[2]) for part in shown.stdout.strip().split("\n\n")[-4:]]
    assert answers == [cell.split() for cell in re.findall(r"`(.*?)`", table)]
    assert len({tuple(answer) for answer in answers}) == 4


def test_the_manual_lists_what_no_third_party_confirms():
    """Words of attributes, and layouts, that occur in no golden confirmed by a runtime that is not ours."""
    confirmers = defaultdict(set)
    for path in find_specs([]):
        goldens = read_goldens(golden_path(path)).goldens
        for case in (draft.case for draft in load_spec(path).drafts):
            values = {name: "explicit" if isinstance(value, tuple) else value for name, value in case.attrs.items()}
            words = [(name, value) for name, value in values.items() if isinstance(value, str | bool)]
            for name, word in (*words, *(("layout", x.layout) for x in case.inputs if x.layout)):
                confirmers[case.op, name, word].update(goldens[case.id].confirmed_by)
    ours_only = {f"{op} {name}: {word}" for (op, name, word), names in confirmers.items() if names <= {"c"}}
    section = (ROOT / "docs/goldens.md").read_text().partition("## What third parties confirm")[2]
    assert set(re.findall(r"`(\w+ \w+: \w+)`", section)) == ours_only

"""A quick sample of the catch-rate benchmark, and that its lists still fit the kernels."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from benchmarks.catch_rate.changes import equivalents, faults, mutants, reported
from benchmarks.catch_rate.outcomes import Outcome
from benchmarks.catch_rate.report import report
from benchmarks.catch_rate.sources import Sources

from opconform import ops
from opconform.backends.c.options import KERNELS
from opconform.formats.tflite.table import entries
from opconform.ops.elementwise.comparison import Comparison
from opconform.ops.elementwise.logic import Logical, Select
from opconform.ops.movement import Movement
from opconform.ops.movement.shapes import BroadcastArgs, ShapeOf

WITHOUT_ARITHMETIC = (Movement, Comparison, Logical, Select, ShapeOf, BroadcastArgs)  # the runtimes confirm these

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def sources():
    return Sources(KERNELS.sources[0].parent)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    path = tmp_path_factory.mktemp("catch_rate") / "outcomes.json"
    chosen = ["--op=fully_connected", "--op=quantize", "--op=leaky_relu", "--op=reshape"]
    command = [sys.executable, "-m", "benchmarks.catch_rate", *chosen, "--sample=20", f"--json={path}"]
    subprocess.run(command, cwd=ROOT, check=True)
    return {entry["name"]: Outcome(**entry) for entry in json.loads(path.read_bytes())["outcomes"]}


@pytest.mark.slow
def test_the_suite_catches_the_sample_except_what_is_equivalent(outcomes):
    built = {name: outcome for name, outcome in outcomes.items() if not outcome.unbuilt}
    assert len(built) >= 25
    assert {name for name, outcome in built.items() if not outcome.caught_by} == built.keys() & equivalents().keys()


@pytest.mark.slow
def test_plain_cases_catch_less(outcomes):
    def caught(name):
        return outcomes[name].plain_exact, outcomes[name].plain_within_one

    assert caught("reshape copies whole words past the end") == (False, False)  # all 120 elements: whole words
    assert caught("fully_connected drops the tail after 64 terms") == (False, False)  # no row is longer
    assert caught("leaky_relu reads one element past the end") == (True, True)


def test_every_operator_of_tflite_has_code_to_mutate_and_no_refusal_is_mutated(sources):
    definitions = {mutant.definition for mutant in mutants(sources)}
    with_code = set().union(*map(sources.operators_of, definitions))
    may_lack = {name for name, op in ops.operators().items() if isinstance(op, WITHOUT_ARITHMETIC)}
    assert set(entries()) - may_lack <= with_code <= set(ops.operators())
    assert [definition.name for definition in definitions if "check" in definition.name] == []


def test_the_lists_fit_the_kernels(sources):
    assert all(sources.operators_of(fault.definition) for fault in faults(sources) + reported(sources))


def test_only_an_equivalent_mutant_that_nothing_catches_is_left_out():
    outcomes = [
        Outcome("caught", "bound", caught_by="a/1", plain_exact=True),
        Outcome("survivor", "bound"),
        Outcome("equivalent", "bound"),
        Outcome("mislabelled", "bound", caught_by="a/2"),
        Outcome("unchanged", "cast", "same object code"),
    ]
    text = "\n".join(report("Mutants", outcomes, {"equivalent": "why", "mislabelled": "why"}))
    assert "Left out: 1 same object code, 1 listed as equivalent." in text
    assert "| **all** | 3 | 2 (66.7%) | 1 (33.3%) | 0 (0.0%) |" in text
    assert text.endswith("- survived: `survivor`\n- wrongly listed as equivalent: `mislabelled`")

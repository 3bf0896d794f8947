"""`--sample`: a fixed part of the suite, which the verdict owns up to."""

from itertools import pairwise

import pytest

from opconform import api
from opconform.run.sample import sampled
from opconform.run.selection import select_specs

MANY = "op: [relu, abs]\nmatrix: {dtype: [float32], shape: [[1], [2], [3], [4], [5], [6], [7], [8], [9], [10]]}\n"
FEW = "op: neg\nmatrix: {shape: [[1], [2]]}\n"


@pytest.fixture
def run(cli):
    cli.write("specs/many.yaml", MANY)
    cli.write("specs/few.yaml", FEW)
    return lambda *flags: cli("run", "specs", "-b", "numpy", "-j1", *flags)


def ids(run):
    return {result["case"] for result in run.results}


def test_a_sample_meets_each_operator_and_says_what_it_leaves_out(run):
    sample = run("--sample", "3")
    assert (sample.status, sorted(result["op"] for result in sample.results)) == (0, ["abs", "neg", "relu"])
    assert "Warning: this is a sample of 3 of the 22 cases; the others were not checked" in sample.stdout


def test_a_sample_is_fixed_and_holds_every_smaller_one(run):
    samples = [ids(run("--sample", count)) for count in (4, 4, 9, 21)]
    assert list(map(len, samples)) == [4, 4, 9, 21]
    assert all(smaller <= larger for smaller, larger in pairwise(samples))


def test_a_sample_as_large_as_the_suite_is_the_suite(run):
    whole = run("--sample", "22")
    assert (len(whole.results), whole.report["warnings"]) == (22, run().report["warnings"])


def test_shards_of_a_sample_merge_into_it_and_not_into_another(cli, run):
    for name, count, shard in (("a", 7, "1/2"), ("b", 7, "2/2"), ("other", 8, "2/2")):
        run("--sample", count, "--shard", shard, "--json", f"{name}.json")
    merged = cli("merge", "a.json", "b.json")
    assert "a sample of 7 of the 22 cases" in merged.stdout
    assert ids(merged) == ids(run("--sample", "7"))
    assert cli("merge", "a.json", "other.json").status == 2


def test_a_baseline_keeps_the_entries_that_a_sample_leaves_out(cli, run):
    cli.write("wrong.py", "def run(case):\n    return case.inputs[0].data * 0 + 9\n")
    flags = ("run", "specs", "-b", "wrong.py", "-j1", "--shrink-time", "0", "--baseline", "known.txt")
    cli(*flags, "--update-baseline")
    cli(*flags, "--update-baseline", "--sample", "5")
    assert cli(*flags).statuses == ["xfail"] * 22


@pytest.mark.parametrize("count", [0, -1, 2.5, "9"])
def test_a_sample_is_a_whole_number_from_1(run, count):
    assert isinstance(count, str) or run("--sample", count).status == 2
    with pytest.raises(api.UserError, match="sample is"):
        api.run(sample=count)


@pytest.mark.slow
def test_a_sample_of_the_built_in_suite_meets_every_operator_and_then_every_spec():
    specs = select_specs([])
    templates = {template.id: template for spec in specs for template in spec.templates}
    operators = {template.case.op for template in templates.values()}
    assert {templates[id].case.op for id in sampled(specs, len(operators))} == operators
    assert {id.partition("/")[0] for id in sampled(specs, len(specs))} == {spec.name for spec in specs}

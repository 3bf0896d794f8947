"""Baselines, and what else makes a run a gate."""

import pytest

from opconform import api

SPEC = """
op: mul
matrix:
  dtype: int32
  shape: [[2..7]]
"""
BACKEND = """
import json, os, pathlib

def run(case):
    fault = json.loads(pathlib.Path("faults.json").read_text()).get(str(case.output.size), 0)
    if fault == "crash":
        os.abort()
    if fault == "decline":
        raise NotImplementedError("not any more")
    return case.inputs[0].data * case.inputs[1].data + fault
"""
GATE = ("run", "specs", "-b", "kernels.py", "-j1", "--shrink-time", "0", "--baseline", "known.txt")


@pytest.fixture
def team(cli):
    """Sets the faults by output size, then runs the gate."""
    cli.write("specs/product.yaml", SPEC)
    cli.write("kernels.py", BACKEND)

    def run(faults, *flags):
        cli.write("faults.json", str({str(size): fault for size, fault in faults.items()}).replace("'", '"'))
        return cli(*GATE, *flags)

    return run


def entries(cli):
    return [line for line in (cli.folder / "known.txt").read_text().splitlines() if line.startswith("product/")]


def test_a_team_s_story(cli, team):
    assert team({3: 1}).status == 2  # there is no baseline yet
    assert cli(*GATE[:-2]).status == 1
    assert team({3: 1}, "--update-baseline").status == 0

    green = team({3: 1})
    assert (green.status, green.statuses) == (0, ["pass", "xfail", "pass", "pass", "pass", "pass"])

    second = team({3: 1, 5: 1})
    assert (second.status, second.statuses) == (1, ["pass", "xfail", "pass", "fail", "pass", "pass"])

    for fault, status in ((2, "fail"), ("crash", "crash")):
        changed = team({3: fault})
        assert (changed.status, changed.statuses[1]) == (1, status)
        assert changed.results[1]["baseline"].startswith("changed")

    fixed = team({})
    assert (fixed.status, fixed.statuses[1]) == (0, "xpass")
    assert "xpass" in fixed.stdout
    assert team({}, "--strict").status == 1


def test_a_case_that_ran_must_not_become_unsupported(cli, team):
    team({3: 1, 7: "decline"}, "--update-baseline")
    for size in (2, 3):
        lost = team({3: 1, 7: "decline"} | {size: "decline"})
        assert lost.status == 1
        assert "no longer supports 1 case" in lost.stdout
    cli.write("specs/product.yaml", SPEC.replace("2..7", "2..8"))
    assert team({3: 1, 7: "decline", 8: "decline"}).status == 0  # a new case never ran


def test_reasons_survive_updates_and_editors(cli, team):
    team({3: 1, 4: 1}, "--update-baseline")
    path, (first, second) = cli.folder / "known.txt", entries(cli)
    text = path.read_text().replace(first, f"# ask the vendor\n{first.partition('  #')[0]}\t# ticket #7, très long")
    path.write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    team({3: 2, 4: 2}, "--update-baseline")
    assert entries(cli)[0].endswith("  # ticket #7, très long")
    assert entries(cli)[1].split()[3] != second.split()[3]
    assert f"# ask the vendor\n{entries(cli)[0]}" in path.read_text()
    assert "ticket #7, très long" in [result.get("baseline") for result in team({3: 2, 4: 2}).results]


def test_a_star_accepts_any_wrong_output(cli, team):
    team({3: 1}, "--update-baseline")
    path = cli.folder / "known.txt"
    path.write_text(path.read_text().replace(entries(cli)[0].split()[3], "*"))
    assert team({3: 9}).status == 0
    assert team({3: "crash"}).status == 1


def test_a_partial_update_leaves_the_other_entries(cli, team):
    every = dict.fromkeys(range(2, 8), 1)
    ids = [result["case"] for result in team(every, "--update-baseline").results]
    team({}, "--update-baseline", "--shard", "1/3")
    team({}, "--update-baseline", "-k", ids[1])
    assert [entry.split()[0] for entry in entries(cli)] == sorted([ids[2], ids[4], ids[5]])
    cli.write("specs/product.yaml", SPEC.replace("2..7", "2..4"))
    team(every, "--update-baseline")  # a whole spec: what is gone from it goes
    assert [entry.split()[0] for entry in entries(cli)] == sorted(ids[:3])


def test_names_stay_whole(cli):
    operand = "{dtype: int32, shape: [1], data: [2]}"
    case = f"{{name: 'a \"b\" #c/d', inputs: [{operand}, {operand}], output: {{data: [5]}}}}"
    gate = ("run", cli.write("odd one.yaml", f"op: mul\ncases: [{case}]"), "-b", "numpy", "--baseline", "known.txt")
    cli(*gate, "--update-baseline")
    assert cli(*gate).statuses == ["xfail"]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: text[: text.index("\n# Cases")], "cut short"),
        (lambda text: text.replace("format 2", "format 3"), "known.txt:1: this baseline has format 3"),
        (lambda text: text.replace(" fail ", " flaky "), "known.txt:3: the line is damaged"),
        (lambda text: "my notes\n", "not a baseline"),
    ],
)
def test_a_damaged_baseline_is_refused_and_kept(cli, team, damage, message):
    team({3: 1}, "--update-baseline")
    path = cli.folder / "known.txt"
    path.write_text(damaged := damage(path.read_text()))
    refused = team({3: 1}, "--update-baseline")
    assert (refused.status, path.read_text()) == (2, damaged)
    assert message in refused.stderr


def test_a_bare_run_is_the_configured_gate(cli, team):
    team({3: 1, 4: 5}, "--update-baseline", "--lsb", "1")
    config = "specs: [specs]\nbackends: {kernels.py: }\nbaseline: known.txt\ntolerance: {lsb: 1}\n"
    cli.write("opconform.yaml", config)
    bare = cli("run")
    assert (bare.status, bare.statuses) == (0, ["pass", "pass", "xfail", "pass", "pass", "pass"])
    assert cli("run", "--lsb", "0").statuses[1] == "fail"
    cli.write("faults.json", "{}")
    cli.write("opconform.yaml", config + "strict: true")
    assert cli("run").status == 1


def test_fail_fast_stops_at_a_new_failure_only(cli, team):
    team({2: 1}, "--update-baseline")
    assert team({2: 1}, "--fail-fast").status == 0
    stopped = team({2: 1, 3: 1}, "--fail-fast")
    assert (stopped.status, stopped.report["complete"]) == (1, False)
    assert stopped.statuses[:2] == ["xfail", "fail"]
    assert len(stopped.results) < 6


def test_last_failed_reruns_only_those(cli, team):
    team({}, "--update-baseline")
    team({3: 1, 6: 1}, "--json", "last.json")
    assert cli("run", "--last-failed", "--json", "last.json").status == 1
    assert [result.elements for result in api.read_results(cli.folder / "last.json").results] == [3, 6]
    cli.write("faults.json", "{}")
    assert cli("run", "--last-failed", "--json", "last.json").status == 0
    assert "no case failed last time" in cli("run", "--last-failed", "--json", "last.json").stderr


def test_the_python_api(cli, team, monkeypatch):
    team({3: 1}, "--update-baseline")
    monkeypatch.chdir(cli.folder)
    run = api.run("specs", backends=["kernels.py"], jobs=1)
    assert (run.conforms, [result.elements for result in run.results if result.failed]) == (False, [3])
    assert api.run("specs", backends=["kernels.py"], baseline="known.txt").conforms
    api.write_report(run, "json", "copy.json")
    assert api.read_results("copy.json") == run
    with pytest.raises(api.UserError, match="no case's id contains"):
        api.run("specs", select="absent")


def test_the_python_api_sets_no_tolerance_that_it_was_not_given():
    for tolerance in (None, {"lsb": 1}):
        run = api.run(backends="c", select="conv_float_sums/", tolerance=tolerance, jobs=1)
        assert (run.conforms, {result.tolerance for result in run.results}) == (True, {"derived bound"})


def test_a_report_never_replaces_a_spec(cli, team):
    before = (cli.folder / "specs/product.yaml").read_text()
    assert cli("run", "-b", "numpy", "--json", "specs/product.yaml", "specs").status == 2
    assert (cli.folder / "specs/product.yaml").read_text() == before


def test_an_answered_reject_case_has_its_cause_and_blames_no_cpu(cli):
    case = "{name: wide, attrs: {kernel: 5}, inputs: [{dtype: float32, shape: [1, 2, 2, 1]}], output: reject}"
    run = cli("run", cli.write("a.yaml", f"op: avg_pool\ncases: [{case}]"), "-b", "tflite-optimized")
    assert (run.status, run.report["problems"]) == (1, [])
    rule = "a window of 5 does not fit a padded axis of 2: shrink the kernel or add padding"
    assert run.results[0]["cause"] == f"an invalid case is answered instead of refused: {rule}"


def test_refusing_an_invalid_case_is_not_running_one(cli):
    x = "inputs: [{dtype: float32, shape: [1, 2, 2, 1]}]"
    cases = f"[{{name: fits, attrs: {{kernel: 2}}, {x}}}, {{name: wide, attrs: {{kernel: 5}}, {x}, output: reject}}]"
    cli.write("idle.py", "def run(case):\n    raise NotImplementedError if 2 in case.attrs['kernel'] else ValueError")
    run = cli("run", cli.write("a.yaml", f"op: avg_pool\ncases: {cases}"), "-b", "idle.py")
    assert (run.status, run.statuses) == (1, ["unsupported", "pass"])

"""Backends that are separate programs: real ones, in shell."""

import re
from pathlib import Path

import pytest

MANUAL = (Path(__file__).parents[1] / "docs" / "program-protocol.md").read_text(encoding="utf-8")


def block(language):
    return re.search(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[1]


def configure(cli, script):
    cli.write("opconform.yaml", block("yaml"))
    cli.write("reshape.sh", script)


def answering(arms):
    """A program that runs the arm for each case's one input value, with the case's number in $n."""
    return f"""
        echo opconform 1
        while read -r key value; do
            case $key in case) n=$value ;; input0.data) x=$value ;; end) case $x in {arms} esac ;; esac
        done
    """


def test_the_example_in_the_manual_conforms(cli):
    configure(cli, block("sh"))
    cli.write("mul.yaml", "{op: mul, cases: [{name: other, inputs: [&x {dtype: float32, shape: [1]}, *x]}]}")
    spec = """
        op: reshape
        cases:
          - name: floats
            inputs: [{dtype: float32, shape: [6], data: [.inf, -.inf, .nan, 1e-45, 3.4028234e38, 0.1]}]
            output: {shape: [2, 3]}
          - {name: long, inputs: [{dtype: int32, shape: [100, 200]}], output: {shape: [20000]}}
    """
    outcome = cli("run", cli.write("reshape.yaml", spec), "mul.yaml", "-b", "mine", "-j", 1)
    assert outcome.status == 0, outcome.output
    results = outcome.by_name()
    assert [results[name]["status"] for name in ("floats", "long", "other")] == ["pass", "pass", "unsupported"]
    assert results["other"]["message"] == "it only reshapes"
    assert outcome.report["backends"][0]["version"] == "reshape.sh 1.0"


def test_a_request_is_as_the_manual_shows_it(cli):
    configure(cli, "echo opconform 1; sed '/^end$/q' > request; echo 'ok 1 int8 1 1 2 1 : 2 7'; cat")
    spec = """
        op: avg_pool
        cases:
          - name: shown
            attrs: {kernel: [1, 2], stride: [1, 2], padding: same}
            inputs: [{dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 7], scale: 0.5}]
    """
    assert cli("run", cli.write("pool.yaml", spec), "-b", "mine", "-j", 1).status == 0
    assert (cli.folder / "request").read_text() == block("text")


def test_each_way_to_go_wrong_costs_one_case(cli):
    behaviours = {
        "signal": ("echo last words >&2; kill -SEGV $$", "crash", "SIGSEGV"),
        "killed": ("kill -KILL $$", "crash", "SIGKILL"),
        "exit": ("exit 3", "crash", "status 3"),
        "half_a_line": ('printf "ok $n int8 1 : $x"; exit 0', "crash", "status 0"),
        "hang": ("sleep 60", "timeout", "no answer"),
        "error": ('echo "error $n out of memory"', "error", "out of memory"),
        "refused": ('echo "refused $n too small"', "unsupported", "too small"),
        "chatter": ('echo debugging; echo "ok $n int8 1 : $x"', "error", "stderr"),
        "crlf": ('printf "ok $n int8 1 : $x\\r\\n"', "pass", ""),
        "stale": ('echo "ok 0 int8 1 : $x"', "error", "answered 'ok 0"),
        "wraps": ('echo "ok $n int8 1 : $((x + 256))"', "error", "int8"),
        "fraction": ('echo "ok $n int8 1 : $x.5"', "error", ".5"),
        "short": ('echo "ok $n int8 2 : $x"', "error", "1 values"),
        "shape": ('echo "ok $n int8 1 1 : $x"', "fail", "shape"),
        "right": ('echo "ok $n int8 1 : $x"', "pass", ""),
    }
    configure(cli, answering(" ".join(f"{x}) {arm} ;;" for x, (arm, _, _) in enumerate(behaviours.values()))))
    cases = (
        f"{{name: {name}, inputs: [{{dtype: int8, shape: [1], data: [{x}]}}], output: {{shape: [1]}}}}"
        for x, name in enumerate(behaviours)
    )
    spec = cli.write("reshape.yaml", f"{{op: reshape, cases: [{', '.join(cases)}]}}")
    results = cli("run", spec, "-b", "mine", "-j", 1, "--timeout", 3).by_name()
    for name, (_, status, words) in behaviours.items():
        assert results[name]["status"] == status, name
        assert words in results[name].get("message", ""), name
    assert "last words" in results["signal"]["log"]


@pytest.mark.parametrize(
    ("script", "words"),
    [("echo opconform 2; cat", "must be 'opconform 1 VERSION'"), ("echo no licence >&2; exit 1", "no licence")],
)
def test_a_program_that_does_not_greet_stops_the_run(cli, script, words):
    configure(cli, script)
    outcome = cli("run", cli.write("mul.yaml", "{op: mul, matrix: {dtype: float32, shape: [[1]]}}"), "-b", "mine")
    assert outcome.status == 2
    assert words in outcome.stderr


def test_a_missing_program_is_named(cli):
    cli.write("opconform.yaml", "backends: {mine: {backend: program, command: [./Absent]}}")
    outcome = cli("run", cli.write("mul.yaml", "{op: mul, matrix: {dtype: float32, shape: [[1]]}}"), "-b", "mine")
    assert outcome.status == 2
    assert "cannot run ./Absent" in outcome.stderr

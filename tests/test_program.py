"""Backends that are separate programs: real ones, in shell."""

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from c_helpers import EVERY_DTYPE, echo, tensor
from opconform.backends.program import Program
from opconform.execute.adapters import WrongReturn

MANUAL = (Path(__file__).parents[1] / "docs/reference/program-protocol.md").read_text(encoding="utf-8")


def block(language, index=0):
    return re.findall(f"```{language}\n(.*?)```", MANUAL, re.DOTALL)[index]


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


@pytest.mark.parametrize("protocol", [1, 2])
def test_a_request_is_as_the_manual_shows_it(cli, protocol):
    configure(cli, f"echo opconform {protocol}; sed '/^end$/q' > request; echo 'ok 1 int8 1 1 2 1 : 2 7'; cat")
    spec = """
        op: avg_pool
        cases:
          - name: shown
            attrs: {kernel: [1, 2], stride: [1, 2], padding: same}
            inputs: [{dtype: int8, shape: [1, 1, 3, 1], data: [1, 2, 7], scale: 0.5}]
    """
    assert cli("run", cli.write("pool.yaml", spec), "-b", "mine", "-j", 1).status == 0
    stored = (Path(__file__).parent / "stored" / "program_request_1.txt").read_text()
    assert (cli.folder / "request").read_text() == (stored if protocol == 1 else block("text"))


def replying(reply, folder, protocol=2):
    """A program that keeps its first request in the file `request`."""
    script = f"echo opconform {protocol}; sed '/^end$/q' > request; echo ok 1 {shlex.quote(reply)}; cat"
    return Program(["sh", "-c", script], folder)


def test_every_dtype_goes_to_a_program_and_back_in_several_outputs():
    script = r"""
        echo opconform 2
        while read -r key value; do
            case $key in
                input*.dtype) dtype=$value ;;
                input*.shape) shape=$value ;;
                input*.data) reply="$reply ; $dtype $shape : $value" ;;
                end) echo "ok 1 ${reply# ; }" ;;
            esac
        done
    """
    outputs = Program(["sh", "-c", script]).answer(echo(*EVERY_DTYPE))
    wanted = [x.values for x in EVERY_DTYPE]
    assert [(y.dtype, y.shape, y.tobytes()) for y in outputs] == [(x.dtype, x.shape, x.tobytes()) for x in wanted]


def test_a_request_has_absent_inputs_and_quantized_axes_and_guesses_no_window(tmp_path):
    x = tensor("int4", [[1, -2, 3]], scale=(0.5, 2.0), quantized_axis=1, block_size=2)
    replying("int4 1 3 : 1 -2 3", tmp_path).answer(echo(x, absent=(0,), stride=2, end=True))
    lines = set((tmp_path / "request").read_text().splitlines())
    assert lines > {"inputs 2", "input0.dtype absent", "input1.data 1 -2 3", "input1.scale 0.5 2.0", "outputs 1"}
    assert lines > {"input1.quantized_axis 1", "output0.block_size 2", "attr.stride 2", "attr.end True"}


def test_a_reply_is_taken_as_it_is_or_not_at_all(tmp_path):
    flag = tensor("bool", [True])
    assert replying("bool 1 : 255", tmp_path).answer(echo(flag)).tobytes() == b"\xff"
    for reply, words in (("int4 1 : 17 ; bool 1 : 1", "17 is out of bounds"), ("bool 1 : 1", "case has 2 outputs")):
        with pytest.raises(WrongReturn, match=words):
            replying(reply, tmp_path).answer(echo(flag, flag))


def test_a_program_of_version_1_is_spared_what_it_cannot_read(tmp_path):
    program, x = replying("int8 2 : 1 2", tmp_path, protocol=1), tensor("int8", [1, 2])
    beyond = {
        "several outputs": echo(x, x),
        "an absent input": echo(x, absent=(0,)),
        "float16": echo(tensor("float16", [1])),
        "quantization along an axis": echo(replace(x, scale=(1.0, 2.0), quantized_axis=0)),
        "an attribute called end": echo(x, end=()),
    }
    for reason, case in beyond.items():
        with pytest.raises(NotImplementedError, match=f"version 1 of the protocol cannot express {reason}"):
            program.answer(case)
    with pytest.raises(NotImplementedError, match="single words"):
        program.answer(echo(x, mode="a\nend"))
    assert program.answer(echo(x)).tolist() == [1, 2]  # as its first request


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
    results = cli("run", spec, "-b", "mine", "-j", 1, "--timeout", 3, "--shrink-time", 0).by_name()
    for name, (_, status, words) in behaviours.items():
        assert results[name]["status"] == status, name
        assert words in results[name].get("message", ""), name
    assert "last words" in results["signal"]["log"]


@pytest.mark.parametrize(
    ("script", "words"),
    [("echo opconform 3; cat", "must be 'opconform 1 VERSION' or"), ("echo no licence >&2; exit 1", "no licence")],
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

"""An external delegate: add_delegate.c, built with the real compiler and loaded by LiteRT."""

import subprocess
from pathlib import Path

import pytest

from model_helpers import floats

SOURCE = Path(__file__).with_name("add_delegate.c")
ADD = """
    op: add
    cases:
      - {name: taken, inputs: [{dtype: float32, shape: [2, 9]}, {dtype: float32, shape: [2, 9]}]}
      - {name: broadcast, inputs: [{dtype: float32, shape: [2, 9]}, {dtype: float32, shape: [9]}]}
      - {name: int8, inputs: [{dtype: int8, shape: [4], scale: 0.5}, {dtype: int8, shape: [4], scale: 0.5}]}
"""
MUL = """
    op: mul
    cases:
      - {name: mul, inputs: [{dtype: float32, shape: [2, 9]}, {dtype: float32, shape: [2, 9]}]}
"""


def build(cli, *flags):
    library = cli.folder / "libadd.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-Wall", "-Werror", *flags, SOURCE, "-o", library], check=True)


def run(cli, settings="library: libadd.so", specs=(ADD, MUL)):
    cli.write("opconform.yaml", f"backends:\n  mine: {{backend: tflite-delegate, {settings}}}\n")
    return cli("run", *(cli.write(f"spec{n}.yaml", spec) for n, spec in enumerate(specs)), "-b", "mine", "-j", 1)


def test_a_correct_delegate_passes_and_the_nodes_that_it_leaves_are_unsupported(cli):
    build(cli)
    outcome = run(cli)
    assert outcome.status == 0, outcome.output
    results = outcome.by_name()
    assert results.pop("taken")["status"] == "pass"
    left = {"broadcast": "ADD of float32", "int8": "ADD of int8", "mul": "MUL of float32"}  # XNNPACK would take them
    assert {name: (result["status"], result["message"]) for name, result in results.items()} == {
        name: ("unsupported", f"the delegate does not take this {node}, and gives no reason")
        for name, node in left.items()
    }


def test_a_faulty_delegate_fails(cli):
    build(cli, "-DZERO_LAST")
    outcome = run(cli)
    assert outcome.status == 1
    assert outcome.by_name()["taken"]["message"].startswith("1 of 18 values")


def test_options_reach_the_delegate_and_the_results(cli):
    build(cli)
    outcome = run(cli, "library: libadd.so, options: {offset: 1e+3}")
    assert outcome.by_name()["taken"]["message"].startswith("18 of 18 values")
    assert outcome.report["backends"][0]["details"]["option offset"] == "1e+3"


def test_an_abort_in_litert_on_a_node_that_the_delegate_leaves_is_not_held_against_it(cli):
    build(cli)
    x = "{dtype: int8, shape: [2], scale: 524288}"
    outcome = run(cli, specs=[ADD + f"      - {{name: huge_ratio, inputs: [{x}, {x}], output: {{scale: 1}}}}"])
    assert outcome.status == 0, outcome.output
    assert outcome.by_name()["huge_ratio"]["deviation"] == "undelegated_add_aborts"


def test_a_models_chain_falls_back_as_litert_does(cli):
    build(cli)
    b = floats("SIGN", "TANH")
    b.layer("ADD", [0, 2], b.tensor([1, 6], "float32"), "AddOptions")
    cli.write("opconform.yaml", "backends:\n  mine: {backend: tflite-delegate, library: libadd.so}\n")
    outcome = cli("check", b.save(cli), "-j", 1)
    assert "fell back to other kernels for 2 layers" in outcome.stdout
    assert "Whole model: it gives the same output as the chained layers." in outcome.stdout
    assert "Conforms in 1 of 3 layers:" in outcome.stdout


def test_a_delegate_that_takes_nothing_fails_the_run(cli):
    build(cli)
    assert run(cli, specs=[MUL]).status == 1


@pytest.mark.parametrize(
    ("flags", "settings", "message"),
    [
        ((), "options: {offset: 1}", "library"),
        ((), "library: libgone.so", "libgone.so: no such file"),
        ((), "library: opconform.yaml", "opconform.yaml does not load"),
        (["-fvisibility=hidden"], "library: libadd.so", "does not export tflite_plugin_create_delegate"),
        ((), "library: libadd.so, options: {speed: 3}", "made no delegate: the only option is offset"),
    ],
)
def test_a_delegate_that_cannot_start_stops_the_run(cli, flags, settings, message):
    build(cli, *flags)
    outcome = run(cli, settings)
    assert outcome.status == 2
    assert message in " ".join(outcome.stderr.split())

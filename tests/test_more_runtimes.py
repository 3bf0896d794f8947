"""PyTorch, ExecuTorch, OpenVINO, OpenCV and LiteRT's GPU accelerator, on samples, and the page of all faults."""

import os
import platform
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter

import pytest

from opconform.backends import DEVIATIONS
from opconform.judge.deviations.reading import read_deviations
from spec_helpers import ROOT

SAMPLES = {  # its size, and how many must pass
    "pytorch": (8000, 3000),
    "opencv": (5000, 3000),
    "litert-gpu": (2500, 700),
    "openvino": (1200, 600),
    "openvino-tflite": (1200, 600),
    "executorch": (250, 90),
    "executorch-xnnpack": (118, 10),
}
PAGE = (ROOT / "docs/reference/faults.md").read_text()
COMMANDS = dict(re.findall(r"^### (.*?)\n.*?```sh\nopconform (.*?)(?: &&.*?)?\n", PAGE, re.M | re.S))


@pytest.fixture
def available(cli):
    def require(name):
        listed = [] if os.environ.get("CI") else cli("list", "backends").stdout.splitlines()
        for line in (line for line in listed if line.split()[:1] == [name] and "unavailable" in line):
            pytest.skip(line)

    return require


@pytest.mark.needs("runtime")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_conforms(cli, available, name):
    available(name)
    size, least = SAMPLES[name]
    run = cli("run", "-b", name, "--sample", size, "--timeout", "120", timeout=900)
    assert run.status == 0, run.output
    assert Counter(run.statuses)["pass"] >= least


@pytest.mark.parametrize("name", SAMPLES)
def test_the_page_of_faults_has_a_case_for_each_known_deviation(name):
    met = {title.partition(": ")[2] for title in COMMANDS}
    shared = read_deviations(DEVIATIONS / "xnnpack.yaml")  # some of these need another processor
    own = {each.name for each in read_deviations(DEVIATIONS / f"{name}.yaml")} - {each.name for each in shared}
    assert own <= met


@pytest.mark.needs("runtime")
@pytest.mark.parametrize(
    "title",
    [
        "opencv: quantized_operands_are_added",
        "openvino: quantized_sum_wraps",
        "openvino-tflite: nearest_ignores_half_pixel_centers",
        "litert-gpu: quantized_1x1_ignores_its_stride",
        "pytorch: hard_swish_overflows",
        "executorch: integer_remainder_has_the_wrong_sign",
    ],
)
def test_a_command_on_that_page_writes_a_script_that_fails_without_opconform(cli, available, title):
    available(title.partition(":")[0])
    assert cli(*shlex.split(COMMANDS[title])).status == 0
    alone = "import runpy, sys; sys.modules['opconform'] = None; runpy.run_path('bug/reproduce.py')"
    done = subprocess.run([sys.executable, "-c", alone], cwd=cli.folder, capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1].startswith("FAIL")) == (1, True), done.stderr


@pytest.mark.needs("runtime")
@pytest.mark.parametrize("name", [*SAMPLES, "onert"])
def test_the_script_of_a_case_that_passes_passes(cli, available, name):
    available(name)
    cli.write("a.yaml", "op: add\ncases: [{name: sum, inputs: [&x {dtype: float32, shape: [1, 2]}, *x]}]")
    assert f"On {name}: pass" in cli("export", "sum", "a.yaml", "-b", name, "-o", "bug").stdout
    done = subprocess.run([sys.executable, cli.folder / "bug/reproduce.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "PASS: 0 of 2 values differ"), done.stderr


@pytest.mark.needs("runtime")
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("backend: pytorch, device: cuda:9", "cannot compute on 'cuda:9'"),
        ("backend: pytorch, compile: inductr", "did you mean 'inductor'"),
        ("backend: openvino, device: NPU7", "finds no device 'NPU7'"),
        ("backend: openvino, precision: int8", "float32, bfloat16 or float16"),
    ],
)
def test_a_wrong_option_gets_its_line_and_fix(cli, available, options, message):
    available(options.split()[1].rstrip(","))
    cli.write("opconform.yaml", f"backends:\n  mine: {{{options.replace('cuda:9', repr('cuda:9'))}}}")
    run = cli("run", "-k", "relu_examples/")
    assert (run.status, "opconform.yaml:2" in run.stderr, message in run.stderr) == (2, True, True), run.stderr


@pytest.mark.needs("emulator")
@pytest.mark.skipif(platform.machine() != "x86_64", reason="it emulates this machine's Python on an older CPU")
def test_without_vnni_products_saturate_in_pairs_as_is_recorded(cli):
    if not (shutil.which("qemu-x86_64") or os.environ.get("CI")):
        pytest.skip("qemu-user is not installed")
    python = cli.folder / cli.write(
        "python", f'#!/bin/sh\nexec qemu-x86_64 -cpu Haswell,check=off "{sys.executable}" "$@"'
    )
    python.chmod(0o755)
    cli.write("a.yaml", "op: fully_connected\nmatrix: {dtype: [int8], size: [[]], channels: 40, units: 9, seed: 0..2}")
    cli.write("b.yaml", "op: matmul_integer\nmatrix: {dtype: [uint8], b_dtype: [int8], shape: [[3, 64]]}")
    start = f"import sys; sys.executable = {str(python)!r}; from opconform.cli import main; main()"
    backends = ("-b", "onnxruntime", "-b", "openvino")
    run = cli("run", "a.yaml", "b.yaml", *backends, "--timeout", "120", program=(sys.executable, "-c", start))
    assert run.status == 0, run.output
    met = {(each["backend"], each["deviation"]) for each in run.results if each["status"] == "xfail"}
    assert met == {("onnxruntime", "uint8_by_int8_saturates"), ("openvino", "products_saturate_in_pairs")}


@pytest.mark.needs("runtime")
def test_pytorch_compiles_each_case_anew(cli, available):
    available("pytorch")
    cli.write("opconform.yaml", "backends:\n  mine: {backend: pytorch, compile: aot_eager}")
    cli.write(
        "a.yaml",
        "op: relu\nmatrix: {dtype: [float32], shape: [[1], [2], [3], [4], [5], [6], [7], [8], [9], [10], [11]]}",
    )
    run = cli("run", "a.yaml", "-j1", "--timeout", "120")
    assert (run.statuses, run.report["backends"][0]["details"]["compile"]) == (["pass"] * 11, "aot_eager")


def test_faults_lists_a_backend_s_own_deviations_worst_first(cli):
    cli.write(
        "a.yaml",
        "op: [relu, abs, neg]\nmatrix: {dtype: [float32], shape: [[9], [4], [2, 3]], values: [extremes, random]}",
    )
    cli.write(
        "mine.py",
        """
        import numpy as np
        DEVIATIONS = "known.yaml"
        def run(case):
            x = case.inputs[0].data
            if case.op == "neg":
                raise ValueError("no sign")
            return np.maximum(x, 0) * np.float32(1.0001) if case.op == "relu" else x * 0 - 7
        """,
    )
    cli.write(
        "known.yaml",
        """
        format: 2
        deviations:
          - {name: drifts, when: {op: relu}, output: {distance: {rtol: 0.001}}, reason: <b>It drifts., versions: "1"}
          - {name: raises, when: {op: neg}, status: error, symptom: no sign, reason: It raises., versions: "1"}
          - {name: garbles, when: {op: abs}, output: {values: -7}, reason: It garbles., versions: "1"}
          - {name: hides, when: {op: tanh}, output: {values: 0}, reason: It hides., versions: "1"}
        """,
    )
    page = cli("faults", "a.yaml", "-b", "mine.py", "-j1").stdout
    assert re.findall(r"(?:### mine.py: |\| mine.py \| )(\w+)", page) == ["garbles", "raises", "drifts", "hides"]
    assert ("x: float32 \\[4\\]" in page, "\\<b\\>It drifts" in page) == (True, True)
    assert cli(*shlex.split(re.findall("^opconform (.*)", page, re.M)[0])).status == 0

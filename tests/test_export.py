"""`opconform export`: its scripts run on the real runtimes, with opconform out of reach."""

import json
import sys

import numpy as np
import pytest

# Accumulators 1 2 5 10 -2 -6 and a multiplier of 0.25, on which the runtimes disagree.
DENSE = """
    op: fully_connected
    cases:
      - name: quarter
        inputs:
          - {dtype: int8, shape: [6, 1], data: [1, 2, 5, 10, -2, -6], scale: 0.5}
          - {dtype: int8, shape: [1, 1], data: [1], scale: 0.5}
          - {dtype: int32, shape: [1], data: [0]}
        output: {scale: 1}
"""
FLOATS = """
    op: mul
    cases:
      - name: floats
        inputs:
          - {dtype: float32, shape: [3], data: [2, .nan, -0.1]}
          - {dtype: float32, shape: [3], data: [2, 1, 3]}
"""
WITHOUT_OPCONFORM = (
    "import runpy, sys; sys.modules['opconform'] = None; runpy.run_path(sys.argv[1], run_name='__main__')"
)


def export(cli, spec, *arguments):
    return cli("export", "spec/", cli.write("spec.yaml", spec), *arguments)


def reproduce(cli, script="out/reproduce.py"):
    return cli(script, program=(sys.executable, "-c", WITHOUT_OPCONFORM))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("backend", "module", "expected"),
    [
        ("tflite", "ai_edge_litert", [0, 1, 1, 3, -1, -2]),  # ties away from zero
        ("tflite-optimized", "ai_edge_litert", None),  # by CPU
        ("xnnpack", "ai_edge_litert", None),
        ("tflite-micro", "tflite_micro", [1, 1, 2, 3, -1, -2]),  # two roundings
        pytest.param("tensorflow-lite", "tensorflow", None, marks=pytest.mark.needs("runtime")),
        ("onnxruntime", "onnxruntime", [0, 0, 1, 2, 0, -2]),  # ties to even
    ],
)
def test_the_script_and_the_expected_values_follow_the_backend(cli, backend, module, expected):
    exported = export(cli, DENSE, "-b", backend, "-o", "out")
    if "is not installed" in exported.stderr:
        pytest.skip(exported.stderr)
    assert exported.status == 0, exported.output
    assert module in (cli.folder / "out/reproduce.py").read_text()
    assert expected in (None, np.load(cli.folder / "out/expected.npy").ravel().tolist())
    outcome = reproduce(cli)
    assert (outcome.status, outcome.stdout.splitlines()[-1]) == (0, "PASS: 0 of 6 values differ")


def test_a_difference_is_announced_printed_and_status_1(cli):
    assert "-b tflite expects those" in export(cli, DENSE, "-o", "out").stdout
    assert names(cli.folder / "out") == ["expected.npy", "input0.npy", "model.tflite", "reproduce.py"]
    outcome = reproduce(cli)
    assert outcome.status == 1
    assert outcome.stdout.splitlines()[-3:] == [
        "output[0, 0] is 0, expected 1",
        "output[2, 0] is 1, expected 2",
        "FAIL: 2 of 6 values differ",
    ]
    for terms in (["--profile", "tflite"], ["--lsb", "1"]):
        assert "may fail" not in export(cli, DENSE, "-o", "out", "--force", *terms).stdout
        assert reproduce(cli).status == 0


@pytest.mark.parametrize(("terms", "allowed"), [([], 3), (["--ulp", "5"], 5)])
def test_floats_are_held_to_their_bound(cli, terms, allowed):
    assert export(cli, FLOATS, "-o", "out", *terms).status == 0
    # A step up from 2 moves the product 4 by 2^-21, and the derived bound is 3 · 2^-23 · 4.
    for steps, status in ((allowed, 0), (allowed + 1, 1)):
        np.save(cli.folder / "out/input0.npy", np.array([2 + steps * 2.0**-22, np.nan, -0.1], np.float32))
        assert reproduce(cli).status == status


def test_another_shape_fails_instead_of_broadcasting(cli):
    export(cli, DENSE, "-o", "out", "--profile", "tflite")
    np.save(cli.folder / "out/expected.npy", np.load(cli.folder / "out/expected.npy")[None])
    outcome = reproduce(cli)
    assert (outcome.status, "expected int8 (1, 6, 1)" in outcome.stderr) == (1, True)


def test_a_file_name_picks_the_format_and_names_the_other_files(cli):
    pytest.importorskip("onnxruntime")
    assert export(cli, FLOATS, "-o", "out/it's.ONNX").status == 0
    others = ["bound.npy", "expected.npy", "input0.npy", "input1.npy", "reproduce.py", "unrounded.npy"]
    assert names(cli.folder / "out") == ["it's.ONNX", *(f"it's_{name}" for name in others)]
    assert reproduce(cli, "out/it's_reproduce.py").status == 0


def test_a_case_s_name_stays_text(cli):
    name = '../up\'"""{{1}}\\é'
    assert export(cli, FLOATS.replace("floats", json.dumps(name)), "-o", "out").status == 0
    assert names(cli.folder) == ["out", "spec.yaml"]
    outcome = reproduce(cli)
    assert (outcome.status, outcome.stdout.splitlines()[0]) == (0, ascii(f"spec/{name}"))


def test_existing_files_stay_without_force(cli):
    cli.write("out/expected.npy", "mine")
    outcome = export(cli, DENSE, "-o", "out")
    assert (outcome.status, "expected.npy exists; add --force" in outcome.stderr) == (2, True)
    assert names(cli.folder / "out") == ["expected.npy"]
    assert (cli.folder / "out/expected.npy").read_text() == "mine"


POOL = "op: max_pool\ncases: [{name: a, attrs: {%s}, inputs: [{dtype: int8, shape: [1, 4, 4, 1], scale: 1}]%s}]"


@pytest.mark.parametrize(
    ("spec", "arguments", "reason"),
    [
        (POOL % ("kernel: 2, dilation: 2", ""), ["-o", "out"], "dilated pooling"),
        (POOL % ("kernel: 5", ", output: reject"), ["-o", "out"], "reject case"),
        (DENSE, ["-o", "out", "--format", "onx"], "did you mean 'onnx'"),
        (DENSE, ["-o", "x.onnx", "--format", "tflite"], "-o names a .onnx file"),
        (DENSE, ["-o", "x.onnx", "-b", "tflite"], "tflite reads tflite models"),
        (DENSE, ["-o", "spec.yaml"], "Not a directory"),
    ],
    ids=["inexpressible", "reject", "unknown format", "two formats", "other runtime", "file for a folder"],
)
def test_what_cannot_be_exported_is_status_2_and_writes_nothing(cli, spec, arguments, reason):
    outcome = export(cli, spec, *arguments)
    assert outcome.status == 2
    assert reason in outcome.stderr
    assert names(cli.folder) == ["spec.yaml"]


def test_the_configured_tolerance_holds_without_a_backend_too(cli):
    cli.write("opconform.yaml", "tolerance: {lsb: 1}")
    export(cli, DENSE, "-o", "out")
    assert reproduce(cli).stdout.splitlines()[-1] == "PASS: 0 of 6 values differ"  # two of them by 1
    assert "tolerance" in cli("show", "quarter", "spec.yaml", "--at", "0").stdout.splitlines()[-1]

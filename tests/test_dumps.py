"""A device is judged by the files that it printed."""

import contextlib
import re
import runpy
import shlex
import shutil

import numpy as np
import pytest
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from model_helpers import blamed, resnet, streaming
from onnx_helpers import quantized_cnn
from opconform.errors import UserError
from opconform.model.arrays import read_text
from spec_helpers import ROOT
from wheels import needs_wheel

PROGRAMS = dict(
    re.findall(r"### (.*?)\n.*?```python\n(.*?)```", (ROOT / "docs/guides/dumps.md").read_text("utf-8"), re.S)
)
SIZES = {"int8": 255, "float32": 2}


def run_device(cli, builder, dtype="int8", program="LiteRT"):
    """Save an input and the model, and run the manual's program on them."""
    builder.save(cli)
    np.save(
        cli.folder / "x.npy", ((np.random.default_rng(1).random((1, 16, 16, 3)) - 0.5) * SIZES[dtype]).astype(dtype)
    )
    run_program(cli, program)
    return cli.folder / "dumps"


def run_program(cli, name):
    with contextlib.chdir(cli.folder):
        runpy.run_path(cli.write("dump.py", PROGRAMS[name]))


def check(cli, *arguments, model="model.tflite"):
    return cli("check", model, "--dumps", "dumps", "-j", 1, *(arguments or ("--input", "x.npy")))


def without_bias(layer, dtype="int8"):
    """ResNet-8 as a device computes it that drops this layer's bias."""
    b = resnet(dtype)
    bias = b.graph.operators[layer].inputs[2]
    b.graph.operators[layer].inputs[2] = b.constant(
        np.zeros(b.graph.tensors[bias].shape), "int32" if dtype == "int8" else dtype
    )
    b.graph.tensors[-1].quantization = b.graph.tensors[bias].quantization
    return b


@pytest.fixture
def wrong(cli):
    dumps = run_device(cli, without_bias(5))
    resnet().save(cli)
    return dumps


@pytest.mark.parametrize(
    ("program", "profile"),
    [pytest.param("TFLite Micro", "tflite-micro", marks=needs_wheel("tflite-micro")), ("LiteRT", "tflite-optimized")],
)
def test_the_manuals_dumps_pass_and_their_profile_is_named(cli, program, profile):
    run_device(cli, resnet(), program=program)
    outcome = check(cli, "--input", "x.npy", "--strict")
    assert "Conforms in 16 of 16 layers:" in outcome.stdout, outcome.output
    assert profile in outcome.report["model"]["notes"][0]
    assert not outcome.report["warnings"]


def test_so_do_those_of_an_onnx_model(cli):
    quantized_cnn(cli.folder, "QDQ", "int8")
    run_program(cli, "ONNX Runtime")
    outcome = check(cli, "--input", "x.npy", "--strict", model="model.onnx")
    assert "Conforms in 14 of 14 layers" in outcome.stdout, outcome.output
    assert "not read" not in outcome.stdout


@pytest.mark.parametrize("dtype", SIZES)
def test_one_wrong_layer_is_blamed_alone_and_can_be_run_again(cli, dtype):
    run_device(cli, without_bias(5, dtype), dtype)
    resnet(dtype).save(cli)
    outcome = check(cli)
    assert (outcome.status, blamed(outcome)) == (1, [5])
    assert "Cause: the bias is" in outcome.stdout
    (chain,) = outcome.report["model"]["chains"]
    assert chain["links"][7]["drift"]["differing"] and [each["position"] for each in chain["effects"]] == [5]
    command = next(line for line in outcome.stdout.splitlines() if line.startswith("  $ "))
    assert "Does not conform: 1 fail." in cli(*shlex.split(command)[2:]).stdout


def test_a_named_profile_is_the_only_one(cli):
    run_device(cli, resnet())
    assert check(cli, "--input", "x.npy", "--profile", "xnnpack").status == 1


def test_without_its_dump_a_wrong_layer_makes_a_span_suspect(cli, wrong):
    for layer in (1, 4, 5, 13):
        (wrong / f"{layer}.npy").unlink()
    outcome = check(cli)
    assert outcome.status == 1
    assert re.findall("Suspect.*|Wrong on.*", outcome.stdout) == [
        "Suspect: layers 4, 5, 7, of which only the last has a dump."
    ]
    assert outcome.report["model"]["reach"][0]["unjudged"] == [1, 4, 5, 13]


def test_without_an_input_the_first_layer_is_not_judged(cli, wrong):
    outcome = check(cli, "--strict")
    assert (blamed(outcome), outcome.report["model"]["reach"][0]["unjudged"]) == ([5], [0])
    shutil.copy(cli.folder / "x.npy", wrong / "input.npy")
    assert check(cli, "--strict").report["model"]["reach"][0]["unjudged"] == []
    np.save(cli.folder / "x.npy", np.zeros((16, 16, 3), np.int8))
    outcome = check(cli)
    assert (blamed(outcome), "is not what --input gives" in outcome.stdout) == ([5], True)


def test_names_and_forms_may_be_mixed(cli, wrong):
    def taken(layer):
        values = np.load(wrong / f"{layer}.npy")
        (wrong / f"{layer}.npy").unlink()
        return values

    (wrong / "net").mkdir()
    taken(0).tofile(wrong / "net/conv_0.raw")
    taken(3).tofile(wrong / "Layer_03.BIN")
    np.save(wrong / "04_conv_2d.npy", (taken(4) + 5.0) * 0.05)
    np.savetxt(wrong / "5.csv", taken(5).reshape(-1, 8), "%d", ",", header="layer 5")
    (wrong / "6.txt").write_text(" ".join(f"0x{n:02X}" for n in taken(6).view(np.uint8).flat))
    taken(15).tofile(wrong / "output.bin")
    (wrong / "notes.txt").write_text("from the board")
    outcome = check(cli, "--input", "x.npy", "--strict")
    assert (blamed(outcome), outcome.report["problems"]) == ([5], [])
    assert outcome.report["warnings"] == ["dumps/notes.txt: not read, as no layer or tensor has such a name"]


@pytest.mark.parametrize(
    ("style", "verdict"), [("%.9g", "16 of 16 layers:"), ("%f", "(16 compared coarsely)"), ("%.1f", "Nothing")]
)
def test_floats_that_lost_digits_raise_no_alarm_and_claim_less(cli, style, verdict):
    dumps = run_device(cli, resnet("float32"), "float32")
    for file in list(dumps.iterdir()):
        np.savetxt(file.with_suffix(".txt"), np.load(file).ravel(), style)
        file.unlink()
    outcome = check(cli)
    assert (blamed(outcome), verdict in outcome.stdout) == ([], True), outcome.output


def test_the_frames_of_a_streaming_model_are_appended(cli):
    content, frames = streaming().content(), np.random.default_rng(0).integers(-128, 128, (7, 1, 1, 1, 8), np.int8)
    interpreter = Interpreter(model_content=content, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    interpreter.allocate_tensors()
    (cli.folder / "dumps").mkdir()
    np.save(cli.folder / "x.npy", frames)
    with (cli.folder / "dumps/8.bin").open("wb") as file:
        for frame in frames:
            interpreter.set_tensor(0, frame)
            interpreter.invoke()
            file.write(interpreter.get_tensor(interpreter.get_output_details()[0]["index"]).tobytes())
    streaming().save(cli)
    assert check(cli).status == 0
    np.save(cli.folder / "x.npy", frames[[1, 0, 2, 3, 4, 5, 6]])
    assert "Suspect: layers 3, 7, 8" in check(cli).stdout


@pytest.mark.parametrize(
    ("layer", "size", "words"),
    [
        (
            4,
            1024,
            "layer 4, CONV_2D, gives int8 [1, 8, 8, 8], which is 512 bytes; that is the size of layer 3",
        ),
        (5, 2048, "4 bytes for each value"),
        (15, 16, "padding"),
        (5, 500, "cut short"),
        (16, 10, "layers are 0 to 15"),
    ],
)
def test_a_file_of_the_wrong_size_gets_the_size_expected_and_why(cli, layer, size, words):
    resnet().save(cli)
    (cli.folder / "dumps").mkdir()
    (cli.folder / f"dumps/{layer}.bin").write_bytes(bytes(size))
    outcome = check(cli, "--strict")
    assert (outcome.status, outcome.stderr.startswith(f"dumps/{layer}.bin: "), words in outcome.stderr) == (
        2,
        True,
        True,
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff12, -3,\r\n100,\r\n",
        "--- layer 5 ---\nout[0] = 12\nout[1] = -3\nout[2] = 100\ndone in 3 ms\n",
        "[12:00:01.123] 12 -3\n12:00:01.456 -> 100\n",
        "\x1b[0;32mI (310) model: 12 -3 100\x1b[0m\n",
        "{12, -3, 100};  // 3 values",
        "shape 1x3\n[[ 12  -3 100]]",
    ],
)
def test_a_serial_log_gives_its_values(tmp_path, text):
    (tmp_path / "5.txt").write_bytes(text.encode())
    assert read_text(tmp_path / "5.txt").values.tolist() == [12, -3, 100]


def test_bare_bytes_are_hexadecimal_and_a_garbled_value_is_named(tmp_path):
    (tmp_path / "5.txt").write_text("0000: 10 ff\n0002: 11 12\n")
    assert read_text(tmp_path / "5.txt").values.tolist() == [16, 255, 17, 18]
    (tmp_path / "5.txt").write_text("1 2 3\n4 5 6?7 8 9 10\n")
    with pytest.raises(UserError, match=r"5.txt:2: '6\?7' stands among the values"):
        read_text(tmp_path / "5.txt")

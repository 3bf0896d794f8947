"""A model's inputs, as people have them and as they are generated."""

import wave
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from model_helpers import Builder, floats
from opconform.errors import UserError
from opconform.model.check import Request, open_with_inputs
from opconform.model.inputs.generated import generated


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def taking(shape, dtype="float32", **quantization):
    b = Builder()
    b.layer(
        "RELU",
        [b.input(shape, dtype, name="serving_default_x:0", **quantization)],
        b.tensor(shape, dtype, **quantization),
    )
    return b


def opened(builder, *inputs, **options):
    (path := Path("model.tflite")).write_bytes(builder.content())
    return open_with_inputs(Request(path, inputs, **options))


def read(builder, *inputs, **options):
    """The samples of the first input as lists, and the notes."""
    _, given = opened(builder, *inputs, **options)
    return [x.tolist() for x in given.samples[0]], " ".join(given.notes)


def scaled_by(operator, constant):
    b = Builder()
    x = b.layer("RESHAPE", [b.input([1, 1, 2, 1], "float32"), b.constant([1, 2])], b.tensor([1, 2], "float32"))
    b.layer(operator, [x, b.constant(constant, "float32")], b.tensor([1, 2], "float32"))
    return b


def quantizing(scale, zero_point):
    b = Builder()
    b.layer("QUANTIZE", [b.input([1, 1, 2, 1], "float32")], b.tensor([1, 1, 2, 1], scale=scale, zero_point=zero_point))
    return b


@pytest.mark.parametrize(
    ("builder", "ends"),
    [
        (quantizing(1, -128), (0, 255)),
        (quantizing(0.5, 0), (-64, 63.5)),
        (scaled_by("MUL", 1 / 255), (0, 255)),
        (scaled_by("DIV", 127.5), (0, 255)),
        (scaled_by("SUB", [104, 117]), (0, 255)),
        (scaled_by("MUL", 2**-15), (-32768, 32768)),
        (scaled_by("MUL", 0.5), (-1, 1)),
    ],
)
def test_a_generated_input_follows_the_models_own_range(builder, ends):
    values = generated(opened(builder)[0].graph, 0, (5000,), "")
    assert (values.min(), values.max()) == pytest.approx(ends, abs=(ends[1] - ends[0]) / 100)


@pytest.mark.parametrize(
    ("builder", "scaling", "values", "words"),
    [
        (
            taking([1, 1, 2, 1], "uint8", scale=1 / 128, zero_point=128),
            "",
            [0, 255],
            "pixels as 0..255, which stand for -1",
        ),
        (taking([1, 1, 2, 1], "int8", scale=1 / 255, zero_point=-128), "", [-128, 127], "which stand for 0..1"),
        (taking([1, 1, 2, 1], "int8", scale=1 / 64), "-1..1", [-64, 64], "pixels as -1..1, quantized with scale"),
        (taking([1, 1, 2, 1]), "0..1", [0, 1], "pixels as 0..1"),
        (scaled_by("MUL", 1 / 255), "", [0, 255], "the model's own range"),
    ],
)
def test_an_image_is_scaled_as_the_model_shows_or_the_user_says(builder, scaling, values, words):
    Image.fromarray(np.uint8([[0, 255]])).save("x.PNG")
    samples, note = read(builder, "x.PNG", scaling=scaling)
    assert (np.ravel(samples).tolist(), words in note) == (values, True), note


def test_an_image_is_resized_and_its_channels_may_come_first():
    Image.new("RGBA", (9, 7), (255, 0, 51, 255)).save("x.png")
    ((sample,), note) = read(taking([1, 3, 2, 5]), "x.png", scaling="imagenet")
    assert np.array(sample)[0, :, 1, 4] == pytest.approx([(1 - 0.485) / 0.229, -0.456 / 0.224, (0.2 - 0.406) / 0.225])
    assert "resized from 9×7 to 5×2" in note
    with pytest.raises(UserError, match=r"x.png: .* give --scaling 0..1, -1..1, 0..255 or imagenet"):
        read(taking([1, 3, 2, 5]), "x.png")


def test_a_sound_is_mixed_and_cut_into_frames():
    with wave.open("x.wav", "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(np.int16([[16384, 0], [-32768, -32768], [2, 4]]).tobytes())
    samples, note = read(taking([1, 2]), "x.wav")
    assert samples == [[[0.25, -1]], [[3 / 32768, 0]]]
    assert "8,000 Hz, not resampled, 2 channels mixed, 2 frames of 2" in note
    assert read(taking([3], "int16"), "x.wav")[0] == [[8192, -32768, 3]]
    with pytest.raises(UserError, match="takes features, not the samples"):
        read(taking([1, 49, 10, 1]), "x.wav")


@pytest.mark.parametrize("name", ["stack.npy", "flat.npy", "stack.npz", "x.bin", "x.csv", "x=stack.npy"])
def test_every_form_of_two_samples_gives_them(name):
    values = np.int8([[1, -2, 3], [4, 5, -6]])
    np.save("stack.npy", values)
    np.save("flat.npy", values.ravel())
    np.savez("stack.npz", anything=values)
    values.tofile("x.bin")
    Path("x.csv").write_bytes(b"\xef\xbb\xbfa,b,c\r\n1,-2,3\r\n4,5,-6\r\n")
    assert read(taking([1, 3, 1], "int8", scale=0.5), name) == ([[[[1], [-2], [3]]], [[[4], [5], [-6]]]], "")


@pytest.mark.parametrize(
    ("values", "scaling", "stored", "words"),
    [
        ([0.25, 100], "", [4, 127], "real values, quantized with scale 0.5 and zero point 3; 1 of 2 lay outside"),
        ([1.0, 2.0], "", [1, 2], "taken as stored values; if they are real ones, give --scaling real"),
        ([1, 2], "real", [5, 7], "real values"),
    ],
)
def test_real_values_for_a_quantized_input(values, scaling, stored, words):
    np.save("x.npy", values)
    samples, note = read(taking([2], "int8", scale=0.5, zero_point=3), "x.npy", scaling=scaling)
    assert (samples, words in note) == ([stored], True), note


def test_inputs_go_by_name_and_the_others_are_generated():
    b = Builder()
    a, c = (b.input([2], "float32", name=name) for name in ("serving_default_a:0", "c"))
    b.layer("ADD", [a, c], b.tensor([2], "float32"), "AddOptions")
    np.savez("both.npz", c=[[1, 2], [3, 4]], a=[5, 6])
    _, given = opened(b, "both.npz")
    assert [[x.tolist() for x in given.samples[index]] for index in (a, c)] == [[[5, 6], [5, 6]], [[1, 2], [3, 4]]]
    np.save("x.npy", [1, 2])
    assert opened(b, "c=x.npy")[1].notes == ["Generated, as no file is for them: 'serving_default_a:0'."]
    with pytest.raises(UserError, match="or only some as --input NAME=FILE"):
        opened(b, "x.npy")


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("x.bin", "5 bytes, but .* takes 16"),
        ("x.png", "not a readable image"),
        ("x.npz", "not a readable .npz"),
        ("x.pb", "an input is .npy"),
    ],
)
def test_a_file_that_is_not_what_its_name_says(name, words):
    Path(name).write_bytes(b"hello")
    with pytest.raises(UserError, match=f"^{name}: .*{words}"):
        read(taking([1, 2, 2, 1]), name)


def test_a_layer_that_sees_a_constant_draws_a_warning(cli):
    np.save(cli.folder / "x.npy", -np.arange(1, 7))
    outcome = cli("check", floats("RELU", "TANH").save(cli), "-b", "numpy", "--input", "x.npy", "-j", 1)
    assert outcome.report["warnings"] == [
        "layer 1 saw only a constant input, which tests little; give another with --input"
    ]

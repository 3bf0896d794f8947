"""Explicit cases, as people type and save them."""

import json
import subprocess
import sys

import numpy as np
import pytest

from opconform import ops
from opconform.core.case import Tolerance
from opconform.core.dtypes import DTYPES
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Tensor
from opconform.generate.cases import generate_case
from opconform.generate.values import draw_floats
from spec_helpers import EXAMPLE, edited, ids, load, refusal, write


def spec(op, inputs, rest=""):
    return f"op: {op}\ncases:\n- {{name: a, inputs: [{inputs}], {rest}}}\n"


def case(folder, content):
    return generate_case(load(folder, content).templates[0])


def doubled(tensor, rest=""):
    return spec("add", f"&x {{{tensor}}}, *x", rest)


def test_the_example_runs(tmp_path):
    write(tmp_path, EXAMPLE)
    command = [sys.executable, "-m", "opconform", "run", "s.yaml", "-b", "numpy", "-j", "1", "--json", "r.json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    results = json.loads((tmp_path / "r.json").read_text(encoding="utf-8"))["results"]
    assert {result["case"]: result["status"] for result in results} == dict.fromkeys(ids(tmp_path, EXAMPLE), "pass")


SAVED = {
    "BOM": EXAMPLE.encode("utf-8-sig"),
    "CRLF": EXAMPLE.replace("\n", "\r\n"),
    "UTF-16 LE": ("\ufeff" + EXAMPLE.replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": ("\ufeff" + EXAMPLE).encode("utf-16-be"),
    "capitals": EXAMPLE.upper(),
    "TFLite's name": edited("avg_pool", "AVERAGE_POOL_2D"),
    "exponents and quotes": EXAMPLE.replace("0.5", "5e-1").replace("same", '"Same"').replace(" 7]", " '7']"),
    "hexadecimal": EXAMPLE.replace("zero_point: 0", "zero_point: 0x00").replace("[3, 2]", "[0x3, 0X2]"),
    "document marks": f"---\n{EXAMPLE}...\n",
    "merge": edited("{kernel: [1, 2],", "{<<: {kernel: [1, 2], stride: 9},"),
}


@pytest.mark.parametrize("name", SAVED)
def test_other_ways_to_save_it(tmp_path, name):
    assert [id.lower() for id in ids(tmp_path, SAVED[name])] == ids(tmp_path, EXAMPLE)
    first = case(tmp_path, SAVED[name])
    assert (first.inputs[0].scale, ops.reference(first).ravel().tolist()) == (0.5, [2, 7])  # 1.5 rounds up; 7 / 1


@pytest.mark.parametrize("name", ["no", "007", "1e3", "true"])
def test_a_name_stays_text(tmp_path, name):
    assert ids(tmp_path, edited("last_window_is_partial", name))[0] == f"s/{name}"


@pytest.mark.parametrize(("word", "meaning"), [("true", True), ("YES", True), ("False", False), ("off", False)])
def test_booleans(tmp_path, word, meaning):
    assert case(tmp_path, doubled(f"dtype: int32, shape: [1], constant: {word}")).inputs[0].constant is meaning


def test_numbers_keep_their_bits(tmp_path):
    floats = case(tmp_path, doubled("dtype: float32, shape: [5], data: [-0, -.inf, 1e-3, .NaN, 3.4028235e38]"))
    expected = np.array([-0.0, -np.inf, 0.001, np.nan, np.finfo("f4").max], "f4")
    assert floats.inputs[0].data.tobytes() == expected.tobytes()
    integers = case(tmp_path, doubled("dtype: int32, shape: [2, 2], data: [[010, -0x10], [+3, 1e2]]"))
    assert integers.inputs[0].data.tolist() == [[10, -16], [3, 100]]


def test_whole_numbers_may_be_hexadecimal(tmp_path):
    tensor = "{dtype: uint8, shape: [0x10], scale: 1, zero_point: 0x80}"
    sliced = case(tmp_path, spec("strided_slice", tensor, "attrs: {begin: [-0x2], end: [0x7fffffff], strides: 0x1}"))
    assert (sliced.inputs[0].shape, sliced.inputs[0].zero_point) == ((16,), 128)
    assert (sliced.attrs["begin"], sliced.attrs["end"]) == ((-2,), (2**31 - 1,))


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("stored", ["<f4", ">f4", "<f8", ">f8", ">i2", "<i8", "u1"])
@pytest.mark.parametrize("dtype", ["float32", "int32"])
def test_npy_in_any_order_and_type(tmp_path, order, stored, dtype):
    np.save(tmp_path / "x.npy", np.array([[1, 2, 3], [4, 5, 6]], stored, order=order))
    data = case(tmp_path, doubled(f"dtype: {dtype}, file: x.npy")).inputs[0].data
    assert data.shape == (2, 3)
    assert data.tobytes("A") == np.arange(1, 7, dtype=dtype).tobytes()


@pytest.mark.parametrize(
    ("array", "tensor", "text"),
    [
        (np.array([300]), "dtype: int8, scale: 1", "holds 300, which is no int8 value"),
        (np.array([0.5]), "dtype: int32", "holds 0.5"),
        (np.array([1e300]), "dtype: float32", "holds 1e+300"),
        (np.zeros((3, 2), "f4"), "shape: [2, 3]", "arranged as [3, 2]"),
        (np.zeros(2), "", "needs 'dtype'"),
        (np.zeros(0, "f4"), "", "holds 0 values"),
        (np.zeros(1, "c8"), "", "complex64"),
        (np.array([{}]), "", "not a readable .npy file"),
        (np.zeros(1, "f4"), "data: [0]", "both data and file"),
    ],
)
def test_npy_that_does_not_fit(tmp_path, array, tensor, text):
    np.save(tmp_path / "x.npy", array)
    assert text in refusal(tmp_path, doubled(f"file: x.npy, {tensor}"))[1]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(5,), (2**40,), (2**40, 2**40), (-1,), (2**70,), ("x" * 5000,)], ids=range(6))
def test_npy_header_that_lies(tmp_path, shape):
    with (tmp_path / "x.npy").open("wb") as file:
        np.lib.format.write_array_header_1_0(file, {"descr": "<f4", "fortran_order": False, "shape": shape})
        file.write(bytes(16))
    assert "write it with numpy.save" in refusal(tmp_path, doubled("file: x.npy"))[1]


@pytest.mark.parametrize("name", ["x.npy", ".", '"a\\0b"', "é" * 200], ids=range(4))
def test_npy_that_is_not_there(tmp_path, name):
    assert "there is no file" in refusal(tmp_path, doubled(f"file: {name}"))[1]


@pytest.mark.parametrize(
    ("output", "scale", "zero_point", "data"),
    [
        ("", 0.5, 3, None),
        ("output: {}", 0.5, 3, None),
        ("output: {layout: NCHW}", 0.5, 3, None),
        ("output: {zero_point: 1}", 0.5, 1, None),
        ("output: {scale: 2}", 2, 0, None),
        ("output: {data: [4, 5]}", 0.5, 3, [[4, 5]]),
    ],
)
def test_an_output_follows_the_first_input(tmp_path, output, scale, zero_point, data):
    y = case(tmp_path, doubled("dtype: int8, shape: [1, 2], scale: 0.5, zero_point: 3", output)).output
    assert (y.dtype, y.shape, y.scale, y.zero_point, y.layout) == ("int8", (1, 2), scale, zero_point, None)
    assert (None if y.data is None else y.data.tolist()) == data


X = "{dtype: float32, shape: [1, 2, 2, 3]}"


@pytest.mark.parametrize(
    ("op", "inputs", "attrs"),
    [
        ("mul", X + ", {dtype: float32, shape: [2]}", ""),
        ("mul", X + ", {dtype: int8, shape: [1], scale: 1}", ""),
        ("add", "&x {dtype: bool, shape: []}, *x", ""),
        ("sub", "&x {dtype: int16, shape: [2], scale: 1, zero_point: 999}, *x", ""),
        ("sub", "&x {dtype: int8, shape: [2], scale: [1, 2], zero_point: [1, 2]}, *x", ""),
        ("pad", X, "pads: [[1, 1]]"),
        ("pad", "{dtype: int8, shape: [2]}", "pads: [[2, 0]], mode: reflect"),
        ("max_pool", "{dtype: float32, shape: [2]}", "kernel: 1"),
        ("max_pool", X, "kernel: [1]"),
        ("avg_pool", X, "kernel: 1, padding: 1"),
        ("avg_pool", "{dtype: float32, shape: [1, 2, 2], layout: OHWI}", "kernel: 1"),
        ("l2_pool", "{dtype: uint8, shape: [1, 2, 2], scale: 1, zero_point: 255}", "kernel: 1"),
        ("conv", X + ", {dtype: float32, shape: [1, 1, 1, 2]}", ""),
        ("conv", X + ", {dtype: float32, shape: [3]}", ""),
        ("depthwise_conv", X + ", {dtype: float32, shape: [1, 1, 1, 3]}, {dtype: float32, shape: [2]}", ""),
    ],
)
def test_reject_takes_whatever_breaks_a_rule(tmp_path, op, inputs, attrs):
    assert "case 'a'" in refusal(tmp_path, spec(op, inputs, f"attrs: {{{attrs}}}"))[1]
    rejected = case(tmp_path, spec(op, inputs, f"attrs: {{{attrs}}}, output: REJECT"))
    assert rejected.reject
    assert all((x.data.shape, x.data.dtype) == (x.shape, x.dtype) for x in rejected.inputs)


def test_a_case_overrides_its_spec(tmp_path):
    content = edited("    attrs:", "    tolerance: {lsb: 0}\n    follow_profile: false\n    attrs:")
    templates = load(tmp_path, content + "tolerance: {atol: 1e-6, rtol: 1E-5}\nfollow_profile: true").templates
    shared = Tolerance(atol=1e-6, rtol=1e-5)
    assert templates[0].case.tolerances == (Tolerance(lsb=0), shared)
    assert {template.case.tolerances for template in templates[1:]} == {(shared,)}
    assert [template.case.follow_profile for template in templates[:2]] == [False, True]


def test_non_finite_values_are_one_infinity_of_each_sign_and_one_nan():
    values = draw_floats(Tensor("float32", (5, 7)), "non_finite", 1, RandomGenerator("a"), DTYPES["float32"].bounds)
    assert sorted(map(str, values[~np.isfinite(values)])) == ["-inf", "inf", "nan"]


@pytest.mark.parametrize("values", ["special", "non_finite"])
def test_a_dynamic_range_layer_with_values_that_are_not_finite_is_refused_at_its_line(tmp_path, values):
    matrix = f"{{dtype: float32, weights_dtype: int8, shape: [[2, 4]], values: {values}}}"
    line, message = refusal(tmp_path, f"op: fully_connected\nmatrix: {matrix}\n")
    assert (line, message.rpartition("; ")[2]) == (2, f"use other values than {values}")

"""Ranges of values to draw, and the names that other formats have for operators and types."""

import pytest

from opconform import ops
from opconform.generate.cases import generate_case
from spec_helpers import load, refusal


def cases(tmp_path, text):
    return [generate_case(template) for template in load(tmp_path, text).templates]


def test_a_range_of_values_is_one_case_that_meets_both_ends(tmp_path):
    matrix = "{dtype: int8, shape: [4, 64], units: 8, values: 100 .. 127, weights_values: [-8..7, 0..1]}"
    found = cases(tmp_path, f"op: fully_connected\nmatrix: {matrix}")
    ends = [[(x.values.min(), x.values.max()) for x in case.inputs[:2]] for case in found]
    assert ends == [[(100, 127), (-8, 7)], [(100, 127), (0, 1)]]


def test_floats_and_wide_integers_take_a_range(tmp_path):
    (small,) = cases(tmp_path, "op: tanh\nmatrix: {shape: [999], values: 0.25..0.5}")
    assert 0.25 <= small.inputs[0].values.min() < 0.26 < 0.49 < small.inputs[0].values.max() <= 0.5
    inputs = "[&x {dtype: int64, shape: [99]}, *x]"
    (wide,) = cases(tmp_path, f"op: less\ncases: [{{name: c, values: -9000000000..9000000000, inputs: {inputs}}}]")
    assert 2**32 < abs(wide.inputs[1].values).max() <= 9e9


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("op: relu\nmatrix: {dtype: int8, shape: [4], values: 0..200}", "x cannot be drawn from 0..200"),
        ("op: relu\nmatrix: {dtype: int8, shape: [4], values: 0.2..0.4}", "x cannot be drawn"),
        ("op: relu\nmatrix: {shape: [4], values: 7..-8}", "the range 7..-8 is empty; write -8..7"),
        ("op: gather\nmatrix: {shape: [4], indices_values: 0..4}", "it holds 0 to 3"),
        ("op: relu\ncases: [{name: c, values: 0..200, inputs: [{dtype: int8, shape: [4], scale: 1}]}]", "0..200"),
        ("op: RFFT2D\nmatrix: {shape: [4]}", "RFFT2D is an operator of TFLite that opconform lacks"),
        ("op: tfidfvectorizer\nmatrix: {shape: [4]}", "TfIdfVectorizer is an operator of ONNX that opconform lacks"),
        ("op: rellu\nmatrix: {shape: [4]}", "did you mean 'relu'"),
        ("op: relu\nmatrix: {dtype: uint16, shape: [4]}", "a type that opconform lacks"),
        ("op: relu\ncases: [{name: c, inputs: [{dtype: float64, shape: [4]}]}]", "a type that opconform lacks"),
    ],
)
def test_a_message_names_the_cause(tmp_path, text, message):
    assert message in refusal(tmp_path, text)[1]


def test_onnx_s_names_work():
    assert [ops.operator(name).name for name in ("Gemm", "MatMul", "Conv")] == [
        "fully_connected",
        "batch_matmul",
        "conv",
    ]

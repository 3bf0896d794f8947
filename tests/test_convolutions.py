"""Transposed convolutions, narrow weights, input quantizers and the ordered matrix product."""

import numpy as np
import pytest

from opconform import ops
from opconform.arithmetic.floats import ordered_matmul, quick_matmul
from opconform.arithmetic.scaling.dynamic import asymmetric_input, asymmetric_input_to_even, symmetric_input
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase
from opconform.formats.c.packing import beyond_version_1
from opconform.formats.tflite import to_model
from opconform.formats.tflite.reader import read_graph
from opconform.generate.suite import load_spec


def case_of(op, x, weights, **attrs):
    return ops.shaped(ops.assemble("", ops.operator(op), attrs, [x, weights]))


def ones(dtype, shape):
    return Tensor(dtype, shape, np.ones(shape, dtype), scale=None if dtype == "float32" else 1.0)


@pytest.mark.parametrize(("groups", "rows", "width"), [(1, 3, 2), (1, 700, 50), (3, 2, 300)])
def test_the_matrix_product_adds_from_first_to_last(groups, rows, width):
    left = np.tile([2.0**60, 1, -(2.0**60), 1], (groups, rows, 1))  # the first 1 is lost; in pairs, both are
    assert (ordered_matmul(left, np.ones((groups, 4, width))) == 1).all()


@pytest.mark.parametrize(
    ("quantizer", "x", "steps"),
    [
        (symmetric_input, [127, 2.5, -2.5], [127, 3, -3]),
        (asymmetric_input, [-55, 200, 2.5], [-55, 200, 3]),  # with the zero point -73 added first, 2.5 would give 2
        (asymmetric_input_to_even, [-55, 200, 2.5], [-55, 200, 2]),
    ],
)
def test_an_input_quantizer_rounds_ties_its_own_way(quantizer, x, steps):
    whole, scales = quantizer(np.array([x], np.float32))
    assert (whole.tolist(), scales.tolist()) == ([steps], [[1]])


def test_an_infinite_weight_does_not_reach_the_gaps():
    weights = Tensor("float32", (1, 1, 1), np.full((1, 1, 1), np.inf, np.float32))
    case = case_of("transpose_conv", ones("float32", (1, 2, 1)), weights, stride=2)
    assert ops.reference(case).ravel().tolist() == [np.inf, 0, np.inf]


def test_an_output_size_that_does_not_fit_names_those_that_do():
    with pytest.raises(InvalidCase, match="use 5 to 6"):
        case_of("transpose_conv", ones("float32", (1, 2, 1)), ones("float32", (1, 3, 1)), stride=2, output_size=(7,))


@pytest.mark.parametrize(
    ("x", "weights", "rank"),
    [
        ("float32", "float32", 3),
        ("int8", "int8", 5),
        ("uint8", "uint8", 4),
        ("int8", "int4", 4),
        ("float32", "int8", 4),
    ],
)
def test_version_1_of_the_c_header_gets_no_new_kind_of_convolution(x, weights, rank):
    assert beyond_version_1(case_of("conv", ones(x, (1,) * rank), ones(weights, (1,) * rank)))


def test_int4_weights_are_packed_low_half_first_and_read_back():
    weights = Tensor("int4", (1, 3), np.array([[-8, 7, -1]], "int4"), scale=1.0)
    graph = read_graph(to_model(case_of("fully_connected", ones("int8", (1, 3)), weights)).content)
    assert graph.tensors[1].packed.tolist() == [0x78, 0x0F]
    case = graph.nodes[0].read(graph.tensors).case
    assert case.inputs[1].wide.tolist() == [[-8, 7, -1]]


def test_a_matrix_keeps_the_cases_that_it_gave_when_uint8_was_invalid(tmp_path, monkeypatch):
    path = tmp_path / "dense.yaml"
    axes = "dtype: [uint8, int8, int16], shape: [[1, 2], [3, 4]], units: [1, 2, 3], bias: [true, false]"
    path.write_text(f"op: fully_connected\nmatrix: {{{axes}}}\ncover: 2\n")
    now = {template.id: template.case.output.dtype for template in load_spec(path).templates}
    monkeypatch.setattr(ops.operator("fully_connected"), "types", ("quantized int8", "quantized int16"))
    before = {template.id for template in load_spec(path).templates}
    assert before == {id for id, dtype in now.items() if dtype != "uint8"} < now.keys()


def test_the_quick_product_rounds_to_the_same_float32_even_at_a_tie():
    rng = np.random.default_rng(0)
    rows, columns = (rng.normal(size=shape).astype(np.float32).astype(float) for shape in ((1, 200, 64), (1, 64, 8)))
    columns[0, :, 0] = 1
    rows[0, :4] = 2.0**-54  # in order, each is lost beside 1; added in lanes, they lift the sum above the tie
    rows[0, :4, :2] = 1, 2.0**-24
    quick, ordered = quick_matmul(rows, columns, np.zeros(1)), ordered_matmul(rows, columns)
    assert (quick[0, :4, 0].astype(np.float32) == 1).all()
    assert (quick.astype(np.float32) == ordered.astype(np.float32)).all()

"""mean, the resizes and the operators that rearrange: their steps, their rules, and the runtimes' own ways."""

import numpy as np
import pytest

from built_in_specs import built_in
from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.pooling.mean import count_in_multiplier, rounded_offset
from opconform.arithmetic.resampling import Grid, float32_nearest, sixteen_bit_nearest, ten_bit_bilinear
from opconform.core.tensor import Tensor
from opconform.explain.shrink import shrink
from opconform.explain.trace import trace_element
from opconform.generate.cases import generate_case
from opconform.ops.describe import features
from opconform.ops.reads import Element
from spec_helpers import load, refusal
from tflite_helpers import assert_conforms, deviations_met, failed_ops

FLOATS = "{dtype: float32, shape: [2, 3]}"


def spec(op, attrs, inputs=FLOATS):
    return f"op: {op}\ncases: [{{name: a, attrs: {{{attrs}}}, inputs: [{inputs}]}}]\n"


def only_case(folder, text):
    (template,) = load(folder, text).templates
    return generate_case(template)


def test_a_mean_rounds_twice():
    x = Tensor("int8", (), scale=1.0)
    # q = 2^30 · 4 / 6 rounds down, and e = 1 - 2. So 9 gives 2.99999… → 3, then 3 / 2 → 2; 8 gives 2.67 → 3 → 2 too.
    assert count_in_multiplier(np.array([7, 8, 9, -9]), 6, x, x).tolist() == [1, 2, 2, -2]


def test_an_offset_that_is_rounded_apart_can_lose_a_step():
    x, y = Tensor("int8", (), scale=1.0, zero_point=1), Tensor("int8", (), scale=2.0)
    assert count_in_multiplier(np.array([2]), 1, x, y).tolist() == [1]  # (2 - 1) / 2
    assert rounded_offset(np.array([2]), 1, x, y).tolist() == [0]  # 2 / 2 - away(1 / 2)


def test_a_whole_position_falls_short_in_float32():
    grid = Grid(26, 22)  # pixel 11 lies at 13
    assert (float32_nearest(grid)[11], sixteen_bit_nearest(grid)[11]) == (12, 13)


def test_a_position_that_drifts_past_the_edge_takes_the_last_pixel():
    columns = Grid(4, 101)  # 40.55 rounds to 41, and 100 · 41 / 1024 is past 4
    assert columns.drifts_past_edge
    assert ten_bit_bilinear(np.array([1, 2, 3, 90]).reshape(1, 1, 4, 1), Grid(1, 1), columns)[0, 0, -1, 0] == 90


def test_an_infinity_reaches_only_the_pixels_that_weigh_it(tmp_path):
    x = "{dtype: float32, shape: [1, 1, 2, 1], data: [1, .inf]}"
    case = only_case(tmp_path, spec("resize_bilinear", "output_size: [1, 4]", x))
    assert ops.reference(case).ravel().tolist() == [1, np.inf, np.inf, np.inf]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (spec("mean", "axes: [2]"), "the input has no axis 2; axes takes -2 to 1 here"),
        (spec("mean", "axes: []"), "axes is empty"),
        (spec("transpose", "perm: [1, 1]"), "name each axis from 0 to 1 once"),
        (spec("transpose", "perm: [0]"), "perm has 1 entries; the input has 2 axes"),
        (spec("strided_slice", "begin: [0, 2], end: [2, 2]"), "keeps none of the 3 elements of axis 1"),
        (spec("strided_slice", "begin: [2, 0], end: [3, 3], shrink_axes: [0]"), "keeps none of the 2 elements"),
        (spec("strided_slice", "begin: [0, 0], end: [2, 2], strides: 0"), "a stride is 0"),
        (spec("strided_slice", "begin: [1, 2], end: [0, 0], strides: -1, shrink_axes: [0]"), "a negative stride"),
        (spec("concatenation", "", ", ".join([FLOATS] * 17)), "takes 1 to 16 inputs; found 17"),
        (spec("concatenation", "", FLOATS + ", {dtype: float32, shape: [3, 3]}"), "may differ only on axis -1"),
        (spec("concatenation", "", FLOATS + ", {dtype: int8, shape: [2, 3]}"), "does not convert"),
        (spec("resize_nearest", "output_size: [2, 2]"), "takes a tensor of 4 axes"),
    ],
)
def test_an_invalid_case_is_told_why(tmp_path, text, message):
    assert message in refusal(tmp_path, text)[1]


def test_a_trace_names_the_input_that_an_element_comes_from(tmp_path):
    case = only_case(tmp_path, spec("concatenation", "", f"{FLOATS}, {FLOATS}"))
    assert trace_element(case, USUAL, Element(0, (1, 5))).lines[0] == ("copy of", "x1[1, 2]")


@pytest.mark.parametrize(
    ("op", "axes", "fails", "shapes"),
    [
        ("concatenation", "count: 16, axis: 1", lambda case: len(case.inputs) > 2, [(1,)] * 3),
        ("mean", "axes: [1, -1]", lambda case: case.inputs[0].size >= 2 * case.output.size, [(2,)]),
        ("transpose", "perm: [2, 0, 1]", lambda case: case.output.shape != case.inputs[0].shape, [(1, 2), (2, 1)]),
        ("strided_slice", "begin: [1, 1, 2], end: [3, 4, 5]", lambda case: any(case.attrs["begin"]), [(2,)]),
    ],
)
def test_shrinking_drops_inputs_and_axes(tmp_path, op, axes, fails, shapes):
    case = only_case(tmp_path, f"op: {op}\nmatrix: {{dtype: int8, shape: [3, 4, 5], {axes}}}\n")
    smallest = shrink(case, fails, lambda: False)
    assert sum(x.size for x in smallest.inputs) <= max(len(shapes), 2)
    assert all(x.shape in shapes for x in smallest.inputs)


@pytest.mark.parametrize(
    ("backend", "differing"),
    [("tflite-optimized", {"mean", "resize_nearest"}), ("xnnpack", {"mean", "resize_bilinear"})],
)
def test_a_runtime_is_exact_under_its_own_profile_only(cli, backend, differing):
    specs = built_in("mean_ties", "resize_nearest_positions", "resize_bilinear_sizes")
    run = ("run", *specs, "-b", backend, "-j1", "--shrink-time", 0)
    assert_conforms(cli(*run))
    assert failed_ops(cli(*run, "--profile", "golden")) == differing


@pytest.mark.parametrize(
    ("backend", "deviations"),
    [
        ("tflite", {"mean_wraps_in_32_bits", "bilinear_reads_past_the_edge", "bilinear_turns_infinity_into_nan"}),
        ("xnnpack", {"bilinear_spreads_non_finite_values"}),
        ("c", set()),
    ],
)
def test_each_known_deviation_is_met(cli, backend, deviations):
    x = "{dtype: float32, shape: [1, 1, 2, 1], data: [1, .inf]}"
    infinite = cli.write("infinite.yaml", spec("resize_bilinear", "output_size: [1, 5]", x))
    outcome = cli("run", infinite, *built_in("mean_overflow", "resize_bilinear_values"), "-b", backend, "-j1")
    assert_conforms(outcome)
    assert deviations_met(outcome) == deviations


@pytest.mark.parametrize(
    ("op", "attrs", "name", "value"),
    [
        ("mean", "axes: [1, 2]", "row_terms", 12),
        ("mean", "axes: [0, -1]", "row_terms", 4),
        ("mean", "axes: [1]", "row_terms", 1),
        ("strided_slice", "begin: [0, 1, 3], end: [2, 3, 0], strides: [1, 7, -9]", "next_index", 8),  # 1 + 7
    ],
)
def test_features_of_means_and_slices(tmp_path, op, attrs, name, value):
    (template,) = load(tmp_path, spec(op, attrs, "{dtype: float32, shape: [2, 3, 4]}")).templates
    assert features(template.case)[name] == value

"""Matrices: what they expand to, what they cover, and which ids they give."""

from itertools import combinations, product

import numpy as np
import pytest

from opconform.errors import UserError
from opconform.generate.cases import generate_case
from opconform.generate.cover import Cover, combination_count
from opconform.generate.suite import load_spec
from spec_helpers import ids, load

POOL = "op: max_pool\nmatrix:\n  dtype: [float32, int8]\n  shape: [1, 4, 4, 2]\n  kernel: 1..3\n  stride: [1, 2]\n"


def attribute(folder, content, *names):
    return {tuple(template.case.attrs[name] for name in names) for template in load(folder, content).templates}


def test_ranges_and_lists(tmp_path):
    kernels = attribute(tmp_path, POOL.replace("1..3", "[1, [2..3, 4]]"), "kernel")
    assert kernels == {((1, 1),), ((2, 4),), ((3, 4),)}


def test_invalid_rows_are_skipped_and_counted(tmp_path):
    spec = load(tmp_path, POOL.replace("1..3", "1..5"))
    assert (len(spec.templates), spec.invalid) == (2 * 4 * 2, 2 * 2)  # a kernel of 5 does not fit 4


def test_rows_that_mean_the_same_are_one_case(tmp_path):
    assert len(ids(tmp_path, POOL + "  scale: [0.5, 2]")) == 6 + 2 * 6  # floats have no scale


@pytest.mark.parametrize(
    ("entry", "left"),
    [
        ("{kernel: 1}", 8),
        ("{kernel: [1, 2]}", 4),
        ("{kernel: 2..3, dtype: INT8}", 8),
        ("{kernel: 1, stride: 2}, {dtype: int8}", 5),
        ("{kernel: 1, rounding: floor}", 8),  # the default of an axis that the matrix leaves out
        ("{kernel: 1, rounding: ceil}", 12),
        ("{kernel: 1, shape: [1, 4, 4, 2]}", 8),
    ],
)
def test_exclude(tmp_path, entry, left):
    assert len(ids(tmp_path, f"{POOL}exclude: [{entry}]")) == left


def test_ids_survive_one_more_value(tmp_path):
    assert set(ids(tmp_path, POOL)) < set(ids(tmp_path, POOL.replace("[1, 2]", "[3, 1, 2]")))
    assert set(ids(tmp_path, POOL)) < set(ids(tmp_path, POOL + "  activation: [relu, none]"))


@pytest.mark.parametrize("cover", ["all", 2])
def test_ids_survive_reordering_lines_and_spelling_out_defaults(tmp_path, cover):
    op, matrix, *axes = POOL.splitlines()
    defaults = ["dilation: [[1, 1]]", "padding: valid", "layout: NHWC", "values: random", "scale: random", "seed: 0"]
    other = "\n".join([f"cover: {cover}", matrix, *axes[::-1], *(f"  {line}" for line in defaults), op])
    assert ids(tmp_path, other) == ids(tmp_path, f"{POOL}cover: {cover}")


def tuples(rows, strength):
    return {part for row in rows for part in combinations(enumerate(row), strength)}


RULES = {
    "free": lambda row: True,
    "two axes clash": lambda row: row[0] <= row[1],
    "three axes clash": lambda row: sum(row[:3]) % 3,
    "valid rows are rare": lambda row: len(set(row[:5])) == 1,  # as shape, kernel, stride... must agree in rank
}


@pytest.mark.parametrize("strength", [1, 2, 3])
@pytest.mark.parametrize("rule", RULES)
def test_cover_holds_every_valid_combination(rule, strength):
    sizes, valid = [4, 4, 4, 4, 4, 3, 3, 2], RULES[rule]

    def excluded(partial):
        return partial.get(5) == 0 and partial.get(7) == 1

    allowed = {row for row in product(*map(range, sizes)) if valid(row) and not excluded(dict(enumerate(row)))}
    rows = Cover(sizes, strength, excluded, valid).rows()
    assert set(rows) <= allowed
    assert tuples(rows, strength) == tuples(allowed, strength)
    assert len(rows) < len(allowed)


@pytest.mark.parametrize("strength", [2, 3])
def test_cover_of_a_spec_against_its_whole_matrix(tmp_path, strength):
    names = ("kernel", "stride", "dilation", "padding", "rounding")
    content = (
        "op: avg_pool\nexclude: [{padding: same, rounding: ceil}]\nmatrix: {shape: [1, 5, 1], kernel: 1..4, "
        "stride: 1..4, dilation: 1..3, padding: [valid, same, 1, 2], rounding: [floor, ceil, ceil_trim]}\n"
    )
    whole, some = (attribute(tmp_path, f"{content}cover: {cover}", *names) for cover in ("all", strength))
    assert some < whole
    assert tuples(some, strength) == tuples(whole, strength)


@pytest.mark.parametrize("size", [100, 1000])
def test_work_grows_with_the_combinations_and_no_faster(size):
    sizes, asked = [size, 3, 3, 2], []
    rows = Cover(sizes, 2, lambda partial: asked.append(None), lambda row: True).rows()
    assert len(rows) < 4 * size  # no cover has fewer than 3 · size
    assert len(asked) < 4 * combination_count(sizes, 2)


def test_a_layout_of_another_rank_is_skipped(tmp_path):
    spec = load(tmp_path, "op: conv\nmatrix: {shape: [[4], [1, 2, 3, 3]], layout: NCHW, kernel: 2}")
    assert (len(spec.templates), spec.invalid) == (1, 1)


@pytest.mark.parametrize(("dtype", "count"), [("int8", 256), ("int16", 65536), ("float16", 63488), ("bfloat16", 65280)])
def test_every_gives_each_finite_value_of_a_narrow_type(tmp_path, dtype, count):
    values = every(tmp_path, dtype, count)
    assert len(np.unique(values.view(f"u{values.itemsize}"))) == count
    assert np.isfinite(values.astype(np.float64)).all()
    assert (np.diff(values.astype(np.float64)) < 0).mean() > 0.3  # sorted values would pass for a fault in the tail


def test_every_gives_each_binade_of_float32_with_both_signs(tmp_path):
    values = every(tmp_path, "float32", 4448).astype(np.float64)
    for side in (values[values > 0], -values[values < 0]):
        assert set(np.frexp(side)[1]) == set(range(-148, 129))


def every(folder, dtype, count):
    (path := folder / "a.yaml").write_text(f"op: relu\nmatrix: {{dtype: {dtype}, shape: [{count}], values: every}}")
    return generate_case(load_spec(path).templates[0]).inputs[0].values


def test_a_row_is_the_case_that_a_matrix_of_it_gives(tmp_path):
    row = "op: max_pool\nrows: [{dtype: INT8, shape: [1, 6, 5, 3], kernel: [2, 3], values: -8..7}]"
    matrix = "op: max_pool\nmatrix: {dtype: int8, shape: [1, 6, 5, 3], kernel: [[2, 3]], values: -8..7}"
    both = matrix + row.removeprefix("op: max_pool")
    (of_row,), (of_matrix,), (of_both,) = (load(tmp_path, text).templates for text in (row, matrix, both))
    assert (of_row.id, of_row.case.attrs["kernel"], of_both.id) == (of_matrix.id, (2, 3), of_matrix.id)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("{shape: [1, 4, 1], kernel: 5}", "the row is invalid: a window of 5 does not fit"),
        ("{shape: [1, 4, 1]}", "a row of max_pool needs 'kernel'"),
        ("{shape: [1, 4, 1], kernel: 2, strde: 2}", "did you mean 'stride'"),
        ("{shape: [1, 4, 1], kernel: 1..2}", "kernel is"),
        ("{shape: [1, 4, 1], kernel: 2, dtype: [int8, uint8]}", "dtype is"),
        ("3", "an entry of rows"),
    ],
)
def test_a_bad_row_is_an_error_with_its_line(tmp_path, row, message):
    with pytest.raises(UserError, match=rf"yaml:4: .*{message}"):
        load(tmp_path, f"op: max_pool\nrows:\n  - {{shape: [1, 4, 1], kernel: 2}}\n  - {row}")

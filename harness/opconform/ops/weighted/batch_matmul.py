"""batch_matmul: products of matrices, on the last two axes. The axes before them broadcast."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules, stated_rescale
from opconform.ops.elementwise import broadcast_shape
from opconform.ops.features import NUMBER, ODD_FLAG, Feature, Features, Values, statement
from opconform.ops.misreadings import Edit, common_misreadings
from opconform.ops.parameters import Row, choice, count, dimensions, flag
from opconform.ops.reads import Element, unravel
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand
from opconform.ops.weighted import OWN_TYPE, Weighted, dynamic

_MOST_TERMS = 2**22  # so that a sum of int16 products is exact in float64
_MOST_BROADCAST = 2**26
_B_TYPES = OWN_TYPE | {  # by a's
    "float32": ("float32", "quantized int8"),
    "int8": ("quantized int8",),
    "int16": ("quantized int16", "quantized int8"),
}
_FEATURES = {
    "constant_b": ODD_FLAG,
    "batch_axes": NUMBER,
    "rows": Feature(counts=True, priority=2),
    "columns": Feature(counts=True, priority=2),
    "a_matrices": Feature(priority=1, called="the number of matrices in a"),
    "b_matrices": Feature(priority=1, called="the number of matrices in b"),
    "batches_differ": statement("a and b differ in their batch axes", "a and b have the same batch axes"),
    "a_is_broadcast": statement("a is broadcast", "a is not broadcast"),
    "b_is_broadcast": statement("b is broadcast", "b is not broadcast"),
}


def _other_batches(sampler: Sampler) -> Shape | None:
    tail = sampler.shape[sampler.rng.integer(0, len(sampler.shape)) : -2]
    return (
        tuple(sampler.pick((n, n, 1)) if n > 1 else sampler.pick((1, 2)) for n in tail) if sampler.chance(0.6) else None
    )


class BatchMatmul(Weighted):
    """To the family, each matrix of the output is a group with channels of its own, and b holds the weights."""

    name = "batch_matmul"
    summary = "a · b, for each pair of matrices"
    inputs = (Operand("a"), Operand("b"))
    factors = ("a", "b")
    types = (*Weighted.types, *rules.HALVES)
    ranks = (2, rules.MAX_RANK)
    attributes = {
        "transpose_a": flag(False),
        "transpose_b": flag(False),
        "asymmetric_input": dynamic.ASYMMETRIC_INPUT,
        **stated_rescale.ATTRIBUTES,
    }
    axes = {
        "columns": count(1, Sampler.length),
        "b_batches": dimensions(None, draw=_other_batches),
        "constant": choice("none", "a", "b"),
        "b_dtype": choice("usual", "int8"),
    }

    def check_types(self, case: Case) -> None:
        rules.require_type(case, self.types)
        rules.require_type(case, _B_TYPES[case.inputs[0].dtype], 1, "b")
        rules.require_symmetric_int16(case)

    def check(self, case: Case) -> None:
        rules.require_rank(case, *self.ranks, position=1)
        (rows, terms), (b_rows, columns) = _matrix_shape(case, 0), _matrix_shape(case, 1)
        if terms != b_rows:
            raise InvalidCase(f"a has {terms} columns, and b has {b_rows} rows; make them equal", "inputs", 1, "shape")
        rules.require_within(terms, _MOST_TERMS, "terms", "inputs")
        broadcast = math.prod(_batches(case)) * terms * max(rows, columns)
        rules.require_within(broadcast, _MOST_BROADCAST, "elements of a broadcast operand", "inputs")
        self.check_channels(case)

    def output_shape(self, case: Case) -> Shape:
        return (*_batches(case), _matrix_shape(case, 0)[0], _matrix_shape(case, 1)[1])

    def output_channels(self, case: Case) -> int:
        return math.prod(_batches(case)) * _matrix_shape(case, 1)[1]

    def terms(self, case: Case) -> int:
        return _matrix_shape(case, 0)[1]

    def rows(self, case: Case) -> Array:
        return _matrices(case, 0, case.inputs[0].values)

    def row_groups(self, case: Case) -> int:
        return math.prod(_batches(case))

    def columns(self, case: Case) -> Array:
        return _matrices(case, 1, case.inputs[1].values).transpose(1, 0, 2).reshape(self.terms(case), -1)

    def arrange(self, values: Array, case: Case) -> Array:
        *_, rows, columns = case.output.shape
        return values.reshape(rows, -1, columns).transpose(1, 0, 2).reshape(case.output.shape)

    def item_length(self, case: Case) -> int:
        return self.terms(case)

    def with_items_last(self, case: Case, values: Array) -> Array:
        return values.swapaxes(-1, -2) if _is_transposed(case, 0) else values

    def for_each_output(self, case: Case, per_item: Floats) -> Floats:
        *batches, rows, columns = case.output.shape
        by_matrix = np.broadcast_to(per_item.reshape(*case.inputs[0].shape[:-2], rows), (*batches, rows))
        return by_matrix.reshape(-1, rows).T.repeat(columns, axis=1)

    def quantizes_asymmetrically(self, case: Case) -> bool:
        return dynamic.is_asymmetric(case)

    def row_positions(self, case: Case, element: Element, group: int, row: int) -> tuple[str, list[tuple[str, str]]]:
        a, b = (_matrices(case, i, np.arange(x.size).reshape(x.shape))[group] for i, x in enumerate(case.inputs))
        a_shape, b_shape = (x.shape for x in case.inputs)
        pairs = zip(a[row], b[:, element.at[-1]], strict=True)
        return "a at", [(str(list(unravel(i, a_shape))), f"with b{list(unravel(j, b_shape))}") for i, j in pairs]

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        """Propose the one row and the one column."""
        *batch, row, column = wrong.at
        group = int(np.ravel_multi_index([0, *batch], (1, *_batches(case))))
        a, b = (_matrices(case, i, x.values)[group] for i, x in enumerate(case.inputs))
        inputs = case.inputs[0].with_values(a[[row]]), case.inputs[1].with_values(b[:, [column]])
        yield replace(case, inputs=inputs).with_attrs(transpose_a=False, transpose_b=False)

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features(_FEATURES, _features)]

    def misreadings(self) -> Mapping[str, Edit]:
        return {**common_misreadings(self), "swapped axes: an operand is read transposed": _read_transposed}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """`shape` is a's before any transposition: batches, rows and terms."""
        if len(x.shape) < 2:
            raise InvalidCase("batch_matmul takes a shape of at least 2 axes", "inputs", 0, "shape")
        *batches, rows, terms = x.shape
        shapes = {
            "a": (*batches, rows, terms),
            "b": (*(batches if row["b_batches"] is None else row["b_batches"]), terms, row["columns"]),
        }
        a, b = (
            replace(
                x, shape=_transposed(shape) if row[f"transpose_{name}"] else shape, constant=row["constant"] == name
            )
            for name, shape in shapes.items()
        )
        if row["b_dtype"] == "usual":
            return a, b
        if a.is_float:
            dynamic.check_row(row)
        return a, replace(b, dtype=row["b_dtype"], scale=1.0)


def _features(case: Case) -> Values:
    """`batch_axes` counts those longer than 1, of the operand that has more."""
    longer = (sum(length > 1 for length in x.shape[:-2]) for x in case.inputs)
    a, b, y = (math.prod(x.shape[:-2]) for x in case.tensors)
    return {
        "constant_b": case.inputs[1].constant,
        "batch_axes": max(longer),
        "rows": case.output.shape[-2],
        "columns": case.output.shape[-1],
        "a_matrices": a,
        "b_matrices": b,
        "batches_differ": case.inputs[0].shape[:-2] != case.inputs[1].shape[:-2],
        "a_is_broadcast": a < y,
        "b_is_broadcast": b < y,
    }


def _transposed(shape: Shape) -> Shape:
    return (*shape[:-2], shape[-1], shape[-2])


def _is_transposed(case: Case, position: int) -> bool:
    return bool(case.attrs[("transpose_a", "transpose_b")[position]])


def _matrix_shape(case: Case, position: int) -> Shape:
    """The rows and the columns of an operand's matrices, after any transposition."""
    shape = case.inputs[position].shape[-2:]
    return _transposed(shape) if _is_transposed(case, position) else shape


def _batches(case: Case) -> Shape:
    return broadcast_shape([x.shape[:-2] for x in case.inputs])


def _matrices(case: Case, position: int, values: Array) -> Array:
    """Arrange values in an operand's shape as `[matrix of the output, row, column]`."""
    values = values.swapaxes(-1, -2) if _is_transposed(case, position) else values
    return np.broadcast_to(values, (*_batches(case), *values.shape[-2:])).reshape(-1, *values.shape[-2:])


def _read_transposed(case: Case) -> Iterator[Case]:
    """Read the same memory as if an operand's flag were the other."""
    for position, (name, x) in enumerate(zip(("transpose_a", "transpose_b"), case.inputs, strict=True)):
        misread = x.with_values(x.values.reshape(_transposed(x.shape)))
        yield case.with_input(position, misread).with_attrs(**{name: not case.attrs[name]})


OPERATORS = (BatchMatmul(),)

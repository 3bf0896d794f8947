"""bag_of_rows: look up some rows of a table for each bag, add them, and say which of them was greatest."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.plugin import (
    RESCALE,
    Arithmetic,
    Array,
    Case,
    Element,
    InvalidCase,
    Operand,
    Operator,
    Output,
    Place,
    Quantized,
    Reads,
    Rules,
    Shape,
    Step,
    clamp,
    ordered_sum,
    quantized,
    rule,
    sum_bound,
    value_line,
)


def rows_of_table(case: Case) -> tuple[int, int]:
    return 0, case.inputs[0].shape[0] - 1


class BagOfRows(Operator):
    name = "bag_of_rows"
    summary = "for each bag of indices, the sum of those rows of a table, and where each column's greatest lies"
    inputs = (
        Operand("table", Quantized.PER_AXIS),  # [row, column], with a scale for the table or for each row
        Operand("indices", Quantized.NEVER, types=("int32",), values=rows_of_table),  # [bag, place]
    )
    outputs = (
        Output("sums", Quantized.OWN),  # [bag, column]
        Output("places", Quantized.NEVER, types=("int32",), exact=True),  # [bag, column]; of equals, the first
    )
    types = ("float32", "quantized int8")
    ranks = (2, 2)

    def check(self, case: Case) -> None:
        table, indices = case.inputs
        if table.quantized_axis not in (None, 0) or table.block_size:
            raise InvalidCase("the table has one scale, or one for each row", "inputs", 0, "quantized_axis")
        if len(indices.shape) != 2:
            raise InvalidCase("the indices are [bags, rows in each]", "inputs", 1, "shape")

    def output_shape(self, case: Case) -> Shape:
        table, indices = case.inputs
        return indices.shape[0], table.shape[1]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        (table, indices), y = case.inputs, case.output
        places = table.real[indices.values].argmax(axis=1)
        if table.is_float:
            return self.real(case), places
        # Each row is rounded to the output's scale, and then the rows are added.
        stored = table.wide - table.zero_points[:, np.newaxis]
        rows = arithmetic[RESCALE](stored, self.multipliers(case, arithmetic)[:, np.newaxis], np.zeros(1, np.int64))
        return clamp(rows[indices.values].sum(axis=1) + y.zero_points, y, arithmetic), places

    def real(self, case: Case) -> Array:
        table, indices = case.inputs
        return ordered_sum(table.real[indices.values], axis=1)

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].scales / case.output.scales

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return (RESCALE,) if case.output.is_quantized else ()

    def terms(self, case: Case) -> int:
        return case.inputs[1].shape[1]

    def bound(self, case: Case) -> Array:
        table, indices = case.inputs
        return sum_bound(self.terms(case), np.abs(table.real[indices.values]).sum(axis=1))

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        (table, indices), (bag, column) = case.inputs, element.at
        return Reads(lines=[value_line("table", table, (row, column)) for row in indices.values[bag].tolist()])


def truncated(acc: Array, m: Array, z: Array) -> Array:
    """The product in float64, rounded toward zero."""
    return np.asarray(z + np.trunc(acc * m).astype(np.int64))


OPERATORS = (BagOfRows(),)
PROFILES = {"truncating": Rules(rule("bag_of_rows", RESCALE.to(truncated)).when(quantized))}

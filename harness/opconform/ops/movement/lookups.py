"""gather_nd and embedding_lookup: the slices that indices into a tensor's leading axes name."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.features import FLAG, ODD_FLAG, Features, Values
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.movement.gather import few_indices
from opconform.ops.parameters import Parameter, Row, count, dimensions, flag
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Operand, Output, Quantized
from opconform.ops.via_float import dequantized


def _indexed_lengths(case: Case) -> Shape:
    x, indices = case.inputs
    return x.shape[: indices.shape[-1]]


def _each_within_its_axis(case: Case) -> Array:
    """Scale indices that were drawn for the longest axis, so that the first and the last stay such."""
    lengths = np.array(_indexed_lengths(case))
    return np.asarray(case.inputs[1].wide * lengths // lengths.max())


def _index_depth(sampler: Sampler) -> int:
    return sampler.rng.integer(1, max(len(sampler.shape), 1))


class GatherNd(Movement):
    name = "gather_nd"
    summary = "the slices of x that each row of indices names on the leading axes"
    aliases = ("gathernd",)
    inputs = (
        Operand("x"),
        Operand(
            "indices",
            Quantized.NEVER,
            ("int32", "int64", "int16"),
            values=lambda case: (0, min(max(_indexed_lengths(case)) - 1, int(case.inputs[1].bounds[1]))),
            redraw=_each_within_its_axis,
        ),
    )
    types = EVERY_TYPE
    ranks = (1, rules.MAX_RANK)

    def check(self, case: Case) -> None:
        x, indices = case.inputs
        if not indices.shape or indices.shape[-1] > len(x.shape):
            message = f"the last axis of the indices runs over axes of x; give it a length from 1 to {len(x.shape)}"
            raise InvalidCase(message, "inputs", 1, "shape")
        if indices.data is None:
            return
        for axis, length in enumerate(_indexed_lengths(case)):
            if (greatest := indices.values[..., axis].max()) >= length:
                message = f"indices holds {greatest} for axis {axis}; its values run from 0 to {length - 1} there"
                raise InvalidCase(message, "inputs", 1, "data")

    def output_shape(self, case: Case) -> Shape:
        x, indices = case.inputs
        return indices.shape[:-1] + x.shape[indices.shape[-1] :]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, indices = case.inputs
        return np.asarray(x.wide[tuple(np.moveaxis(indices.wide, -1, 0))])

    def operand_axes(self) -> Mapping[str, Parameter]:
        own = {"indices_shape": dimensions((3,), draw=few_indices), "index_depth": count(1, draw=_index_depth)}
        return {**super().operand_axes(), **own, "constant_indices": flag(False)}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """`index_depth` is the last axis of the indices, after `indices_shape`."""
        shape = (*row["indices_shape"], row["index_depth"])
        return x, Tensor(row["indices_dtype"], shape, constant=row["constant_indices"])


class EmbeddingLookup(Movement):
    name = "embedding_lookup"
    summary = "the rows of a table at the indices, as they are stored or as float32"
    inputs = (
        Operand("indices", Quantized.NEVER, ("int32",), values=lambda case: (0, case.inputs[1].shape[0] - 1)),
        Operand("table", Quantized.PER_AXIS),
    )
    outputs = (Output(quantized=Quantized.FIXED),)
    types = ("float32", "quantized int8", "quantized uint8", "quantized int16", "quantized int4", "int32")
    ranks = (2, rules.MAX_RANK)
    axes = {"dequantize_rows": flag(False)}

    def check(self, case: Case) -> None:
        rules.require_rank(case, 1, 1)
        table = case.inputs[1]
        if not _dequantizes(case):
            if table.dtype == "int4" or not table.quantization.is_per_tensor:
                raise InvalidCase(
                    "such a table is only read as real values; make the output float32", "output", "dtype"
                )
            rules.require_same_quantization(case, table)
        elif table.dtype not in ("int8", "int4"):
            raise InvalidCase("only int8 and int4 rows become float32; give the output the table's type", "output")

    def output_shape(self, case: Case) -> Shape:
        indices, table = case.inputs
        return indices.shape + table.shape[1:]

    def in_floats(self, case: Case) -> Case | None:
        """Rows that stay integers are copied, and nothing is rounded."""
        return dequantized(case) if _dequantizes(case) else None

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        indices, table = case.inputs
        return np.asarray((table.real if _dequantizes(case) else table.wide)[indices.wide])

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            table = case.inputs[1]
            return {
                "per_channel": len(table.scales) > 1,
                "odd_rows": math.prod(table.shape[1:]) % 2 == 1,
                "scales_within_rows": len(table.scales) > 1 and table.quantized_axis not in (0, -len(table.shape)),
            }

        declared = {"per_channel": FLAG, "odd_rows": FLAG, "scales_within_rows": ODD_FLAG}
        return [*super().features(), Features(declared, of)]

    def operand_axes(self) -> Mapping[str, Parameter]:
        own = {"indices_shape": dimensions((3,), draw=lambda sampler: (sampler.length(),))}
        return {**super().operand_axes(), **own, "constant_table": flag(True)}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        indices, table = super().matrix_inputs(x, row)
        return indices, table and replace(table, constant=row["constant_table"])

    def matrix_output(self, row: Row) -> Mapping[str, Any]:
        return {"dtype": "float32"} if row["dequantize_rows"] else {}


def _dequantizes(case: Case) -> bool:
    return case.inputs[1].is_quantized and case.output.dtype == "float32"


OPERATORS = (GatherNd(), EmbeddingLookup())

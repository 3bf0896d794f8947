"""rotary_embedding: pairs of features, turned by angles that follow from their token's position."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import sum_bound
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Tensor
from opconform.errors import InvalidCase
from opconform.ops.base import Operator
from opconform.ops.features import Features, Values, statement
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Count, Parameter, Row, count, flag
from opconform.ops.signature import Operand, Quantized


class RotaryEmbedding(Operator):
    """The cosines and sines are `[batch, token, pair]`, or `[position, pair]` beside `[batch, token]` positions."""

    name = "rotary_embedding"
    summary = "each pair (a, b) of the first features as (a · cos − b · sin, a · sin + b · cos)"
    aliases = ("rotaryembedding",)
    inputs = (
        Operand("x"),
        Operand("cosines"),
        Operand("sines"),
        Operand("positions", Quantized.NEVER, ("int64",), lambda case: (0, case.inputs[1].shape[0] - 1), optional=True),
    )
    types = ("float32",)
    ranks = (4, 4)
    attributes = {"interleaved": flag(False)}
    axes = {
        "pairs": count(None, lambda sampler: sampler.pick((None, None, sampler.length()))),
        "table_rows": Parameter(Count, 0, "how many positions the tables have, or 0 for no positions", least=0),
    }

    def check(self, case: Case) -> None:
        x, cosines, sines, *positions = case.inputs
        tokens = (x.shape[0], x.shape[2])
        if positions and positions[0].shape != tokens:
            raise InvalidCase(f"positions has one for each token; give it {list(tokens)}", "inputs", 3, "shape")
        fits = len(cosines.shape) == 2 if positions else cosines.shape[:-1] == tokens
        if not fits or sines.shape != cosines.shape or 2 * cosines.shape[-1] > x.shape[3]:
            rows = "[position, pair]" if positions else f"[{tokens[0]}, {tokens[1]}, pair]"
            raise InvalidCase(
                f"cosines and sines are both {rows}, for up to {x.shape[3] // 2} pairs", "inputs", 1, "shape"
            )

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            return {"is_partial": 2 * case.inputs[1].shape[-1] < case.inputs[0].shape[3]}

        is_partial = statement("only some features are turned", "all features are turned")
        return [*super().features(), Features({"is_partial": is_partial}, of)]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        first, second = self._terms(case)
        turned = case.inputs[0].wide.copy()
        turned[..., : first.shape[3]] = first + second
        return turned

    def bound(self, case: Case) -> Floats:
        first, second = self._terms(case)
        bound = np.zeros(case.output.shape)
        bound[..., : first.shape[3]] = sum_bound(2, np.abs(first) + np.abs(second))
        return bound

    def _terms(self, case: Case) -> tuple[Floats, Floats]:
        """Each turned feature times the cosine, and its partner times the sine, with its sign."""
        x, *tables = (each.wide for each in case.inputs)
        cosines, sines = ((table[tables[2]] if tables[2:] else table)[:, None] for table in tables[:2])
        axis, pairs = -1 if case.attrs["interleaved"] else -2, cosines.shape[-1]
        a, b = np.moveaxis(
            x[..., : 2 * pairs].reshape(*x.shape[:3], *((pairs, 2) if axis == -1 else (2, pairs))), axis, 0
        )
        first, second = np.stack([a * cosines, b * cosines], axis), np.stack([-b * sines, a * sines], axis)
        return first.reshape(*x.shape[:3], -1), second.reshape(*x.shape[:3], -1)

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        if len(x.shape) != 4 or x.shape[3] < 2:
            raise InvalidCase("rotary_embedding takes a shape of 4 axes, with at least 2 features", "inputs", 0)
        tokens, rows = (x.shape[0], x.shape[2]), row["table_rows"]
        table = replace(x, shape=(*((rows,) if rows else tokens), row["pairs"] or x.shape[3] // 2))
        return [x, table, table, Tensor("int64", tokens) if rows else None]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            "neighbours are paired, not the two halves": attribute_as("interleaved", True),
            "the two halves are paired, not neighbours": attribute_as("interleaved", False),
        }


OPERATORS = (RotaryEmbedding(),)

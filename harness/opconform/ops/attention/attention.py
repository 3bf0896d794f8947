"""attention: each query's blend of the values, weighted by the softmax of its products with the keys."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import AfterValidator, Field

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations.curves import tanh
from opconform.arithmetic.floats import EPSILON, ordered_matmul, sum_bound
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import Operator, PerOutput
from opconform.ops.features import Feature, Features, Values, statement
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Parameter, Row, choice, count, flag
from opconform.ops.reduction.softmax import bound_of_shares, shares_of
from opconform.ops.signature import Operand, Output, Quantized

_NotNegative = Annotated[float, Field(ge=0, le=2**24), AfterValidator(float32)]
_MASK = Operand("mask", Quantized.NEVER, ("float32", "bool"), optional=True)
_FEATURES = {
    **dict.fromkeys(("batch", "heads", "queries", "new_keys"), Feature(counts=True, priority=2)),
    "shares_heads": statement("several heads share their keys", "each head has its own keys"),
    "as_many_keys": statement("there are as many new keys as queries", "new keys and queries differ in number"),
    "value_features_differ": statement("values and queries differ in length", "values and queries have one length"),
}


class Attention(Operator):
    name = "attention"
    summary = "softmax(factor · query · keyᵀ + mask) · value, where several heads may share their keys and values"
    inputs: tuple[Operand, ...] = (Operand("query"), Operand("key"), Operand("value"), _MASK)
    types = ("float32",)
    ranks = (4, 4)
    real_range = 2.0
    attributes = {
        "factor": Parameter(
            _NotNegative,
            0.0,
            "a positive number, or 0 for 1 / √features",
            draw=lambda s: s.pick((0.0, 0.0, 0.125, 1.0)),
        ),
        "causal": flag(False),
        "softcap": Parameter(
            _NotNegative, 0.0, "the limit of the scores, or 0 for none", draw=lambda s: s.pick((0.0, 0.0, 2.0, 50.0))
        ),
    }
    axes: Mapping[str, Parameter] = {
        "keys": count(None, lambda sampler: sampler.pick((None, sampler.length()))),
        "value_features": count(None, lambda sampler: sampler.pick((None, sampler.length()))),
        "heads_per_key": count(1, lambda sampler: sampler.divisor(sampler.shape[1]) if sampler.shape[1:] else 1),
        "mask_dtype": choice("none", "float32", "bool"),
        "mask_axes": count(2, lambda sampler: sampler.rng.integer(2, 4)),
    }

    def all_of(self, case: Case, name: str) -> Floats:
        """All keys or all values."""
        parts = [x.wide for each in (f"past_{name}", name) if (x := self.input(case, each))]
        return np.concatenate(parts, axis=2)

    def past(self, case: Case) -> int:
        x = self.input(case, "past_key")
        return x.shape[2] if x else 0

    def scores_shape(self, case: Case) -> Shape:
        return (*case.inputs[0].shape[:3], self.past(case) + case.inputs[1].shape[2])

    def check(self, case: Case) -> None:
        query, key, value = case.inputs[:3]
        for position in (1, 2):
            rules.require_rank(case, 4, 4, position)
        if query.shape[1] % key.shape[1] or (key.shape[0], key.shape[3]) != (query.shape[0], query.shape[3]):
            message = "key needs the query's batch and features, and a number of heads that divides the query's"
            raise InvalidCase(message, "inputs", 1, "shape")
        if value.shape[:3] != key.shape[:3]:
            raise InvalidCase("value needs the key's batch, heads and tokens", "inputs", 2, "shape")
        scores, mask = self.scores_shape(case), self.input(case, "mask")
        rules.require_within(math.prod(scores), rules.MAX_ELEMENTS, "scores", "inputs")
        pairs = zip(mask.shape[::-1], scores[::-1], strict=False) if mask else ()
        if mask and (
            not 2 <= len(mask.shape) <= 4 or mask.shape[-1] != scores[-1] or any(m not in (1, n) for m, n in pairs)
        ):
            message = f"the mask has 2 to 4 axes, an entry for each key, and broadcasts to {list(scores)}"
            raise InvalidCase(message, "inputs", len(case.inputs) - 1, "shape")

    def output_shape(self, case: Case) -> Shape:
        return (*case.inputs[0].shape[:3], case.inputs[2].shape[3])

    def terms(self, case: Case) -> int:
        return self.scores_shape(case)[3]

    def work(self, case: Case) -> int:
        return math.prod(self.scores_shape(case)) * (case.inputs[0].shape[3] + case.inputs[2].shape[3])

    def reference(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        return _product(_shares(self._scores(case) + self._bias(case)), self._for_each_head(case, "value"))

    def bound(self, case: Case) -> PerOutput:
        """A score that is off by `d` changes its share, against all others, by a factor of up to e^d."""
        query, keys, values = case.inputs[0].wide, self._for_each_head(case, "key"), self._for_each_head(case, "value")
        bias, cap = self._bias(case), case.attrs["softcap"]
        scores = self._scores(case) + bias
        magnitude = self._factor(case) * (np.abs(query) @ np.abs(keys).swapaxes(2, 3))
        off = sum_bound(query.shape[3] + 2, magnitude) + EPSILON * (np.nan_to_num(np.abs(bias), posinf=0) + 8 * cap)
        shares = _shares(scores)
        moved = shares * np.expm1(np.minimum(off, 30))
        of_shares = moved + shares * moved.sum(axis=3, keepdims=True) + np.nan_to_num(bound_of_shares(scores))
        bound = of_shares @ np.abs(values) + sum_bound(values.shape[2], shares @ np.abs(values))
        return np.asarray(np.minimum(bound, 2 * np.abs(values).max(axis=2, keepdims=True)))

    def _factor(self, case: Case) -> float:
        return float(case.attrs["factor"]) or 1 / math.sqrt(case.inputs[0].shape[3])

    def _for_each_head(self, case: Case, name: str) -> Floats:
        return self.all_of(case, name).repeat(case.inputs[0].shape[1] // case.inputs[1].shape[1], axis=1)

    def _scores(self, case: Case) -> Floats:
        scores = self._factor(case) * _product(case.inputs[0].wide, self._for_each_head(case, "key").swapaxes(2, 3))
        return cap * tanh(scores / cap) if (cap := float(case.attrs["softcap"])) else scores

    def _bias(self, case: Case) -> Floats:
        """What is added to the scores: the mask, and minus infinity for keys that a query may not see."""
        (_, _, queries, keys), mask = self.scores_shape(case), self.input(case, "mask")
        seen = np.tri(queries, keys, self.past(case), bool) if case.attrs["causal"] else np.ones((), bool)
        if mask and mask.dtype == "bool":
            seen = seen & mask.values
        return np.where(seen, mask.wide if mask and mask.is_float else 0.0, -np.inf)

    def operand_axes(self) -> Mapping[str, Parameter]:
        return {}

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        """`shape` is that of the query."""
        if len(x.shape) != 4 or x.shape[1] % row["heads_per_key"]:
            raise InvalidCase("attention takes a shape of 4 axes, with heads that heads_per_key divides", "inputs", 0)
        batch, heads, queries, features = x.shape
        keys, past = row["keys"] or queries, row.get("past", 0)
        sizes = (features, row["value_features"] or features)
        new, old = (
            [replace(x, shape=(batch, heads // row["heads_per_key"], n, size)) for size in sizes] for n in (keys, past)
        )
        mask = Tensor(row["mask_dtype"], (batch, heads, queries, past + keys)[-row["mask_axes"] :])
        return [x, *new, *(old if past else ()), None if row["mask_dtype"] == "none" else mask]

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            query, key, value = (x.shape for x in case.inputs[:3])
            return {
                "batch": query[0],
                "heads": query[1],
                "queries": query[2],
                "new_keys": key[2],
                "shares_heads": key[1] < query[1],
                "as_many_keys": key[2] == query[2],
                "value_features_differ": value[3] != query[3],
            }

        return [*super().features(), Features(_FEATURES, of)]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            "later keys are not hidden": attribute_as("causal", False),
            "the stated factor is ignored": attribute_as("factor", 0.0),
            "the scores are not scaled": attribute_as("factor", 1.0),
            "the softcap is ignored": attribute_as("softcap", 0.0),
            "the mask is ignored": self._unmasked,
        }

    def _unmasked(self, case: Case) -> Iterator[Case]:
        if self.input(case, "mask"):
            yield replace(case, inputs=case.inputs[:-1])


class CachedAttention(Attention):
    name = "cached_attention"
    summary = "attention over past keys and values and the new ones, which it also gives joined"
    inputs = (*Attention.inputs[:3], Operand("past_key"), Operand("past_value"), _MASK)
    outputs = (Output(), Output("present_key", exact=True), Output("present_value", exact=True))
    axes = {**Attention.axes, "past": count(3, lambda sampler: sampler.length())}

    def check(self, case: Case) -> None:
        for position in (1, 2, 3, 4):
            rules.require_rank(case, 4, 4, position)
        for position, new in enumerate(case.inputs[1:3], 3):
            if case.inputs[position].shape != (wanted := (*new.shape[:2], self.past(case), new.shape[3])):
                raise InvalidCase(
                    f"its past does not fit; give it the shape {list(wanted)}", "inputs", position, "shape"
                )
        super().check(case)

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        joined = [(*x.shape[:2], self.terms(case), x.shape[3]) for x in case.inputs[1:3]]
        return [self.output_shape(case), *joined]

    def reference(self, case: Case, arithmetic: Arithmetic) -> PerOutput:
        return [np.asarray(super().reference(case, arithmetic)), self.all_of(case, "key"), self.all_of(case, "value")]


def _shares(scores: Floats) -> Floats:
    """A query that sees no key gives zeros."""
    return np.where((scores == -np.inf).all(axis=-1, keepdims=True), 0, shares_of(scores))


def _product(a: Floats, b: Floats) -> Array:
    return ordered_matmul(a.reshape(-1, *a.shape[2:]), b.reshape(-1, *b.shape[2:])).reshape(*a.shape[:3], -1)


OPERATORS = (Attention(), CachedAttention())

"""Misreadings of the weights and of the bias."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.ops.misreadings import Edit


def with_filter(case: Case, values: Array, layout: str | None) -> Case:
    return case.with_input(1, replace(case.inputs[1].with_values(values), layout=layout))


def _no_bias(case: Case) -> Iterator[Case]:
    for bias in case.inputs[2:]:
        yield case.with_input(2, replace(bias, data=np.zeros_like(bias.values)))


def _one_scale(case: Case) -> Iterator[Case]:
    x, weights, *bias = case.inputs
    if isinstance(scales := weights.scale, tuple):
        for scale in dict.fromkeys([scales[0], scales[-1], max(scales)]):
            yield replace(case, inputs=(x, replace(weights, scale=scale), *(replace(b, scale=None) for b in bias)))


def _transposed(case: Case) -> Iterator[Case]:
    """Read the same memory with the filter's rows and columns, or the weights' `out` and `in`, in the other order."""
    weights = case.inputs[1]
    if weights.layout and "H" not in weights.layout:
        return
    first, second = (weights.layout.index("H"), weights.layout.index("W")) if weights.layout else (0, 1)
    swapped = weights.values.swapaxes(first, second)
    yield with_filter(case, weights.values.reshape(swapped.shape).swapaxes(first, second), weights.layout)
    yield with_filter(case, swapped.reshape(weights.shape), weights.layout)


WEIGHT_MISREADINGS: Mapping[str, Edit] = {
    "the bias is ignored": _no_bias,
    "one scale is used for all channels": _one_scale,
    "swapped axes: the weights are read transposed": _transposed,
}

"""Passes that make quantization and values plainer."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Tensor
from opconform.explain.shrink.order import Index, plainest_value, replaced
from opconform.generate.scales import as_scale

_ONE_BY_ONE = 64  # elements; in a larger tensor only blocks change


def plainer_quantization(case: Case, wrong: Index | None) -> Iterator[Case]:
    op = ops.operator(case.op)
    if op.has_weights and case.inputs[-1].is_quantized and len(case.inputs) == 3:
        yield replace(case, inputs=(*case.inputs[:2], replace(case.inputs[2], scale=None, zero_point=0)))
    if op.combines and case.inputs[0].is_quantized and not any(isinstance(x.scale, tuple) for x in case.inputs):
        # Scales of 1, and the whole multiplier in the output's.
        inputs = tuple(replace(x, scale=1.0) if x.is_quantized else x for x in case.inputs)
        scale = as_scale(case.output.scales[0] / op.unit(case.inputs))
        yield replace(case, inputs=inputs, outputs=(replace(case.output, scale=scale),))
    if op.variadic:  # all tensors share one quantization
        for plainer in _plainer(case.output):
            inputs = tuple(replace(x, scale=plainer.scale, zero_point=plainer.zero_point) for x in case.inputs)
            yield replace(case, inputs=inputs, outputs=(plainer,))
    for i, x in enumerate(case.inputs):
        for plainer in _plainer(x):
            edited = replace(case, inputs=replaced(case.inputs, i, plainer))
            yield edited
            if not i:  # for operators whose output follows the input
                yield replace(
                    edited, outputs=(replace(case.output, scale=plainer.scale, zero_point=plainer.zero_point),)
                )
    yield from (replace(case, outputs=(plainer,)) for plainer in _plainer(case.output))


def _plainer(x: Tensor) -> Iterator[Tensor]:
    if not x.is_quantized:
        return
    for zero_point in (0, 1, -1) if x.zero_point else ():
        if x.bounds[0] <= zero_point:
            if x.data is not None and isinstance(x.zero_point, int):  # the same real values
                yield replace(_with_values(x, x.minus_zero_point + zero_point), zero_point=zero_point)
            yield replace(x, zero_point=zero_point)
    first = float(x.scales[0])
    for scale in (1.0, 2.0 ** round(math.log2(first)), float(f"{first:.0e}"), float(f"{first:.2e}"), first):
        yield replace(x, scale=as_scale(scale))
    if isinstance(x.scale, tuple):
        yield replace(x, scale=tuple(as_scale(float(f"{scale:.0e}")) for scale in x.scale))


def smaller_values(case: Case, wrong: Index | None) -> Iterator[Case]:
    """Blocks of values become the real 0, 1, whole, or nearer to 0: first everything, at last single ones."""
    for i, x in enumerate(case.inputs):
        zero = plainest_value(x)
        flat = np.nan_to_num(x.wide.ravel() - zero)
        block = x.size
        while block >= (1 if x.size <= _ONE_BY_ONE else x.size // 8):
            for start in range(0, x.size, block):
                part = flat[start : start + block]
                for plainer in (0 * part, np.sign(part), np.trunc(part / 8), np.trunc(part / 2), np.rint(part)):
                    values = x.wide.ravel()
                    values[start : start + block] = plainer + zero
                    yield replace(case, inputs=replaced(case.inputs, i, _with_values(x, values)))
            block //= 2


def redraw(case: Case, attempt: int) -> Case:
    """Other values of about the same size, or small ones around 0."""
    rng = RandomGenerator(f"{attempt} {[x.shape for x in case.inputs]} {dict(case.attrs)}")
    inputs = []
    for x in case.inputs:
        zero = plainest_value(x)
        reach = max(float(np.abs(np.nan_to_num(x.wide - zero)).max()), 8) if attempt % 2 else 8
        inputs.append(_with_values(x, zero + np.rint((2 * rng.fractions(x.shape) - 1) * reach)))
    return replace(case, inputs=tuple(inputs))


def _with_values(x: Tensor, values: Array) -> Tensor:
    within = values if x.is_float else np.clip(values, *x.bounds)
    with np.errstate(all="ignore"):
        return replace(x, data=np.asarray(within).astype(x.dtype).reshape(x.shape))

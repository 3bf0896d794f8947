"""Passes that make quantization and values plainer."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.quantization import UNQUANTIZED
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Tensor
from opconform.generate.scales import as_scale
from opconform.ops.base import Operator
from opconform.ops.reads import Element
from opconform.ops.signature import Quantized

_ONE_BY_ONE = 64  # elements; in a larger tensor only blocks change
_LARGE = 1000  # what is tried in place of infinity


def plainer_quantization(case: Case, wrong: Element | None) -> Iterator[Case]:
    """Make scales and zero points plainer. The driver copies them to the tensors that must share them."""
    op = ops.operator(case.op)
    for i, (operand, x) in enumerate(zip(op.operands(case), case.inputs, strict=True)):
        if operand.quantized is Quantized.AS_BIAS and x.is_quantized:
            yield case.with_input(i, x.with_quantization(UNQUANTIZED))
    if op.requantizes and op.main_input(case).is_quantized and all(x.quantization.is_per_tensor for x in case.inputs):
        yield _with_unit_scales(case, op)
    for i, x in enumerate(case.inputs):
        for plainer in _plainer(x):
            yield (edited := case.with_input(i, plainer))
            if i == op.main_position(case) and case.output.is_quantized:  # the multiplier may need both to change
                yield edited.with_output(case.output.with_quantization(plainer.quantization))
    for position, y in enumerate(case.outputs):
        yield from (case.with_output(plainer, position) for plainer in _plainer(y))


def _with_unit_scales(case: Case, op: Operator) -> Case:
    """Give the inputs scales of 1, and put the whole multiplier into the outputs'."""
    unit = op.accumulator_scale(case)
    inputs = tuple(replace(x, scale=1.0) if x.is_quantized else x for x in case.inputs)
    outputs = tuple(replace(y, scale=as_scale(y.scales[0] / unit)) if y.is_quantized else y for y in case.outputs)
    return replace(case, inputs=inputs, outputs=outputs)


def _plainer(x: Tensor) -> Iterator[Tensor]:
    if not x.is_quantized:
        return
    for zero_point in (0, 1, -1) if x.zero_point else ():
        if x.bounds[0] <= zero_point:
            if x.data is not None and isinstance(x.zero_point, int):  # the same real values
                yield replace(holding(x, x.minus_zero_point + zero_point), zero_point=zero_point)
            yield replace(x, zero_point=zero_point)
    first = float(x.scales[0])
    for scale in (1.0, 2.0 ** round(math.log2(first)), float(f"{first:.0e}"), float(f"{first:.2e}"), first):
        yield replace(x, scale=as_scale(scale))
    if isinstance(x.scale, tuple):
        yield replace(x, scale=tuple(as_scale(float(f"{scale:.0e}")) for scale in x.scale))


def smaller_values(case: Case, wrong: Element | None) -> Iterator[Case]:
    """Make blocks of values the real 0, 1, whole, or nearer to 0: first everything, at last single ones."""
    for i, x in enumerate(case.inputs):
        zero = x.quantization.shared_zero_point
        flat = np.nan_to_num(x.wide.ravel() - zero, posinf=_LARGE, neginf=-_LARGE)
        block = x.size
        while block >= (1 if x.size <= _ONE_BY_ONE else x.size // 8):
            for start in range(0, x.size, block):
                part = flat[start : start + block]
                for plainer in (0 * part, np.sign(part), np.trunc(part / 8), np.trunc(part / 2), np.rint(part)):
                    values = x.wide.ravel()
                    with np.errstate(all="ignore"):
                        values[start : start + block] = plainer + zero
                    yield case.with_input(i, holding(x, values))
            block //= 2


def redrawn(case: Case, attempt: int) -> Case:
    """Draw other values of about the same size, or small ones around 0."""
    rng = RandomGenerator(f"{attempt} {[x.shape for x in case.inputs]} {dict(case.attrs)}")
    inputs = []
    for x in case.inputs:
        zero = x.quantization.shared_zero_point
        size = max(float(np.abs(np.nan_to_num(x.wide - zero)).max()), 8) if attempt % 2 else 8
        inputs.append(holding(x, zero + np.rint((2 * rng.fractions(x.shape) - 1) * size)))
    return replace(case, inputs=tuple(inputs))


def within_declared_ranges(case: Case) -> Case:
    """Clip inputs that have a range of values, such as indices into an axis that was cut. Raises `InvalidCase`."""
    for i, operand in enumerate(ops.operator(case.op).operands(case)):
        if operand.values:
            ops.shaped(
                replace(case, inputs=tuple(replace(x, data=None) for x in case.inputs))
            )  # a range may rely on it
            case = case.with_input(i, holding(case.inputs[i], np.clip(case.inputs[i].wide, *operand.values(case))))
    return case


def holding(x: Tensor, values: Array) -> Tensor:
    """Give a tensor these values, as far as its type holds them."""
    within = values if x.is_float else np.clip(np.nan_to_num(values), *x.bounds)
    with np.errstate(all="ignore"):
        return replace(x, data=np.asarray(within).astype(x.dtype).reshape(x.shape))

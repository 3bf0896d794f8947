"""Misreadings of the operands: their zero points, scales, bias and order."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.explain.causes.conventions.edits import with_input


def input_zero_points(change: Callable[[int], int], case: Case) -> Iterator[Case]:
    """Of each input by itself, and of all."""
    if ops.operator(case.op).combines or case.op == "dequantize":
        offset = [i for i, x in enumerate(case.inputs) if isinstance(x.zero_point, int) and x.zero_point]
        every = case
        for i in offset:
            zero_point = change(int(case.inputs[i].zero_points[0]))
            every = with_input(every, i, zero_point=zero_point)
            yield with_input(case, i, zero_point=zero_point)
        if len(offset) > 1:
            yield every


def no_zero_points(case: Case) -> Iterator[Case]:
    if case.output.zero_point and any(x.zero_points.any() for x in case.inputs):
        inputs = tuple(replace(x, zero_point=0) for x in case.inputs)
        yield replace(case, inputs=inputs, outputs=(replace(case.output, zero_point=0),))


def one_scale(case: Case) -> Iterator[Case]:
    if len(case.inputs) > 1 and isinstance(scales := case.inputs[1].scale, tuple):
        for scale in dict.fromkeys([scales[0], scales[-1], max(scales)]):
            edited = with_input(case, 1, scale=scale)
            yield with_input(edited, 2, scale=None) if len(case.inputs) == 3 else edited


def no_bias(case: Case) -> Iterator[Case]:
    if ops.operator(case.op).has_weights and len(case.inputs) == 3:
        yield with_input(case, 2, data=np.zeros_like(case.inputs[2].values))


def swapped_operands(case: Case) -> Iterator[Case]:
    if case.op == "sub":
        yield replace(case, inputs=case.inputs[::-1])

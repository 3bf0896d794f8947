"""Passes that make attributes and layouts plainer."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import CHANNELS_LAST, rearrange
from opconform.explain.shrink.order import USUAL_LAYOUTS, Index, replaced
from opconform.ops.base import REQUIRED
from opconform.ops.conv import depthwise_filter
from opconform.ops.describe import stated_attributes
from opconform.ops.window import channels_last


def defaults(case: Case, wrong: Index | None) -> Iterator[Case]:
    op = ops.operator(case.op)
    for name in stated_attributes(case):
        if op.attributes[name].default is not REQUIRED:
            dependent = [other for other, p in op.attributes.items() if p.only_with and p.only_with[0] == name]
            yield op.complete(case.with_attrs(**{key: op.attributes[key].default for key in (name, *dependent)}))


def smaller_numbers(case: Case, wrong: Index | None) -> Iterator[Case]:
    for name, value in stated_attributes(case).items():
        for smaller in _smaller(value, least=0 if name in ("padding", "pads", "begin") else 1):
            yield case.with_attrs(**{name: smaller})


def _smaller(value: Any, least: int) -> Iterator[Any]:
    if isinstance(value, tuple):
        for position, item in enumerate(value):
            yield from (replaced(value, position, smaller) for smaller in _smaller(item, least))
    elif isinstance(value, int) and not isinstance(value, bool):
        yield from sorted(n for n in {least, least + 1, value // 2, value - 1} if least <= n < abs(value))
    elif isinstance(value, float):
        yield from (short for short in (0.5, 2.0, float32(float(f"{value:.0e}"))) if np.isfinite(short))


def plainer_tensors(case: Case, wrong: Index | None) -> Iterator[Case]:
    """The same values in the usual layout, and not constant."""
    for i, x in enumerate(case.inputs):
        if x.constant:
            yield replace(case, inputs=replaced(case.inputs, i, replace(x, constant=False)))
        if x.layout in USUAL_LAYOUTS:
            continue
        if i == 0:
            layout, values = CHANNELS_LAST[len(x.shape)], channels_last(x.values, x)
        elif case.op == "conv":
            layout, values = "OHWI", rearrange(x.values, x.layout, "OHWI")
        else:
            layout, values = "1HWO", depthwise_filter(case).values("1HWO")
        usual = replace(x, layout=layout, shape=values.shape, data=np.ascontiguousarray(values))
        output = replace(case.output, layout=layout) if i == 0 else case.output
        yield replace(case, inputs=replaced(case.inputs, i, usual), outputs=(output,))

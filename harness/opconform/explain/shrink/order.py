"""Which of two cases is simpler."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import CHANNELS_LAST, CONV_LAYOUTS, DEPTHWISE_LAYOUTS, Tensor
from opconform.ops.describe import spell, stated_attributes

USUAL_LAYOUTS = (None, *CHANNELS_LAST.values(), CONV_LAYOUTS[0], DEPTHWISE_LAYOUTS[0], "OWI", "ODHWI", "1WO")


def complexity(case: Case) -> tuple[float, ...]:
    """Measure a case by entries that are compared from the first on. Each has a least value, so shrinking ends."""
    tensors, attrs = case.tensors, stated_attributes(case)
    return (
        sum(x.size for x in case.inputs),
        len(attrs),
        sum(_weights(tuple(attrs.values()))),
        sum(len(x.shape) + x.constant + (x.layout not in USUAL_LAYOUTS) for x in tensors),
        sum(len(spell(x.scale)) + (x.scale != 1) for x in tensors),
        sum(int(np.count_nonzero(x.zero_points)) for x in tensors),
        sum(int(np.abs(x.zero_points).sum()) for x in tensors),
        sum(_value_weight(x) for x in case.inputs),
    )


def _weights(value: Any) -> Iterator[float]:
    if isinstance(value, tuple):
        yield from (weight for item in value for weight in _weights(item))
    else:
        yield abs(value) if isinstance(value, int) else len(spell(value)) if isinstance(value, float) else 1


def _value_weight(x: Tensor) -> float:
    if not x.is_float:
        return float(np.abs(x.wide.astype(np.float64) - x.quantization.shared_zero_point).sum())
    values = np.nan_to_num(x.wide, nan=1e39, posinf=1e39, neginf=-1e39)
    return float((np.ceil(np.log2(1 + np.abs(values))) + 200 * (values != np.rint(values))).sum())

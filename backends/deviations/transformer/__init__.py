"""Faults of attention, and of products of unsigned with signed bytes."""

from collections.abc import Iterator

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Ints
from opconform.judge.deviations.faults import Prediction, kernel
from opconform.ops.weighted import Weighted
from opconform.ops.weighted.products import join_groups


@kernel("cached_attention")
def all_keys_seen(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """No key is hidden for coming after the query."""
    yield Prediction.of(case.with_attrs(causal=False), arithmetic)


@kernel("matmul_integer", "conv", "fully_connected", dtypes=("uint8",))
def pairs_saturate_in_16_bits(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The products of the stored values are added two by two, and each such sum is clamped to int16."""
    if not isinstance(op := ops.operator(case.op), Weighted):
        yield Prediction(case, ops.wide_reference(case, arithmetic) - lost_in_pairs(*(x.wide for x in case.inputs[:2])))
        return
    rows, columns = op.rows(case), op.columns(case)
    lost = join_groups(lost_in_pairs(rows, columns.reshape(len(columns), len(rows), -1).transpose(1, 0, 2)))
    rescale = arithmetic[RESCALE]
    yield Prediction.of(case, arithmetic.using(RESCALE, lambda acc, m, z: rescale(acc - lost, m, z)))


def lost_in_pairs(rows: Array, columns: Array) -> Ints:
    """What those clamps take from each sum of `rows @ columns`."""
    rows, columns, lost = rows.astype(np.int32), columns.astype(np.int32), np.zeros((), np.int64)
    for start in range(0, rows.shape[-1], 2):
        pair = rows[..., start : start + 2] @ columns[..., start : start + 2, :]
        lost = lost + pair - pair.clip(-(2**15), 2**15 - 1)
    return np.asarray(lost)


FAULTY_KERNELS = (all_keys_seen, pairs_saturate_in_16_bits)

"""Faults of kernels that move values."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.judge.deviations.faults import Prediction, kernel


@kernel("space_to_batch_nd")
def padding_from_unset_memory(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The copied elements are right, and the padding may be anything."""
    padding = ops.operator(case.op).touches_padding(case)
    yield replace(Prediction.of(case, arithmetic), unset=np.asarray(padding))


@kernel("embedding_lookup")
def first_scale_for_all_rows(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """Each row is dequantized as the first is."""
    table = case.inputs[1]
    per_tensor = replace(table, scale=float(table.scales[0]), zero_point=0, quantized_axis=None)
    yield Prediction.of(case.with_input(1, per_tensor), arithmetic)


@kernel("embedding_lookup")
def rows_from_whole_bytes(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """A row of int4 that starts in the middle of a byte is read from that byte's start."""
    table = case.inputs[1]
    places = np.arange(table.size).reshape(table.shape[0], -1)
    early = table.values.ravel()[places - places[:, :1] % 2].reshape(table.shape)
    yield Prediction.of(case.with_input(1, table.with_values(early)), arithmetic)


FAULTY_KERNELS = (padding_from_unset_memory, first_scale_for_all_rows, rows_from_whole_bytes)

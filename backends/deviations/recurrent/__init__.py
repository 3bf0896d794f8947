"""Faults of the layers with state."""

from collections.abc import Iterator

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.memory import REMEMBER
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints, Tensor
from opconform.judge.deviations.faults import FLOAT, Prediction, kernel, low_bits
from opconform.ops.recurrent.lstm import outputs_of
from opconform.ops.recurrent.lstm_steps import RealLayer


class _LinearCellGate(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        return total


class _StaleBuffers(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        has_input = x.any(axis=None if self.attrs["time_major"] else 1, keepdims=True)
        return np.where(has_input, total, 0 if "cell_norm" in self.given else self.values("cell_bias"))

    def emitted(self, cell: Floats, candidate: Floats) -> Floats:
        return candidate


def _predictions(case: Case, layer: RealLayer) -> Iterator[Prediction]:
    """Predict each output. The bound is that of a cell without an activation, which is the widest."""
    for position, values in enumerate(outputs_of(case, layer)):
        yield Prediction(case.with_attrs(activation="none"), values, position=position)


@kernel("lstm", dtypes=FLOAT)
def cell_gate_emitted(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate stands in for the cell state in the output. Where a step's input is all 0, it is only its bias."""
    return _predictions(case, _StaleBuffers(dict(ops.named_inputs(case)), case.attrs))


@kernel("lstm", dtypes=FLOAT)
def linear_cell_gate(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate has no activation, and the cell state goes through tanh."""
    return _predictions(case, _LinearCellGate(dict(ops.named_inputs(case)), {**case.attrs, "activation": "tanh"}))


@kernel("svdf")
def unactivated_svdf(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The fused activation is ignored."""
    yield Prediction.of(case.with_attrs(activation="none"), arithmetic)


def state_offset_after_clamp(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """The newest entry of the state is clamped before its zero point is added, and the sum keeps its low bits."""

    def remember(scaled: Ints, state: Tensor) -> Ints:
        low, high = map(int, state.bounds)
        return low_bits(scaled.clip(low, high) + state.zero_points, state.type.bits)

    return arithmetic.using(REMEMBER, remember)


FAULTY_KERNELS = (cell_gate_emitted, linear_cell_gate, unactivated_svdf)
FAULTY_STEPS = (state_offset_after_clamp,)

"""Faults of the layers with state."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.floats import EPSILON
from opconform.arithmetic.gates import WIDE_GATE_RESCALE
from opconform.arithmetic.memory import REMEMBER
from opconform.core.case import Case
from opconform.core.tensor import Floats, Ints, Tensor
from opconform.judge.deviations.faults import FLOAT, INT8, Prediction, kernel, low_bits, short_multiplier_in_64_bits
from opconform.ops.recurrent.lstm import outputs_of
from opconform.ops.recurrent.lstm_integers import IntegerLayer
from opconform.ops.recurrent.lstm_steps import RealLayer
from opconform.ops.weighted.dynamic import is_dynamic


class _LinearCellGate(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        return total


class _StaleBuffers(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        has_input = x.any(axis=None if self.attrs["time_major"] else 1, keepdims=True)
        return np.where(has_input, total, 0 if "cell_norm" in self.given else self.values("cell_bias"))

    def emitted(self, cell: Floats, candidate: Floats) -> Floats:
        return candidate


class _MisstridedPeepholes(IntegerLayer):
    def peephole(self, gate: str, total: Ints, cell: Ints) -> Ints:
        """Read the sums and the cell states of all sequences that step together as rows of the hidden state's width."""
        weights, width = self.given[f"{gate}_peephole"], self.given["hidden"].shape[1]
        rows, units = total.shape
        together = rows if self.attrs["time_major"] else 1
        by_row = np.pad(weights.values, (0, max(width - units, 0)))[:width]
        met = np.pad(np.tile(by_row, together), (0, together * units))[: together * units].reshape(-1, units)
        misread = replace(self, given={**self.given, f"{gate}_peephole": weights.with_values(met)})
        return IntegerLayer.peephole(misread, gate, total, cell)


@kernel("lstm", dtypes=INT8)
def litert_projection(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The projection's input is clamped as if its zero point had the other sign. Peepholes take the wrong stride."""
    given = dict(ops.named_inputs(case))
    attrs = {**case.attrs, "projection_zero_point": -case.attrs["projection_zero_point"]}
    (batches, width), (_, units) = given["hidden"].shape, given["cell"].shape
    reads_past = "forget_peephole" in given and attrs["time_major"] and batches > 1 and width > units
    for position, values in enumerate(outputs_of(case, _MisstridedPeepholes(given, attrs, arithmetic))):
        yield Prediction(case, values, np.array(reads_past), position)


def _predictions(case: Case, layer: RealLayer) -> Iterator[Prediction]:
    """Predict each output. The bound is that of a cell without an activation, which is the widest.

    That bound does not know where the faulty states lie near a tie, so it holds for one step of a dynamic-range layer.
    """
    is_open = is_dynamic(case) and case.output.size > case.outputs[1].size
    outputs = outputs_of(case, layer)
    leeway = 8 * EPSILON * float(np.abs(outputs[0]).max())  # a gate's error, times what it lets through
    for position, values in enumerate(outputs):
        yield Prediction(case.with_attrs(activation="none"), values, np.array(is_open), position, leeway)


@kernel("lstm", dtypes=FLOAT)
def cell_gate_emitted(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate stands in for the cell state in the output. Where a step's input is all 0, it is only its bias."""
    return _predictions(case, _StaleBuffers(dict(ops.named_inputs(case)), case.attrs, arithmetic))


@kernel("lstm", dtypes=FLOAT)
def linear_cell_gate(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate has no activation, and the cell state goes through tanh."""
    return _predictions(
        case, _LinearCellGate(dict(ops.named_inputs(case)), {**case.attrs, "activation": "tanh"}, arithmetic)
    )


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


def gate_sum_in_32_bits(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    """Each part of an int16 layer's gate sum keeps its low 32 bits, before it is saturated."""
    return arithmetic.using(WIDE_GATE_RESCALE, short_multiplier_in_64_bits)


FAULTY_KERNELS = (cell_gate_emitted, linear_cell_gate, litert_projection, unactivated_svdf)
FAULTY_STEPS = (state_offset_after_clamp, gate_sum_in_32_bits)

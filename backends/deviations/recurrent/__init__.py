"""Faults of the layers with state."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.gates import WIDE_GATE_RESCALE
from opconform.arithmetic.memory import REMEMBER
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.judge.deviations.faults import FLOAT, INT8, Prediction, kernel, low_bits, short_multiplier_in_64_bits
from opconform.ops.recurrent.affine import Affine
from opconform.ops.recurrent.lstm import bounds_of, outputs_of
from opconform.ops.recurrent.lstm_integers import IntegerLayer
from opconform.ops.recurrent.lstm_steps import Float32Layer, Layer, RealLayer
from opconform.ops.weighted.dynamic import is_dynamic


class _LinearCellGate(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        return total


class _LinearCellGateBound(Float32Layer):
    def candidate(self, x: Floats, total: Affine) -> Affine:
        return total


class _StaleBuffers(RealLayer):
    def candidate(self, x: Floats, total: Floats) -> Floats:
        is_summed, otherwise = _stale_cell_gate(self, x)
        return np.where(is_summed, total, otherwise)

    def emitted(self, cell: Floats, candidate: Floats) -> Floats:
        return candidate


class _StaleBuffersBound(Float32Layer):
    def candidate(self, x: Floats, total: Affine) -> Affine:
        is_summed, otherwise = _stale_cell_gate(self, x)
        return total * total.exactly(1.0 * is_summed) + total.exactly(np.where(is_summed, 0, otherwise))

    def emitted(self, cell: Affine, candidate: Affine) -> Affine:
        return candidate


def _stale_cell_gate(layer: Layer, x: Floats) -> tuple[Array, Array | float]:
    """Where the cell gate is its sum, and what it is elsewhere."""
    has_input = np.asarray(x.any(axis=None if layer.attrs["time_major"] else 1, keepdims=True))
    return has_input, 0.0 if "cell_norm" in layer.given else layer.values("cell_bias")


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
    room = math.ceil(batches * units / 32) * 32  # a gate's sums start at a multiple of 64 bytes
    reads_past = "forget_peephole" in given and width > (units if attrs["time_major"] and batches > 1 else room)
    for position, values in enumerate(outputs_of(case, _MisstridedPeepholes(given, attrs, arithmetic))):
        yield Prediction(case, values, np.array(reads_past), position)


def _predictions(case: Case, layer: RealLayer, bound: type[Float32Layer]) -> Iterator[Prediction]:
    """Predict each output, with the bound that the faulty steps have.

    Nothing is predicted past the first step of a dynamic-range layer, whose faulty states may lie near a tie.
    """
    is_open = is_dynamic(case) and case.output.size > case.outputs[1].size
    bounds = bounds_of(case, bound(layer.given, layer.attrs, layer.arithmetic))
    for position, (values, leeway) in enumerate(zip(outputs_of(case, layer), bounds, strict=True)):
        yield Prediction(case, values, np.array(is_open), position, leeway)


@kernel("lstm", dtypes=FLOAT)
def cell_gate_emitted(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate stands in for the cell state in the output. Where a step's input is all 0, it is only its bias."""
    return _predictions(case, _StaleBuffers(dict(ops.named_inputs(case)), case.attrs, arithmetic), _StaleBuffersBound)


@kernel("lstm", dtypes=FLOAT)
def linear_cell_gate(case: Case, arithmetic: Arithmetic) -> Iterator[Prediction]:
    """The cell gate has no activation, and the cell state goes through tanh."""
    layer = _LinearCellGate(dict(ops.named_inputs(case)), {**case.attrs, "activation": "tanh"}, arithmetic)
    return _predictions(case, layer, _LinearCellGateBound)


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

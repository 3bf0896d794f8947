"""One time step of an LSTM, three times: in real numbers, with float32's errors, and in integers.

Each takes the step's input and the hidden and cell states as `[batch, unit]`, and gives the two new states.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.activations import curves
from opconform.arithmetic.floats import ordered_sum
from opconform.arithmetic.gates import CELL_SHIFT, GATE_BITS, GATE_CURVE, GATE_SUM, SUM_BITS, saturated
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE, short_multiplier
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.ops.activation import REAL_RANGES
from opconform.ops.recurrent import Named, affine, product
from opconform.ops.recurrent.affine import Affine

GATES = ("input", "forget", "cell", "output")
_LEAST_VARIANCE = 1e-8  # a normalization adds it


def cell_bits(cell: Tensor) -> int:
    """The fractional bits of a cell state whose scale is a power of two."""
    return 1 - math.frexp(cell.scales[0])[1]


def _mean(x: Floats) -> Floats:
    return np.asarray(ordered_sum(x, axis=1)[:, None] / x.shape[1])


@dataclass(frozen=True)
class Layer:
    given: Named
    attrs: Mapping[str, Any]

    def values(self, name: str) -> Array:
        """An input's values; 0 for one that is left out."""
        return self.given[name].wide if name in self.given else np.zeros(())

    def limit(self, attribute: str) -> float:
        return float(self.attrs[attribute]) or math.inf


class RealLayer(Layer):
    def step(self, x: Floats, hidden: Floats, cell: Floats) -> tuple[Floats, Floats]:
        forget = curves.logistic(self._sum("forget", x, hidden, cell))
        admit = curves.logistic(self._sum("input", x, hidden, cell)) if "input_weights" in self.given else 1 - forget
        candidate = self.candidate(x, self._sum("cell", x, hidden, cell))
        cell = (forget * cell + admit * candidate).clip(-self.limit("cell_clip"), self.limit("cell_clip"))
        hidden = curves.logistic(self._sum("output", x, hidden, cell)) * self.emitted(cell, candidate)
        if "projection_weights" in self.given:
            hidden = product(hidden, self.values("projection_weights")) + self.values("projection_bias")
            hidden = hidden.clip(-self.limit("projection_clip"), self.limit("projection_clip"))
        return hidden, cell

    def _sum(self, gate: str, x: Floats, hidden: Floats, cell: Floats) -> Floats:
        total = product(x, self.values(f"{gate}_weights")) + product(hidden, self.values(f"{gate}_recurrent"))
        if f"{gate}_peephole" in self.given:
            total = total + cell * self.values(f"{gate}_peephole")
        if f"{gate}_norm" in self.given:
            centred = total - _mean(total)
            total = centred / np.sqrt(_mean(centred * centred) + _LEAST_VARIANCE) * self.values(f"{gate}_norm")
        return np.asarray(total + self.values(f"{gate}_bias"))

    def candidate(self, x: Floats, total: Floats) -> Floats:
        """The cell gate, from its sum. Faulty kernels differ in this and in `emitted`."""
        return self._activated(total)

    def emitted(self, cell: Floats, candidate: Floats) -> Floats:
        """What the output gate lets through."""
        return self._activated(cell)

    def _activated(self, x: Floats) -> Floats:
        activation = self.attrs["activation"]
        return curves.tanh(x) if activation == "tanh" else x.clip(*REAL_RANGES[activation])


class Float32Layer(Layer):
    def step(self, x: Floats, hidden: Affine, cell: Affine) -> tuple[Affine, Affine]:
        hidden, cell = affine.carried(hidden, cell)
        forget = affine.logistic(self._sum("forget", x, hidden, cell))
        if "input_weights" in self.given:
            admit = affine.logistic(self._sum("input", x, hidden, cell))
        else:
            admit = forget.exactly(1) + -forget
        cell = self._clipped(forget * cell + admit * self._activated(self._sum("cell", x, hidden, cell)), "cell_clip")
        hidden = affine.logistic(self._sum("output", x, hidden, cell)) * self._activated(cell)
        if "projection_weights" in self.given:
            matrix, bias = self.values("projection_weights"), self.values("projection_bias")
            hidden = affine.weighted_sum(hidden, matrix, bias, np.abs(bias), matrix.shape[1] + 1)
            hidden = self._clipped(hidden, "projection_clip")
        return hidden, cell

    def _sum(self, gate: str, x: Floats, hidden: Affine, cell: Affine) -> Affine:
        bias = self.values(f"{gate}_bias")
        if f"{gate}_norm" not in self.given:
            return self._products(gate, x, hidden, cell, bias)
        normalized = affine.normalized(self._products(gate, x, hidden, cell, np.zeros(())), _LEAST_VARIANCE)
        return normalized * cell.exactly(self.values(f"{gate}_norm")) + cell.exactly(bias)

    def _products(self, gate: str, x: Floats, hidden: Affine, cell: Affine, bias: Floats) -> Affine:
        matrix, recurrent, peephole = (self.values(f"{gate}_{part}") for part in ("weights", "recurrent", "peephole"))
        magnitude = np.abs(x) @ np.abs(matrix).T + np.abs(bias) + cell.magnitude * np.abs(peephole)
        terms = matrix.shape[1] + recurrent.shape[1] + 1 + peephole.ndim
        total = affine.weighted_sum(hidden, recurrent, x @ matrix.T + bias, magnitude, terms)
        return total + cell * cell.exactly(peephole) if peephole.ndim else total

    def _activated(self, x: Affine) -> Affine:
        activation = self.attrs["activation"]
        return affine.tanh(x) if activation == "tanh" else affine.clamp(x, *REAL_RANGES[activation])

    def _clipped(self, x: Affine, attribute: str) -> Affine:
        return affine.clamp(x, -self.limit(attribute), self.limit(attribute)) if self.attrs[attribute] else x


@dataclass(frozen=True)
class IntegerLayer(Layer):
    """It takes and gives stored values."""

    arithmetic: Arithmetic

    def step(self, x: Ints, hidden: Ints, cell: Ints) -> tuple[Ints, Ints]:
        curve, shift, state = self.arithmetic[GATE_CURVE], self.arithmetic[CELL_SHIFT], self.given["hidden"]
        x, hidden = x - self.given["x"].zero_points, hidden - state.zero_points
        admit, forget, candidate, emit = (
            curve("tanh" if gate == "cell" else "logistic", self._sum(gate, x, hidden), SUM_BITS) for gate in GATES
        )
        bits = cell_bits(self.given["cell"])
        cell = saturated(shift(forget * cell, GATE_BITS) + shift(admit * candidate, 2 * GATE_BITS - bits))
        if self.stored_clip:
            cell = cell.clip(-self.stored_clip, self.stored_clip)
        hidden = self.arithmetic[RESCALE](emit * curve("tanh", cell, bits), self.hidden_multiplier, state.zero_points)
        return self.arithmetic[CLAMP](hidden, *state.bounds), cell

    @property
    def stored_clip(self) -> int:
        """The cell clip in steps of the cell state, rounded down. 0 is none."""
        return int(min(self.attrs["cell_clip"] / self.given["cell"].scales[0], 2**15 - 1))

    @property
    def hidden_multiplier(self) -> Floats:
        gate = np.array([2.0**-GATE_BITS])
        return self.arithmetic[MULTIPLIER](gate, gate, self.given["hidden"].scales)

    def multiplier(self, source: str, matrix: str) -> Floats:
        """The real multiplier from a product of these two inputs to a gate's sum."""
        scales = self.given[source].scales, self.given[matrix].scales
        return self.arithmetic[MULTIPLIER](*scales, np.array([2.0**-SUM_BITS]))

    def _sum(self, gate: str, x: Ints, hidden: Ints) -> Ints:
        rescale = short_multiplier if self.given["x"].dtype == "int16" else self.arithmetic[RESCALE]
        of_input = product(x, self.values(f"{gate}_weights")) + self.values(f"{gate}_bias")
        of_state = product(hidden, self.values(f"{gate}_recurrent"))
        return self.arithmetic[GATE_SUM](
            rescale(of_input, self.multiplier("x", f"{gate}_weights"), NO_OFFSET),
            rescale(of_state, self.multiplier("hidden", f"{gate}_recurrent"), NO_OFFSET),
        )

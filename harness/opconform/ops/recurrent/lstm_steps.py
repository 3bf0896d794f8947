"""One time step of an LSTM, twice: in real numbers, and with float32's errors.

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
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER
from opconform.core.tensor import Array, Floats
from opconform.ops.activation import REAL_RANGES
from opconform.ops.recurrent import Named, affine, real_product
from opconform.ops.recurrent.affine import Affine
from opconform.ops.weighted import dynamic

GATES = ("input", "forget", "cell", "output")
_LEAST_VARIANCE = 1e-8  # a normalization adds it


def _mean(x: Floats) -> Floats:
    return np.asarray(ordered_sum(x, axis=1)[:, None] / x.shape[1])


@dataclass(frozen=True)
class Layer:
    given: Named
    attrs: Mapping[str, Any]
    arithmetic: Arithmetic

    def values(self, name: str) -> Array:
        """An input's real values; 0 for one that is left out."""
        return self.given[name].real if name in self.given else np.zeros(())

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
            hidden = self._product(hidden, "projection_weights") + self.values("projection_bias")
            hidden = hidden.clip(-self.limit("projection_clip"), self.limit("projection_clip"))
        return hidden, cell

    def _sum(self, gate: str, x: Floats, hidden: Floats, cell: Floats) -> Floats:
        total = self._product(x, f"{gate}_weights") + self._product(hidden, f"{gate}_recurrent")
        if f"{gate}_peephole" in self.given:
            total = total + cell * self.values(f"{gate}_peephole")
        if f"{gate}_norm" in self.given:
            centred = total - _mean(total)
            total = centred / np.sqrt(_mean(centred * centred) + _LEAST_VARIANCE) * self.values(f"{gate}_norm")
        return np.asarray(total + self.values(f"{gate}_bias"))

    def _product(self, rows: Floats, matrix: str) -> Floats:
        return real_product(rows, self.given[matrix], self.arithmetic)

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
        x, hidden = self._as_multiplied(affine.exact(x)).value, self._as_multiplied(hidden)
        forget = affine.logistic(self._sum("forget", x, hidden, cell))
        if "input_weights" in self.given:
            admit = affine.logistic(self._sum("input", x, hidden, cell))
        else:
            admit = forget.exactly(1) + -forget
        candidate = self.candidate(x, self._sum("cell", x, hidden, cell))
        cell = self._clipped(forget * cell + admit * candidate, "cell_clip")
        hidden = affine.logistic(self._sum("output", x, hidden, cell)) * self.emitted(cell, candidate)
        if "projection_weights" in self.given:
            matrix, bias = self.values("projection_weights"), self.values("projection_bias")
            terms = matrix.shape[1] + 1 + self._scalings
            hidden = affine.weighted_sum(self._as_multiplied(hidden), matrix, bias, np.abs(bias), terms)
            hidden = self._clipped(hidden, "projection_clip")
        return hidden, cell

    @property
    def _scalings(self) -> int:
        """How many roundings it takes to apply the scales of a dynamic-range layer."""
        return dynamic.ROUNDINGS if self.given["forget_weights"].is_quantized else 0

    def _as_multiplied(self, x: Affine) -> Affine:
        return affine.quantized(x, self.arithmetic[INPUT_QUANTIZER]) if self._scalings else x

    def _sum(self, gate: str, x: Floats, hidden: Affine, cell: Affine) -> Affine:
        bias = self.values(f"{gate}_bias")
        if f"{gate}_norm" not in self.given:
            return self._products(gate, x, hidden, cell, bias)
        normalized = affine.normalized(self._products(gate, x, hidden, cell, np.zeros(())), _LEAST_VARIANCE)
        return normalized * cell.exactly(self.values(f"{gate}_norm")) + cell.exactly(bias)

    def _products(self, gate: str, x: Floats, hidden: Affine, cell: Affine, bias: Floats) -> Affine:
        matrix, recurrent, peephole = (self.values(f"{gate}_{part}") for part in ("weights", "recurrent", "peephole"))
        magnitude = np.abs(x) @ np.abs(matrix).T + np.abs(bias) + cell.magnitude * np.abs(peephole)
        terms = matrix.shape[1] + recurrent.shape[1] + 1 + peephole.ndim + self._scalings
        total = affine.weighted_sum(hidden, recurrent, x @ matrix.T + bias, magnitude, terms)
        return total + cell * cell.exactly(peephole) if peephole.ndim else total

    def candidate(self, x: Floats, total: Affine) -> Affine:
        return self._activated(total)

    def emitted(self, cell: Affine, candidate: Affine) -> Affine:
        return self._activated(cell)

    def _activated(self, x: Affine) -> Affine:
        activation = self.attrs["activation"]
        return affine.tanh(x) if activation == "tanh" else affine.clamp(x, *REAL_RANGES[activation])

    def _clipped(self, x: Affine, attribute: str) -> Affine:
        return affine.clamp(x, -self.limit(attribute), self.limit(attribute)) if self.attrs[attribute] else x

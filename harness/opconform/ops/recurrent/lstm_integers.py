"""One time step of a quantized LSTM. It takes and gives stored values, as `[batch, unit]`."""

import math

import numpy as np

from opconform.arithmetic.gates import (
    CELL_SHIFT,
    GATE_BITS,
    GATE_CURVE,
    GATE_SUM,
    PEEPHOLE,
    SUM_BITS,
    WIDE_GATE_RESCALE,
    normalized_sum,
    saturated,
)
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE
from opconform.core.dtypes import float32
from opconform.core.tensor import Array, Floats, Ints, Tensor
from opconform.ops.recurrent import product
from opconform.ops.recurrent.lstm_steps import GATES, Layer

_ONE = 2**GATE_BITS - 1


def cell_bits(cell: Tensor) -> int:
    """The fractional bits of a cell state whose scale is a power of two."""
    return 1 - math.frexp(cell.scales[0])[1]


class IntegerLayer(Layer):
    def values(self, name: str) -> Array:
        """An input's stored values; 0 for one that is left out."""
        return self.given[name].wide if name in self.given else np.zeros((), np.int64)

    def step(self, x: Ints, hidden: Ints, cell: Ints) -> tuple[Ints, Ints]:
        shift, bits = self.arithmetic[CELL_SHIFT], cell_bits(self.given["cell"])
        x, hidden = x - self.given["x"].zero_points, hidden - self.given["hidden"].zero_points
        forget, candidate = (self._gate(gate, x, hidden, cell) for gate in ("forget", "cell"))
        admit = self._gate("input", x, hidden, cell) if "input_weights" in self.given else _ONE - forget
        cell = saturated(shift(forget * cell, GATE_BITS) + shift(admit * candidate, 2 * GATE_BITS - bits))
        if limit := self.stored_clip("cell_clip", "cell"):
            cell = cell.clip(-limit, limit)
        emitted = self._gate("output", x, hidden, cell) * self.arithmetic[GATE_CURVE]("tanh", cell, bits)
        hidden = self._stored(emitted, self.hidden_multiplier, self.emitted)
        return self._projected(hidden) if "projection_weights" in self.given else hidden, cell

    @property
    def emitted(self) -> Tensor:
        """How what the output gate lets through is stored: as the hidden state, unless a projection follows."""
        if "projection_weights" not in self.given:
            return self.given["hidden"]
        return Tensor("int8", (), None, self.attrs["projection_scale"], self.attrs["projection_zero_point"])

    def stored_clip(self, attribute: str, state: str) -> int:
        """A clip in steps of a state, rounded down. 0 is none."""
        x = self.given[state]
        return int(min(float32(min(self.attrs[attribute] / x.scales[0], 2**30)), x.bounds[1]))

    @property
    def hidden_multiplier(self) -> Floats:
        gate = np.array([2.0**-GATE_BITS])
        return self.arithmetic[MULTIPLIER](gate, gate, self.emitted.scales)

    @property
    def projection_multiplier(self) -> Floats:
        scales = self.emitted.scales, self.given["projection_weights"].scales, self.given["hidden"].scales
        return self.arithmetic[MULTIPLIER](*scales)

    def multiplier(self, gate: str, source: str, part: str) -> Floats:
        """The real multiplier from a product of an input and a gate's weights to that gate's sum."""
        scales = self.given[source].scales, self.given[f"{gate}_{part}"].scales
        return self.arithmetic[MULTIPLIER](*scales, np.array([self.attrs["gate_scales"][GATES.index(gate)]]))

    def peephole(self, gate: str, total: Ints, cell: Ints) -> Ints:
        """Add the cell state's share to a gate's sum."""
        share, multiplier = cell * self.values(f"{gate}_peephole"), self.multiplier(gate, "cell", "peephole")
        return saturated(total + self.arithmetic[PEEPHOLE](share, multiplier, self.arithmetic[RESCALE]))

    def _gate(self, gate: str, x: Ints, hidden: Ints, cell: Ints) -> Ints:
        rescale = self.arithmetic[WIDE_GATE_RESCALE if self.given["x"].dtype == "int16" else RESCALE]
        bias, norm = self.values(f"{gate}_bias"), self.given.get(f"{gate}_norm")
        of_input = product(x, self.values(f"{gate}_weights")) + (0 * bias if norm else bias)
        of_state = product(hidden, self.values(f"{gate}_recurrent"))
        total = self.arithmetic[GATE_SUM](
            rescale(of_input, self.multiplier(gate, "x", "weights"), NO_OFFSET),
            rescale(of_state, self.multiplier(gate, "hidden", "recurrent"), NO_OFFSET),
        )
        if f"{gate}_peephole" in self.given:
            total = self.peephole(gate, total, cell)
        if norm:
            total = normalized_sum(total, norm, bias, rescale)
        return self.arithmetic[GATE_CURVE]("tanh" if gate == "cell" else "logistic", total, SUM_BITS)

    def _projected(self, emitted: Ints) -> Ints:
        total = product(emitted - self.emitted.zero_points, self.values("projection_weights"))
        hidden = self._stored(total + self.values("projection_bias"), self.projection_multiplier, self.given["hidden"])
        limit = self.stored_clip("projection_clip", "hidden")
        return hidden.clip(-limit, limit) if limit else hidden

    def _stored(self, total: Ints, multiplier: Floats, like: Tensor) -> Ints:
        return self.arithmetic[CLAMP](self.arithmetic[RESCALE](total, multiplier, like.zero_points), *like.bounds)

"""gru and directional_lstm, in ONNX's layout: time comes first, and each direction has its gates in one matrix."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic
from opconform.arithmetic.activations import curves
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.aiming import Drawn
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Parameter, Row, choice, count, flag
from opconform.ops.recurrent import Named, Recurrent, affine, power_of_two, product, reach, resized
from opconform.ops.recurrent.affine import Affine
from opconform.ops.recurrent.lstm_steps import Float32Layer, RealLayer
from opconform.ops.signature import Operand, Output

State = TypeVar("State", Floats, Affine)
Weights = Mapping[str, Floats]  # of one direction

_BACKWARDS = {"forward": (False,), "reverse": (True,), "bidirectional": (False, True)}
_PARAMETERS = tuple(Operand(name, constant=True) for name in ("weights", "recurrent", "bias"))
_LSTM_GATES = ("input", "output", "forget", "cell")
_PLAIN_LSTM = {"activation": "tanh", "cell_clip": 0.0}


class Directional(Recurrent):
    """The bias has the input's share of each gate, and then the recurrent one."""

    gates: int
    types = ("float32",)
    ranks = (3, 3)
    real_range = 2.0
    attributes: Mapping[str, Parameter] = {"direction": choice(*_BACKWARDS)}
    axes = {"units": count(4, lambda sampler: min(sampler.length(), 40))}

    @abstractmethod
    def step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Floats]) -> Sequence[Floats]: ...

    @abstractmethod
    def float32_step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Affine]) -> Sequence[Affine]: ...

    def shapes(self, x: Shape, units: int, direction: str) -> dict[str, Shape]:
        ways, rows = len(_BACKWARDS[direction]), self.gates * units
        matrices = {"weights": (ways, rows, x[2]), "recurrent": (ways, rows, units), "bias": (ways, 2 * rows)}
        return {"x": x, **matrices, **dict.fromkeys(self.states, (ways, x[1], units))}

    def check(self, case: Case) -> None:
        units = (1, *self.named(case)["hidden"].shape)[-1]
        self.require_shapes(case, self.shapes(case.inputs[0].shape, units, case.attrs["direction"]))

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        state = self.named(case)["hidden"].shape
        return [(case.inputs[0].shape[0], *state), *[state] * len(self.states)]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        return self._unrolled(case, self.step, np.asarray, np.asarray)

    def bound(self, case: Case) -> Sequence[Array]:
        return self._unrolled(case, self.float32_step, affine.exact, lambda state: state.radius)

    def _unrolled(
        self,
        case: Case,
        step: Callable[[Case, Weights, Floats, Sequence[State]], Sequence[State]],
        start: Callable[[Floats], State],
        read: Callable[[State], Floats],
    ) -> list[Array]:
        given, outputs = self.named(case), [np.zeros(y.shape) for y in case.outputs]
        for way, is_backwards in enumerate(_BACKWARDS[case.attrs["direction"]]):
            weights = {each.name: given[each.name].wide[way] for each in _PARAMETERS}
            states: Sequence[State] = [start(given[name].wide[way]) for name in self.states]
            for time, x in list(enumerate(given["x"].wide))[:: -1 if is_backwards else 1]:
                states = step(case, weights, x, states)
                outputs[0][time, way] = read(states[0])
            for last, state in zip(outputs[1:], states, strict=True):
                last[way] = read(state)
        return outputs

    def terms(self, case: Case) -> int:
        return case.inputs[1].shape[2] + case.inputs[2].shape[2]

    def work(self, case: Case) -> int:
        """A step costs numpy as much as thousands of products."""
        return case.output.size * self.gates * self.terms(case) + 2**14 * math.prod(case.output.shape[:2])

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        if len(x.shape) != 3:
            raise InvalidCase(f"{self.name} takes a shape of 3 axes", "inputs", 0)
        shapes = self.shapes(x.shape, row["units"], row["direction"])
        return [Tensor(x.dtype, shapes[each.name]) for each in self.inputs]

    def conditioned(self, case: Case, drawn: Drawn) -> Case:
        """Size the states as a layer leaves them, and the weights so that the gates' sums lie where the curves bend."""
        free = self.free(case, drawn)
        wanted = dict.fromkeys(self.states, 1.0) | {
            "bias": 0.5,
            "recurrent": 2 / math.sqrt(case.inputs[2].shape[2]),
        }
        wanted["weights"] = 2 / math.sqrt(case.inputs[1].shape[2]) / reach(free.get("x", case.inputs[0]))
        return self.with_named(
            case,
            {
                name: resized(x, power_of_two(wanted[name] / reach(x))) if name in wanted else x
                for name, x in free.items()
            },
        )


class Gru(Directional):
    """Its gates are update, reset and candidate."""

    name = "gru"
    summary = "a gated recurrent unit over a sequence, in one direction or both"
    inputs = (Operand("x"), *_PARAMETERS, Operand("hidden"))
    outputs = (Output(), Output("new_hidden"))
    states = ("hidden",)
    gates = 3
    attributes = {**Directional.attributes, "linear_before_reset": flag(False)}

    def step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Floats]) -> Sequence[Floats]:
        (hidden,), (update, reset, candidate) = states, _split(weights, self.gates)

        def total(gate: _Gate, state: Floats) -> Floats:
            return np.asarray(
                product(x, gate.weights) + gate.bias + product(state, gate.recurrent) + gate.recurrent_bias
            )

        keep, admit = (curves.logistic(total(gate, hidden)) for gate in (update, reset))
        if case.attrs["linear_before_reset"]:
            recalled = admit * (product(hidden, candidate.recurrent) + candidate.recurrent_bias)
            new = curves.tanh(product(x, candidate.weights) + candidate.bias + recalled)
        else:
            new = curves.tanh(total(candidate, admit * hidden))
        return [(1 - keep) * new + keep * hidden]

    def float32_step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Affine]) -> Sequence[Affine]:
        (hidden,), (update, reset, candidate) = affine.carried(*states), _split(weights, self.gates)
        terms = self.terms(case) + 2

        def total(gate: _Gate, state: Affine) -> Affine:
            magnitude = np.abs(x) @ np.abs(gate.weights).T + np.abs(gate.bias) + np.abs(gate.recurrent_bias)
            return affine.weighted_sum(
                state, gate.recurrent, x @ gate.weights.T + gate.bias + gate.recurrent_bias, magnitude, terms
            )

        keep, admit = (affine.logistic(total(gate, hidden)) for gate in (update, reset))
        if case.attrs["linear_before_reset"]:
            recalled = total(candidate._replace(weights=0 * candidate.weights, bias=0 * candidate.bias), hidden)
            of_input = total(candidate._replace(recurrent_bias=0 * candidate.bias), hidden.exactly(0))
            new = affine.tanh(of_input + admit * recalled)
        else:
            new = affine.tanh(total(candidate, admit * hidden))
        return [(keep.exactly(1) + -keep) * new + keep * hidden]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            **super().misreadings(),
            "the reset gate is applied before the recurrent product": attribute_as("linear_before_reset", False),
            "the reset gate is applied after the recurrent product": attribute_as("linear_before_reset", True),
        }


class DirectionalLstm(Directional):
    """Its gates are input, output, forget and cell. Each direction is a plain `lstm`."""

    name = "directional_lstm"
    summary = "a long short-term memory layer over a sequence, in one direction or both"
    inputs = (Operand("x"), *_PARAMETERS, Operand("hidden"), Operand("cell"))
    outputs = (Output(), Output("new_hidden"), Output("new_cell"))
    states = ("hidden", "cell")
    gates = 4

    def step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Floats]) -> Sequence[Floats]:
        return RealLayer(_as_lstm(weights), _PLAIN_LSTM, USUAL).step(x, *states)

    def float32_step(self, case: Case, weights: Weights, x: Floats, states: Sequence[Affine]) -> Sequence[Affine]:
        return Float32Layer(_as_lstm(weights), _PLAIN_LSTM, USUAL).step(x, *states)


class _Gate(NamedTuple):
    weights: Floats
    recurrent: Floats
    bias: Floats
    recurrent_bias: Floats


def _split(weights: Weights, gates: int) -> Iterator[_Gate]:
    parts = (weights["weights"], weights["recurrent"], *np.split(weights["bias"], 2))
    return map(_Gate, *(np.split(part, gates) for part in parts))


def _as_lstm(weights: Weights) -> Named:
    found: dict[str, Tensor] = {}
    for name, gate in zip(_LSTM_GATES, _split(weights, len(_LSTM_GATES)), strict=True):
        parts = {"weights": gate.weights, "recurrent": gate.recurrent, "bias": gate.bias + gate.recurrent_bias}
        found |= {f"{name}_{part}": Tensor("float32", values.shape, values) for part, values in parts.items()}
    return found


OPERATORS = (Gru(), DirectionalLstm())

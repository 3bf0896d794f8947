"""lstm: a long short-term memory layer, run over a sequence in one direction."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.gates import CELL_SHIFT, GATE_CURVE, GATE_SUM, PEEPHOLE, SUM_BITS
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import operands
from opconform.ops.activation import REAL_RANGES
from opconform.ops.aiming import Drawn
from opconform.ops.features import FLAG, OFFSET, Feature, Features, Values
from opconform.ops.misreadings import Edit, attribute_as
from opconform.ops.parameters import Parameter, Real, Row, choice, count, flag
from opconform.ops.reads import Element
from opconform.ops.recurrent import WEIGHTS_DTYPE, Named, Recurrent, affine, bias, power_of_two, reach, resized, weights
from opconform.ops.recurrent.lstm_integers import IntegerLayer, cell_bits
from opconform.ops.recurrent.lstm_steps import GATES, Float32Layer, RealLayer
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Output
from opconform.ops.weighted import dynamic

State = TypeVar("State")

_PEEPHOLES = ("input_peephole", "forget_peephole", "output_peephole")
_INPUT_GATE = ("input_weights", "input_recurrent", "input_bias")
_PROJECTION = ("projection_weights", "projection_bias")
_NORMS = tuple(f"{gate}_norm" for gate in GATES)
_PARTS = {  # each with an input that it cannot do without
    "input_gate": "input_weights",
    "peepholes": "forget_peephole",
    "projection": "projection_weights",
    "layer_norm": "forget_norm",
}
_BIAS_TYPES = {"float32": "float32", "int8": "int32", "int16": "int64"}
_CELL_BITS = range(9, 16)
_Scale: Any = Annotated[Real, Field(ge=2.0**-126)]


def _clip(applies: Callable[[Row], bool]) -> Parameter:
    def draw(sampler: Sampler) -> float:
        return sampler.pick((0.0, 0.0, 0.25, 0.71875, 1.0, 10.0, 100.0)) if applies(sampler.row) else 0.0

    return Parameter(Annotated[Real, Field(ge=0)], 0.0, "a positive real number, or 0 for none", draw=draw)


def _now_and_then(parameter: Parameter, *others: Any, dtypes: Sequence[str] = ("float32", "int8")) -> Parameter:
    """Let the fuzzer draw one of these other values now and then, in the types that take them."""

    def draw(sampler: Sampler) -> Any:
        is_bold = sampler.row["dtype"] in dtypes and sampler.chance(sampler.boldness / 2)
        return sampler.pick(others) if is_bold else parameter.default

    return replace(parameter, draw=draw)


@dataclass(frozen=True, eq=False)
class _OfIntegerPart(Parameter):
    """It says how an optional part of a quantized layer stores its values, and keeps its default in other layers."""

    part: str = ""
    entries: int = 0  # for which one number may stand

    def completed(self, value: Any, case: Case) -> Any:
        value = value if case.inputs[0].is_quantized and self.part in _given(case) else self.default
        return (value,) * self.entries if self.entries and not isinstance(value, tuple) else value


_GATE_SCALES = _OfIntegerPart(
    _Scale | tuple[_Scale, _Scale, _Scale, _Scale],
    2.0**-SUM_BITS,
    "a scale, or one for each gate",
    part="forget_norm",
    entries=len(GATES),
)
_PROJECTION_SCALE = _OfIntegerPart(_Scale, 2.0**-7, "a scale", part="projection_weights")
_PROJECTION_ZERO_POINT = _OfIntegerPart(
    Annotated[int, Field(ge=-128, le=127)], 0, "-128 to 127", part="projection_weights"
)


class Lstm(Recurrent):
    name = "lstm"
    summary = "a long short-term memory layer over a sequence, with its hidden and cell states"
    aliases = ("unidirectional_sequence_lstm",)
    inputs = (
        Operand("x"),
        *(weights(f"{gate}_weights", optional=gate == "input") for gate in GATES),
        *(weights(f"{gate}_recurrent", optional=gate == "input") for gate in GATES),
        *(weights(name, optional=True) for name in _PEEPHOLES),
        *(bias(f"{gate}_bias", optional=gate == "input") for gate in GATES),
        weights("projection_weights", optional=True),
        bias("projection_bias", optional=True),
        Operand("hidden"),
        Operand("cell", types=("float32", "quantized int16")),
        *(weights(name, optional=True) for name in _NORMS),
    )
    outputs = (Output(quantized=Like("hidden")), Output("new_hidden", Like("hidden")), Output("new_cell", Like("cell")))
    states = ("hidden", "cell")
    types = ("float32", "quantized int8", "quantized int16")
    ranks = (3, 3)
    factors = ("x", "forget_weights")
    real_range = 2.0
    attributes = {
        "time_major": flag(False),
        "activation": _now_and_then(choice("tanh", *REAL_RANGES), *REAL_RANGES, dtypes=["float32"]),
        "cell_clip": _clip(lambda row: True),
        "projection_clip": _clip(lambda row: bool(row["projection"] != "none")),
        "asymmetric_input": dynamic.ASYMMETRIC_INPUT,
        "gate_scales": _now_and_then(_GATE_SCALES, 2.0**-10, tuple(map(float32, (3e-4, 1e-4, 7e-4, 2e-4)))),
        "projection_scale": _now_and_then(_PROJECTION_SCALE, float32(0.004), float32(0.01)),
        "projection_zero_point": _now_and_then(_PROJECTION_ZERO_POINT, -20, 3),
    }
    axes = {
        "units": count(4, lambda sampler: min(sampler.length(), 40)),
        "input_gate": _now_and_then(flag(True), False),
        "peepholes": _now_and_then(flag(False), True),
        "projection": _now_and_then(choice("none", "weights", "with_bias"), "weights", "with_bias"),
        "layer_norm": _now_and_then(flag(False), True),
        "projected": count(3, lambda sampler: min(sampler.length(), 40)),
        "weights_dtype": WEIGHTS_DTYPE,
    }

    def check_types(self, case: Case) -> None:
        operands.check_inputs(self, case)
        x, given = case.inputs[0], self.named(case)
        if x.dtype == "int16" and [part for part, name in _PARTS.items() if name in given] != ["input_gate"]:
            message = "an int16 lstm has four gates, and no peepholes, projection or layer norm; use int8 or floats"
            raise InvalidCase(message, "inputs")
        types = {}
        for name in given:
            dtype = _dtype_of(name, x.dtype, dynamic.is_dynamic(case))
            plain = [dtype] if dtype == "float32" or name.endswith("_bias") else []
            types[name] = plain if dtype == "float32" else [*plain, f"quantized {dtype}"]
        self.require_types(case, types)

    def check(self, case: Case) -> None:
        given = self.named(case)
        _check_parts(given)
        self.require_matrices(case, "forget_weights", *(name for name in _PROJECTION[:1] if name in given))
        units = given["forget_weights"].shape[0]
        width = given.get("projection_weights", given["forget_weights"]).shape[0]
        self.require_shapes(case, _shapes(case.inputs[0].shape, case.attrs["time_major"], units, width))
        if case.inputs[0].is_quantized:
            self._check_quantized(case)
        self.check_dynamic_range(case)

    def _check_quantized(self, case: Case) -> None:
        given = self.named(case)
        cell = given["cell"]
        if cell.scales[0] not in [2.0**-bits for bits in _CELL_BITS]:
            message = f"the cell state has the scale {cell.scales[0]:.9g}; give it a power of two from 2^-15 to 2^-9"
            raise self.fault(case, "cell", message, "scale")
        if case.attrs["activation"] != "tanh":
            raise InvalidCase("a quantized lstm has no activation but tanh; leave it out", "attrs", "activation")
        if 0 < case.attrs["cell_clip"] < cell.scales[0]:
            raise InvalidCase("cell_clip is less than one step of the cell state; raise it", "attrs", "cell_clip")
        if "projection_weights" in given and case.attrs["projection_clip"] and given["hidden"].zero_point:
            raise self.fault(case, "hidden", "a clipped projection is symmetric; set the zero point to 0", "zero_point")
        for gate in () if "forget_norm" in given else GATES:
            self.require_bias_scale(case, f"{gate}_bias", "x", f"{gate}_weights")

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        hidden, cell = (self.named(case)[name] for name in self.states)
        return [(*case.inputs[0].shape[:2], hidden.shape[1]), hidden.shape, cell.shape]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        layer = RealLayer if case.output.is_float else IntegerLayer
        return outputs_of(case, layer(self.named(case), case.attrs, arithmetic))

    def bound(self, case: Case) -> Sequence[Array]:
        return bounds_of(case, Float32Layer(self.named(case), case.attrs, self.arithmetic(case)))

    def real(self, case: Case) -> Floats:
        return replace(case.output, data=self.reference(case, self.arithmetic(case))[0]).real

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        if case.output.is_float:
            return (INPUT_QUANTIZER,) if dynamic.is_dynamic(case) else ()
        peephole = [PEEPHOLE] if "forget_peephole" in self.named(case) else []
        return (GATE_CURVE, RESCALE, MULTIPLIER, GATE_SUM, *peephole, CELL_SHIFT, CLAMP)

    def terms(self, case: Case) -> int:
        return case.inputs[0].shape[2] + self.named(case)["hidden"].shape[1]

    def work(self, case: Case) -> int:
        """A step costs numpy as much as thousands of products."""
        steps = case.inputs[0].shape[_time_axis(case)]
        return steps * (2**14 + len(GATES) * self.named(case)["cell"].size * self.terms(case))

    def suits_fuzzing(self, case: Case) -> bool:
        """Errors grow fast under an unbounded activation or a normalization, above all that of a few units."""
        given = self.named(case)
        if "forget_norm" in given and given["cell"].shape[1] < 4:
            return False
        if dynamic.is_dynamic(case):  # a rounding that may go either way widens the bound by a whole step
            return case.inputs[0].shape[_time_axis(case)] <= 3
        is_tame = case.attrs["activation"] not in ("none", "relu") and "forget_norm" not in given
        return is_tame or case.inputs[0].shape[_time_axis(case)] <= 3

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        """`shape` is that of x."""
        if len(x.shape) != 3 or x.dtype not in _BIAS_TYPES:
            raise InvalidCase("lstm takes float32, int8 or int16, and a shape of 3 axes", "inputs", 0)
        width = row["units"] if row["projection"] == "none" else row["projected"]
        absent = {
            *(() if row["input_gate"] else (*_INPUT_GATE, "input_peephole", "input_norm")),
            *(() if row["layer_norm"] else _NORMS),
            *(() if row["peepholes"] else _PEEPHOLES),
            *{"none": _PROJECTION, "weights": _PROJECTION[1:], "with_bias": ()}[row["projection"]],
        }
        shapes = _shapes(x.shape, row["time_major"], row["units"], width)
        others = (each.name for each in self.inputs[1:])
        if is_dynamic := x.is_float and row["weights_dtype"] == "int8":
            dynamic.check_row(row)
        return [x, *(None if name in absent else _matrix_input(name, shapes[name], x, is_dynamic) for name in others)]

    def conditioned(self, case: Case, drawn: Drawn) -> Case:
        """Size the states as a layer leaves them, and the weights so that the gates' sums lie where the curves bend."""
        free = self.free(case, drawn)
        for name in (name for name in self.states if name in free):
            free[name] = _conditioned_state(name, free[name])
        if case.attrs["projection_clip"] and "projection_weights" in self.named(case):
            free["hidden"] = replace(free.get("hidden", self.named(case)["hidden"]), zero_point=0)
        given = {**self.named(case), **free}
        for name, x in free.items():
            source = given["x" if name.endswith("_weights") and name not in _PROJECTION else "hidden"]
            if len(x.shape) == 2 and name not in self.states:
                wanted = 2 / math.sqrt(x.shape[1]) / (reach(source) if source is given["x"] else max(reach(source), 1))
                free[name] = resized(x, power_of_two(wanted / reach(x)))
            elif name in (*_PEEPHOLES, *_NORMS) or (x.is_float and name.endswith("_bias")):
                free[name] = resized(x, power_of_two((1 if name in _NORMS else 0.5) / reach(x)))
        return self.with_named(case, free)

    def features(self) -> Sequence[Features]:
        declared = {
            "projection_excess": OFFSET,
            "projection_growth": OFFSET,
            "weights_dtype": Feature(("float32", "int8")),
        }
        return [*super().features(), Features(declared | dict.fromkeys(_PARTS, FLAG), _features)]

    def misreadings(self) -> Mapping[str, Edit]:
        return {
            **super().misreadings(),
            "two gates are swapped": self._swapped_gates,
            "the cell clip is ignored": attribute_as("cell_clip", 0.0),
        }

    def _swapped_gates(self, case: Case) -> Iterator[Case]:
        given = self.named(case)
        for pair in combinations([gate for gate in GATES if f"{gate}_weights" in given], 2):
            names = [[f"{gate}_{part}" for gate in pair] for part in ("weights", "recurrent", "bias")]
            yield self.with_named(case, {a: given[b] for both in names for a, b in (both, both[::-1])})

    def isolated(self, case: Case, wrong: Element) -> Iterator[Case]:
        """Propose the first step of each of the first few sequences."""
        given = self.named(case)
        sequences = np.moveaxis(given["x"].values, _time_axis(case), 1)
        for i in range(min(len(sequences), 4)):
            states = {name: given[name].with_values(given[name].values[[i]]) for name in self.states}
            yield self.with_named(case, {"x": given["x"].with_values(sequences[[i], :1]), **states})


def _given(case: Case) -> Named:
    return OPERATORS[0].named(case)


def _dtype_of(name: str, main: str, is_dynamic: bool) -> str:
    """The type of an input, beside an x of this type."""
    is_matrix = name.endswith(("_weights", "_recurrent"))
    if main == "float32":
        return "int8" if is_dynamic and (is_matrix or name in _PEEPHOLES) else main
    if name in ("x", "hidden"):
        return main
    return "int8" if is_matrix else _BIAS_TYPES[main] if name.endswith("_bias") else "int16"


def _check_parts(given: Named) -> None:
    """Raise `InvalidCase` unless each optional part is whole or absent."""
    first = 0 if "input_weights" in given else 1
    for part in (_INPUT_GATE, _PEEPHOLES[first:], _NORMS[first:]):
        if len({name in given for name in part}) > 1:
            raise InvalidCase(f"{', '.join(part)} belong together; give all of them or none", "inputs")
    needs = {"input_peephole": "input_weights", "input_norm": "input_weights", "projection_bias": "projection_weights"}
    for name, needed in needs.items():
        if name in given and needed not in given:
            raise InvalidCase(f"there is {name} without {needed}; leave it out", "inputs")


def _shapes(x: Shape, time_major: bool, units: int, width: int) -> dict[str, Shape]:
    """The shape of every other input. `width` is that of the hidden state."""
    batch = x[1 if time_major else 0]
    return {
        **{f"{gate}_weights": (units, x[2]) for gate in GATES},
        **{f"{gate}_recurrent": (units, width) for gate in GATES},
        **dict.fromkeys((*_PEEPHOLES, *_NORMS, *(f"{gate}_bias" for gate in GATES)), (units,)),
        "projection_weights": (width, units),
        "projection_bias": (width,),
        "hidden": (batch, width),
        "cell": (batch, units),
    }


def _time_axis(case: Case) -> int:
    return 0 if case.attrs["time_major"] else 1


def _unrolled(
    case: Case, step: Callable[[Array, State, State], tuple[State, State]], hidden: State, cell: State
) -> Iterator[tuple[State, State]]:
    """Yield the two states after each time step."""
    for x in np.moveaxis(case.inputs[0].wide, _time_axis(case), 0):
        hidden, cell = step(x, hidden, cell)
        yield hidden, cell


def outputs_of(case: Case, layer: RealLayer | IntegerLayer) -> list[Array]:
    """Run a layer over the case's sequences."""
    return _as_outputs(case, list(_unrolled(case, layer.step, layer.values("hidden"), layer.values("cell"))))


def bounds_of(case: Case, layer: Float32Layer) -> list[Array]:
    """How far each output may be off when this layer runs over the case's sequences."""
    states = _unrolled(case, layer.step, affine.exact(layer.values("hidden")), affine.exact(layer.values("cell")))
    return _as_outputs(case, [(hidden.radius, cell.radius) for hidden, cell in states])


def _as_outputs(case: Case, states: Sequence[tuple[Array, Array]]) -> list[Array]:
    return [np.stack([hidden for hidden, _ in states], axis=_time_axis(case)), *states[-1]]


def _matrix_input(name: str, shape: Shape, x: Tensor, is_dynamic: bool) -> Tensor:
    dtype = _dtype_of(name, x.dtype, is_dynamic)
    has_scale = dtype != "float32" and not name.endswith("_bias")
    return Tensor(dtype, shape, scale=(2.0**-11 if name == "cell" else 1.0) if has_scale else None)


def _conditioned_state(name: str, x: Tensor) -> Tensor:
    if x.is_float:
        return resized(x, power_of_two((2 if name == "cell" else 1) / reach(x)))
    if name == "hidden":
        return resized(x, 0.5)
    return replace(x, scale=2.0 ** -min(max(cell_bits(x), _CELL_BITS[0]), _CELL_BITS[-1]))


def _features(case: Case) -> Values:
    (batches, width), (_, units) = (state.shape for state in case.outputs[-2:])
    return {
        "projection_excess": width / (1 if case.attrs["time_major"] else batches) - units,
        "projection_growth": width - units,
        "weights_dtype": case.inputs[1].dtype,
        **{part: name in _given(case) for part, name in _PARTS.items()},
    }


OPERATORS = (Lstm(),)

"""svdf: one time step of a layer whose filters are each a product of weights over features and weights over time."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic, Step
from opconform.arithmetic.floats import ordered_sum, sum_bound
from opconform.arithmetic.memory import REMEMBER
from opconform.arithmetic.scaling.dynamic import INPUT_QUANTIZER
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.rescale import NO_OFFSET, RESCALE
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops import operands
from opconform.ops.activation import ACTIVATION, clamp_steps
from opconform.ops.aiming import Drawn
from opconform.ops.features import Feature, Features
from opconform.ops.misreadings import Edit
from opconform.ops.parameters import Row, choice, count, flag
from opconform.ops.recurrent import (
    WEIGHTS_DTYPE,
    Recurrent,
    bias,
    power_of_two,
    product,
    reach,
    real_product,
    resized,
    weights,
)
from opconform.ops.sampling import Sampler
from opconform.ops.signature import Like, Operand, Output, Quantized
from opconform.ops.weighted import dynamic

_STATE_TYPES = ("quantized int16", "quantized int8")


class Svdf(Recurrent):
    name = "svdf"
    summary = "one step of a filter over features and then over time, with its memory"
    inputs = (
        Operand("x"),
        weights("feature_weights"),
        weights("time_weights"),
        bias("bias", optional=True),
        Operand("state", types=("float32", *_STATE_TYPES)),
    )
    outputs = (Output(quantized=Quantized.OWN), Output("new_state", Like("state")))
    states = ("state",)
    types = ("float32", "quantized int8")
    ranks = (2, 2)
    factors = ("state", "time_weights")
    attributes = {
        "rank": count(1, lambda sampler: sampler.pick((1, 1, 2, 3, 4))),
        "activation": ACTIVATION,
        "asymmetric_input": dynamic.ASYMMETRIC_INPUT,
    }
    axes = {
        "units": count(4, Sampler.length),
        "memory": count(4, Sampler.length),
        "bias": flag(True),
        "state_dtype": choice("int16", "int8"),
        "weights_dtype": WEIGHTS_DTYPE,
    }

    def check_types(self, case: Case) -> None:
        operands.check_inputs(self, case)
        given = self.named(case)
        if given["x"].is_float:
            of_weights = ["quantized int8" if dynamic.is_dynamic(case) else "float32"]
            self.require_types(case, {name: of_weights if name.endswith("_weights") else ["float32"] for name in given})
            return
        self.require_types(case, {"feature_weights": ["quantized int8"], "state": _STATE_TYPES})
        time_type = f"quantized {given['state'].dtype}"
        self.require_types(case, {"time_weights": [time_type], "bias": ["int32", "quantized int32"]})

    def check(self, case: Case) -> None:
        self.require_matrices(case, "feature_weights", "time_weights")
        filters, memory, rank = case.inputs[1].shape[0], case.inputs[2].shape[1], case.attrs["rank"]
        if filters % rank:
            raise InvalidCase(f"{filters} filters make no units of rank {rank}; give a divisor", "attrs", "rank")
        self.require_shapes(case, _shapes(case.inputs[0].shape, filters // rank, rank, memory))
        self.require_bias_scale(case, "bias", *self.factors)
        self.check_dynamic_range(case)

    def output_shapes(self, case: Case) -> Sequence[Shape]:
        return [(case.inputs[0].shape[0], case.inputs[1].shape[0] // case.attrs["rank"]), case.inputs[-1].shape]

    def reference(self, case: Case, arithmetic: Arithmetic) -> Sequence[Array]:
        state = self._new_state(case, arithmetic)
        total = self._total(case, state)
        if case.output.is_quantized:
            total = arithmetic[RESCALE](total, self.multipliers(case, arithmetic)[1:], case.output.zero_points)
        return [self.activate(total, case, arithmetic), state]

    def _new_state(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, matrix, *_, state = case.inputs
        if state.is_float:
            return _pushed(state.wide, real_product(x.wide, matrix, arithmetic))
        total = product(x.minus_zero_point, matrix.wide)
        scaled = arithmetic[RESCALE](total, self.multipliers(case, arithmetic)[:1], NO_OFFSET)
        return _pushed(state.wide, arithmetic[REMEMBER](scaled, state))

    def _total(self, case: Case, state: Array) -> Array:
        time_weights = case.inputs[2].real if case.output.is_float else case.inputs[2].wide
        total = _over_time(state - case.inputs[-1].zero_points, time_weights, case.attrs["rank"])
        return np.asarray(total + self._bias(case))

    def _bias(self, case: Case) -> Array | int:
        return given.wide if (given := self.input(case, "bias")) else 0

    def bound(self, case: Case) -> Sequence[Array]:
        """Older entries of the state are only moved. The newest is a sum, whose error goes on into the output."""
        x, matrix, time_weights, *_, state = (np.abs(each.real) for each in case.inputs)
        size, newest = np.abs(self._new_state(case, self.arithmetic(case))), sum_bound(x.shape[1], product(x, matrix))
        if dynamic.is_dynamic(case):
            newest = dynamic.bound(size.reshape(*newest.shape, -1)[..., -1], np.zeros(()))
        error = _pushed(np.zeros(state.shape), newest)
        size += error
        magnitude = _over_time(size, time_weights, case.attrs["rank"]) + np.abs(self._bias(case))
        return [sum_bound(self.terms(case) + 1, magnitude) + _over_time(error, time_weights, case.attrs["rank"]), error]

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        own = (RESCALE, MULTIPLIER, REMEMBER) if case.output.is_quantized else ()
        return (
            *own,
            *([INPUT_QUANTIZER] if dynamic.is_dynamic(case) else []),
            *clamp_steps(case.output, self.activation(case)),
        )

    def multipliers(self, case: Case, arithmetic: Arithmetic) -> Floats:
        """Into the state, and into the output."""
        x, matrix, time_weights, *_, state = (each.scales for each in case.inputs)
        multiplier = arithmetic[MULTIPLIER]
        return np.concatenate([multiplier(x, matrix, state), multiplier(state, time_weights, case.output.scales)])

    def real(self, case: Case) -> Floats:
        return self._total(case, self._new_state(case, self.arithmetic(case))) * self.accumulator_scale(case)

    def terms(self, case: Case) -> int:
        return int(case.attrs["rank"] * case.inputs[2].shape[1])

    def work(self, case: Case) -> int:
        return case.inputs[0].shape[0] * (case.inputs[1].size + case.inputs[2].size)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor | None]:
        if len(x.shape) != 2:
            raise InvalidCase("svdf takes a shape of 2 axes", "inputs", 0, "shape")
        shapes = _shapes(x.shape, row["units"], row["rank"], row["memory"])
        given = {name: replace(x, shape=shape) for name, shape in shapes.items() if name != "bias" or row["bias"]}
        if x.is_quantized:
            given |= {name: replace(given[name], dtype=row["state_dtype"]) for name in self.factors}
            given |= {"bias": Tensor("int32", shapes["bias"])} if row["bias"] else {}
        elif row["weights_dtype"] == "int8":
            dynamic.check_row(row)
            given |= {name: Tensor("int8", shapes[name], scale=1.0) for name in ("feature_weights", "time_weights")}
        return [x, *(given.get(each.name) for each in self.inputs[1:])]

    def conditioned(self, case: Case, drawn: Drawn) -> Case:
        """Make the newest entry of the state as large as the others, and keep the sum over time within 32 bits."""
        free, given = self.free(case, drawn), self.named(case)
        if case.output.is_float:
            return self.with_named(case, free)
        if matrix := free.get("feature_weights"):
            wanted = 1.5 * reach(given["state"]) / reach(given["x"]) / math.sqrt(matrix.shape[1])
            free["feature_weights"] = resized(matrix, power_of_two(wanted / reach(matrix)))
        time_weights = given["time_weights"]
        if time_weights.dtype == "int16" and drawn.values[2]:
            divisor = 2 ** self.terms(case).bit_length()
            for name in (name for name, is_drawn in zip(given, drawn.values, strict=True) if is_drawn):
                if name in ("time_weights", "bias"):
                    free[name] = given[name].with_values((given[name].wide // divisor).astype(given[name].dtype))
        return self.with_named(case, free)

    def features(self) -> Sequence[Features]:
        declared = {
            "bias": Feature(("none", "float32", "int32")),
            "state_dtype": Feature(("float32", "int16", "int8")),
            "state_zero_point": Feature(usual=0),
            "memory": Feature(counts=True),
        }
        return [*super().features(), Features(declared, self._features)]

    def _features(self, case: Case) -> Mapping[str, int | str]:
        given = self.named(case)
        return {
            "bias": given["bias"].dtype if "bias" in given else "none",
            "state_dtype": given["state"].dtype,
            "state_zero_point": int(given["state"].zero_points[0]),
            "memory": given["time_weights"].shape[1],
        }

    def misreadings(self) -> Mapping[str, Edit]:
        return {**super().misreadings(), "the time weights are read backwards": _backwards}


def _shapes(x: Shape, units: int, rank: int, memory: int) -> dict[str, Shape]:
    filters = units * rank
    return {
        "feature_weights": (filters, x[1]),
        "time_weights": (filters, memory),
        "bias": (units,),
        "state": (x[0], filters * memory),
    }


def _pushed(state: Array, newest: Array) -> Array:
    """Drop each filter's oldest entry, and append its newest."""
    older = state.reshape(*newest.shape, -1)[..., 1:]
    return np.concatenate([older, newest[..., None]], axis=-1).reshape(state.shape)


def _over_time(state: Array, time_weights: Array, rank: int) -> Array:
    """Weigh the state, and add up the filters of each unit."""
    terms = (state * time_weights.ravel()).reshape(len(state), -1, rank * time_weights.shape[1])
    return ordered_sum(terms, axis=-1)


def _backwards(case: Case) -> Iterator[Case]:
    yield case.with_input(2, case.inputs[2].with_values(case.inputs[2].values[:, ::-1]))


OPERATORS = (Svdf(),)

"""The calls that the reference made, in words, for one element. Every result is an observed one."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from opconform import ops
from opconform.arithmetic import Step
from opconform.arithmetic.addition.common_scale import ADD, OPERAND_RESCALE, headroom
from opconform.arithmetic.fixed_point import FAR
from opconform.arithmetic.limits import CLAMP, OVERFLOW, WRAP
from opconform.arithmetic.pooling.average import AVERAGE
from opconform.arithmetic.pooling.mean import MEAN
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.arithmetic.scaling.quantize import ACTIVATION_END, QUANTIZE
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.numbers import exact, plus, stored, wide
from opconform.explain.trace.calls import Call
from opconform.ops.activation import RANGE, activation_name
from opconform.ops.reads import Line, Place

_MOST_ROUNDINGS = 8


class Rounding(NamedTuple):
    formula: str
    unrounded: Callable[..., Fraction]
    rule: str


# An observed function that is not here still gets a line, with its name and arguments.
ROUNDINGS = {
    "multiply_shift_half_up": Rounding("{} · {} / 2^{} = ", lambda x, factor, n: x * factor / 2**n, "ties upward"),
    "shift_half_up": Rounding("{} / 2^{} = ", lambda x, n: x / 2**n, "ties upward"),
    "shift_half_away": Rounding("{} / 2^{} = ", lambda x, n: x / 2**n, "ties away from zero"),
    "shift_down": Rounding("{} / 2^{} = ", lambda x, n: x / 2**n, "downward"),
    "divide_half_away": Rounding("{} / {} = ", lambda x, divisor: x / divisor, "ties away from zero"),
    "round_half_away": Rounding("", lambda x: x, "ties away from zero"),
    "round_half_even": Rounding("", lambda x: x, "ties to even"),
}


class Narrator:
    def __init__(self, case: Case, place: Place, whole: bool) -> None:
        self._case, self._of, self._whole = case, place.of, whole
        self._multiplier = ""  # the function that computed the multipliers
        self._rounded: Any = None  # by the latest rounding

    def tell(self, calls: Sequence[Call]) -> Iterator[Line]:
        for call in calls:
            if call.step is None:
                yield from self._rounding(call)
            elif call.step is MULTIPLIER:
                self._multiplier = call.name
            elif call.step in (RESCALE, OPERAND_RESCALE):
                yield from self._rescale(call)
            elif call.step is CLAMP:
                yield from self._clamp(call)
            elif call.step in (OVERFLOW, WRAP):
                if (before := wide(self._of(call.arguments[0]))) != (after := wide(self._of(call.result))):
                    yield call.step.name, f"{before} → {after} ({call.name})"
            elif call.step is not ACTIVATION_END:  # the clamp's line has both ends
                yield from self._step(call.step, call)

    def _step(self, step: Step[Any], call: Call) -> Iterator[Line]:
        text = call.name
        if (ideal := self._ideal(call)) is not None:
            text += f", unrounded {exact(ideal)}"
        inner = list(self.tell(call.inner))
        if not self._whole and len(inner) > _MOST_ROUNDINGS and not any(each.step for each in call.inner):
            inner[4:-3] = [("  ⋮", f"{len(inner) - 7} more; --all shows them")]
        if not inner and (result := self._of(call.result)) is not None:
            z = 0 if step.on_stored_values else int(self._case.output.zero_points[0])
            text += f" → {wide(result - z)}"
        yield step.name, text
        nested = any(each.step for each in call.inner)
        yield from ((f"  {label}" if nested else label, line) for label, line in inner)

    def _ideal(self, call: Call) -> Fraction | float | None:
        """Work out what the step would give without rounding, to hold its result against."""
        if call.step is AVERAGE:
            taps, counted, _ = call.arguments
            return Fraction(self._of(taps.sum(axis=-2)), self._of(counted.sum(axis=-2)))
        if call.step in (ADD, QUANTIZE, MEAN):
            real: float = self._of(ops.operator(self._case.op).real(self._case))
            return real / float(self._case.output.scales[0])
        return None

    def _rescale(self, call: Call) -> Iterator[Line]:
        acc, m, _ = map(self._of, call.arguments)
        if acc is None or m is None:  # it works on something else than the output's elements
            return
        if call.step is RESCALE:
            yield "accumulator", str(acc)
        else:
            bits = headroom(self._case.inputs[0].dtype)
            yield "operand", f"{exact(Fraction(acc, 2**bits))} · 2^{bits} = {acc}"
        yield "multiplier", f"{m!r} ({self._multiplier})" if self._multiplier else repr(m)
        ideal = acc * (Fraction(m) if math.isfinite(m) else m)
        yield "rescale", f"{call.name}, unrounded {exact(ideal)}"
        yield from self.tell(call.inner)

    def _rounding(self, call: Call) -> Iterator[Line]:
        arguments = [self._of(argument) for argument in call.arguments]
        if None in arguments:  # it works on something else than the elements, such as a table
            return
        if call.name == "quantize_multiplier":
            q, shift = map(self._of, call.result)
            yield "  fixed point", f"q {q}, shift {shift}: q · 2^{shift - 31}"
            return
        result = self._rounded = self._of(call.result)
        if isinstance(result, int) and abs(result) >= FAR:
            yield "  saturate", f"beyond every output type; {result} stands for it"
            return
        if call.name not in ROUNDINGS or not all(map(math.isfinite, arguments)):
            yield "  round", f"{call.name}({', '.join(map(wide, arguments))}) → {wide(result)}"
            return
        if call.name.startswith("shift_") and arguments[1] == 0:  # nothing happens
            return
        formula, unrounded, rule = ROUNDINGS[call.name]
        before = unrounded(*map(Fraction, arguments))
        note = {1: "exact", 2: f"a tie: {rule.removeprefix('ties ')}"}.get(before.denominator, rule)
        yield "  round", f"{formula.format(*arguments)}{exact(before)} → {exact(result)} ({note})"

    def _clamp(self, call: Call) -> Iterator[Line]:
        (value, low, high), result = map(self._of, call.arguments), self._of(call.result)
        y, op = self._case.output, ops.operator(self._case.op)
        if value is None:
            return
        z, steps = int(y.zero_points[0]), set(op.steps(self._case)) - {CLAMP, ACTIVATION_END}
        if y.is_float or WRAP in steps:
            yield "result", wide(value)
        elif not all(step.on_stored_values for step in steps):
            early = z and value == self._rounded
            yield "zero point", f"{z} is in the value above" if early else f"{value - z} {plus(z)} = {value}"
        ends, activation = f"[{stored(low)}, {stored(high)}]", op.activation(self._case)
        ends += f" ({activation})" if activation_name(activation) not in ("none", RANGE) else ""
        if wide(value) != wide(result):
            yield "clamp", f"{wide(value)} → {wide(result)}, by {call.name} to {ends}"
        elif (low, high) != (-math.inf, math.inf):
            yield "clamp", f"{wide(value)} stays: the range is {ends}"

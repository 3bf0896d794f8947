"""hard_swish: x times the gate (x + 3) / 6, which is clamped to [0, 1]."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from opconform.arithmetic import USUAL, Arithmetic, Step
from opconform.arithmetic.activations import curves
from opconform.arithmetic.activations.curves import CURVE
from opconform.arithmetic.activations.swish import fixed_point_swish
from opconform.arithmetic.floats import sum_bound
from opconform.arithmetic.limits import CLAMP
from opconform.arithmetic.scaling.multiplier import MULTIPLIER
from opconform.core.case import Case
from opconform.core.random import RandomGenerator
from opconform.core.tensor import Array, Floats
from opconform.ops.aiming import Drawn, differ, scales_at_ties, with_scales
from opconform.ops.elementwise import Elementwise
from opconform.ops.features import NUMBER, Features, Values
from opconform.ops.signature import Output, Quantized

_QUANTIZED = USUAL.using(CURVE, fixed_point_swish)


class HardSwish(Elementwise):
    name = "hard_swish"
    aliases = ("hardswish",)
    summary = "x · relu6(x + 3) / 6"
    outputs = (Output(quantized=Quantized.OWN),)
    real_range = 6.0
    types = ("float32", "quantized int8", "quantized uint8")
    later_types = ("quantized uint8",)
    is_approximated = True

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        if case.output.is_float:
            return self.real(case)
        return self.activate(arithmetic[CURVE](case, arithmetic), case, arithmetic)

    def arithmetic(self, case: Case) -> Arithmetic:
        return USUAL if case.output.is_float else _QUANTIZED

    def steps(self, case: Case) -> tuple[Step[Any], ...]:
        return () if case.output.is_float else (CURVE, MULTIPLIER, CLAMP)

    def bound(self, case: Case) -> Floats:
        # Between the bends it is a sum of two terms, x²/6 and x/2. Below them the gate is exactly 0.
        x = case.inputs[0].wide
        return np.where(x < -3, 0, sum_bound(2, curves.hard_swish(np.abs(x))))

    def real(self, case: Case) -> Floats:
        return curves.hard_swish(super().real(case))

    def aim(self, case: Case, drawn: Drawn, rng: RandomGenerator, *, fine: bool) -> Case:
        """`fine_steps` puts the gate's or the output's multiplier on a tie of its rounding to 16 bits."""
        if not fine or not (drawn.scales[0] or drawn.output_scale):
            return super().aim(case, drawn, rng, fine=fine)
        s, s_out = float(case.inputs[0].scales[0]), float(case.output.scales[0])
        if drawn.scales[0] and (not drawn.output_scale or rng.integer(0, 1)):
            # The gate multiplies by a third of the input's scale, and a power of two.
            scales = scales_at_ties(s / 3, lambda m: 3 * m, lambda scale: scale / 3, rng)
            return next(self._showing(scales, lambda scale: with_scales(case, scale, s_out)), case)
        scales = scales_at_ties(s / s_out, lambda m: s / m, lambda scale: s / scale, rng)
        return next(self._showing(scales, lambda scale: with_scales(case, s, scale)), case)

    def _showing(self, scales: Array, case_at: Callable[[float], Case]) -> Iterator[Case]:
        """Yield the cases whose output tells which way the tie went, as the float32 scales to either side show."""
        for scale in scales:
            below, above = np.nextafter(scale, np.array([0, np.inf], np.float32)).tolist()
            if differ(self, case_at(below), case_at(above)):
                yield case_at(float(scale))

    def features(self) -> Sequence[Features]:
        return [*super().features(), Features({"gate_multiplier": NUMBER}, _gate_multiplier)]


def _gate_multiplier(case: Case) -> Values:
    x = case.inputs[0]
    return {"gate_multiplier": float(x.scales[0]) * 2**8 / 3} if x.is_quantized else {}


OPERATORS = (HardSwish(),)

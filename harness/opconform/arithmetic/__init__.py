"""An arithmetic is one choice for each step that implementations take differently."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opconform.arithmetic.addition import common_scale_sum
from opconform.arithmetic.average import mean_half_away
from opconform.arithmetic.limits import overflow_to_infinity, saturation
from opconform.arithmetic.multiplier import float64_multiplier
from opconform.arithmetic.quantize import quotient_half_away
from opconform.arithmetic.rescale import double_rounding
from opconform.case import Case
from opconform.tensor import Array, Floats, Ints, Tensor

Rescale = Callable[[Ints, Floats, Ints], Ints]
Quantize = Callable[[Array, Floats, Ints], Ints]


@dataclass(frozen=True)
class Arithmetic:
    """Each step is a function that is named for what it does. The defaults are TFLite Micro's usual ones."""

    multiplier: Callable[[Floats, Floats | float, Floats], Floats] = float64_multiplier
    rescale: Rescale = double_rounding
    add: Callable[[Case, int, "Arithmetic"], Ints] = common_scale_sum
    operand_rescale: Rescale = double_rounding
    average: Callable[[Ints, Array, Tensor], Ints] = mean_half_away
    quantize: Quantize = quotient_half_away
    activation_end: Quantize = quotient_half_away
    clamp: Callable[[Array, float, float], Array] = saturation
    overflow: Callable[[Floats], Floats] = overflow_to_infinity

    def name(self, steps: Sequence[str]) -> str:
        """The first of the steps that a case takes, and each other one that is not the usual choice."""
        unusual = [step for step in steps[1:] if getattr(self, step) is not getattr(USUAL, step)]
        return "+".join(getattr(self, step).__name__ for step in [*steps[:1], *unusual]) or "exact"


USUAL = Arithmetic()

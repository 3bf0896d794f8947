"""An arithmetic is one choice for each step that implementations take differently.

The choices stand in a folder for each family of operators, and in `limits` and `resampling`. They are built from
`fixed_point`, `floats` and `series`. `profiles/` says which of them each runtime takes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from opconform.arithmetic.activations.curves import rescaled_input
from opconform.arithmetic.activations.leak import sign_after_rescale
from opconform.arithmetic.addition.common_scale import common_scale_sum
from opconform.arithmetic.limits import keep_subnormals, overflow_to_infinity, saturation, wraparound
from opconform.arithmetic.pooling.average import mean_half_away
from opconform.arithmetic.pooling.maximum import maximum_with_nan
from opconform.arithmetic.pooling.mean import count_in_multiplier
from opconform.arithmetic.resampling import Grid, float32_nearest, ten_bit_bilinear
from opconform.arithmetic.scaling.dequantize import scaled_difference
from opconform.arithmetic.scaling.multiplier import float64_multiplier
from opconform.arithmetic.scaling.quantize import quotient_half_away
from opconform.arithmetic.scaling.rescale import Rescale, double_rounding
from opconform.arithmetic.softmax.integers import fixed_point_softmax
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case
from opconform.core.tensor import Array, Floats, Ints, Tensor

Quantize = Callable[[Array, Floats, Ints], Ints]


@dataclass(frozen=True)
class Arithmetic:
    """Each step is a function that is named for what it does. The defaults are TFLite Micro's usual ones."""

    multiplier: Callable[[Floats, Floats | float, Floats], Floats] = float64_multiplier
    rescale: Rescale = double_rounding
    add: Callable[[Case, int, "Arithmetic"], Ints] = common_scale_sum
    operand_rescale: Rescale = double_rounding
    average: Callable[[Ints, Array, Tensor], Ints] = mean_half_away
    mean: Callable[[Ints, int, Tensor, Tensor], Ints] = count_in_multiplier
    nearest: Callable[[Grid], Ints] = float32_nearest
    bilinear: Callable[[Ints, Grid, Grid], Ints] = ten_bit_bilinear
    quantize: Quantize = quotient_half_away
    dequantize: Callable[[Tensor], Floats] = scaled_difference
    activation_end: Quantize = quotient_half_away
    leak: Callable[[Case, Floats, Rescale], Ints] = sign_after_rescale
    softmax: Callable[[Case], Ints] = fixed_point_softmax
    curve: Callable[[Case, "Arithmetic"], Ints] = rescaled_input
    wrap: Callable[[Ints], Ints] = wraparound
    clamp: Callable[[Array, float, float], Array] = saturation
    overflow: Callable[[Floats], Floats] = overflow_to_infinity
    subnormals: Callable[[Array], Array] = keep_subnormals
    maximum: Callable[[Array, Array], Array] = maximum_with_nan
    tail: tuple[Leftover, "Arithmetic"] | None = None  # these elements take another arithmetic

    def name(self, steps: Sequence[str]) -> str:
        """The first of the steps that a case takes, and each other one that is not the usual choice."""
        unusual = [step for step in steps[1:] if getattr(self, step) is not getattr(USUAL, step)]
        name = "+".join(getattr(self, step).__name__ for step in [*steps[:1], *unusual]) or "exact"
        return f"{name}, tail {self.tail[1].name(steps)}" if self.tail else name


USUAL = Arithmetic()

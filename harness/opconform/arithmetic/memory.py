"""How an SVDF stores the newest entry of its quantized state, and who computes its multipliers in float32."""

import numpy as np

from opconform.arithmetic import Step
from opconform.arithmetic.profiles.rules import quantized, rule
from opconform.arithmetic.scaling.multiplier import MULTIPLIER, float32_multiplier
from opconform.core.tensor import Ints, Tensor


def offset_then_saturated(scaled: Ints, state: Tensor) -> Ints:
    """Add the state's zero point, and clamp to its type."""
    low, high = map(int, state.bounds)
    stored: Ints = np.clip(scaled + state.zero_points, low, high)
    return stored


REMEMBER = Step("new state", offset_then_saturated, elementwise=False)

_IN_FLOAT32 = ("tensorflow-lite", "tensorflow-lite-reference", "tflite-micro:older")
PROFILE_RULES = [(_IN_FLOAT32, rule("svdf", MULTIPLIER.to(float32_multiplier)).when(quantized))]

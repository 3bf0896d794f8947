"""DeepBoof, which has floats only."""

from opconform.arithmetic.pooling.maximum import MAXIMUM, maximum_without_nan
from opconform.arithmetic.profiles.rules import (
    Rules,
    floats,
    rule,
)

PROFILES = {"deepboof": Rules(rule("max_pool", MAXIMUM.to(maximum_without_nan)).when(floats))}

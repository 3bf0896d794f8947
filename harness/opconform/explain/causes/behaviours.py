"""The behaviour that would admit a backend's wrong outputs, as a cause for where no fault reproduces them."""

import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace

from opconform.arithmetic.behaviours import Behaviour
from opconform.core.tensor import Array
from opconform.judge.compare import compare
from opconform.judge.standard import Standard

Fits = Mapping[Behaviour, bool]  # of those that can matter to a case: whether each admits all of its outputs

_WORDS = {
    Behaviour.FLUSH_TO_ZERO: "subnormal floats are flushed to zero",
    Behaviour.TF32_INPUTS: "the factors are rounded to TF32",
    Behaviour.BFLOAT16_INPUTS: "the inputs are rounded to bfloat16",
    Behaviour.WINOGRAD: "the errors are no greater than those of a Winograd convolution",
    Behaviour.FLOAT16_ACCUMULATION: "the errors are no greater than those of a sum in float16",
    Behaviour.NARROW_ARITHMETIC: "the errors are no greater than those of rounding each step to the 16-bit type",
    Behaviour.VIA_FLOAT: "each result is a rounding of the real one, as from a layer that is computed in floats",
}
_LEAST_SHARE = 0.8  # of the failures that it can matter to: a wide one also admits the small errors of any fault
_LEAST_FAILING = 0.1
_LEAST_TIES = 5  # cases: a few integers that are 1 off at a tie could come of anything
_AS_GOOD = 0.95  # a narrower one need not admit quite as many


def fitting(actual: Sequence[Array], standards: Sequence[Standard]) -> Fits:
    """Test each behaviour that the profile lacks."""
    fits = {}
    for behaviour in Behaviour:
        wider = [replace(each.expected, under=each.arithmetic.admitting(behaviour)) for each in standards]
        gains = any(behaviour in each.behaviours for each in wider)
        if gains and behaviour not in standards[0].arithmetic.behaviours and len(actual) == len(wider):
            fits[behaviour] = not any(map(compare, actual, wider, (each.tolerance for each in standards)))
    return fits


def likeliest(failures: Sequence[Fits], failing: float, *, beside_a_fault: bool) -> Behaviour | None:
    """Choose the narrowest behaviour among those that admit the most. `failing` is the share of the cases that fail.

    A fault in ties that shows elsewhere in the backend would pass for a layer in floats here.
    """
    counts = {}
    for behaviour in Behaviour:
        tests = [fits[behaviour] for fits in failures if behaviour in fits]
        if sum(tests) >= max(_LEAST_SHARE * len(tests), _LEAST_TIES if behaviour is Behaviour.VIA_FLOAT else 1):
            counts[behaviour] = sum(tests)
    if failing < _LEAST_FAILING:  # only subnormals are rare; any other behaviour would show in many cases
        counts = {each: count for each, count in counts.items() if each is Behaviour.FLUSH_TO_ZERO}
    if beside_a_fault:
        counts.pop(Behaviour.VIA_FLOAT, None)
    return next((each for each in counts if counts[each] >= _AS_GOOD * max(counts.values())), None)


def in_words(behaviour: Behaviour, profile: str) -> str:
    name = re.split("[,:]", profile)[0]
    declared = behaviour if profile in ("", "golden") else f"{name}+{behaviour}{profile.removeprefix(name)}"
    return f"{_WORDS[behaviour]}; if that is meant, run with --profile {shlex.quote(declared)}"

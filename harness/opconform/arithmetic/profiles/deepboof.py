"""DeepBoof, which has floats only."""

from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.pooling.maximum import maximum_without_nan
from opconform.core.case import Case


def deepboof(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "max_pool" and case.output.is_float:
        return replace(arithmetic, maximum=maximum_without_nan)
    return arithmetic


PROFILES = {"deepboof": {"": deepboof}}

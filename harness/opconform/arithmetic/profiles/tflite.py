"""TFLite's own kernels: Micro's, and LiteRT's reference and optimized ones."""

from dataclasses import replace

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.rescale import float64_rescale
from opconform.case import Case


def reference(case: Case, arithmetic: Arithmetic) -> Arithmetic:
    if case.op == "fully_connected":
        return replace(arithmetic, rescale=float64_rescale)
    return arithmetic


PROFILES = {"tflite": {"": reference}}

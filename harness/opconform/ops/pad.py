"""pad: grow a tensor at its edges."""

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.padding import FILL_MODES, MODES, constant_value, copied_from, fill_value, require_mirror_fits
from opconform.ops.parameters import Pairs, choice


class Pad(Operator):
    name = "pad"
    summary = "x with a value or with copies of its own elements around it"
    aliases = ("padv2", "mirror_pad")
    alias_implies = {"mirror_pad": ("mode", ("reflect", "symmetric"))}
    attributes = {
        "pads": Parameter(Pairs, REQUIRED, "[before, after] for each axis, as whole numbers from 0"),
        "mode": choice(*MODES),
        "value": constant_value("mode"),
    }

    def check(self, case: Case) -> None:
        rules.require_type(case, rules.ANY_TYPE)
        rules.require_rank(case, 1, 5)
        rules.require_same_quantization(case)
        shape, pads = case.inputs[0].shape, case.attrs["pads"]
        if len(pads) != len(shape):
            raise InvalidCase(
                f"pads has {len(pads)} pairs; the input has {len(shape)} axes and needs one for each", "attrs", "pads"
            )
        for amounts, size in zip(pads, shape, strict=True):
            require_mirror_fits(case.attrs["mode"], amounts, size, "pads")

    def output_shape(self, case: Case) -> Shape:
        return tuple(size + sum(pair) for size, pair in zip(case.inputs[0].shape, case.attrs["pads"], strict=True))

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, mode = case.inputs[0], case.attrs["mode"]
        axes = list(zip(x.shape, case.attrs["pads"], strict=True))
        y = x.wide
        if mode in FILL_MODES:
            y = np.full(case.output.shape, fill_value(x, mode, case.attrs["value"]), y.dtype)
            y[tuple(slice(before, before + size) for size, (before, _) in axes)] = x.values
            return y
        for axis, (size, (before, after)) in enumerate(axes):
            y = y.take(copied_from(np.arange(-before, size + after), size, mode), axis=axis)
        return y


OPERATORS = (Pad(),)

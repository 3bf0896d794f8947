"""pad: grow a tensor at its edges."""

from collections.abc import Iterator, Mapping

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.arithmetic.fixed_point import FAR
from opconform.core.case import Case
from opconform.core.result.tensor_diff import AxisWindow
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops.attributes import PerAxis
from opconform.ops.base import REQUIRED
from opconform.ops.misreadings import Edit
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.padding import (
    FILL_MODES,
    MODES,
    constant_value,
    copied_from,
    fill_value,
    other_modes,
    raw_zero_padding,
    require_mirror_fits,
)
from opconform.ops.parameters import Pairs, choice
from opconform.ops.reads import Element, Footprint, Place, Reads


class Pad(Movement):
    name = "pad"
    summary = "x with a value or with copies of its own elements around it"
    types = EVERY_TYPE
    aliases = ("padv2", "mirror_pad")
    alias_implies = {"mirror_pad": ("mode", ("reflect", "symmetric"))}
    attributes = {
        "pads": PerAxis(
            Pairs, REQUIRED, "[before, after] for each axis, as whole numbers from 0", least=0, entries="pairs"
        ),
        "mode": choice(*MODES),
        "value": constant_value("mode"),
    }
    ranks = (1, 5)

    def check(self, case: Case) -> None:
        for amounts, size in zip(case.attrs["pads"], case.inputs[0].shape, strict=True):
            require_mirror_fits(case.attrs["mode"], amounts, size, "pads")
        if case.inputs[0].dtype == "int64" and abs(case.attrs["value"]) > FAR:
            raise InvalidCase("an int64 is padded with a value up to 2^61; use max_positive beyond", "attrs", "value")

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

    def misreadings(self) -> Mapping[str, Edit]:
        swapped = {"the padding before and after are swapped": _sides_swapped}
        return {**super().misreadings(), **raw_zero_padding("mode"), **swapped, **other_modes("mode")}

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        (x,), mode = case.inputs, case.attrs["mode"]
        inside = all(
            0 <= i - before < n for i, (before, _), n in zip(element.at, case.attrs["pads"], x.shape, strict=True)
        )
        if not inside and mode in FILL_MODES:
            return Reads(lines=[("padding", mode)])
        copy = super().reads(case, element, place, arithmetic)
        return copy if inside else Reads(lines=[("padding", f"{mode}: {source}") for _, source in copy.lines])

    def footprint(self, case: Case) -> Footprint:
        axes = tuple(AxisWindow(before=before, after=after) for before, after in case.attrs["pads"])
        return Footprint(axes, case.attrs["mode"], case.attrs["value"])

    def touches_padding(self, case: Case) -> Array:
        return np.pad(np.zeros(case.inputs[0].shape, bool), case.attrs["pads"], constant_values=True)


def _sides_swapped(case: Case) -> Iterator[Case]:
    yield case.with_attrs(pads=tuple(pair[::-1] for pair in case.attrs["pads"]))


OPERATORS = (Pad(),)

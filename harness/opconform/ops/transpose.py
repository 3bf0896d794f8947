"""transpose: the same elements with the axes in another order."""

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.errors import InvalidCase
from opconform.ops import rules
from opconform.ops.axes import Axes, require_entry_per_axis
from opconform.ops.base import REQUIRED, Operator, Parameter


class Transpose(Operator):
    name = "transpose"
    summary = "x with its axes in another order"
    attributes = {"perm": Parameter(Axes, REQUIRED, "for each axis of the output, the input's axis, from 0")}
    only_moves = True

    def check(self, case: Case) -> None:
        rules.require_type(case, rules.ANY_TYPE)
        rules.require_rank(case, 1, rules.MAX_RANK)
        rules.require_same_quantization(case)
        require_entry_per_axis(case, "perm")
        perm = case.attrs["perm"]
        if sorted(perm) != list(range(len(perm))):
            raise InvalidCase(f"perm is {list(perm)}; name each axis from 0 to {len(perm) - 1} once", "attrs", "perm")

    def output_shape(self, case: Case) -> Shape:
        return tuple(case.inputs[0].shape[axis] for axis in case.attrs["perm"])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide.transpose(case.attrs["perm"])


OPERATORS = (Transpose(),)

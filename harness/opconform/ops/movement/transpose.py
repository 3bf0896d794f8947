"""transpose: the same elements with the axes in another order."""

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape
from opconform.ops import rules
from opconform.ops.attributes import Permutation
from opconform.ops.movement import EVERY_TYPE, Movement


class Transpose(Movement):
    name = "transpose"
    summary = "x with its axes in another order"
    types = EVERY_TYPE
    attributes = {"perm": Permutation()}
    ranks = (1, rules.MAX_RANK)

    def output_shape(self, case: Case) -> Shape:
        return tuple(case.inputs[0].shape[axis] for axis in case.attrs["perm"])

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        return case.inputs[0].wide.transpose(case.attrs["perm"])


OPERATORS = (Transpose(),)

"""`numpy`: the reference itself, held to the goldens like any other backend."""

import opconform
from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array

VERSION = opconform.__version__


def run(case: Case) -> Array | tuple[Array, ...]:
    ops.check(case)
    outputs = ops.references(case)
    return outputs[0] if len(outputs) == 1 else outputs

"""`numpy`: the reference itself, held to the goldens like any other backend."""

import opconform
from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array

VERSION = opconform.__version__


def run(case: Case) -> Array:
    ops.check(case)
    return ops.reference(case)

"""A case as Python source that calls PyTorch. The backends run that source, and a reproducer holds it.

It goes by the table `PYTORCH`, whose entries are in `operators/` and in plugins. `entry.py` explains them.
"""

from collections.abc import Mapping

from opconform import ops, registry
from opconform.core.case import Case
from opconform.formats import Model, require_scales_suffice
from opconform.formats.pytorch.entry import Entry, Function, plain, stored, with_activation

__all__ = ["Function", "plain", "stored", "to_model", "with_activation"]

_SOURCE = """\
from math import inf

import torch
import torch.nn.functional as F

CONSTANTS = {constants}  # the arguments that a model would hold


def forward({arguments}):
    {body}
"""


def to_model(case: Case) -> Model:
    """Write a case as a function `forward`. Raises `NotImplementedError`, with the reason, for what PyTorch lacks."""
    if case.op not in entries():
        raise NotImplementedError(f"PyTorch has no {case.op}")
    if not ops.is_valid(case):  # whether one call of several objects says nothing of the operator
        raise NotImplementedError("PyTorch has no single call that could refuse this invalid case")
    require_scales_suffice(case, "PyTorch")
    if any(x.type.bits == 4 for x in case.inputs):
        raise NotImplementedError("PyTorch has no kernels for int4")
    function = Function.of(case)
    written = entries()[case.op](function, case)
    returned = ", ".join([written] if isinstance(written, str) else written)
    source = _SOURCE.format(
        constants=[name for name, x in function.arguments.items() if x.constant],
        arguments=", ".join(function.arguments),
        body="\n    ".join([*function.lines, f"return [{returned}]"]),
    )
    return Model(source.encode(), [x.values.copy() for x in function.arguments.values()])


@registry.table
def entries() -> Mapping[str, Entry]:
    return registry.registered_by_name("opconform.formats.pytorch.operators", "PYTORCH", "a PyTorch entry for")

"""A case in the file formats that runtimes read, and a model file as a graph."""

from collections.abc import Collection
from typing import NamedTuple

from opconform.arithmetic.scaling.multiplier import stated_multipliers
from opconform.core.case import Case
from opconform.core.tensor import Array


class Model(NamedTuple):
    content: bytes
    inputs: list[Array]  # what to feed it, in order; weights are constants inside it


def require_constant(dtypes: Collection[str], case: Case, runtime: str) -> None:
    """Decline a case that would pass one of these types in or out, as the runtime's Python binding cannot."""
    for x in case.tensors:
        if not x.constant and x.dtype in dtypes:
            raise NotImplementedError(f"opconform passes {x.dtype} to {runtime} only as a constant")


def require_scales_suffice(case: Case, runtime: str) -> None:
    """Decline a case that states its multipliers: a runtime would work out others from the scales."""
    if stated_multipliers(case) is not None:
        raise NotImplementedError(f"{runtime} takes scales, and no stated multiplier")

"""A case in the file formats that runtimes read, and a model file as a graph."""

from typing import NamedTuple

from opconform.core.case import Case
from opconform.core.tensor import Array


class Model(NamedTuple):
    content: bytes
    inputs: list[Array]  # what to feed it, in order; weights are constants inside it


def require_numpy_types(case: Case, runtime: str) -> None:
    """Decline a case that would pass bfloat16 or int4 in or out: runtimes' Python bindings take numpy's own types."""
    for x in case.tensors:
        if not x.constant and x.type.storage.kind == "V":
            raise NotImplementedError(f"opconform passes {x.dtype} to {runtime} only as a constant")

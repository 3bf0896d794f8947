"""A case in the file formats that runtimes read."""

from typing import NamedTuple

from opconform.core.tensor import Array


class Model(NamedTuple):
    content: bytes
    inputs: list[Array]  # what to feed it, in order; weights are constants inside it

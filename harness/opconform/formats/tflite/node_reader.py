"""What an entry sees of a node that it reads as a case."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from opconform.core.tensor import Array
from opconform.formats.graph import GraphTensor, LeftOut


@dataclass(frozen=True)
class NodeReader:
    """It notes which options are read, so that one that nothing reads cannot pass for modelled.

    A tensor is `constant` if it does not depend on the model's input.
    """

    x: GraphTensor  # the case's first input
    operands: Sequence[GraphTensor | None]  # in TFLite's order
    outputs: Sequence[GraphTensor]
    _options: Mapping[str, Any]
    intermediates: Sequence[GraphTensor] = ()
    options_read: set[str] = field(default_factory=set)

    def operand(self, position: int) -> GraphTensor | None:
        return self.operands[position] if position < len(self.operands) else None

    def constant(self, position: int, what: str) -> Array:
        """The values of an operand that must be a constant. `what` names it in the reason if it is not."""
        x = self.operand(position)
        if x and 0 in x.shape:  # a constant of no bytes has no buffer
            return np.zeros(x.shape)
        if x is None or not x.constant or x.data is None:
            raise LeftOut(f"dynamic: the model computes its {what} as it runs")
        return x.data

    def integers(self, position: int, what: str) -> list[int]:
        values = self.constant(position, what)
        if values.dtype.kind not in "iu":
            raise LeftOut(f"it states its {what} as {values.dtype}, not as integers")
        return [int(n) for n in values.ravel()]

    def axes(self, position: int, what: str) -> list[int]:
        """The integers of an operand as axes of `x`, counted from the first."""
        rank = max(len(self.x.shape), 1)
        return [axis % rank for axis in self.integers(position, what)]

    def option(self, name: str, default: Any = None) -> Any:
        """The value of an option. `default` is for a node that has no table of options."""
        self.options_read.add(name)
        if name not in self._options and default is None:
            raise LeftOut(f"it lacks the option {name}")
        return self._options.get(name, default)

    def enum(self, name: str, codes: Mapping[str, int]) -> str:
        """Our word for the value of an option."""
        code = self.option(name, 0)
        words = {number: word for word, number in codes.items()}
        if code not in words:
            raise LeftOut(f"opconform has no {name} {code}")
        return words[code]

    def ignore(self, *names: str) -> None:
        """Pass over options that cannot change the result."""
        self.options_read.update(names)

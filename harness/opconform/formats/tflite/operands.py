"""What a TFLite operation reads, as tensors and as the values of attributes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.tensor import Array, Tensor
from opconform.formats.tflite.reader import Stored


class LeftOut(Exception):
    """The operation is no case. The message says why."""


@dataclass(frozen=True)
class Operands:
    """Only those that do not depend on the model's input are `constant`.

    It notes which options are read, so that one that nothing reads cannot pass for modelled.
    """

    inputs: Sequence[Stored | None]
    output: Stored
    _options: Mapping[str, Any]
    read: set[str] = field(default_factory=set)

    def parameter(self, position: int, name: str) -> Array:
        x = self.inputs[position] if position < len(self.inputs) else None
        if x and 0 in x.shape:  # a constant of no bytes has no buffer
            return np.zeros(x.shape)
        if x is None or not x.constant or x.data is None:
            raise LeftOut(f"dynamic: the model computes its {name} as it runs")
        return x.data

    def integers(self, position: int, name: str) -> list[int]:
        if (values := self.parameter(position, name)).dtype.kind not in "iu":
            raise LeftOut(f"it states its {name} as {values.dtype}, not as integers")
        return [int(n) for n in values.ravel()]

    def option(self, name: str, default: Any = None) -> Any:
        """`default` is for a layer that has no table of options."""
        self.read.add(name)
        if name not in self._options and default is None:
            raise LeftOut(f"it lacks the option {name}")
        return self._options.get(name, default)

    def ignore(self, *names: str) -> None:
        """For options that cannot change the result."""
        self.read.update(names)

    def word(self, name: str, codes: Mapping[str, int]) -> str:
        code = self.option(name, 0)
        words = {number: word for word, number in codes.items()}
        if code not in words:
            raise LeftOut(f"opconform has no {name} {code}")
        return words[code]

    @property
    def shape(self) -> tuple[int, ...]:
        return self.inputs[0].shape if self.inputs[0] else ()


def tensor_of(x: Stored) -> Tensor:
    if x.dtype not in ("float32", "int8", "uint8", "int16", "int32", "int64"):
        raise LeftOut(f"opconform has no {x.dtype} tensors")
    if 0 in x.shape:
        raise LeftOut("one of its tensors is empty")
    if x.quantized_otherwise:
        raise LeftOut("one of its tensors is quantized by more than scales and zero points")
    plain = Tensor(x.dtype, x.shape, x.data, constant=x.constant)
    if plain.is_float or not x.scales.size:
        return plain
    if not (usable := (x.scales >= 2.0**-126) & (x.scales <= FLOAT32_MAX)).all():
        raise LeftOut(f"it has the scale {x.scales[~usable][0]}, which is no positive, normal float32")
    low, high = plain.bounds
    if not (usable := (x.zero_points >= low) & (x.zero_points <= high)).all():
        raise LeftOut(f"it has the zero point {x.zero_points[~usable][0]}, which is outside {x.dtype}")
    scales, zero_points = tuple(x.scales.tolist()), tuple(x.zero_points.tolist()) or (0,)
    return replace(
        plain,
        scale=scales if len(scales) > 1 else scales[0],
        zero_point=zero_points if len(set(zero_points)) > 1 else zero_points[0],
    )

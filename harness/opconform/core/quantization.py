"""How stored integers stand for real numbers: `real = scale * (stored - zero_point)`."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


class Quantization(NamedTuple):
    """A scale and a zero point, or a tuple of either. Scales are float32 values.

    With an `axis`, a tuple has an entry for each index along it. With a `block_size` too, it has one for each block of
    that many neighbours along the axis, in row-major order. With no axis, it has one for each output channel.
    """

    scale: float | tuple[float, ...] | None = None  # None is no quantization
    zero_point: int | tuple[int, ...] = 0
    axis: int | None = None
    block_size: int | None = None

    @property
    def is_per_tensor(self) -> bool:
        return not isinstance(self.scale, tuple) and not isinstance(self.zero_point, tuple)

    @property
    def shared_zero_point(self) -> int:
        """The zero point, or 0 if each channel has its own."""
        return self.zero_point if isinstance(self.zero_point, int) else 0

    def take(self, channels: Sequence[int]) -> "Quantization":
        """Keep the entries of these channels."""

        def kept(entries: Any) -> Any:
            if not isinstance(entries, tuple):
                return entries
            return tuple(entries[i] for i in channels) if len(channels) > 1 else entries[channels[0]]

        return self._replace(scale=kept(self.scale), zero_point=kept(self.zero_point))

    def parameter_shape(self, shape: tuple[int, ...]) -> tuple[int, ...]:
        """How a tuple's entries are arranged for a tensor of this shape."""
        if self.block_size:
            return tuple(math.ceil(n / self.block_size) if i == self.axis else n for i, n in enumerate(shape))
        return tuple(n if i == self.axis else 1 for i, n in enumerate(shape))

    def per_element(self, shape: tuple[int, ...]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The scales and the zero points, ready to broadcast against a tensor of this shape."""
        return self._spread(self.scale or 1.0, shape), self._spread(self.zero_point, shape)

    def _spread(self, entries: float | tuple[float, ...], shape: tuple[int, ...]) -> NDArray[Any]:
        if self.axis is None or not isinstance(entries, tuple):
            return np.array(entries)
        arranged = np.reshape(entries, self.parameter_shape(shape))
        return arranged.take(np.arange(shape[self.axis]) // (self.block_size or 1), self.axis)


UNQUANTIZED = Quantization()

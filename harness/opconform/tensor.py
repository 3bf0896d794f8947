"""A tensor: values, how they are quantized and how they are laid out."""

import math
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Ints = NDArray[np.int64]  # wide enough that no step wraps unnoticed
Floats = NDArray[np.float64]
Shape = tuple[int, ...]

FLOAT32_MAX = float(np.finfo(np.float32).max)
INTEGER_RANGES = {
    name: (int(np.iinfo(name).min), int(np.iinfo(name).max)) for name in ("int8", "uint8", "int16", "int32", "int64")
}
DTYPES = ("float32", *INTEGER_RANGES)

CHANNELS_LAST = {3: "NWC", 4: "NHWC", 5: "NDHWC"}  # by rank
CHANNELS_FIRST = {3: "NCW", 4: "NCHW", 5: "NCDHW"}
FEATURE_LAYOUTS = (*CHANNELS_LAST.values(), *CHANNELS_FIRST.values())
DEPTHWISE_LAYOUTS = ("1HWO", "HWCM", "CMHW")
CONV_LAYOUTS = ("OHWI", "OIHW", "HWIO")
AXIS_NAMES = {"N": "batch", "C": "channel", "D": "depth", "H": "row", "W": "column"}


@dataclass(frozen=True, eq=False)
class Tensor:
    """`real = scale * (stored - zero_point)`. An integer tensor without a scale holds plain integers.

    `scale` and `zero_point` are numbers or, on weights, tuples with one entry per output channel. Scales are
    float32 values. `layout` is None for operators without windows.
    """

    dtype: str
    shape: Shape
    data: Array | None = None
    scale: float | tuple[float, ...] | None = None
    zero_point: int | tuple[int, ...] = 0
    layout: str | None = None
    constant: bool = False

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * np.dtype(self.dtype).itemsize

    @property
    def is_float(self) -> bool:
        return self.dtype == "float32"

    @property
    def is_quantized(self) -> bool:
        return self.scale is not None

    @property
    def ends(self) -> tuple[float, float]:
        """The least and the greatest finite value of the dtype."""
        return (-FLOAT32_MAX, FLOAT32_MAX) if self.is_float else INTEGER_RANGES[self.dtype]

    @property
    def values(self) -> Array:
        """`data`, where it must be there."""
        if self.data is None:
            raise ValueError("the tensor has no values")
        return self.data

    @property
    def wide(self) -> Array:
        """The values as float64 or int64."""
        return self.values.astype(np.float64 if self.is_float else np.int64)

    @property
    def scales(self) -> Floats:
        """One scale, or one per channel; 1 where there is none."""
        return np.array(self.scale or 1.0, np.float64, ndmin=1)

    @property
    def zero_points(self) -> Ints:
        return np.array(self.zero_point, np.int64, ndmin=1)

    @property
    def centred(self) -> Array:
        """The wide values less the zero point, of a tensor that has only one."""
        return self.wide - self.zero_point if self.zero_point else self.wide

    def extent(self, axis: str) -> int:
        """The length of the axis that the layout calls by this letter; 1 if it has none."""
        return self.shape[self.layout.index(axis)] if self.layout and axis in self.layout else 1

    @property
    def channels(self) -> int:
        return self.extent("C")

    @property
    def spatial(self) -> Shape:
        """Depth, height and width, as far as the layout has them."""
        return tuple([self.shape[axis] for axis in _spatial_axes(self.layout or "")])

    def at(self, batch: int, channel: int, row: int = 0, column: int = 0, depth: int = 0) -> float:
        """One stored element of a feature map, whatever the layout."""
        position = {"N": batch, "C": channel, "D": depth, "H": row, "W": column}
        layout = self.layout or CHANNELS_LAST[len(self.shape)]
        element: float = self.values[tuple(position[axis] for axis in layout)].item()
        return element

    def name_element(self, index: tuple[int, ...]) -> str:
        """`[batch 0, channel 2, row 1, column 3]` for a feature map, whatever the layout; else the plain index."""
        if self.layout not in FEATURE_LAYOUTS:
            return str(list(index))
        position = dict(zip(self.layout, index, strict=True))
        return (
            "[" + ", ".join(f"{name} {position[axis]}" for axis, name in AXIS_NAMES.items() if axis in position) + "]"
        )


@dataclass(frozen=True)
class DepthwiseFilter:
    """A depthwise filter's axes, whatever the layout. Output channel `c * multiplier + m` reads input channel `c`."""

    tensor: Tensor
    input_channels: int  # `1HWO` does not say how its last axis splits

    @property
    def depth(self) -> int:
        return self.input_channels if self.tensor.layout == "1HWO" else self.tensor.extent("C")

    @property
    def multiplier(self) -> int:
        return self.tensor.extent("O") // self.depth if self.tensor.layout == "1HWO" else self.tensor.extent("M")

    @property
    def height(self) -> int:
        return self.tensor.extent("H")

    @property
    def width(self) -> int:
        return self.tensor.extent("W")

    def values(self, layout: str) -> Array:
        """The stored values in any depthwise layout."""
        if self.tensor.layout == "1HWO":
            hwcm = self.tensor.values.reshape(self.height, self.width, self.depth, self.multiplier)
        else:
            hwcm = rearrange(self.tensor.values, self.tensor.layout, "HWCM")
        return hwcm.reshape(1, self.height, self.width, -1) if layout == "1HWO" else rearrange(hwcm, "HWCM", layout)


@cache
def _spatial_axes(layout: str) -> tuple[int, ...]:
    return tuple(layout.index(axis) for axis in "DHW" if axis in layout)


def rearrange(values: Array, source: str | None, target: str | None) -> Array:
    """View values of one layout in another that has the same axes."""
    if source is None or target is None or source == target:
        return values
    return values.transpose([source.index(axis) for axis in target])


def float32(value: float) -> float:
    """The nearest float32, as a Python number."""
    return float(np.float32(value))

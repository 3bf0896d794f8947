"""A tensor: values, how they are quantized and how they are laid out."""

import math
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from opconform.core.dtypes import DTYPES, DType, widen
from opconform.core.quantization import Quantization

Array = NDArray[Any]
Ints = NDArray[np.int64]  # wide enough that no step wraps unnoticed
Floats = NDArray[np.float64]
Shape = tuple[int, ...]

CHANNELS_LAST = {3: "NWC", 4: "NHWC", 5: "NDHWC"}  # by rank
CHANNELS_FIRST = {3: "NCW", 4: "NCHW", 5: "NCDHW"}
FEATURE_LAYOUTS = (*CHANNELS_LAST.values(), *CHANNELS_FIRST.values())
# Filters for two spatial axes, the usual one first. `for_rank` gives the others.
DEPTHWISE_LAYOUTS = ("1HWO", "HWCM", "CMHW")
CONV_LAYOUTS = ("OHWI", "OIHW", "HWIO")
TRANSPOSED_LAYOUTS = ("OHWI", "HWOI", "IOHW")
AXIS_NAMES = {"N": "batch", "C": "channel", "D": "depth", "H": "row", "W": "column"}


def for_rank(layout: str, rank: int) -> str:
    """Adapt a filter's layout for two spatial axes to a tensor of this rank: OHWI becomes OWI, or ODHWI."""
    return layout.replace("HW", {3: "W", 5: "DHW"}.get(rank, "HW"))


FILTER_LAYOUTS = (
    *(for_rank(layout, rank) for rank in (4, 3) for layout in DEPTHWISE_LAYOUTS),
    *(for_rank(layout, rank) for rank in (4, 3, 5) for layout in (*CONV_LAYOUTS, *TRANSPOSED_LAYOUTS[1:])),
)


@dataclass(frozen=True, eq=False)
class Tensor:
    """An integer tensor without a scale holds plain integers. `layout` is None for operators without windows.

    `Quantization` explains `scale`, `zero_point`, `quantized_axis` and `block_size`.
    """

    dtype: str
    shape: Shape
    data: Array | None = None
    scale: float | tuple[float, ...] | None = None
    zero_point: int | tuple[int, ...] = 0
    layout: str | None = None
    constant: bool = False
    quantized_axis: int | None = None
    block_size: int | None = None

    @property
    def type(self) -> DType:
        return DTYPES[self.dtype]

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def nbytes(self) -> int:
        return self.size * self.type.storage.itemsize

    @property
    def is_float(self) -> bool:
        return DTYPES[self.dtype].kind == "float"

    @property
    def bounds(self) -> tuple[float, float]:
        """The least and the greatest finite value of the dtype."""
        return DTYPES[self.dtype].bounds

    @property
    def is_quantized(self) -> bool:
        return self.scale is not None

    @property
    def quantization(self) -> Quantization:
        return Quantization(self.scale, self.zero_point, self.quantized_axis, self.block_size)

    def with_quantization(self, new: Quantization) -> "Tensor":
        return replace(
            self, scale=new.scale, zero_point=new.zero_point, quantized_axis=new.axis, block_size=new.block_size
        )

    def with_values(self, values: Array) -> "Tensor":
        """The same type and quantization, with these values and their shape."""
        return replace(self, data=values, shape=values.shape)

    @property
    def values(self) -> Array:
        """`data`, where it must be there."""
        if self.data is None:
            raise ValueError("the tensor has no values")
        return self.data

    @property
    def wide(self) -> Array:
        """The values as float64 or int64."""
        return widen(self.values)

    @property
    def scales(self) -> Floats:
        """One scale, or one per channel; 1 where there is none."""
        return np.array(self.scale or 1.0, np.float64, ndmin=1)

    @property
    def zero_points(self) -> Ints:
        return np.array(self.zero_point, np.int64, ndmin=1)

    @property
    def minus_zero_point(self) -> Array:
        """The wide values less the zero point, of a tensor that has only one."""
        return self.wide - self.zero_point if self.zero_point else self.wide

    @property
    def real(self) -> Floats:
        """The real numbers that the values stand for. Scales by output channel need a `quantized_axis`."""
        scale, zero_point = self.quantization.per_element(self.shape)
        return np.asarray((self.wide - zero_point) * scale)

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
    input_channels: int  # `1HWO` and `1WO` do not say how its last axis splits

    @property
    def depth(self) -> int:
        return self.input_channels if _is_merged(self.tensor.layout) else self.tensor.extent("C")

    @property
    def multiplier(self) -> int:
        return self.tensor.extent("O") // self.depth if _is_merged(self.tensor.layout) else self.tensor.extent("M")

    @property
    def height(self) -> int:
        return self.tensor.extent("H")

    @property
    def width(self) -> int:
        return self.tensor.extent("W")

    def values(self, layout: str) -> Array:
        """The stored values in any depthwise layout. One for two spatial axes stands for its like for one."""
        kernel, rank = self.tensor.spatial, len(self.tensor.shape)
        split, layout = for_rank("HWCM", rank), for_rank(layout, rank)
        if _is_merged(self.tensor.layout):
            values = self.tensor.values.reshape(*kernel, self.depth, self.multiplier)
        else:
            values = rearrange(self.tensor.values, self.tensor.layout, split)
        return values.reshape(1, *kernel, -1) if _is_merged(layout) else rearrange(values, split, layout)


def _is_merged(layout: str | None) -> bool:
    """Whether a depthwise layout has one axis for C and M."""
    return layout in ("1HWO", "1WO")


@cache
def _spatial_axes(layout: str) -> tuple[int, ...]:
    return tuple(layout.index(axis) for axis in "DHW" if axis in layout)


def rearrange(values: Array, source: str | None, target: str | None) -> Array:
    """View values of one layout in another that has the same axes."""
    if source is None or target is None or source == target:
        return values
    return values.transpose([source.index(axis) for axis in target])

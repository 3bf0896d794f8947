"""Operators that move blocks of pixels into the channels or into the batch, and back. Channels come last."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.arithmetic import Arithmetic
from opconform.core.case import Case
from opconform.core.tensor import Array, Shape, Tensor
from opconform.errors import InvalidCase
from opconform.ops.features import FLAG, ODD_FLAG, Features, Values
from opconform.ops.movement import EVERY_TYPE, Movement
from opconform.ops.parameters import (
    REQUIRED,
    Dimensions,
    Pairs,
    Parameter,
    Row,
    count,
)
from opconform.ops.reads import Element, Place, Reads
from opconform.ops.sampling import Sampler


def _small_block(sampler: Sampler) -> int:
    return sampler.pick((1, 2, 2, 2, 3, 3, 4))


class DepthBlocks(Movement):
    """Channel `(row · block_size + column) · channels + channel` holds that pixel of a block."""

    types = EVERY_TYPE
    ranks = (4, 4)
    attributes = {"block_size": count(2, draw=_small_block)}


class SpaceToDepth(DepthBlocks):
    name = "space_to_depth"
    summary = "each square block of pixels as the channels of one pixel"
    aliases = ("spacetodepth",)

    def check(self, case: Case) -> None:
        (_, height, width, _), block = case.inputs[0].shape, case.attrs["block_size"]
        if height % block or width % block:
            message = f"{height} × {width} pixels are no whole blocks of {block}; use a block_size that divides both"
            raise InvalidCase(message, "attrs", "block_size")

    def output_shape(self, case: Case) -> Shape:
        (batch, height, width, channels), block = case.inputs[0].shape, case.attrs["block_size"]
        return batch, height // block, width // block, channels * block**2

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        (batch, height, width, _), block = case.output.shape, case.attrs["block_size"]
        return case.inputs[0].wide.reshape(batch, height, block, width, -1).swapaxes(2, 3).reshape(case.output.shape)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """The row's height and width count blocks."""
        return [_grown(x, (1, row["block_size"], row["block_size"], 1))]


class DepthToSpace(DepthBlocks):
    name = "depth_to_space"
    summary = "the channels of each pixel as a square block of pixels"
    aliases = ("depthtospace",)

    def check(self, case: Case) -> None:
        channels, block = case.inputs[0].shape[3], case.attrs["block_size"]
        if channels % block**2:
            message = f"{channels} channels do not fill blocks of {block} × {block}; give a multiple of {block**2}"
            raise InvalidCase(message, "attrs", "block_size")

    def output_shape(self, case: Case) -> Shape:
        (batch, height, width, channels), block = case.inputs[0].shape, case.attrs["block_size"]
        return batch, height * block, width * block, channels // block**2

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, block = case.inputs[0], case.attrs["block_size"]
        return x.wide.reshape(*x.shape[:3], block, -1).swapaxes(2, 3).reshape(case.output.shape)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """The row's channels are the output's."""
        return [_grown(x, (1, 1, 1, row["block_size"] ** 2))]


def _block_shape(sampler: Sampler) -> Shape:
    return tuple(_small_block(sampler) for _ in sampler.shape[1:-1])


def _margins(sampler: Sampler) -> tuple[tuple[int, int], ...]:
    amounts = (0, 0, 1, 2, 5)
    return tuple((sampler.pick(amounts), sampler.pick(amounts)) for _ in sampler.shape[1:-1])


@dataclass(frozen=True, eq=False)
class PerSpatialAxis(Parameter):
    """An entry for each axis between the batch and the channels."""

    def completed(self, value: Any, case: Case) -> Any:
        return value or ((0, 0),) * len(case.attrs["block_shape"]) if self.default == () else value

    def check(self, case: Case, name: str) -> None:
        if (found := len(case.attrs[name])) != (needed := len(case.inputs[0].shape) - 2):
            raise InvalidCase(f"{name} has {found} entries; give one for each of {needed} spatial axes", "attrs", name)


_BLOCK_SHAPE = PerSpatialAxis(Dimensions, REQUIRED, "a block's length on each spatial axis", draw=_block_shape)
_MARGINS = PerSpatialAxis(Pairs, (), "[before, after] for each spatial axis; [] for none", least=0, draw=_margins)


class BatchBlocks(Movement):
    """Image `position · batch + image` holds the pixels at that position of their blocks, counted row by row."""

    types = EVERY_TYPE
    ranks = (3, 4)


class SpaceToBatch(BatchBlocks):
    name = "space_to_batch_nd"
    summary = "x padded with zeros, with an image for each position in a block"
    attributes = {"block_shape": _BLOCK_SHAPE, "pads": _MARGINS}

    def check(self, case: Case) -> None:
        for length, block in zip(_padded_size(case), case.attrs["block_shape"], strict=True):
            if length % block:
                message = f"a padded length of {length} is no whole blocks of {block}; pad {-length % block} more"
                raise InvalidCase(message, "attrs", "pads")

    def output_shape(self, case: Case) -> Shape:
        (batch, *_, channels), blocks = case.inputs[0].shape, case.attrs["block_shape"]
        size = (length // block for length, block in zip(_padded_size(case), blocks, strict=True))
        return (batch * math.prod(blocks), *size, channels)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, blocks = case.inputs[0], case.attrs["block_shape"]
        padded = np.pad(x.wide, [(0, 0), *case.attrs["pads"], (0, 0)], constant_values=x.zero_points[0])
        return np.concatenate([padded[pixels] for pixels in _block_positions(blocks)])

    def features(self) -> Sequence[Features]:
        def of(case: Case) -> Values:
            axes = zip(case.inputs[0].shape[1:-1], case.attrs["pads"], case.attrs["block_shape"], strict=True)
            return {
                "padded": any(map(any, case.attrs["pads"])),
                "ends_in_first_block": any(before + length < block for length, (before, _), block in axes),
            }

        return [*super().features(), Features({"padded": FLAG, "ends_in_first_block": ODD_FLAG}, of)]

    def touches_padding(self, case: Case) -> Array:
        ones = Tensor("int32", case.inputs[0].shape, np.ones(case.inputs[0].shape, np.int32))
        return np.asarray(self.reference(case.with_input(0, ones), self.arithmetic(case)) == 0)

    def reads(self, case: Case, element: Element, place: Place, arithmetic: Arithmetic) -> Reads:
        if self.touches_padding(case)[element.at]:
            return Reads(lines=[("padding", "zero")])
        return super().reads(case, element, place, arithmetic)

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """Each spatial axis grows until it is whole blocks with its padding."""
        blocks = row["block_shape"]
        if len(blocks) != len(x.shape) - 2 or len(row["pads"]) not in (0, len(blocks)):  # the check refuses these
            return [x]
        axes = zip(x.shape[1:-1], blocks, row["pads"] or [()] * len(blocks), strict=True)
        size = (length + -(length + sum(pair)) % block for length, block, pair in axes)
        return [replace(x, shape=(x.shape[0], *size, x.shape[-1]))]


class BatchToSpace(BatchBlocks):
    name = "batch_to_space_nd"
    summary = "images interleaved into blocks of pixels, then cropped"
    attributes = {"block_shape": _BLOCK_SHAPE, "crops": _MARGINS}

    def check(self, case: Case) -> None:
        batch, images = case.inputs[0].shape[0], math.prod(case.attrs["block_shape"])
        if batch % images:
            message = f"a batch of {batch} does not fill blocks of {images} pixels; give a multiple of {images}"
            raise InvalidCase(message, "attrs", "block_shape")
        if min(self.output_shape(case)) < 1:
            raise InvalidCase("crops leave nothing of an axis; crop less", "attrs", "crops")

    def output_shape(self, case: Case) -> Shape:
        (batch, *size, channels), blocks = case.inputs[0].shape, case.attrs["block_shape"]
        axes = zip(size, blocks, case.attrs["crops"], strict=True)
        return (batch // math.prod(blocks), *(length * block - sum(pair) for length, block, pair in axes), channels)

    def reference(self, case: Case, arithmetic: Arithmetic) -> Array:
        x, blocks, (batch, *size, channels) = case.inputs[0].wide, case.attrs["block_shape"], case.output.shape
        whole = np.empty((batch, *np.multiply(x.shape[1:-1], blocks), channels), x.dtype)
        for pixels, images in zip(_block_positions(blocks), np.split(x, math.prod(blocks)), strict=True):
            whole[pixels] = images
        kept = (slice(before, before + length) for (before, _), length in zip(case.attrs["crops"], size, strict=True))
        return whole[(slice(None), *kept)]

    def matrix_inputs(self, x: Tensor, row: Row) -> Sequence[Tensor]:
        """The row's batch is the output's."""
        return [_grown(x, (math.prod(row["block_shape"]), *[1] * (len(x.shape) - 1)))]


def _padded_size(case: Case) -> list[int]:
    return [length + sum(pair) for length, pair in zip(case.inputs[0].shape[1:-1], case.attrs["pads"], strict=True)]


def _block_positions(blocks: Shape) -> Iterator[tuple[slice, ...]]:
    """For each position in a block, the index of the pixels that have it."""
    for position in np.ndindex(*blocks):
        yield (slice(None), *(slice(first, None, block) for first, block in zip(position, blocks, strict=True)))


def _grown(x: Tensor, factors: Shape) -> Tensor:
    """Multiply each length by its factor. A tensor of another rank stays, for the check to refuse."""
    if len(x.shape) != len(factors):
        return x
    return replace(x, shape=tuple(length * factor for length, factor in zip(x.shape, factors, strict=True)))


OPERATORS = (SpaceToDepth(), DepthToSpace(), SpaceToBatch(), BatchToSpace())

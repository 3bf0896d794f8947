"""Resize, where it scales the rows and the columns of an image as one of our two operators can."""

from collections.abc import Callable, Mapping

import numpy as np

from opconform.arithmetic.resampling import NEAREST, Grid
from opconform.core.tensor import Floats
from opconform.formats.graph import LeftOut, View
from opconform.formats.onnx.nodes import Form, NodeReader, rearranged
from opconform.formats.onnx.readers.movement import TO_CHANNELS_FIRST, TO_CHANNELS_LAST
from opconform.ops.rules import MAX_ELEMENTS

_PLACEMENTS = ((False, False), (False, True), (True, False))  # align_corners, half_pixel_centers
_ROUNDINGS: Mapping[str, Callable[[Floats], Floats]] = {
    "round_prefer_floor": lambda x: np.ceil(x - 0.5),
    "round_prefer_ceil": lambda x: np.floor(x + 0.5),
    "floor": np.floor,
    "ceil": np.ceil,
}


def _resize(node: NodeReader) -> Form:
    node.ignore("cubic_coeff_a", "extrapolation_value", "exclude_outside")
    node.require("mode", "nearest", "linear")
    node.require("antialias", 0)
    node.require("keep_aspect_ratio_policy", "stretch")
    x, shape = node.x, _output_shape(node)
    is_first = shape[:2] == x.shape[:2]
    if len(shape) != 4 or not (is_first or shape[::3] == x.shape[::3]):
        raise LeftOut("opconform resizes only the rows and the columns of an image")
    axes = [(x.shape[axis], shape[axis]) for axis in ((2, 3) if is_first else (1, 2))]
    is_nearest = node.attribute("mode", "nearest") == "nearest"
    wanted = [_positions(node, size, outputs, is_nearest) for size, outputs in axes]
    for placement in _PLACEMENTS:
        grids = (Grid(size, outputs, *placement) for size, outputs in axes)
        ours = (NEAREST.usual(grid) if is_nearest else grid.positions() for grid in grids)
        if all(np.allclose(a, b, rtol=0, atol=1e-9) for a, b in zip(ours, wanted, strict=True)):
            attributes = dict(zip(("align_corners", "half_pixel_centers"), placement, strict=True))
            return Form(
                "resize_nearest" if is_nearest else "resize_bilinear",
                [rearranged(x, x.values.transpose(TO_CHANNELS_LAST)) if is_first else x],
                {"output_size": tuple(outputs for _, outputs in axes), **attributes},
                views=[View(0, TO_CHANNELS_FIRST if is_first else None)],
                takes_scales=is_nearest,
            )
    raise LeftOut("opconform has no resize that places its pixels so")


def _output_shape(node: NodeReader) -> tuple[int, ...]:
    shape, scales = list(node.x.shape), 1 if node.node.opset < 11 else 2
    axes = node.attribute("axes", range(len(shape)))
    if node.is_empty(3):
        sizes = [shape[axis] * scale for axis, scale in zip(axes, node.parameter(scales, "scales"), strict=True)]
    else:
        sizes = node.parameter(3, "sizes")
    for axis, size in zip(axes, sizes, strict=True):
        if size % 1 or not 0 < size <= MAX_ELEMENTS:
            raise LeftOut("its scales give no whole size, so that it places its pixels otherwise than opconform")
        shape[axis] = int(size)
    return tuple(shape)


def _positions(node: NodeReader, size: int, outputs: int, is_nearest: bool) -> Floats:
    """Find where ONNX takes each output pixel from."""
    is_early, pixels = node.node.opset < 11, np.arange(outputs)
    centres = (pixels + 0.5) * size / outputs - 0.5
    by_mode = {
        "half_pixel": centres,
        "half_pixel_symmetric": centres,
        "pytorch_half_pixel": centres * (outputs > 1),
        "asymmetric": pixels * size / outputs,
        "align_corners": pixels * (size - 1) / max(outputs - 1, 1),
    }
    node.require("coordinate_transformation_mode", *by_mode)
    node.require("nearest_mode", *_ROUNDINGS)
    positions = by_mode[node.attribute("coordinate_transformation_mode", "asymmetric" if is_early else "half_pixel")]
    rounding = _ROUNDINGS[node.attribute("nearest_mode", "floor" if is_early else "round_prefer_floor")]
    if is_early and is_nearest and outputs < size:
        raise LeftOut("before opset 11, ONNX does not say which pixel is the nearest")
    return np.clip(rounding(positions) if is_nearest else positions, 0, size - 1)


ONNX_READERS = {"Resize": _resize, "Upsample": _resize}

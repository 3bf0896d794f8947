"""Pools and resizes, and the options that pools share with convolutions."""

from dataclasses import replace
from functools import partial
from typing import Any

from opconform.core.case import Case
from opconform.formats.tflite.entry import Attributes, Builtin, Options, require
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import ACTIVATION, USUAL_VERSIONS, integers, option
from opconform.ops.window.geometry import same_padding, windows_of

_PADDINGS = {"same": 0, "valid": 1}


def stride_and_padding(pad_mode: str) -> Options:
    """The options of a window whose kernel pads in this mode."""
    return Options(partial(_write_window, pad_mode), _read_window)


def _write_window(pad_mode: str, case: Case) -> dict[str, Any]:
    """Padding that is stated in another way, or a mode or rounding that changes nothing, still is the operator."""
    x = case.inputs[0]
    require(len(x.shape) == 4, f"{len(x.shape) - 2}-D {case.op}")
    require(x.layout == "NHWC", "channels-first layout")
    axes = list(zip(windows_of(case), x.spatial, strict=True))
    require(all(w.output_size(n) == replace(w, rounding="floor").output_size(n) for w, n in axes), "ceil rounding")
    padded = any(w.padding != (0, 0) for w, _ in axes)
    if padded:
        require(all(w.padding == same_padding(n, w.span, w.stride) for w, n in axes), "explicit padding")
        require(case.attrs["pad_mode"] == pad_mode, f"{case.attrs['pad_mode']} padding in {case.op}")
    padding = "same" if padded or case.attrs["padding"] == "same" else "valid"
    stride_h, stride_w = case.attrs["stride"]
    return {"padding": _PADDINGS[padding], "strideH": stride_h, "strideW": stride_w}


def _read_window(node: NodeReader) -> Attributes:
    return {"stride": (node.option("strideH"), node.option("strideW")), "padding": node.enum("padding", _PADDINGS)}


def _write_kernel(case: Case) -> dict[str, Any]:
    require(case.attrs["dilation"] == (1, 1), "dilated pooling")
    height, width = case.attrs["kernel"]
    return {"filterHeight": height, "filterWidth": width}


def _read_kernel(node: NodeReader) -> Attributes:
    return {"kernel": (node.option("filterHeight"), node.option("filterWidth"))}


def _scale_plain_integers(case: Case) -> Case:
    """Give plain integers a scale of 1 where kernels divide the activation's bounds by it."""
    x = case.inputs[0]
    if x.is_float or x.is_quantized or case.attrs["activation"] == "none":
        return case
    return case.with_input(0, replace(x, scale=1.0)).with_output(replace(case.output, scale=1.0))


_POOL = (stride_and_padding("clipped"), Options(_write_kernel, _read_kernel), ACTIVATION)
_pool = partial(Builtin, options_table="Pool2DOptions", options=_POOL, prepare=_scale_plain_integers)

_resize = partial(
    Builtin,
    options=[option("alignCorners", "align_corners", False), option("halfPixelCenters", "half_pixel_centers", False)],
    operands=[0, integers("output_size", "size")],
    versions={"int8": 2, "int16": 4},
)

TFLITE = {
    "max_pool": _pool("MAX_POOL_2D", versions=USUAL_VERSIONS),
    "avg_pool": _pool("AVERAGE_POOL_2D", versions=USUAL_VERSIONS),
    "l2_pool": _pool("L2_POOL_2D"),
    "resize_nearest": _resize(
        "RESIZE_NEAREST_NEIGHBOR",
        "ResizeNearestNeighborOptions",
        features={3: lambda case: case.attrs["half_pixel_centers"] or case.attrs["align_corners"]},
    ),
    "resize_bilinear": _resize(
        "RESIZE_BILINEAR", "ResizeBilinearOptions", features={3: lambda case: case.attrs["half_pixel_centers"]}
    ),
}

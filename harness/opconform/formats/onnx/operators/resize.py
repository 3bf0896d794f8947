"""The resizes, as one Resize node on the NHWC image."""

from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder


def _resize(graph: Builder, case: Case, x: str, mode: str, placement: str, rounding: str = "floor") -> str:
    sizes = graph.constant(case.output.shape, "int64")
    return graph.node(
        "Resize", x, "", "", sizes, mode=mode, coordinate_transformation_mode=placement, nearest_mode=rounding
    )


def _placement(case: Case) -> str:
    if case.attrs["align_corners"] and case.attrs["half_pixel_centers"]:
        raise NotImplementedError("ONNX has one attribute for both conventions, so it cannot state this invalid case")
    if case.attrs["align_corners"]:
        return "align_corners"
    return "half_pixel" if case.attrs["half_pixel_centers"] else "asymmetric"


def _nearest(graph: Builder, case: Case, x: str) -> str:
    """ONNX takes half a pixel off a centre's position, so rounding that with ties upward is the floor here."""
    placement = _placement(case)
    return _resize(graph, case, x, "nearest", placement, "floor" if placement == "asymmetric" else "round_prefer_ceil")


ONNX = {
    "resize_nearest": _nearest,
    "resize_bilinear": lambda graph, case, x: _resize(graph, case, x, "linear", _placement(case)),
}

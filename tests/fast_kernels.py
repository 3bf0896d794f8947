"""Correct kernels that trade accuracy for speed, for float32 `conv` and `fully_connected`. They share no code with the
bounds that admit them."""

import ml_dtypes
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from opconform.ops.window.geometry import windows_of

POINTS = (0, 1, -1, 2, -2, 0.5, -0.5)  # the usual ones, and infinity
ENDS = {"none": (-np.inf, np.inf), "relu": (0, np.inf), "relu6": (0, 6), "relu_n1_to_1": (-1, 1)}


def as_tf32(x):
    """As a GPU's conversion does: half a step is added, and 13 bits are dropped."""
    bits = (x.view(np.uint32) + np.uint32(0x1000)) & np.uint32(0xFFFFE000)
    return np.where(np.isfinite(x), bits.view(np.float32), x)


def flushed(x):
    return np.where(np.abs(x) < np.finfo(np.float32).tiny, np.float32(0), x)


def tf32_product(rows, weights):
    return as_tf32(rows) @ as_tf32(weights).T


def bfloat16_product(rows, weights):
    rows, weights = (x.astype(ml_dtypes.bfloat16).astype(np.float32) for x in (rows, weights))
    return rows @ weights.T


def flushing_product(rows, weights):
    return flushed(flushed(rows) @ flushed(weights).T)


def float16_product(rows, weights):
    total = np.zeros((len(rows), len(weights)), np.float16)
    for x, w in zip(rows.T, weights.T, strict=True):
        total += np.outer(x, w).astype(np.float16)
    return total.astype(np.float32)


def transforms(outputs, taps):
    """Toom and Cook's three matrices for F(outputs, taps), in float32."""
    points = POINTS[: outputs + taps - 2]

    def powers(count):
        return np.vstack([np.vander(points, count, increasing=True), np.eye(count)[-1]])

    spans = [np.prod([a - b for b in points if b != a]) for a in points]
    scale = np.array([*spans, 1.0])[:, None]
    of_inputs = np.linalg.inv(powers(outputs + taps - 1)).T * scale
    return [each.astype(np.float32) for each in (powers(outputs).T, powers(taps) / scale, of_inputs.round(9))]


def winograd(image, weights, outputs):
    """Convolve a padded NHWC image with a square OHWI filter, in tiles of so many outputs."""
    taps = weights.shape[1]
    of_outputs, of_weights, of_inputs = transforms(outputs, taps)
    height, width = (n - taps + 1 for n in image.shape[1:3])
    image = np.pad(image, [(0, 0), (0, -height % outputs), (0, -width % outputs), (0, 0)])
    tiles = sliding_window_view(image, (outputs + taps - 1,) * 2, (1, 2))[:, ::outputs, ::outputs]
    u = of_weights @ weights.transpose(0, 3, 1, 2) @ of_weights.T
    v = of_inputs @ tiles @ of_inputs.T
    y = of_outputs @ np.einsum("nhwcij,ocij->nhwoij", v, u) @ of_outputs.T
    return y.transpose(0, 1, 4, 2, 5, 3).reshape(len(y), -1, y.shape[2] * outputs, len(u))[:, :height, :width]


def direct(image, weights, windows, product):
    taps = sliding_window_view(image, [w.span for w in windows], (1, 2))
    taps = taps[:, :: windows[0].stride, :: windows[1].stride, :, :: windows[0].dilation, :: windows[1].dilation]
    rows = np.ascontiguousarray(taps.transpose(0, 1, 2, 4, 5, 3)).reshape(-1, weights[0].size)
    return product(rows, weights.reshape(len(weights), -1))


def layer(case, product=lambda rows, weights: rows @ weights.T, tile=0):
    """Compute a case with this matrix product or, where it applies, by Winograd in tiles of so many inputs."""
    if case.op not in ("conv", "fully_connected") or any(x.dtype != "float32" for x in case.inputs):
        raise NotImplementedError("only float32 conv and fully_connected")
    x, weights, *bias = (each.data for each in case.inputs)
    with np.errstate(all="ignore"):
        if case.op == "fully_connected":
            y = product(x.reshape(-1, weights.shape[1]), weights)
        else:
            y = _conv(case, x, weights, product, tile)
        ends = ENDS.get(case.attrs["activation"], case.attrs["activation"])
        return np.clip(y.reshape(case.output.shape) + sum(bias), *ends).astype(np.float32)


def _conv(case, x, weights, product, tile):
    layouts = [each.layout for each in case.inputs[:2]]
    if layouts != ["NHWC", "OHWI"] or x.shape[3] != weights.shape[3] or case.attrs["pad_mode"] != "zero":
        raise NotImplementedError("only plain 2-D convolutions")
    windows, taps = windows_of(case), weights.shape[1]
    image = np.pad(x, [(0, 0), *(w.padding for w in windows), (0, 0)])
    if (
        tile
        and taps == weights.shape[2] in (3, 5)
        and taps < tile
        and all(w.stride == w.dilation == 1 for w in windows)
    ):
        return winograd(image, weights, tile - taps + 1)
    return direct(image, weights, windows, product)

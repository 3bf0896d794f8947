"""How far a convolution by Winograd's method may be off. docs/guides/floats.md has the measurements behind it."""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from opconform.arithmetic.floats import EPSILON
from opconform.core.case import Case
from opconform.core.tensor import Floats
from opconform.ops.via_float import Compute
from opconform.ops.weighted.dynamic import is_dynamic
from opconform.ops.window.geometry import channels_last, in_layout, windows_of

_TILE = 8  # inputs along each axis, as in F(6, 3) and F(4, 5)
_GAIN = 256  # by which the transforms magnify roundings


def fits(case: Case) -> bool:
    windows = windows_of(case)
    is_dense = all(w.stride == w.dilation == 1 for w in windows)
    return is_dense and 3 <= max(w.kernel for w in windows) < _TILE and not is_dynamic(case)


def bound(convolve: Compute, case: Case) -> Floats:
    """The transforms mix a whole tile, so each weight counts with the largest input of any tile around its output.

    It is not finite where such an input is not.
    """
    x, weights = case.inputs[:2]
    largest = channels_last(np.abs(x.wide), x)
    for axis, window in enumerate(windows_of(case), 1):
        reach = (_TILE - 1) * (window.kernel > 1)
        padded = np.pad(largest, [(reach, reach) if each == axis else (0, 0) for each in range(largest.ndim)])
        largest = sliding_window_view(padded, 2 * reach + 1, axis).max(axis=-1)
    inputs = replace(x, data=in_layout(largest, x)), replace(weights, data=np.abs(weights.wide))
    # Padding counts as its neighbours do: a weight that meets only zeros still meets the tile.
    return _GAIN * EPSILON * convolve(replace(case, inputs=inputs).with_attrs(pad_mode="edge"))

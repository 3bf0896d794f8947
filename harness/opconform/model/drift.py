"""How far one run of a model lies from another."""

from collections.abc import Sequence

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.result.model import Drift
from opconform.core.tensor import Array
from opconform.formats.graph import GraphTensor


def measure(tensor: GraphTensor, actual: Sequence[Array], wanted: Sequence[Array]) -> Drift:
    """Measure the drift over one array for each input of the model. NaN matches NaN, and is far from all else."""
    ours, theirs = (np.concatenate([np.ravel(x) for x in runs]).astype(np.float64) for runs in (actual, wanted))
    with np.errstate(all="ignore"):
        same = (ours == theirs) | (np.isnan(ours) & np.isnan(theirs))
        errors = np.where(same, 0, np.fmin(np.abs(ours - theirs), FLOAT32_MAX))
        signal = np.where(np.isfinite(theirs), theirs, 0) - (tensor.zero_points[0] if tensor.zero_points.size else 0)
        relative = np.fmin(np.linalg.norm(errors) / (np.linalg.norm(signal) or 1.0), FLOAT32_MAX)
    return Drift(
        elements=errors.size,
        differing=int(np.count_nonzero(errors)),
        largest=float(errors.max(initial=0)),
        unit="" if tensor.dtype.startswith("float") else "LSB",
        relative=float(relative),
    )


def top_classes(outputs: Sequence[Array]) -> tuple[int, ...]:
    """Find the top class of each output, if all are one row of scores. Of equal scores, the first wins."""
    if not all(y.ndim and 1 < y.size == y.shape[-1] for y in outputs):
        return ()
    return tuple(int(y.argmax()) for y in outputs)

"""How far one run of a model lies from another."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from opconform.core.dtypes import FLOAT32_MAX
from opconform.core.result.model import Drift
from opconform.core.tensor import Array
from opconform.formats.graph import Graph, GraphTensor
from opconform.model.traced import TracedModel
from opconform.model.walk import Known

_FEW_VALUES = 32  # a model with no more inputs than these may well have as many classes


@dataclass
class Distance:
    """Adds up the drift of one tensor, over any number of runs. NaN matches NaN, and is far from all else."""

    tensor: GraphTensor
    elements: int = 0
    differing: int = 0
    largest: float = 0
    error_energy: float = 0
    signal_energy: float = 0
    is_float: bool = False

    def add(self, actual: Array | None, wanted: Array | None) -> None:
        if actual is None or wanted is None or actual.shape != wanted.shape:
            return
        ours, theirs = (x.ravel().astype(np.float64) for x in (actual, wanted))
        differs = np.flatnonzero(ours != theirs)
        with np.errstate(all="ignore"):
            both_nan = np.isnan(ours[differs]) & np.isnan(theirs[differs])
            errors = np.where(both_nan, 0, np.fmin(np.abs(ours[differs] - theirs[differs]), FLOAT32_MAX))
            signal = theirs[np.isfinite(theirs)] - self.tensor.zero_point
        self.elements += ours.size
        self.differing += int(np.count_nonzero(errors))
        self.largest = max(self.largest, float(errors.max(initial=0)))
        self.error_energy += float(errors @ errors)
        self.signal_energy += float(signal @ signal)
        self.is_float = wanted.dtype.kind not in "biu"

    @property
    def drift(self) -> Drift:
        relative = min((self.error_energy / (self.signal_energy or 1.0)) ** 0.5, FLOAT32_MAX)
        return Drift(self.elements, self.differing, self.largest, "" if self.is_float else "LSB", relative)


def output_drift(traced: TracedModel, runs: Iterable[Known], number: int = 0) -> Drift | None:
    """Measure one of the model's outputs against the golden run, on the user's inputs if there are any."""
    if number >= len(traced.graph.outputs):
        return None
    distance = Distance(traced.graph.tensors[traced.graph.outputs[number]])
    for actual, wanted in zip(runs, traced.trace.outputs[: traced.given or None], strict=False):
        distance.add(actual[number], wanted[number])
    return distance.drift if distance.elements else None


def top_classes(traced: TracedModel, runs: Sequence[Known]) -> tuple[int, ...]:
    """Find the top class of each run, if the model is a classifier. Of equal scores, the first wins."""
    rows = [outputs[0] for outputs in runs[: traced.given or None] if outputs]
    scores = [y for y in rows if y is not None and y.ndim and 1 < y.size == y.shape[-1]]
    if not rows or len(scores) < len(rows):
        return ()
    is_like_input = any(x.size == scores[0].size > _FEW_VALUES for x in traced.trace.inputs[0])
    may_be_logits = len(traced.graph.outputs) == 1 and scores[0].ndim <= 2 and not is_like_input
    return tuple(int(y.argmax()) for y in scores) if may_be_logits or _ends_in_scores(traced.graph) else ()


def _ends_in_scores(graph: Graph) -> bool:
    sources = {graph.outputs[0]}
    for node in (node for node in reversed(graph.nodes) if sources.intersection(node.outputs)):
        if node.behavior.gives_scores:
            return True
        sources.update(node.behavior.passes_on)
    return False

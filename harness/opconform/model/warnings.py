"""What a model's verdict does not vouch for."""

from collections.abc import Iterator

import numpy as np

from opconform.core.result.coverage import layers_in_words
from opconform.core.result.model import ModelRecord
from opconform.model import coarse
from opconform.model.inputs import Given
from opconform.model.inputs.generated import has_unknown_range
from opconform.model.layers import Layer
from opconform.model.trace import GENERATED
from opconform.model.traced import TracedModel

_VANISHING_SCALE = 2.0**-26


def warnings_of(traced: TracedModel, given: Given, record: ModelRecord) -> Iterator[str]:
    graph, layers = traced.graph, [layer for layer in traced.layers if not layer.record.folded]
    for index in graph.inputs:
        if index not in given.samples and has_unknown_range(graph, index) and not record.dumps:
            name = graph.tensors[index].name
            yield f"input '{name}' was generated as 0 and 1 only, since its range is unknown; give one with --input"
    if made_up := [
        each.position
        for each in layers
        if any(v.source == GENERATED for v in traced.trace.visits.get(each.position, ()))
    ]:
        yield f"generated values stand in for {layers_in_words(made_up)}, so the model's output means nothing"
    for layer in filter(_gives_nan, layers):
        yield f"on this input, layer {layer.position} rightly gives NaN, which tests little; give another with --input"
        break
    if flat := [layer.position for layer in layers if _sees_a_constant(traced, layer)]:
        yield f"{layers_in_words(flat)} saw only a constant input, which tests little; give another with --input"
    if not traced.trace.fills_state:
        yield "the model's state was still filling at the last frame, so some weights met only zeros; give more frames"
    scales = [float(x.scales.min()) for x in graph.tensors if x.scales.size and not x.constant]
    if vanishing := [scale for scale in scales if 0 < scale <= _VANISHING_SCALE]:
        yield f"its activations have scales down to {min(vanishing):.1e}, as if it was not trained or calibrated"
    for chain in record.chains:
        if chain.whole and chain.whole.escapes:
            yield f"the whole model is not judged on backend {chain.backend}: {chain.whole.message}"


def _gives_nan(layer: Layer) -> bool:
    return any(np.isnan(y).any() for visit in layer.visits.values() for y in visit.results)


def _sees_a_constant(traced: TracedModel, layer: Layer) -> bool:
    """Whether each operand that follows from the model's input repeats one value, whenever the layer is judged."""
    operands = [x for visit in layer.visits.values() for i, x in visit.operands.items() if i not in traced.file.fixed]
    return bool(operands) and all(map(coarse.is_constant, operands))

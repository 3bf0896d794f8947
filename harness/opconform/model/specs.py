"""Layers as spec files. Their names hold no text of the model's, and they state no output's values."""

from collections.abc import Sequence
from dataclasses import replace

from opconform import ops
from opconform.core.result.model import LayerRecord
from opconform.core.tensor import Tensor
from opconform.model.layers import Layer
from opconform.model.source import Values
from opconform.model.stress import stress_cases
from opconform.spec.write import npy_bytes, spec_text
from opconform.text import printable


def spec_files(layer: Layer, traces: Sequence[Values], *, stress: bool) -> dict[str, bytes]:
    """Make a layer's spec, with a case for each trace, and its .npy files. Returns their contents by name."""
    if layer.case is None:
        return {}
    stem, _, name = layer.case.id.partition("/")
    variants = {f"input{n}" if n > 1 else "": layer.fed(trace) for n, trace in enumerate(traces, 1)}
    if layer.initial_state:  # one step from a state of zeros would leave the recurrent weights unused
        left = ops.references(variants[""])[len(layer.node.outputs) :]
        variants["second_run"] = layer.fed({**traces[0], **dict(zip(layer.initial_state, left, strict=True))})
    variants |= stress_cases(layer) if stress else {}
    files: dict[Tensor, str] = {}
    for variant, case in variants.items():
        for place, (role, x) in enumerate(ops.named_inputs(case)):
            parts = stem, role, variant if place in layer.feeds else "", "npy"
            files[x] = ".".join(filter(None, parts))
    # The variant comes first, so that no id contains another and -k can pick each alone.
    cases = [replace(case, id=f"{stem}/{f'{variant}-' if variant else ''}{name}") for variant, case in variants.items()]
    title = " ".join(layer.record.name.partition(";")[0].split())
    text = spec_text(cases, f"Layer {layer.record.position}, {layer.record.operator}: {title}", files)
    return {f"{stem}.yaml": text.encode()} | {file: npy_bytes(x.values) for x, file in files.items()}


def listing(layers: Sequence[LayerRecord]) -> str:
    """Write a line for each layer, with its spec or the reason why it has none."""
    width = max((len(layer.operator) for layer in layers), default=0)
    lines = (
        f"{layer.position:>4}  {layer.operator:<{width}}  "
        + (f"{layer.spec}.yaml" if layer.spec else layer.reason if layer.folded else f"left out: {layer.reason}")
        for layer in layers
    )
    return "".join(printable(line).replace("\n", " ") + "\n" for line in lines)

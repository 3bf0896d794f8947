"""Layers as specs. Their files' names hold no text of the model's, and they state no output's values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.result.model import LayerRecord
from opconform.core.tensor import Tensor
from opconform.formats.graph import Reading
from opconform.generate.suite import Spec
from opconform.generate.template import CaseTemplate, Distribution
from opconform.model.layers import Layer, case_id, readings_of
from opconform.model.stress import stress_cases
from opconform.model.trace import Trace
from opconform.spec.write import npy_bytes, spec_text
from opconform.text import printable

LISTING = "layers.txt"
Cases = Mapping[str, Case]  # of one layer, by label


def all_cases(
    trace: Trace, layers: Sequence[Layer], *, stress: bool = False, of: Callable[[Reading], Case] = attrgetter("case")
) -> dict[int, Cases]:
    """Make the cases of each layer that has a spec, by position."""
    found: dict[int, Cases] = {}
    for layer in (layer for layer in layers if layer.record.spec):
        cases = {label: of(reading) for label, reading in readings_of(trace, layer).items()}
        cases |= stress_cases(replace(next(iter(cases.values())), id=case_id(layer, ""))) if stress else {}
        found[layer.position] = {label: replace(case, id=case_id(layer, label)) for label, case in cases.items()}
    return found


def as_spec(layer: Layer, cases: Cases, folder: Path) -> Spec:
    """Make what reading the layer's file in this folder would give."""
    templates = (CaseTemplate(case, (Distribution(),) * len(case.inputs)) for case in cases.values())
    return Spec(layer.record.spec, folder / f"{layer.record.spec}.yaml", tuple(templates))


def spec_files(layers: Sequence[Layer], cases: Mapping[int, Cases]) -> Iterator[tuple[str, bytes]]:
    """Yield the name and the content of the listing, of each spec, and of its .npy files."""
    yield LISTING, listing([layer.record for layer in layers]).encode()
    for position, own in cases.items():
        record = layers[position].record
        files = _file_names(record.spec, own)
        title = " ".join(record.name.partition(";")[0].split())
        yield (
            f"{record.spec}.yaml",
            spec_text(list(own.values()), f"Layer {position}, {record.operator}: {title}", files).encode(),
        )
        yield from ((name, npy_bytes(x.values)) for name, x in {name: x for x, name in files.items()}.items())


def _file_names(stem: str, cases: Cases) -> dict[Tensor, str]:
    """Name a file for each input. The cases share that of a constant."""
    files: dict[Tensor, str] = {}
    first: dict[str, Tensor] = {}
    for label, case in cases.items():
        for role, x in ops.named_inputs(case):
            is_shared = x.constant and role in first and np.array_equal(first[role].values, x.values)
            files[x] = files[first[role]] if is_shared else ".".join(filter(None, (stem, role, label, "npy")))
            first.setdefault(role, x)
    return files


def listing(layers: Sequence[LayerRecord]) -> str:
    """Write a line for each layer, with its spec or the reason why it has none."""
    width = max((len(layer.operator) for layer in layers), default=0)
    lines = (
        f"{layer.position:>4}  {layer.operator:<{width}}  "
        + (f"{layer.spec}.yaml" if layer.spec else layer.reason if layer.folded else f"left out: {layer.reason}")
        for layer in layers
    )
    return "".join(printable(line).replace("\n", " ") + "\n" for line in lines)

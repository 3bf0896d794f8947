"""What every report says of a model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from opconform.result import Result, Run
from opconform.result.model import Chain, Drift, LayerRecord, Link, ModelRecord
from opconform.text import counted

_WORST_FIRST = ("crash", "timeout", "error", "fail", "xfail", "xpass", "unsupported", "pass")


@dataclass(frozen=True)
class Cell:
    """One layer on one backend."""

    backend: str
    result: Result | None  # the worst of the layer's cases
    link: Link | None


def rows(run: Run) -> list[tuple[LayerRecord, list[Cell]]]:
    if run.model is None:
        return []
    worst: dict[tuple[str, str], Result] = {}
    for result in sorted(run.results, key=lambda result: _WORST_FIRST.index(result.status)):
        worst.setdefault((result.case.partition("/")[0], result.backend), result)
    links = {(link.position, chain.backend): link for chain in run.model.chains for link in chain.links}
    names = [backend.name for backend in run.backends]
    return [
        (layer, [Cell(name, worst.get((layer.spec, name)), links.get((layer.position, name))) for name in names])
        for layer in run.model.layers
    ]


def headline(model: ModelRecord) -> str:
    checked, folded = sum(bool(each.spec) for each in model.layers), sum(each.folded for each in model.layers)
    rest = {"folded into constants": folded, "left out": len(model.layers) - checked - folded}
    counts = [f"{counted(checked, 'layer')} checked", *(f"{n} {what}" for what, n in rest.items() if n)]
    inputs = f"input: {model.inputs[0]}" if len(model.inputs) == 1 else counted(len(model.inputs), "input")
    return f"{model.path}: {', '.join(counts)}; {inputs}"


def why_not(layer: LayerRecord) -> str:
    return layer.reason if layer.folded else f"left out: {layer.reason}"


def left_out(run: Run) -> list[str]:
    layers = run.model.layers if run.model else ()
    return [f"layer {x.position}, {x.operator}, is {why_not(x)}" for x in layers if not x.spec and not x.folded]


def amount(drift: Drift) -> str:
    return f"{drift.largest:,.0f} LSB" if drift.unit else f"{drift.largest:.2g}"


def in_words(drift: Drift) -> str:
    return f"{drift.differing:,} of {counted(drift.elements, 'value')}, by up to {amount(drift)}"


def outcome(run: Run, chain: Chain) -> Iterator[str]:
    """Sentences on one backend: which layers are wrong, and whether it matters."""
    golden = run.model.top_classes if run.model else ()
    mine = [(layer, cell) for layer, cells in rows(run) for cell in cells if cell.backend == chain.backend]
    if wrong := [str(layer.position) for layer, cell in mine if cell.result and cell.result.failed]:
        yield f"Wrong on their own: {'layers' if len(wrong) > 1 else 'layer'} {', '.join(wrong)}."
    if chain.drift:
        yield f"Chained: {_answer(chain.drift, chain.top_classes, golden)}."
    if chain.broken:
        yield f"Chained: {chain.broken}."
    if bridged := sum(bool(link.bridged) for link in chain.links):
        yield f"A reference stood in for {counted(bridged, 'layer')} of the chain."
    if (whole := chain.whole) and whole.status == "pass":
        yield f"Whole model: it {whole.message}."
    elif whole:
        label = {"unsupported": "not run", "unjudged": "not judged"}.get(whole.status, whole.status)
        answer = f"; {_answer(whole.drift, whole.top_classes, golden)}" if whole.drift else ""
        yield f"Whole model: {label}: {whole.message.rstrip('.')}{answer}."


def _answer(drift: Drift, classes: Sequence[int], golden: Sequence[int]) -> str:
    distance = f"differs from the golden in {in_words(drift)}" if drift.differing else "equals the golden"
    changes = [(before, after) for before, after in zip(golden, classes, strict=False) if before != after]
    if changes:
        extent = f" for {len(changes)} of {len(classes)} inputs, first" if len(classes) > 1 else ""
        return f"the output {distance}; the top class changes{extent} from {changes[0][0]} to {changes[0][1]}"
    return f"the output {distance}{'; the top class stays' if classes and drift.differing else ''}"

"""What every report says of a model."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from opconform.core.result import FAILURES, Result, Run
from opconform.core.result.coverage import coverages, layers_in_words
from opconform.core.result.model import Chain, Comparison, Drift, LayerRecord, Link, ModelRecord
from opconform.reports.markup import clipped
from opconform.text import counted

_LONGEST_REASON = 120
_WHOLE_LABELS = {"unsupported": "not run", "refused": "not run", "unjudged": "not judged"}
_WORST_FIRST = ("crash", "timeout", "error", "fail", "xfail", "xpass", "unsupported", "pass")


@dataclass(frozen=True)
class Cell:
    """One layer on one backend."""

    backend: str
    result: Result | None  # the worst of the layer's cases
    link: Link | None
    comparison: Comparison | None  # of a layer that has no cases

    @property
    def status(self) -> str:
        found = self.result or self.comparison
        return found.status if found else ""

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

    @property
    def label(self) -> str:
        """A coarse comparison never reads as a plain pass."""
        labels = {"pass": "coarse pass", "unjudged": "not judged"} if self.comparison else {}
        return labels.get(self.status, self.status)


def rows(run: Run) -> list[tuple[LayerRecord, list[Cell]]]:
    if run.model is None:
        return []
    worst: dict[tuple[str, str], Result] = {}
    for result in sorted(run.results, key=lambda result: _WORST_FIRST.index(result.status)):
        worst.setdefault((result.case.partition("/")[0], result.backend), result)
    links = {(link.position, chain.backend): link for chain in run.model.chains for link in chain.links}
    compared = {(each.position, chain.backend): each for chain in run.model.chains for each in chain.comparisons}

    def cell(layer: LayerRecord, backend: str) -> Cell:
        place = layer.position, backend
        return Cell(backend, worst.get((layer.spec, backend)), links.get(place), compared.get(place))

    return [(layer, [cell(layer, backend.name) for backend in run.backends]) for layer in run.model.layers]


def headline(model: ModelRecord) -> str:
    exact, folded = sum(bool(each.spec) for each in model.layers), sum(each.folded for each in model.layers)
    rest = {"folded into constants": folded, "left out of the specs": model.count() - exact}
    counts = [f"{counted(exact, 'layer')} checked", *(f"{n} {what}" for what, n in rest.items() if n)]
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
    yield from _coverage(run, chain)
    if wrong := [layer.position for layer, cell in mine if cell.failed]:
        yield f"Wrong on their own: {layers_in_words(wrong)}."
    for reason, positions in _not_judged(mine).items():
        yield f"Not judged: {layers_in_words(positions)}: {reason}."
    if chain.drift:
        yield f"Chained: {_answer(chain.drift, chain.top_classes, golden)}."
    if chain.broken:
        yield f"Chained: {chain.broken}."
    if fell_back := sum(link.fell_back for link in chain.links):
        yield f"Its runtime fell back to other kernels for {counted(fell_back, 'layer')} of the chain."
    if bridged := sum(bool(link.bridged) and not link.fell_back for link in chain.links):
        yield f"A reference stood in for {counted(bridged, 'layer')} of the chain."
    if (whole := chain.whole) and whole.status == "pass":
        yield f"Whole model: it {whole.message}."
    elif whole:
        label = _WHOLE_LABELS.get(whole.status, whole.status)
        answer = f"; {_answer(whole.drift, whole.top_classes, golden)}" if whole.drift else ""
        yield f"Whole model: {label}: {whole.message.rstrip('.')}{answer}."


def _coverage(run: Run, chain: Chain) -> Iterator[str]:
    for coverage in coverages(run):
        if run.model and coverage.backend == chain.backend and (coverage.coarse or coverage.unjudged):
            judged = f"{len(coverage.exact) + len(coverage.coarse):,} of {counted(run.model.count(), 'layer')}"
            coarse = f", {len(coverage.coarse):,} of them only coarsely, against LiteRT's reference kernels"
            yield f"Judged: {judged}{coarse if coverage.coarse else ''}."


def _not_judged(cells: Iterable[tuple[LayerRecord, Cell]]) -> dict[str, list[int]]:
    """The positions of the layers, by reason."""
    reasons: dict[str, list[int]] = {}
    for layer, cell in cells:
        found = cell.result or cell.comparison
        if found and found.status in ("unsupported", "unjudged", "xfail"):
            known = cell.result and cell.result.deviation
            reason = f"known deviation {known}" if known else clipped(found.message.rstrip("."), _LONGEST_REASON)
            reasons.setdefault(reason, []).append(layer.position)
    return reasons


def _answer(drift: Drift, classes: Sequence[int], golden: Sequence[int]) -> str:
    distance = f"differs from the golden in {in_words(drift)}" if drift.differing else "equals the golden"
    changes = [(before, after) for before, after in zip(golden, classes, strict=False) if before != after]
    if changes:
        extent = f" for {len(changes)} of {len(classes)} inputs, first" if len(classes) > 1 else ""
        return f"the output {distance}; the top class changes{extent} from {changes[0][0]} to {changes[0][1]}"
    return f"the output {distance}{'; the top class stays' if classes and drift.differing else ''}"

"""What every report says of a model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from opconform.core.result import FAILURES, Cost, Result, Run
from opconform.core.result.coverage import coverages, layers_in_words
from opconform.core.result.model import Chain, Comparison, Drift, Effect, LayerRecord, Link, ModelRecord, Role
from opconform.reports.markup import clipped
from opconform.text import counted

_LONGEST_REASON = 200
_MOST_FOLDED_SHOWN = 8
_EFFECTS_SHOWN = 5
_ROLES: Mapping[Role, str] = {
    "constant": "folded into constants",
    "control": "for variables and control flow",
    "part": "within other layers",
}
_WHOLE_LABELS = {"unsupported": "not run", "refused": "not run", "unjudged": "not judged"}
_WORST_FIRST = ("crash", "timeout", "error", "fail", "xfail", "xpass", "unsupported", "pass")


@dataclass(frozen=True)
class Cell:
    """One layer on one backend."""

    backend: str
    result: Result | None  # the worst of the layer's cases
    link: Link | None
    comparison: Comparison | None  # of what is no case
    cost: Cost | None = None  # of its first case, with --count

    @property
    def verdict(self) -> Result | Comparison | None:
        """A failure of a case counts first, then a comparison that is no pass."""
        if not self.comparison or (self.result and self.result.failed):
            return self.result
        has_passed = self.result and self.result.status != "unsupported" and self.comparison.status == "pass"
        return self.result if has_passed else self.comparison

    @property
    def status(self) -> str:
        return self.verdict.status if self.verdict else ""

    @property
    def failed(self) -> bool:
        return self.status in FAILURES

    @property
    def label(self) -> str:
        """A coarse comparison never reads as a plain pass."""
        labels = {"pass": "coarse pass", "unjudged": "not judged"}
        if self.comparison and self.comparison.span:
            labels |= {"pass": "pass, as a span", "fail": "suspect"}
        return labels.get(self.status, self.status) if self.verdict is self.comparison else self.status


def rows(run: Run) -> list[tuple[LayerRecord, list[Cell]]]:
    if run.model is None:
        return []
    worst: dict[tuple[str, str], Result] = {}
    for result in sorted(run.results, key=lambda result: _WORST_FIRST.index(result.status)):
        worst.setdefault((result.case.partition("/")[0], result.backend), result)
    costs = {(each.case.partition("/")[0], each.backend): each.cost for each in reversed(run.results) if each.cost}
    links = {(link.position, chain.backend): link for chain in run.model.chains for link in chain.links}
    compared = {(each.position, chain.backend): each for chain in run.model.chains for each in chain.comparisons}

    def cell(layer: LayerRecord, backend: str) -> Cell:
        place = layer.position, backend
        own = layer.spec, backend
        return Cell(backend, worst.get(own), links.get(place), compared.get(place), costs.get(own))

    hides_folded = sum(layer.folded for layer in run.model.layers) > _MOST_FOLDED_SHOWN
    shown = (layer for layer in run.model.layers if not (hides_folded and layer.folded))
    return [(layer, [cell(layer, backend.name) for backend in run.backends]) for layer in shown]


def headline(model: ModelRecord) -> str:
    exact, roles = sum(bool(each.spec) for each in model.layers), Counter(x.role for x in model.layers if x.folded)
    rest = {what: roles[role] for role, what in _ROLES.items()} | {"left out of the specs": model.count() - exact}
    counts = [f"{counted(exact, 'layer')} checked", *(f"{n:,} {what}" for what, n in rest.items() if n)]
    inputs = f"input: {model.inputs[0]}" if len(set(model.inputs)) == 1 else counted(len(model.inputs), "input")
    return f"{model.path}: {', '.join(counts)}; {inputs}{f'; dumps: {model.dumps}' * bool(model.dumps)}"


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
    spans = {each.position: each for each in chain.comparisons if each.span}
    if wrong := [
        layer.position for layer, cell in mine if cell.failed and cell.verdict is not spans.get(layer.position)
    ]:
        yield f"Wrong on their own: {layers_in_words(wrong)}."
    for each in (each for each in spans.values() if each.status in FAILURES):
        yield f"Suspect: {layers_in_words([*each.span, each.position])}, of which only the last has a dump."
    yield from _effects(chain)
    yield from _cost(mine)
    for reason, positions in _not_judged(mine).items():
        yield f"Not judged: {layers_in_words(positions)}: {reason}."
    if chain.drift:
        where = "On the device" if run.model and run.model.dumps else "Chained"
        yield f"{where}: {_answer(chain.drift, chain.top_classes, golden)}."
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
            sources = dict.fromkeys(each.against for each in chain.comparisons if each.position in coverage.coarse)
            coarse = f", {len(coverage.coarse):,} of them only coarsely, against {' and '.join(sources)}"
            yield f"Judged: {judged}{coarse if coverage.coarse else ''}."


def _cost(cells: Iterable[tuple[LayerRecord, Cell]]) -> Iterator[str]:
    if costs := {layer.position: cell.cost for layer, cell in cells if cell.cost}:
        instructions, scratch, stack = zip(*costs.values(), strict=True)
        dearest = max(costs, key=lambda position: costs[position].instructions)
        yield (
            f"One call of each of {counted(len(costs), 'layer')} takes {counted(sum(instructions), 'instruction')}, "
            f"{max(instructions) / sum(instructions):.0%} of them in layer {dearest}; "
            f"the peaks are {counted(max(scratch), 'byte')} of scratch memory and {max(stack):,} of stack."
        )


def _effects(chain: Chain) -> Iterator[str]:
    """Rank the layers that differ by what each alone does to the model's outputs."""

    def one(effect: Effect) -> str:
        output = f" in output {effect.output}" if effect.output else ""
        changes = ", and another top class" if effect.top_class_changes else ""
        size = (
            f"{100 * effect.drift.relative:.2g}%"
            if effect.drift.relative < 1
            else f"{100 * effect.drift.relative:,.0f}%"
        )
        return f"{size}{output} from layer {effect.position} (up to {amount(effect.drift)}{changes})"

    moving = [each for each in chain.effects if each.drift.differing]
    parts = list(map(one, moving[:_EFFECTS_SHOWN]))
    if rest := [each.position for each in moving[_EFFECTS_SHOWN:]]:
        parts.append(f"then {layers_in_words(rest)}")
    if idle := [each.position for each in chain.effects if not each.drift.differing]:
        parts.append(f"none from {layers_in_words(idle)}")
    if parts:
        yield f"Error in the model's output, if only one layer is off: {'; '.join(parts)}."


def _not_judged(cells: Iterable[tuple[LayerRecord, Cell]]) -> dict[str, list[int]]:
    """The positions of the layers, by reason."""
    reasons: dict[str, list[int]] = {}
    for layer, cell in cells:
        found = cell.verdict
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
    return f"the output {distance}{'; the top class is the same' if classes and drift.differing else ''}"

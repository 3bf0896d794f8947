"""How much of a model a verdict speaks of."""

from collections import defaultdict
from collections.abc import Sequence

from opconform.core.result import FAILURES, Run
from opconform.core.result.model import ModelRecord, Reach
from opconform.text import counted

_LAYERS_NAMED = 12


def verdict(run: Run) -> str:
    """That of a model counts the layers that were judged on every backend."""
    if not run.complete:
        return "Incomplete"
    if run.model is None:
        return "Conforms" if run.conforms else "Does not conform"
    found = reaches(run)
    judged = set.intersection(*({*each.exact, *each.coarse} for each in found)) if found else set()
    coarse = judged & {position for each in found for position in each.coarse}
    remarks = [f"{len(coarse):,} compared coarsely"] if coarse else []
    if any(chain.whole and chain.whole.escapes for chain in run.model.chains):
        remarks.append("whole model not judged")
    extent = f"{len(judged):,} of {counted(run.model.count(), 'layer')}"
    words = f"Conforms in {extent}" if run.conforms else f"Does not conform, with {extent} judged"
    return f"{words} ({'; '.join(remarks)})" if remarks else words


def reaches(run: Run) -> tuple[Reach, ...]:
    return tuple(_reach(run, run.model, backend.name) for backend in run.backends) if run.model else ()


def layers_in_words(positions: Sequence[int]) -> str:
    rest = f" and {len(positions) - _LAYERS_NAMED:,} more" if positions[_LAYERS_NAMED:] else ""
    return f"{'layers' if positions[1:] else 'layer'} {', '.join(map(str, positions[:_LAYERS_NAMED]))}{rest}"


def _reach(run: Run, model: ModelRecord, backend: str) -> Reach:
    statuses: dict[str, set[str]] = defaultdict(set)
    for result in (result for result in run.results if result.backend == backend):
        statuses[result.case.partition("/")[0]].add(result.status)
    comparisons = (each for chain in model.chains if chain.backend == backend for each in chain.comparisons)
    exact = tuple(layer.position for layer in model.layers if _are_a_verdict(statuses[layer.spec]))
    coarse = tuple(each.position for each in comparisons if _are_a_verdict({each.status}))
    judged = {*exact, *coarse}
    rest = (layer for layer in model.layers if layer.count and not layer.folded and layer.position not in judged)
    return Reach(backend, exact, coarse, tuple(layer.position for layer in rest))


def _are_a_verdict(statuses: set[str]) -> bool:
    """One failure is, and otherwise all must pass: a known failure or an unsupported case vouches for nothing."""
    return not statuses.isdisjoint(FAILURES) or (bool(statuses) and statuses <= {"pass", "xpass"})

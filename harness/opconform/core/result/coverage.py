"""How much of a model a verdict speaks of."""

from collections import defaultdict
from collections.abc import Sequence

from opconform.core.result import FAILURES, Run
from opconform.core.result.model import Coverage, ModelRecord
from opconform.text import counted

_LAYERS_NAMED = 12


def verdict(run: Run) -> str:
    """Put the run's verdict in words. That of a model counts the layers that were judged on every backend."""
    if not run.complete:
        return "Incomplete"
    if run.model is None:
        return "Conforms" if run.conforms else "Does not conform"
    found = coverages(run)
    judged = set.intersection(*({*each.exact, *each.coarse} for each in found)) if found else set()
    idle = [each.backend for each in found if not each.exact and not each.coarse]
    if (idle or not found) and not _has_failure(run, run.model):
        return "Nothing was judged" if len(idle) == len(found) else f"Nothing was judged on {', '.join(idle)}"
    coarse = judged & {position for each in found for position in each.coarse}
    remarks = [f"{len(coarse):,} compared coarsely"] if coarse else []
    if any(chain.whole and chain.whole.escapes for chain in run.model.chains):
        remarks.append("whole model not judged")
    extent = f"{len(judged):,} of {counted(run.model.count(), 'layer')}"
    words = f"Conforms in {extent}" if run.conforms else f"Does not conform, with {extent} judged"
    return f"{words} ({'; '.join(remarks)})" if remarks else words


def _has_failure(run: Run, model: ModelRecord) -> bool:
    statuses = {result.status for result in run.results} | {chain.whole.status for chain in model.chains if chain.whole}
    statuses |= {each.status for chain in model.chains for each in chain.comparisons}
    return any(chain.faults for chain in model.chains) or not statuses.isdisjoint(FAILURES)


def coverages(run: Run) -> tuple[Coverage, ...]:
    """Find which layers of the run's model were judged, for each backend."""
    return tuple(_coverage(run, run.model, backend.name) for backend in run.backends) if run.model else ()


def layers_in_words(positions: Sequence[int]) -> str:
    rest = f" and {len(positions) - _LAYERS_NAMED:,} more" if positions[_LAYERS_NAMED:] else ""
    return f"{'layers' if positions[1:] else 'layer'} {', '.join(map(str, positions[:_LAYERS_NAMED]))}{rest}"


def _coverage(run: Run, model: ModelRecord, backend: str) -> Coverage:
    statuses: dict[str, set[str]] = defaultdict(set)
    for result in (result for result in run.results if result.backend == backend):
        statuses[result.case.partition("/")[0]].add(result.status)
    comparisons = [each for chain in model.chains if chain.backend == backend for each in chain.comparisons]
    doubted = {each.position for each in comparisons if each.status == "unjudged"}  # although their cases may pass
    cases = {
        layer.position: statuses[layer.spec] | ({"unjudged"} if layer.position in doubted else set())
        for layer in model.layers
    }
    exact = tuple(position for position, found in cases.items() if _are_a_verdict(found))
    coarse = tuple(
        each.position for each in comparisons if _are_a_verdict({each.status}) and each.position not in exact
    )
    judged = {*exact, *coarse}
    rest = (layer for layer in model.layers if layer.count and not layer.folded and layer.position not in judged)
    return Coverage(backend, exact, coarse, tuple(layer.position for layer in rest))


def _are_a_verdict(statuses: set[str]) -> bool:
    """Whether one failed or all passed. A known failure or an unsupported case vouches for nothing."""
    return not statuses.isdisjoint(FAILURES) or (bool(statuses) and statuses <= {"pass", "xpass"})

"""What fails a run apart from its failing results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from opconform.core.result import FAILURES, BackendRecord, Result, Run
from opconform.core.result.coverage import coverages, layers_in_words, verdict
from opconform.core.result.model import Chain, Coverage, ModelRecord
from opconform.text import counted


def with_problems(run: Run) -> Run:
    problems = [] if run.complete else ["the run is incomplete: it was interrupted, or stopped at its first failure"]
    compared = {coverage.backend for coverage in coverages(run) if coverage.coarse}
    for record in run.backends:
        results = [result for result in run.results if result.backend == record.name]
        needs_cases = run.complete and record.name not in compared
        problems += [*_problems(record, results, needs_cases), *_fatal(record, results)]
    if run.model is None:
        return replace(run, problems=tuple(problems))
    model = replace(run.model, reach=coverages(run))
    run = replace(run, problems=(*problems, *_model_problems(model)))
    return replace(run, model=replace(model, verdict=verdict(run)))


def _model_problems(model: ModelRecord) -> Iterator[str]:
    """Drift is none of them: two sound arithmetics drift apart."""
    if any(coverage.exact or coverage.coarse for coverage in model.reach):
        yield from (problem for coverage in model.reach for problem in _coverage_problems(model, coverage))
    else:
        yield "no layer of the model could be checked"
    yield from (problem for chain in model.chains for problem in _chain_problems(model, chain))


def _coverage_problems(model: ModelRecord, coverage: Coverage) -> Iterator[str]:
    if not coverage.exact and not coverage.coarse:
        yield f"no layer of the model could be checked on backend {coverage.backend}"
    elif model.strict and coverage.unjudged:
        yield f"--strict wants a verdict on {layers_in_words(coverage.unjudged)} on backend {coverage.backend}"


def _chain_problems(model: ModelRecord, chain: Chain) -> Iterator[str]:
    operators = {layer.position: layer.operator for layer in model.layers}
    for each in (each for each in chain.comparisons if each.status in FAILURES):
        span = f", or {layers_in_words(each.span)} before it" if each.span else ""
        yield f"layer {each.position}, {operators[each.position]}{span}, on backend {chain.backend}: {each.message}"
    yield from (f"the chain on backend {chain.backend}: {fault}" for fault in chain.faults)
    if chain.whole and chain.whole.status in FAILURES:
        yield f"the whole model on backend {chain.backend}: {chain.whole.message}"
    if chain.whole and chain.whole.escapes and model.strict:
        yield f"--strict wants the whole model judged on backend {chain.backend}: {chain.whole.message}"


def _problems(record: BackendRecord, results: Sequence[Result], needs_cases: bool) -> Iterator[str]:
    valid = [result for result in results if result.tolerance != "reject"] or results  # to refuse is to compute nothing
    if needs_cases and valid and all(result.status == "unsupported" for result in valid):
        yield f"backend {record.name} ran no case: {valid[0].message}"
    if not record.variant or ":" in record.profile or record.variants:  # there was none to choose, or one fits
        return
    if misfits := sum(result.status == "fail" and result.elements is not None for result in results):  # wrong values
        yield (
            f"no variant of profile {record.profile} fits backend {record.name} on this machine; "
            f"the nearest is {record.variant}, with {counted(misfits, 'failure')}"
        )
    else:
        yield f"no one variant of profile {record.profile} fits all parts of the run on backend {record.name}"


def _fatal(record: BackendRecord, results: Sequence[Result]) -> Iterator[str]:
    if lost := [result for result in results if result.fatal and result.status == "unsupported"]:
        yield (
            f"backend {record.name} no longer supports {counted(len(lost), 'case')} of the baseline, "
            f"such as {lost[0].case}: {lost[0].message}"
        )
    if fixed := [result for result in results if result.fatal and result.status == "xpass"]:
        yield (
            f"backend {record.name} passes {counted(len(fixed), 'case')} known to fail, such as {fixed[0].case}; "
            "--strict wants the baseline or the known deviation updated"
        )

"""What fails a run apart from its failing results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from opconform.arithmetic.profiles import variants_of
from opconform.result import FAILURES, BackendRecord, Result, Run
from opconform.result.model import ModelRecord
from opconform.text import counted


def with_problems(run: Run) -> Run:
    problems = [] if run.complete else ["the run is incomplete: it was interrupted, or stopped at its first failure"]
    for record in run.backends:
        results = [result for result in run.results if result.backend == record.name]
        problems += [*_problems(record, results, run.complete), *_fatal(record, results)]
    return replace(run, problems=(*problems, *(_model_problems(run.model) if run.model else ())))


def _model_problems(model: ModelRecord) -> Iterator[str]:
    """Drift is none of them: two sound arithmetics drift apart."""
    if not any(layer.spec for layer in model.layers):
        yield "no layer of the model could be checked"
    for chain in model.chains:
        yield from (f"the chain on backend {chain.backend}: {fault}" for fault in chain.faults)
        if chain.whole and chain.whole.status in FAILURES:
            yield f"the whole model on backend {chain.backend}: {chain.whole.message}"


def _problems(record: BackendRecord, results: Sequence[Result], complete: bool) -> Iterator[str]:
    valid = [result for result in results if result.tolerance != "reject"] or results  # to refuse is to compute nothing
    if complete and valid and all(result.status == "unsupported" for result in valid):
        yield f"backend {record.name} ran no case: {valid[0].message}"
    if len(variants_of(record.profile)) == 1:
        return
    if misfits := sum(result.status == "fail" and result.elements is not None for result in results):  # wrong values
        yield (
            f"no variant of profile {record.profile} fits backend {record.name} on this machine; "
            f"the nearest is {record.variant}, with {counted(misfits, 'failure')}"
        )
    elif not record.variants:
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

"""Meeting each known deviation of some backends in the suite, on as small a case as shows it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from opconform.core.result import BackendRecord, DeviationRecord, Result, Sample
from opconform.execute.executors import Executors, Workers
from opconform.explain.export.runtimes import RUNTIMES
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.deviations.predicate import Facts
from opconform.ops.describe import describe_case
from opconform.run.backends import BackendUnderTest, start_backends
from opconform.run.plan import Plan
from opconform.run.results import CaseResult, run_all
from opconform.run.selection import select_specs
from opconform.sequences import in_parts
from opconform.spec.suite import BUILT_IN

_ROUNDS = (4, 24, 150, 600)  # how many of the smallest cases have run after each
_SMALLEST_OF = 24  # beyond so many, a deviation that has shown is not tried on smaller cases
_SPREAD = 4  # larger cases run too, as the smallest may understate a fault
_BATCH = 500


class Harm(IntEnum):
    """The worst comes first."""

    WRONG = 0
    NO_RESULT = 1
    WRONG_AT_EXTREMES = 2
    INEXACT = 3


@dataclass(frozen=True)
class Sighting:
    harm: Harm
    elements: int
    result: Result
    has_script: bool  # whether `export` writes one that runs this backend's runtime on the case


@dataclass(frozen=True)
class Fault:
    """One known deviation of one backend."""

    backend: BackendRecord
    deviation: DeviationRecord
    cases: int  # that meet its conditions, whether or not the backend takes them
    sighting: Sighting | None
    arguments: tuple[str, ...]  # those that a command needs after a case's id, to run it as here


def find_faults(plan: Plan) -> list[Fault]:
    with Executors(plan.jobs) as executors:
        specs = select_specs(plan.spec_paths(), plan.select, executors)
        templates = [each for spec in specs for each in spec.templates if not each.case.reject]
        templates.sort(key=lambda template: template.case.elements)
        backends, records = start_backends(executors, plan)
        matches = _matches(executors, backends, templates)
        own_specs = {spec.name: str(spec.path) for spec in specs if not spec.path.is_relative_to(BUILT_IN)}
        faults = []
        for backend, record in zip(backends, records, strict=True):
            seen = _sightings(executors, backend, matches)
            for each in backend.deviations:
                sighting = seen.get(each.name)
                path = own_specs.get(sighting.result.case.partition("/")[0]) if sighting else None
                arguments = (*([path] if path else []), "-b", record.argument, *plan.flags())
                faults.append(Fault(record, each.record(), len(matches[backend.name, each.name]), sighting, arguments))
    return faults


Matches = Mapping[tuple[str, str], Sequence[CaseTemplate]]  # by backend and deviation, in the order of the cases


def _matches(executors: Executors, backends: Sequence[BackendUnderTest], templates: Sequence[CaseTemplate]) -> Matches:
    parts = in_parts(templates, _BATCH)
    answers = dict(executors.map(_match, ((backends, part) for part in parts)))
    matches = defaultdict(list)
    for position, part in enumerate(parts):
        for template, keys in zip(part, answers[position], strict=True):
            for key in keys:
                matches[key].append(template)
    return matches


def _match(
    workers: Workers, task: tuple[Sequence[BackendUnderTest], Sequence[CaseTemplate]]
) -> list[list[tuple[str, str]]]:
    backends, templates = task
    return [
        [(backend.name, each.name) for backend in backends for each in backend.deviations if each.when.holds(facts)]
        for facts in map(Facts, map(generate_case, templates))
    ]


def _sightings(executors: Executors, backend: BackendUnderTest, matches: Matches) -> dict[str, Sighting]:
    """Run ever more of each deviation's cases, until one fails by it and no smaller one is left."""
    best: dict[str, Sighting] = {}
    excused: set[str] = set()
    for begin, end in zip((0, *_ROUNDS), _ROUNDS, strict=False):
        chosen = {
            template.id: template
            for name in (each.name for each in backend.deviations)
            for template in _round(matches[backend.name, name], begin, end)
            if name not in best or (end <= _SMALLEST_OF and template.case.elements < best[name].elements)
        }
        for each in _run(executors, backend, list(chosen.values())):
            if each.result.status == "xfail":
                excused.add(each.template.id)
                found, name = _sighting(backend, each), each.result.deviation
                best[name] = min(best.get(name, found), found, key=lambda seen: (seen.harm, seen.elements))
    for hidden in (each for each in backend.deviations if each.name not in best):
        # A result names one deviation. This one shows too where the others do not explain all.
        others = replace(backend, deviations=tuple(each for each in backend.deviations if each is not hidden))
        shared = [template for template in matches[backend.name, hidden.name] if template.id in excused]
        if failed := [each for each in _run(executors, others, shared) if each.result.failed]:
            best[hidden.name] = _sighting(backend, failed[0])
    return best


def _run(executors: Executors, backend: BackendUnderTest, templates: Sequence[CaseTemplate]) -> Sequence[CaseResult]:
    return run_all(executors, [backend], templates, {})[0].cases


def _round(cases: Sequence[CaseTemplate], begin: int, end: int) -> Iterator[CaseTemplate]:
    yield from cases[begin:end]
    if not begin:
        yield from cases[len(cases) // (2 * _SPREAD) :: len(cases) // _SPREAD + 1]


def _sighting(backend: BackendUnderTest, seen: CaseResult) -> Sighting:
    case, result = generate_case(seen.template), seen.result
    if result.symptoms or result.message.startswith("no answer"):
        harm = Harm.NO_RESULT
    elif result.samples and not any(_is_gross(sample, case.output.is_quantized) for sample in result.samples):
        harm = Harm.INEXACT
    else:
        is_extreme = any(x.is_float and not (np.abs(x.wide) < 2**24).all() for x in case.inputs)
        is_extreme |= any("inf" in sample.expected or "nan" in sample.expected for sample in result.samples)
        harm = Harm.WRONG_AT_EXTREMES if is_extreme else Harm.WRONG
    has_script = backend.name in RUNTIMES and not any(x.dtype == "bfloat16" for x in case.tensors)
    return Sighting(harm, case.elements, replace(result, parameters=describe_case(case)), has_script)


def _is_gross(sample: Sample, is_quantized: bool) -> bool:
    """Say whether it is more than one step off, or more than a hundredth."""
    try:
        expected, actual = float(sample.expected), float(sample.actual)
    except ValueError:  # true and false
        return True
    return not abs(actual - expected) <= (1 if is_quantized else 0.01 * max(abs(expected), 0.1))

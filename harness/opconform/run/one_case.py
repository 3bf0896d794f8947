"""One case by its id: what it should give, what backends make of it, and its smallest form."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform import ops
from opconform.arithmetic import Arithmetic
from opconform.arithmetic.profiles import Pick, pinned, variants_of
from opconform.core.case import Case, Tolerance
from opconform.core.result import BackendRecord, Result, Smallest
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.executors import Executors, Workers
from opconform.generate.cases import generate_case
from opconform.generate.suite import Spec, load_spec
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations, Expected
from opconform.judge.goldens import Golden
from opconform.judge.tolerance import governing
from opconform.run.attempts import attempt_all
from opconform.run.batch import verdicts
from opconform.run.causes import with_causes
from opconform.run.plan import Plan
from opconform.run.selection import select_specs, stored_goldens
from opconform.run.shrinking import ShrinkTask, shrink_attempt
from opconform.run.subjects import Subject, start_backends

_NEIGHBOURS = 60  # cases of the same spec that help to tell the cause: so many of its type, and of the rest
_CHEAP_ELEMENTS = 2000  # a tiny case needs larger neighbours: a few values that are 1 off prove no cause


@dataclass(frozen=True, eq=False)
class Trial:
    """One case on one backend."""

    subject: Subject  # pinned to the variant of its profile that fits the output, or else to the first
    record: BackendRecord
    result: Result
    output: Array | None


@dataclass(frozen=True, eq=False)
class Terms:
    """What one case is held to."""

    profile: str  # with its variant
    arithmetic: Arithmetic
    expected: Expected
    tolerance: Tolerance | None
    origin: str  # of the expected values, in words


def find_case(text: str, paths: Sequence[Path]) -> tuple[Case, Expectations | None]:
    """The case with this id, or the only one whose id contains it, and what it should give."""
    _, template, golden = _find(text, paths)
    case = generate_case(template)
    return case, None if case.reject else Expectations(case, golden)


def first_variant(profile: str) -> tuple[str, Pick]:
    """With its full name. No profile is the golden."""
    variant, pick = next(iter(variants_of(profile or "golden").items()))
    return pinned(profile or "golden", variant), pick


def terms_of(expectations: Expectations, plan: Plan, trial: Trial | None = None) -> Terms:
    """Those of the trial's backend; with none, those that the plan and the configuration set for every backend."""
    case = expectations.case
    profile, pick = first_variant(trial.subject.profile if trial else plan.profile)
    tolerances = trial.subject.tolerances if trial else (plan.tolerance, *load_config(plan.config).tolerances)
    expected = expectations.for_profile(pick)
    source = f"the {expectations.source}" if expected is expectations.golden else f"profile {profile}"
    return Terms(
        profile,
        pick(case, ops.operator(case.op).arithmetic(case)),
        expected,
        governing(case.output, (*tolerances, *case.tolerances)),
        f"from {source}, arithmetic {expected.arithmetic}",
    )


def try_backends(text: str, plan: Plan) -> list[Trial]:
    """Each backend's verdict and output."""
    _, template, golden = _find(text, plan.spec_paths())
    with Executors(1) as executors:
        return executors.call(_try, (*start_backends(executors, plan), template, golden))


def shrink_case(text: str, plan: Plan, seconds: float) -> tuple[Result, Smallest]:
    """On the plan's one backend."""
    spec, template, _ = _find(text, plan.spec_paths())
    with Executors(1) as executors:
        subjects, goldens = start_backends(executors, plan)[0], stored_goldens([spec])
        (column,) = attempt_all(executors, subjects, [template], goldens, lambda *_: None)
        if (result := column.attempts[0].result).status == "fail":  # one case alone may fit several causes
            templates = [template, *_neighbours(template, spec)]
            (column,) = attempt_all(executors, subjects, templates, goldens, lambda *_: None)
        elif not result.failed:
            raise UserError(f"{template.id} is {result.status} on {result.backend}; only a failure can be shrunk")
        attempt = with_causes(executors, column).attempts[0]
        task = ShrinkTask(column.subject, attempt, seconds)
        smallest = executors.call(shrink_attempt, task) if attempt.result.failed else None
    if smallest is None:
        unsteady = "it does not always fail, or only against stated or recorded values"
        why = "it is a reject case" if template.case.reject else unsteady
        raise UserError(f"{template.id} cannot be shrunk on {result.backend}: {why}")
    return attempt.result, smallest


def _neighbours(template: CaseTemplate, spec: Spec) -> list[CaseTemplate]:
    """Spread over the spec. Cases of the same type get a share of their own: they meet the same kernel."""
    most, dtype = max(4 * template.case.elements, _CHEAP_ELEMENTS), template.case.inputs[0].dtype
    others = [
        other
        for other in load_spec(spec.path, spec.name).templates
        if other.id != template.id and other.case.elements <= most
    ]
    alike = [other for other in others if other.case.inputs[0].dtype == dtype]
    rest = [other for other in others if other.case.inputs[0].dtype != dtype]
    return [other for group in (alike, rest) for other in group[:: len(group) // _NEIGHBOURS + 1]]


def _find(text: str, paths: Sequence[Path]) -> tuple[Spec, CaseTemplate, Golden | None]:
    found = [(spec, template) for spec in select_specs(paths, text) for template in spec.templates]
    exact = [(spec, template) for spec, template in found if template.id == text]
    if not exact and len(found) > 1:
        raise UserError(f"{len(found):,} ids contain '{text}'; name one, such as {found[0][1].id}")
    spec, template = (exact or found)[0]
    return spec, template, stored_goldens([spec]).get(template.id)


def _try(workers: Workers, task: tuple[list[Subject], list[BackendRecord], CaseTemplate, Golden | None]) -> list[Trial]:
    subjects, records, template, golden = task
    case = generate_case(template)
    expectations = None if case.reject else Expectations(case, golden)
    trials = []
    for subject, record in zip(subjects, records, strict=True):
        (reply,) = workers.of(subject.source, subject.timeout).run([case])
        results = zip(variants_of(subject.profile), verdicts(subject, case, expectations, reply), strict=True)
        variant, result = min(results, key=lambda pair: (pair[1].failed, pair[1].status == "xfail"))
        trials.append(Trial(replace(subject, profile=pinned(subject.profile, variant)), record, result, reply.output))
    return trials

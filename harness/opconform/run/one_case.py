"""One case by its id: what it should give, what backends make of it, and its smallest form."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform import ops
from opconform.arithmetic.profiles import pinned, variants_of
from opconform.core.case import Case, Tolerance
from opconform.core.result import BackendRecord, Result, Smallest
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.execute.executors import Executors, Workers
from opconform.generate.cases import generate_case
from opconform.generate.suite import Spec, load_spec
from opconform.generate.template import CaseTemplate
from opconform.judge.expected import Expectations
from opconform.judge.goldens import Golden
from opconform.judge.standard import Standard, standards
from opconform.run.backends import BackendUnderTest, start_backends, tolerance_overrides
from opconform.run.batch import verdicts
from opconform.run.findings import with_causes
from opconform.run.plan import Plan
from opconform.run.results import run_all
from opconform.run.selection import select_specs, stored_goldens
from opconform.run.variants import VariantChoice

_NEIGHBOURS = 60  # cases of the same spec that help to tell the cause: so many of its type, and of the rest
_CHEAP_ELEMENTS = 2000  # a tiny case needs larger neighbours: a few values that are 1 off prove no cause


@dataclass(frozen=True, eq=False)
class Answer:
    """What one backend made of one case."""

    backend: BackendUnderTest  # pinned to the variant of its profile that fits the outputs, or else to the first
    record: BackendRecord
    result: Result
    outputs: tuple[Array, ...]


@dataclass(frozen=True)
class Terms:
    """What cases are held to: one variant of a profile, and the tolerances that win over their own."""

    profile: str  # with its variant
    tolerances: Sequence[Tolerance]

    def standards(self, expectations: Expectations) -> tuple[Standard, ...]:
        (pick,) = variants_of(self.profile).values()
        return standards(expectations, pick, self.tolerances)

    def origin(self, expectations: Expectations) -> str:
        """Say where a case's expected values come from."""
        expected = self.standards(expectations)[0].expected
        source = f"the {expectations.source}" if expected is expectations.golden[0] else f"profile {self.profile}"
        return f"from {source}, arithmetic {expected.arithmetic}"


def terms_of(plan: Plan, backend: BackendUnderTest | None = None) -> Terms:
    """Give a backend's terms or, with none, those that the plan and the configuration set for every backend."""
    profile = backend.profile if backend else plan.profile or "golden"
    first_variant = pinned(profile, next(iter(variants_of(profile))))
    return Terms(first_variant, backend.tolerances if backend else tolerance_overrides(plan))


def find_case(text: str, paths: Sequence[Path]) -> tuple[Case, Expectations | None]:
    """Find the case with this id, or the only one whose id contains it, and what it should give."""
    _, template, golden = _find(text, paths)
    case = generate_case(template)
    return case, None if case.reject else Expectations(case, golden)


def ask_backends(text: str, plan: Plan) -> list[Answer]:
    """Run one case on each backend of the plan."""
    _, template, golden = _find(text, plan.spec_paths())
    with Executors(1) as executors:
        return executors.call(_ask, (*start_backends(executors, plan), template, golden))


def shrink_case(text: str, plan: Plan, seconds: float) -> tuple[Result, Smallest]:
    """Shrink a case that fails on the plan's one backend."""
    spec, template, _ = _find(text, plan.spec_paths())
    with Executors(1) as executors:
        backends, goldens = start_backends(executors, plan)[0], stored_goldens([spec])
        (results,) = run_all(executors, backends, [template], goldens)
        if (result := results.cases[0].result).status == "fail":  # one case alone may fit several causes
            (results,) = run_all(executors, backends, [template, *_neighbours(template, spec)], goldens)
        elif not result.failed:
            raise UserError(f"{template.id} is {result.status} on {result.backend}; only a failure can be shrunk")
        failure = with_causes(executors, [results], seconds, only=results.cases[0])[0].cases[0]
    if (smallest := failure.smallest) is None:
        unsteady = "it does not always fail, or only against stated or recorded values"
        why = "it is a reject case" if template.case.reject else unsteady
        raise UserError(f"{template.id} cannot be shrunk on {result.backend}: {why}")
    return failure.result, smallest


def _neighbours(template: CaseTemplate, spec: Spec) -> list[CaseTemplate]:
    """Pick cases from all over the spec. Those of the same type get a share of their own: they meet the same kernel."""
    most, dtype = max(4 * template.case.elements, _CHEAP_ELEMENTS), ops.main_dtype(template.case)
    others = [
        other
        for other in load_spec(spec.path, spec.name).templates
        if other.id != template.id and other.case.elements <= most
    ]
    alike = [other for other in others if ops.main_dtype(other.case) == dtype]
    rest = [other for other in others if ops.main_dtype(other.case) != dtype]
    return [other for group in (alike, rest) for other in group[:: len(group) // _NEIGHBOURS + 1]]


def _find(text: str, paths: Sequence[Path]) -> tuple[Spec, CaseTemplate, Golden | None]:
    found = [(spec, template) for spec in select_specs(paths, text) for template in spec.templates]
    exact = [(spec, template) for spec, template in found if template.id == text]
    if not exact and len(found) > 1:
        raise UserError(f"{len(found):,} ids contain '{text}'; name one, such as {found[0][1].id}")
    spec, template = (exact or found)[0]
    return spec, template, stored_goldens([spec]).get(template.id)


def _ask(
    workers: Workers, task: tuple[list[BackendUnderTest], list[BackendRecord], CaseTemplate, Golden | None]
) -> list[Answer]:
    backends, records, template, golden = task
    case = generate_case(template)
    expectations = None if case.reject else Expectations(case, golden)
    answers = []
    for backend, record in zip(backends, records, strict=True):
        (reply,) = backend.worker(workers).run([case])
        choice = VariantChoice(backend.profile)
        choice.add(results := verdicts(backend, case, expectations, reply))
        answers.append(
            Answer(backend.pinned_to(choice.names[choice.best]), record, results[choice.best], reply.outputs)
        )
    return answers

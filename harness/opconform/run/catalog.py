"""What there is to run: cases and backends."""

from collections.abc import Iterable

from opconform import ops
from opconform.core.result import BackendRecord
from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends, installed
from opconform.execute.executors import Executors, Workers
from opconform.generate.cases import generate_case
from opconform.generate.template import CaseTemplate
from opconform.judge.degenerate import can_be_degenerate, is_degenerate
from opconform.ops.describe import spell, stated_attributes
from opconform.run.plan import Plan
from opconform.run.subjects import Subject


def describe_template(template: CaseTemplate) -> str:
    """What is known of a case before its values and scales are drawn."""
    case = template.case
    words = [case.op, case.inputs[0].dtype, *(" ".join(filter(None, [spell(x.shape), x.layout])) for x in case.inputs)]
    words += [f"{name}={spell(value)}" for name, value in stated_attributes(case).items()]
    kinds = {"values": (template.inputs[0].values, "random"), "multiplier": (template.multiplier, "fit")}
    return " ".join(words + [f"{name}={kind}" for name, (kind, default) in kinds.items() if kind != default])


def degenerate_ids(templates: Iterable[CaseTemplate]) -> list[str]:
    """Of the cases whose quantized output is constant or nearly all saturated."""
    cases = (generate_case(template) for template in templates if can_be_degenerate(template.case))
    return [case.id for case in cases if is_degenerate(case, ops.reference(case))]


def probe_backends() -> dict[str, BackendRecord | str]:
    """Every installed or configured backend's record, or why it cannot start."""
    config = load_config()
    subjects = [Subject(source, Plan.timeout) for source in find_backends([*installed(), *config.backends], config)]
    with Executors() as executors:
        answers = dict(executors.map(_probe, subjects))
    return {subject.source.name: answers[position] for position, subject in enumerate(subjects)}


def _probe(workers: Workers, subject: Subject) -> BackendRecord | str:
    worker = workers.of(subject.source, subject.timeout)
    try:
        return worker.load().record
    except UserError as error:
        return str(error).partition("cannot start: ")[2]
    finally:
        worker.stop()

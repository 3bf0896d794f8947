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
from opconform.run.backends import BackendUnderTest
from opconform.run.plan import Plan


def describe_template(template: CaseTemplate) -> str:
    """Say what is known of a case before its values and scales are drawn."""
    case = template.case
    words = [case.op, ops.main_dtype(case), *(" ".join(filter(None, [spell(x.shape), x.layout])) for x in case.inputs)]
    words += [f"{name}={spell(value)}" for name, value in stated_attributes(case).items()]
    kinds = {
        "values": (template.inputs[ops.operator(case.op).main_position(case)].values, "random"),
        "multiplier": (template.multiplier, "fit"),
    }
    return " ".join(words + [f"{name}={kind}" for name, (kind, default) in kinds.items() if kind != default])


def degenerate_ids(templates: Iterable[CaseTemplate]) -> list[str]:
    """List the cases whose quantized output is constant or nearly all saturated."""
    cases = (generate_case(template) for template in templates if can_be_degenerate(template.case))
    return [case.id for case in cases if is_degenerate(case, ops.references(case)[0])]


def probe_backends() -> dict[str, BackendRecord | str]:
    """Load every installed or configured backend, and give its record or why it cannot start."""
    config = load_config()
    backends = [
        BackendUnderTest(source, Plan.timeout) for source in find_backends([*installed(), *config.backends], config)
    ]
    with Executors() as executors:
        answers = dict(executors.map(_probe, backends))
    return {backend.name: answers[position] for position, backend in enumerate(backends)}


def _probe(workers: Workers, backend: BackendUnderTest) -> BackendRecord | str:
    worker = backend.worker(workers)
    try:
        return worker.load().record
    except UserError as error:
        return str(error).partition("cannot start: ")[2]
    finally:
        worker.stop()

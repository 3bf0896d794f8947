"""Reading a spec file into checked specs, each with an operator, its explicit cases and its matrix."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from opconform import ops
from opconform.core.case import Tolerance
from opconform.errors import UserError
from opconform.ops.base import Operator
from opconform.spec.axes import Matrix, StatedRow, read_matrix, read_row
from opconform.spec.document import Node, load_document, read
from opconform.spec.explicit import ExplicitCase, read_cases
from opconform.spec.models import SpecModel, read_tolerance
from opconform.spec.names import name_operators


@dataclass(frozen=True)
class CheckedSpec:
    name: str  # what the ids of its cases start with
    op: Operator
    op_node: Node  # the operator as the spec spells it, perhaps by an alias
    tolerances: tuple[Tolerance, ...]
    cases: tuple[ExplicitCase, ...]
    matrix: Matrix | None
    rows: tuple[StatedRow, ...] = ()


def read_specs(path: Path) -> list[CheckedSpec]:
    """Read and check a file, which holds one spec for each operator that it lists."""
    root = load_document(path)
    if root.value is None:
        raise root.error("the spec is empty; start it with `op: mul`, then a `matrix` or `cases`")
    model = read(SpecModel, root, "a spec")
    entries = name_operators(model.op)
    for key in sorted(model.model_fields_set & {"cover", "exclude"}) if not model.matrix else ():
        raise root.find(key).error(f"{key} applies to a matrix, and the spec has none; add one, or remove {key}")
    specs = [_read_spec(model, name, entry, is_shared=len(entries) > 1) for name, entry in entries.items()]
    if not specs[0].cases and not specs[0].rows and not model.matrix:
        raise root.find("cases").error("the spec has no case; add a `matrix`, or entries under `cases`")
    return specs


def _read_spec(model: SpecModel, name: str, op_node: Node, is_shared: bool) -> CheckedSpec:
    op = ops.operator(op_node.spelled())
    tolerances = read_tolerance(model.tolerance)
    with naming_operator(op, is_shared):
        cases = read_cases(model.cases, name, op, tolerances, model.follow_profile) if model.cases else []
        matrix = read_matrix(model, op) if model.matrix else None
        rows = [read_row(entry, op) for entry in model.rows.items("rows")] if model.rows else []
    if is_shared:
        _refuse_stated_outputs(cases, model.cases)
    return CheckedSpec(name, op, op_node, tolerances, tuple(cases), matrix, tuple(rows))


def _refuse_stated_outputs(cases: Sequence[ExplicitCase], node: Node) -> None:
    """A stated output outranks the reference, so one operator's would make correct kernels of the others fail."""
    for position, explicit in enumerate(cases):
        if any(y.data is not None for y in explicit.case.outputs):
            raise node.find(position, "output").error(
                "the values of an output are those of one operator, and `op` lists several; "
                "remove the values, or move the case to a spec for that operator alone"
            )


@contextmanager
def naming_operator(op: Operator, is_shared: bool) -> Iterator[None]:
    """In a file that serves several operators, add to an error which of them it is about."""
    try:
        yield
    except UserError as error:
        if not is_shared:
            raise
        raise UserError(f"{error} (for {op.name})") from None

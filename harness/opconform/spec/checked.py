"""Reading a spec file into a checked spec: an operator, its explicit cases and its matrix."""

from dataclasses import dataclass
from pathlib import Path

from opconform import ops
from opconform.core.case import Tolerance
from opconform.errors import InvalidCase
from opconform.ops.base import Operator
from opconform.spec.axes import Matrix, read_matrix
from opconform.spec.document import Node, load_document, read
from opconform.spec.explicit import ExplicitCase, read_cases
from opconform.spec.models import SpecModel, read_tolerance


@dataclass(frozen=True)
class CheckedSpec:
    name: str  # what the ids of its cases start with
    op: Operator
    op_node: Node  # the operator as the spec spells it, perhaps by an alias
    tolerances: tuple[Tolerance, ...]
    cases: tuple[ExplicitCase, ...]
    matrix: Matrix | None


def read_spec(path: Path) -> CheckedSpec:
    root = load_document(path)
    if root.value is None:
        raise root.error("the spec is empty; start it with `op: mul`, then a `matrix` or `cases`")
    model = read(SpecModel, root, "a spec")
    try:
        op = ops.operator(model.op)
    except InvalidCase as error:
        raise root.find("op").error(str(error)) from None
    tolerances = read_tolerance(model.tolerance)
    cases = read_cases(model.cases, path.stem, op, tolerances, model.follow_profile) if model.cases else []
    matrix = read_matrix(model, op) if model.matrix else None
    for key in sorted(model.model_fields_set & {"cover", "exclude"}) if not matrix else ():
        raise root.find(key).error(f"{key} applies to a matrix, and the spec has none; add one, or remove {key}")
    if not cases and not matrix:
        raise root.find("cases").error("the spec has no case; add a `matrix`, or entries under `cases`")
    return CheckedSpec(path.stem, op, root.find("op"), tolerances, tuple(cases), matrix)

"""The cases that a spec writes out one by one."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase, TooLarge, UserError
from opconform.ops.base import Operator
from opconform.spec.document import Node, read
from opconform.spec.kinds import check_value_ranges
from opconform.spec.models import CaseModel, attributes_model, read_tolerance
from opconform.spec.tensors import check_quantization, read_data, read_tensor
from opconform.text import counted

_REJECT = ". To test that backends refuse it, give it `output: reject`"


@dataclass(frozen=True)
class ExplicitCase:
    case: Case
    values: str  # the kind of values to draw for inputs that have no data


def read_cases(
    node: Node, spec: str, op: Operator, tolerances: tuple[Tolerance, ...], follow_profile: bool
) -> list[ExplicitCase]:
    cases = []
    lines: dict[str, int] = {}
    for entry in node.items("cases"):
        model = read(CaseModel, entry, "a case")
        if model.name in lines:
            raise entry.find("name").error(
                f"the name '{model.name}' is repeated, from line {lines[model.name]}; rename one"
            )
        lines[model.name] = entry.line
        try:
            case = _read_case(f"{spec}/{model.name}", entry, model, op)
            if not case.reject:
                check_value_ranges(case, [model.values] * len(case.inputs))
        except InvalidCase as error:
            advice = _REJECT if _may_be_rejected(entry, model, op) else ""
            raise _find(entry, error.where).error(f"case '{model.name}': {error}{advice}") from None
        case = replace(
            case,
            tolerances=read_tolerance(model.tolerance) + tolerances,
            follow_profile=model.follow_profile if "follow_profile" in model.model_fields_set else follow_profile,
        )
        cases.append(ExplicitCase(case, model.values))
    return cases


def _may_be_rejected(entry: Node, model: CaseModel, op: Operator) -> bool:
    """Whether the case is well formed, and only breaks a rule of its operator."""
    rejected = model.model_copy(update={"output": replace(entry, value="reject"), "outputs": None})
    try:
        return _read_case("", entry, rejected, op).reject
    except (InvalidCase, UserError):
        return False


def _find(entry: Node, where: tuple[str | int, ...]) -> Node:
    """Find the part of a case that an error names. It counts only the inputs that are there."""
    match where:
        case ("inputs", int(position), *rest) if isinstance(inputs := entry.find("inputs").value, list):
            given = [node for node in inputs if node.value is not None]
            return given[position].find(*rest) if position < len(given) else entry
        case ("output", *rest) if "outputs" in entry.fields("a case"):
            return entry.find("outputs", 0, *rest)
    return entry.find(*where)


def _read_case(id: str, entry: Node, model: CaseModel, op: Operator) -> Case:
    attrs = _read_attributes(
        model.attrs if model.attrs and model.attrs.value is not None else replace(entry, value={}), op
    )
    inputs = [None if node.value is None else _read_input(node) for node in model.inputs.items("inputs")]
    if model.output and model.outputs:
        raise model.outputs.error("the case has both output and outputs; keep one of them")
    stated = model.output or model.outputs
    if stated and not isinstance(stated.value, dict | list):
        _require_reject(stated)
        return _rejected(ops.assemble(id, op, attrs, inputs))
    nodes = model.outputs.items("outputs") if model.outputs else [model.output] if model.output else []
    if model.output and isinstance(model.output.value, list):
        raise model.output.error(
            "output is a list; it takes reject, or a tensor such as {data: [1, 2]}; several go under `outputs`"
        )
    fields = list(map(_read_output, nodes))
    data = [each.pop("data", None) for each in fields]
    case = ops.assemble(id, op, attrs, inputs, fields)
    for node, each, y in zip(nodes, fields, case.outputs, strict=False):
        check_quantization(node, y.dtype, each | ({"scale": y.scale} if y.scale else {}))
    case = _with_stated_shapes(case, fields)
    if all(each is None for each in data):
        return case
    outputs = []
    for node, values, y in zip(nodes, data, case.outputs, strict=True):
        if values is None:
            raise node.error("this output has no data, and another has; state the values of all outputs, or of none")
        outputs.append(replace(y, data=read_data(node, values, y.dtype, y.shape)))
    return replace(case, outputs=tuple(outputs))


def _read_output(node: Node) -> dict[str, Any]:
    stated = read_tensor(node, "the output")
    if stated.get("constant"):
        raise node.find("constant").error("only an input can be constant; remove it")
    return stated


def _with_stated_shapes(case: Case, stated: list[dict[str, Any]]) -> Case:
    """Work out the outputs' shapes, and check those that the spec states against them."""
    shaped = ops.shaped(case)
    if stated and len(stated) != len(shaped.outputs):
        found = f"{case.op} has {counted(len(shaped.outputs), 'output')} here, and the case states {len(stated)}"
        raise InvalidCase(f"{found}; list each under `outputs`", "outputs")
    if any("shape" in each for each in stated):
        pairs = zip(shaped.outputs, stated, strict=True)
        ops.check(replace(shaped, outputs=tuple(replace(y, shape=each.get("shape", y.shape)) for y, each in pairs)))
    return shaped


def _require_reject(output: Node) -> None:
    if str(output.value).lower() != "reject":
        raise output.misfit("output", Literal["reject"], "reject, or a tensor such as {data: [1, 2]}")


def _read_attributes(node: Node, op: Operator) -> dict[str, Any]:
    attrs = dict(read(attributes_model(op.name), node, op.name, "attribute"))
    for name, parameter in op.attributes.items():
        if parameter.only_with and not parameter.is_default(attrs[name]):
            other, wanted = parameter.only_with
            if attrs[other] != wanted:
                raise node.find(name).error(f"{name} has no effect here; set `{other}: {wanted}`, or remove it")
    return attrs


def _read_input(node: Node) -> Tensor:
    stated = read_tensor(node, "an input")
    for name in ("dtype", "shape"):
        if name not in stated:
            raise node.error(f"an input needs '{name}', as in {{dtype: float32, shape: [1, 4]}}")
    check_quantization(node, stated["dtype"], stated)
    if "data" in stated:
        stated["data"] = read_data(node, stated["data"], stated["dtype"], stated["shape"])
    return Tensor(**stated)


def _rejected(case: Case) -> Case:
    try:
        ops.shaped(case)
    except TooLarge:
        raise
    except InvalidCase:
        return replace(case, reject=True)
    raise InvalidCase("the case is valid, so no backend should reject it; break a rule, or remove `reject`", "output")

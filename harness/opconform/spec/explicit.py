"""The cases that a spec writes out one by one."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from opconform import ops
from opconform.core.case import Case, Tolerance
from opconform.core.tensor import Tensor
from opconform.errors import InvalidCase, TooLarge
from opconform.ops.base import Operator
from opconform.spec.document import Node, read
from opconform.spec.models import CaseModel, attributes_model, read_tolerance
from opconform.spec.tensors import check_quantization, read_data, read_tensor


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
        except InvalidCase as error:
            raise entry.find(*error.where).error(f"case '{model.name}': {error}") from None
        case = replace(
            case,
            tolerances=read_tolerance(model.tolerance) + tolerances,
            follow_profile=model.follow_profile if "follow_profile" in model.model_fields_set else follow_profile,
        )
        cases.append(ExplicitCase(case, model.values))
    return cases


def _read_case(id: str, entry: Node, model: CaseModel, op: Operator) -> Case:
    attrs = _read_attributes(
        model.attrs if model.attrs and model.attrs.value is not None else replace(entry, value={}), op
    )
    inputs = [_read_input(node) for node in model.inputs.items("inputs")]
    reject = model.output is not None and _says_reject(model.output)
    output = {} if reject or model.output is None else read_tensor(model.output, "the output")
    if output.get("constant"):
        raise model.output.find("constant").error("only an input can be constant; remove it")
    data = output.pop("data", None)
    case = ops.assemble(id, op, attrs, inputs, output)
    if reject:
        return _rejected(case)
    if case.inputs[0].layout is None:  # an operator without windows ignores layouts
        case = replace(case, outputs=(replace(case.output, layout=None),))
    y = case.output
    check_quantization(model.output or entry, y.dtype, output | ({"scale": y.scale} if y.scale else {}))
    if "shape" in output:
        ops.check(case)
    else:
        case = ops.shaped(case)
    if data is None:
        return case
    return replace(
        case, outputs=(replace(case.output, data=read_data(model.output, data, y.dtype, case.output.shape)),)
    )


def _says_reject(output: Node) -> bool:
    if isinstance(output.value, dict):
        return False
    if isinstance(output.value, str) and output.value.lower() == "reject":
        return True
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

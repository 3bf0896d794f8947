"""The reference of operators in the manual, from their declarations."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from opconform import ops
from opconform.ops.base import REQUIRED, Operand, Operator, Output, Parameter
from opconform.ops.describe import spell
from opconform.ops.registration import other_names

_INTRODUCTION = """\
# Operators

This page lists every operator's inputs, outputs, types and attributes. `opconform list operators --markdown` writes
it from the operators' declarations. An operator's other names are TFLite's or ONNX's, and work wherever its own does.
"Quantized" means with a scale and a zero point.

[Specs](specs.md#operators) and [Arithmetic](arithmetic.md) have the exact rules and formulas of the commonest
operators. The others have a page for each kind: [convolutions](operators/convolutions.md),
[recurrent layers](operators/recurrent.md), [functions of one operand](operators/unary.md),
[of two](operators/binary.md), [reductions](operators/reductions.md), [movement](operators/movement.md), and
[those of ONNX models](operators/transformer.md).

| family | operators |
|---|---|
"""


def operator_table() -> str:
    ordered = sorted(ops.operators().values(), key=lambda op: (op.family, op.name))
    families = {family: list(members) for family, members in groupby(ordered, lambda op: op.family)}
    lines = [
        f"| {family} | {', '.join(f'[{op.name}](#{op.name})' for op in members)} |"
        for family, members in families.items()
    ]
    for family, members in families.items():
        lines += ["", f"## {family.capitalize()} operators", *(line for op in members for line in _section(op))]
    return _INTRODUCTION + "\n".join(lines) + "\n"


def _section(op: Operator) -> Iterator[str]:
    yield from ("", f"### {op.name}", "", f"Gives {op.summary}.", "")
    facts = {
        "Other names": ", ".join(f"`{alias.upper()}`" for alias in other_names(op)),
        "Inputs": ", ".join(map(_tensor, op.inputs)),
        "Outputs": ", ".join(map(_tensor, op.outputs)),
        "Types": _types(op.types),
    }
    yield from (f"- {label}: {text}" for label, text in facts.items() if text)
    yield from _parameters("attribute", op.attributes)
    yield from _parameters("further axis of a matrix", op.axes)


def _parameters(noun: str, parameters: Mapping[str, Parameter]) -> Iterator[str]:
    if parameters:
        yield from ("", f"| {noun} | takes | default |", "|---|---|---|")
    for name, each in parameters.items():
        default = (
            "required"
            if each.default is REQUIRED
            else ""
            if each.default is None
            else f"`{spell(each.default).lower()}`"
        )
        only = f"; only with `{each.only_with[0]}: {each.only_with[1]}`" if each.only_with else ""
        yield f"| `{name}` | {each.takes}{only} | {default} |"


def _tensor(declared: Operand | Output) -> str:
    text = f"`{declared.name}` (1 to {declared.most})" if declared.most > 1 else f"`{declared.name}`"
    text += f" ({_types(declared.types)})" if declared.types else ""
    return f"optional {text}" if isinstance(declared, Operand) and declared.optional else text


def _types(types: tuple[str, ...]) -> str:
    plain = ", ".join(each for each in types if not each.startswith("quantized "))
    quantized = ", ".join(each.removeprefix("quantized ") for each in types if each.startswith("quantized "))
    return "; ".join(filter(None, [plain, quantized and f"quantized {quantized}"]))

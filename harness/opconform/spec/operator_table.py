"""The table of operators in the manual, from their declarations."""

from opconform import ops
from opconform.ops.base import Operand, Operator, Output
from opconform.ops.registration import other_names

_INTRODUCTION = """\
# Operators

`opconform list operators --markdown` writes this page from the operators' declarations. [Specs](specs.md#operators) has
the attributes and the rules of the most common ones, and [Arithmetic](arithmetic.md) their formulas. The others have a
page for each family: [convolutions](operators/convolutions.md), [recurrent layers](operators/recurrent.md),
[functions of one operand](operators/unary.md), [of two](operators/binary.md), [reductions](operators/reductions.md),
[movement](operators/movement.md), and [those of ONNX models](operators/transformer.md).

A name in brackets is TFLite's or ONNX's, and works too. The types are those of the inputs that name none;
"quantized" means with a scale.

| `op` | computes | inputs → outputs | types | attributes |
|---|---|---|---|---|
"""


def operator_table() -> str:
    return _INTRODUCTION + "".join(f"| {' | '.join(_cells(op))} |\n" for op in ops.operators().values())


def _cells(op: Operator) -> list[str]:
    aliases = ", ".join(f"`{alias.upper()}`" for alias in other_names(op))
    inputs, outputs = (", ".join(map(_tensor, declared)) for declared in (op.inputs, op.outputs))
    return [
        f"`{op.name}` ({aliases})" if aliases else f"`{op.name}`",
        op.summary.replace("|", "\\|"),
        f"{inputs} → {outputs}",
        _types(op.types),
        ", ".join(f"`{name}`" for name in op.attributes),
    ]


def _tensor(declared: Operand | Output) -> str:
    text = f"{declared.name} (1 to {declared.most})" if declared.most > 1 else declared.name
    text += f" ({_types(declared.types)})" if declared.types else ""
    return f"optional {text}" if isinstance(declared, Operand) and declared.optional else text


def _types(types: tuple[str, ...]) -> str:
    plain = ", ".join(each for each in types if not each.startswith("quantized "))
    quantized = ", ".join(each.removeprefix("quantized ") for each in types if each.startswith("quantized "))
    return "; ".join(filter(None, [plain, quantized and f"quantized {quantized}"]))

"""The registered operators. Any module below `ops`, and any plugin, adds some by setting `OPERATORS`."""

import re
from collections.abc import Iterator, Mapping
from types import ModuleType

from opconform.core.dtypes import DTYPES, INTEGERS
from opconform.errors import InvalidCase, UserError, suggestion
from opconform.ops.base import Operator
from opconform.ops.names import ONNX_NAMES, format_with
from opconform.ops.parameters import Parameter
from opconform.ops.signature import Like, Operand, Output
from opconform.registry import by_name, registered, table

_NAME = re.compile(r"[a-z][a-z0-9_]{0,30}")  # it becomes a YAML key, a part of a file's name and a C string
_TYPES = (*DTYPES, *(f"quantized {name}" for name in INTEGERS))


@table
def operators() -> Mapping[str, Operator]:
    """By name, in alphabetical order."""
    return {name: op for name, op in sorted(_by_any_name().items()) if name == op.name}


def operator(name: str) -> Operator:
    """Find the operator of this name, ours, TFLite's or ONNX's, in any letter case."""
    names = _by_any_name()
    if found := names.get(name) or names.get(name.lower()) or names.get(ONNX_NAMES.get(name.lower(), "")):
        return found
    if foreign := format_with(name):
        format, spelled = foreign
        raise InvalidCase(f"{spelled} is an operator of {format} that opconform lacks; a plugin can add it", "op")
    raise InvalidCase(f"there is no operator '{name}'; {suggestion(name.lower(), operators())}", "op")


def other_names(op: Operator) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*op.aliases, *(theirs for theirs, ours in ONNX_NAMES.items() if ours == op.name))))


@table
def _by_any_name() -> Mapping[str, Operator]:
    found = [
        (module, op) for module, listed in registered("opconform.ops", "OPERATORS") for op in _checked(module, listed)
    ]
    return by_name(((module, name, op) for module, op in found for name in (op.name, *op.aliases)), "an operator")


def _checked(module: ModuleType, listed: object) -> Iterator[Operator]:
    if not isinstance(listed, list | tuple) or not all(isinstance(op, Operator) for op in listed):
        raise UserError(f"{module.__file__}: OPERATORS must list instances of Operator, as in OPERATORS = [Abs()]")
    for op in listed:
        if problem := next(_problems(op), None):
            raise UserError(f"{module.__file__}: class {type(op).__name__}: {problem}")
        yield op


def _is_tuple_of(kind: type, items: object) -> bool:
    return isinstance(items, tuple) and all(isinstance(each, kind) for each in items)


def _problems(op: Operator) -> Iterator[str]:
    """Find what is wrong with a declaration, before generic code trips over it."""
    for field in (field for field in ("name", "summary") if not isinstance(getattr(op, field, None), str)):
        yield f"it needs a `{field}`"
    if not op.outputs or not _is_tuple_of(Output, op.outputs):
        yield "`outputs` must be a tuple of Output(...); one alone needs a comma after it"
    if not _is_tuple_of(Operand, op.inputs) or all(each.optional for each in op.inputs):
        yield "`inputs` must be a tuple of Operand(...), of which one is not optional; one alone needs a comma after it"
    if not isinstance(op.attributes, Mapping) or not isinstance(op.axes, Mapping):
        yield "`attributes` and `axes` must be dicts"
    if not all(isinstance(each, Parameter) for each in (*op.attributes.values(), *op.axes.values())):
        yield "each of `attributes` and `axes` must be a Parameter"
    declared: list[Operand | Output] = [*op.inputs, *op.outputs]
    for types in (op.types, *(each.types for each in declared)):
        if not _is_tuple_of(str, types):
            yield f"`types` is {types!r}; it must be a tuple of names, such as ('int32',)"
        yield from (f"there is no type '{name}'; {suggestion(name, _TYPES)}" for name in types if name not in _TYPES)
    names, inputs = [each.name for each in declared], [each.name for each in op.inputs]
    for name in (name for name in (op.name, *op.aliases, *names, *op.attributes) if not _NAME.fullmatch(name)):
        yield f"{name!r} is no name; use up to 31 lower-case letters, digits and _"
    if len(set(names)) < len(names):
        yield "each input and output needs a name of its own"
    if any(each.most > 1 for each in declared if each not in (op.inputs[-1], op.outputs[-1])):
        yield "only the last input or output can have `most`"
    models = [each.quantized.name for each in declared if isinstance(each.quantized, Like) and each.quantized.name]
    for name in (name for name in (*models, *op.factors) if name not in inputs):
        yield f"it has no input '{name}'; {suggestion(name, inputs)}"
    if len(op.factors) not in (0, 2):
        yield "`factors` names two inputs, or none"

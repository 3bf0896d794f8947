"""The axes of a matrix, its exclusions and single rows, as a spec writes them: values, lists and ranges."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product
from typing import Any

from pydantic import ValidationError

from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.parameters import Row
from opconform.ops.rules import MAX_RANK
from opconform.spec.document import Node, require_known
from opconform.spec.models import SpecModel, matrix_axes

MAX_COMBINATIONS = 250_000
_LONGEST_VALUE = 256  # characters; six pairs of ranges fit, and each value of a range repeats them all
RANGE = re.compile(r"\s*(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})\s*")

Axes = Mapping[str, list[Any]]
Exclusion = Mapping[int, set[int]]  # the indices of the values that it names, by the index of their varied axis


@dataclass(frozen=True)
class Matrix:
    varied: Axes  # those with several values
    fixed: Mapping[str, Any]  # for every axis of the operator, its first value or else its default
    exclusions: tuple[Exclusion, ...]
    strength: int  # how many of the varied axes meet in every combination
    node: Node  # for errors that show only when the rows are generated


@dataclass(frozen=True)
class StatedRow:
    values: Row  # for every axis of the operator
    node: Node


def read_row(node: Node, op: Operator) -> StatedRow:
    """Read an entry of `rows`. A list in it is one value, as in `attrs`."""
    parameters, fields = matrix_axes(op), node.fields("an entry of rows")
    require_known(fields, parameters, f"a row of {op.name}", "axis")
    values = {name: parameter.default for name, parameter in parameters.items()}
    for name, child in fields.items():
        try:
            values[name] = parameters[name].adapter.validate_python(child.plain())
        except ValidationError:
            raise child.misfit(name, parameters[name].kind, parameters[name].takes) from None
    _require_whole(node, fields, op, "a row")
    return StatedRow(values, node)


def read_matrix(spec: SpecModel, op: Operator) -> Matrix:
    parameters = matrix_axes(op)
    axes = _read_axes(spec.matrix, op, parameters)
    fixed = {name: axes[name][0] if name in axes else parameter.default for name, parameter in parameters.items()}
    varied = {name: values for name, values in axes.items() if len(values) > 1}
    exclusions = tuple(_read_exclusions(spec.exclude, op, parameters, varied, fixed))
    strength = len(varied) if spec.cover == "all" else min(spec.cover, len(varied))
    return Matrix(varied, fixed, exclusions, strength, spec.matrix)


def _read_axes(node: Node, op: Operator, parameters: Mapping[str, Parameter]) -> Axes:
    """Sorted by name, so that the order of a spec's lines changes no case."""
    fields = node.fields("matrix")
    require_known(fields, parameters, f"a matrix of {op.name}", "axis")
    _require_few_values(parameters, fields)
    axes = {name: _read_values(name, fields[name], parameters[name]) for name in sorted(fields)}
    _require_whole(node, fields, op, "a matrix")
    return axes


def _require_whole(node: Node, fields: Mapping[str, Node], op: Operator, what: str) -> None:
    """Refuse axes that leave something open, or say it twice."""
    for name, parameter in matrix_axes(op).items():
        if parameter.default is REQUIRED and name not in fields:
            raise node.error(f"{what} of {op.name} needs '{name}': {parameter.takes}")
    if "shape" not in fields and "size" not in fields:
        raise node.error(f"{what} needs 'shape', or 'size' with 'batch' and 'channels'")
    for name in ("size", "batch", "channels") if "shape" in fields else ():
        if name in fields:
            raise fields[name].error("shape already says this; use either shape, or size with batch and channels")
    if "multiplier" in fields and "output_scale" in fields:
        raise fields["multiplier"].error("multiplier and output_scale decide the same thing; keep one of them")


def _require_few_values(parameters: Mapping[str, Parameter], *entries: Mapping[str, Node]) -> None:
    """Count before any range is spelled out."""
    total = 0
    for name, node in (field for fields in entries for field in fields.items()):
        children = node.value if isinstance(node.value, list) else [node]
        total += sum(1 if _is_one_value(child, parameters.get(name)) else _count(child) for child in children)
        if total > MAX_COMBINATIONS:
            raise node.error(f"with {name} there are more than the limit of {MAX_COMBINATIONS:,} values; use fewer")


def _read_values(name: str, node: Node, parameter: Parameter) -> list[Any]:
    """A list is the axis's values. Where that reading fails, as in `shape: [1, 4]`, it may be one value."""
    entries = node.value if isinstance(node.value, list) else [node]
    if not entries:
        raise node.error(f"{name} has no values; it takes {parameter.takes}")
    values: list[Any] = []
    for entry in entries:
        if (parsed := _parse(entry, parameter)) is None:
            if (whole := _parse(node, parameter)) is not None:
                values = whole
                break
            if _count(node) > MAX_COMBINATIONS and _parse(_first_of(node), parameter):
                raise node.error(f"{name} has more than the limit of {MAX_COMBINATIONS:,} values; use shorter ranges")
            # Of `shape: [1, 0]` blame the list: its first entry fails only for being no list.
            culprit = node if _parse(replace(node, value=[entry]), parameter) else entry
            raise culprit.misfit(name, parameter.kind, parameter.takes)
        values += parsed
    if any(isinstance(value, tuple) and len(value) > MAX_RANK for value in values):
        raise node.error(f"{name} lists more than the limit of {MAX_RANK} axes; merge some")
    return list(dict.fromkeys(values))


def _is_one_value(node: Node, parameter: Parameter | None) -> bool:
    """Whether the axis takes this range as it is, as that of the values to draw."""
    return isinstance(node.value, str) and ".." in node.value and bool(parameter and parameter.takes_value(node.value))


def _parse(node: Node, parameter: Parameter) -> list[Any] | None:
    if _is_one_value(node, parameter):
        return [parameter.adapter.validate_python(node.value)]
    if _count(node) > MAX_COMBINATIONS or (node.size > _LONGEST_VALUE and _count(node) > 1):
        return None
    try:
        return [parameter.adapter.validate_python(value) for value in _spelled_out(node)]
    except ValidationError:
        return None


def _spelled_out(node: Node) -> Iterable[Any]:
    """Every value that a node stands for: `[1, 2..3]` is `[1, 2]` and `[1, 3]`."""
    if isinstance(node.value, list):
        return product(*map(_spelled_out, node.value))
    return _range(node) or [node.plain()]


def _first_of(node: Node) -> Node:
    """The node with each range cut to its first number."""
    if isinstance(node.value, list):
        return replace(node, value=[_first_of(child) for child in node.value])
    return replace(node, value=str(numbers[0])) if (numbers := _range(node)) else node


def _count(node: Node) -> int:
    """How many values a node stands for, up to one more than the limit."""
    if isinstance(node.value, list):
        return reduce(lambda count, child: min(count * _count(child), MAX_COMBINATIONS + 1), node.value, 1)
    return len(_range(node)) or 1


def _range(node: Node) -> range:
    match = RANGE.fullmatch(node.value) if isinstance(node.value, str) else None
    if not match:
        return range(0)
    first, last = map(int, match.groups())
    if first > last:
        raise node.error(f"the range {first}..{last} is empty; write {last}..{first}")
    return range(first, last + 1)


def _read_exclusions(
    node: Node | None, op: Operator, parameters: Mapping[str, Parameter], varied: Axes, fixed: Mapping[str, Any]
) -> Iterator[Exclusion]:
    """The entries of `exclude` that can match a row."""
    entries = node.items("exclude") if node else []
    _require_few_values(parameters, *(entry.fields("an entry of exclude") for entry in entries))
    for entry in entries:
        if not (fields := entry.fields("an entry of exclude")):
            raise entry.error("an empty entry of exclude would match every case; name an axis, or remove it")
        require_known(fields, parameters, f"a matrix of {op.name}", "axis")
        matches = {
            name: _matching(name, child, parameters[name], varied.get(name, [fixed[name]]))
            for name, child in fields.items()
        }
        if all(matches.values()):
            yield {axis: matches[name] for axis, name in enumerate(varied) if name in matches}


def _matching(name: str, node: Node, parameter: Parameter, values: list[Any]) -> set[int]:
    """`kernel: [2, 3]` names that one value if the axis has it, and else the values 2 and 3."""
    whole = set(_parse(node, parameter) or ())
    named = whole if whole.intersection(values) else set(_read_values(name, node, parameter))
    return {index for index, value in enumerate(values) if value in named}

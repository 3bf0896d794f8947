"""The JSON Schema of specs, so that editors complete them. The reader has the last word: it also checks validity."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel

from opconform import ops
from opconform.ops.base import REQUIRED, Operator, Parameter
from opconform.ops.registration import other_names
from opconform.spec.axes import RANGE
from opconform.spec.models import CaseModel, SpecModel, TensorModel, ToleranceModel, matrix_axes

Schema = dict[str, Any]


def spec_schema() -> Schema:
    definitions: Schema = {
        "tolerance": _object(ToleranceModel),
        "tensor": _object(TensorModel, data={"type": ["array", "number", "boolean"]}),
    }
    case = _object(
        CaseModel,
        name={"type": ["string", "number"]},
        inputs=_list_of({"anyOf": [_reference("tensor"), {"type": "null"}]}),
        outputs={"anyOf": [_list_of(_reference("tensor")), {"enum": ["reject"]}]},
        output={"anyOf": [_reference("tensor"), {"enum": ["reject"]}]},
        tolerance=_reference("tolerance"),
    )
    definitions["operator"] = {"enum": [name for op in ops.operators().values() for name in _names(op)]}
    several = _list_of(_reference("operator")) | {"minItems": 1, "uniqueItems": True}
    spec = _object(
        SpecModel,
        op={"anyOf": [_reference("operator"), several]},
        cases=_list_of(case),
        tolerance=_reference("tolerance"),
    )
    by_operator = [_operator_rules(op, definitions) for op in ops.operators().values()]
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": "opconform spec"}
    return head | spec | {"allOf": by_operator, "definitions": definitions}


def _operator_rules(op: Operator, definitions: Schema) -> Schema:
    axes = _parameters(matrix_axes(op), definitions, as_axes=True)
    attrs_schema = _parameters(op.attributes, definitions, as_axes=False)
    attrs_schema["required"] = [name for name, parameter in op.attributes.items() if parameter.default is REQUIRED]
    definitions[f"{op.name}_axes"] = axes
    properties = {
        "matrix": _reference(f"{op.name}_axes"),
        "exclude": _list_of(_reference(f"{op.name}_axes")),
        "rows": _list_of(_reference(f"{op.name}_axes")),
        "cases": _list_of({"properties": {"attrs": attrs_schema}}),
    }
    named = {"enum": _names(op)}
    named_or_listed = {"anyOf": [named, {"type": "array", "contains": named}]}
    return {"if": {"properties": {"op": named_or_listed}, "required": ["op"]}, "then": {"properties": properties}}


def _parameters(parameters: Mapping[str, Parameter], definitions: Schema, as_axes: bool) -> Schema:
    """Parameters that several operators share are defined once."""
    properties = {}
    for name, parameter in parameters.items():
        value = _loosen(parameter.adapter.json_schema(), ranges=as_axes)
        schema = {"description": parameter.takes, **({"anyOf": [value, _list_of(value)]} if as_axes else value)}
        key = next((key for key, known in definitions.items() if json.dumps(known) == json.dumps(schema)), None)
        definitions[key := key or f"{name}_{len(definitions)}"] = schema
        properties[name] = _reference(key)
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _object(model: type[BaseModel], **nested: Schema) -> Schema:
    schema = model.model_json_schema()
    properties = {name: _loosen(field, ranges=False) for name, field in schema["properties"].items()}
    for name, replacement in nested.items():
        properties[name] = {"description": properties[name]["description"], **replacement}
    return {
        "type": "object",
        "properties": properties,
        "required": schema.get("required", []),
        "additionalProperties": False,
    }


def _loosen(schema: Any, ranges: bool) -> Any:
    """Allow what the reader allows beyond pydantic's schema: capitals, and in a matrix `1..3` for a whole number."""
    if isinstance(schema, list):
        return [_loosen(part, ranges) for part in schema]
    if not isinstance(schema, dict):
        return schema
    renamed = {"prefixItems": "items"}  # draft 7, which every editor reads
    loose = {
        renamed.get(key, key): _loosen(part, ranges) for key, part in schema.items() if key not in ("title", "default")
    }
    if words := loose.get("enum") or ("const" in loose and [loose.pop("const")]):
        loose["enum"] = list(dict.fromkeys([*words, *map(str.lower, words), *map(str.upper, words)]))
    if ranges and loose.get("type") in ("integer", "number"):
        loose |= {"type": [loose["type"], "string"], "pattern": f"^{RANGE.pattern}$"}
    return loose


def _names(op: Operator) -> list[str]:
    return [op.name, *(name.upper() for name in (op.name, *other_names(op))), *other_names(op)]


def _reference(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _list_of(item: Schema) -> Schema:
    return {"type": "array", "items": item}

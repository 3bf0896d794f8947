"""Looking up the entries that our modules and plugins register as `TFLITE`."""

from collections.abc import Mapping
from types import ModuleType

from ai_edge_litert import schema_py_generated as schema

from opconform import registry
from opconform.errors import UserError, suggestion
from opconform.formats.tflite.entry import Builtin, Custom

OPERATOR_CODES = {name: code for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
OPTIONS_CODES = {name: code for name, code in vars(schema.BuiltinOptions).items() if name.endswith("Options")}


@registry.table
def entries() -> Mapping[str, tuple[Builtin, ...]]:
    """TFLite's operators for each of ours."""
    found = []
    for module, mapping in registry.registered("opconform.formats.tflite.operators", "TFLITE"):
        for op, entry in mapping.items():
            for builtin in _as_tuple(entry):
                _check(module, op, builtin)
            found.append((module, op, entry))
    return {op: _as_tuple(entry) for op, entry in registry.by_name(found, "a TFLite entry for").items()}


@registry.table
def readers() -> Mapping[str, tuple[str, Builtin]]:
    """Our operator and its entry for each of TFLite's builtins. Of several, the first to register reads it."""
    found: dict[str, tuple[str, Builtin]] = {}
    for op, builtins in entries().items():
        for builtin in builtins:
            if not isinstance(builtin, Custom):
                found.setdefault(builtin.name, (op, builtin))
    return found


def _as_tuple(entry: Builtin | tuple[Builtin, ...]) -> tuple[Builtin, ...]:
    return entry if isinstance(entry, tuple) else (entry,)


def _check(module: ModuleType, op: str, builtin: object) -> None:
    where = f"{module.__file__}: TFLITE['{op}']"
    if not isinstance(builtin, Builtin):
        raise UserError(f"{where} is a {type(builtin).__name__}; make it a Builtin of opconform.formats.tflite")
    if not isinstance(builtin, Custom) and builtin.name not in OPERATOR_CODES:
        raise UserError(f"{where}: TFLite has no builtin '{builtin.name}'; {suggestion(builtin.name, OPERATOR_CODES)}")
    if (table := builtin.options_table) and table not in OPTIONS_CODES:
        raise UserError(f"{where}: TFLite has no options table '{table}'; {suggestion(table, OPTIONS_CODES)}")
    if builtin.options and not table and not isinstance(builtin, Custom):
        raise UserError(f"{where} has options but no table for them; name it after '{builtin.name}'")

"""Comparisons, logic, quotients, powers and further sums."""

from opconform.core.case import Case
from opconform.formats.tflite.entry import Builtin, Options
from opconform.formats.tflite.operators.elementwise import broadcasts_above_four_axes
from opconform.formats.tflite.parts import ACTIVATION, USUAL_VERSIONS


def _selection(name: str, table: str, broadcasting: str) -> Builtin:
    def has_five_axes(case: Case) -> bool:
        return name == "SELECT" and any(len(x.shape) == 5 for x in case.inputs)

    implied = Options(lambda case: {}, lambda node: {"broadcasting": broadcasting})
    return Builtin(
        name,
        table,
        [implied],
        features={3: has_five_axes},
        when=lambda case: case.attrs["broadcasting"] == broadcasting,
    )


TFLITE = {
    "less_equal": Builtin("LESS_EQUAL", "LessEqualOptions", versions={"int8": 2}),
    "greater": Builtin("GREATER", "GreaterOptions", versions={"int8": 2}),
    "greater_equal": Builtin("GREATER_EQUAL", "GreaterEqualOptions", versions=USUAL_VERSIONS),
    "equal": Builtin("EQUAL", "EqualOptions", versions={"int8": 2, "int16": 5}),
    "not_equal": Builtin("NOT_EQUAL", "NotEqualOptions", versions={"int8": 2, "int16": 4}),
    "logical_and": Builtin("LOGICAL_AND", "LogicalAndOptions"),
    "logical_or": Builtin("LOGICAL_OR", "LogicalOrOptions"),
    "select": (_selection("SELECT_V2", "SelectV2Options", "numpy"), _selection("SELECT", "SelectOptions", "rows")),
    "squared_difference": Builtin("SQUARED_DIFFERENCE", "SquaredDifferenceOptions", versions={"int8": 2}),
    "div": Builtin("DIV", "DivOptions", [ACTIVATION], features={2: broadcasts_above_four_axes}),
    "floor_div": Builtin("FLOOR_DIV", "FloorDivOptions", versions={"float32": 2, "int8": 3, "int16": 3}),
    "floor_mod": Builtin("FLOOR_MOD", "FloorModOptions", versions={"int8": 2, "int16": 2}),
    "add_n": Builtin("ADD_N", "AddNOptions"),
    "pow": Builtin("POW", "PowOptions"),
}

"""What other formats call our operators, and which of their names are real operators that we lack."""

import importlib.util
from functools import cache

# In lower case. A spec that uses one gets our operator, with our attributes.
ONNX_NAMES = {
    "averagepool": "avg_pool",
    "concat": "concatenation",
    "gemm": "fully_connected",
    "matmul": "batch_matmul",
    "max": "maximum",
    "maxpool": "max_pool",
    "min": "minimum",
    "reducemean": "mean",
}


def format_with(name: str) -> tuple[str, str] | None:
    """Find the format that has an operator of this name in any letter case, and its own spelling."""
    return _foreign_names().get(name.lower())


@cache
def _foreign_names() -> dict[str, tuple[str, str]]:
    from ai_edge_litert.schema_py_generated import BuiltinOperator  # slow to import, and only an error needs it

    names = [("TFLite", name) for name in vars(BuiltinOperator) if name.isupper()]
    if importlib.util.find_spec("onnx"):
        from onnx import defs

        names = [*(("ONNX", schema.name) for schema in defs.get_all_schemas()), *names]
    return {name.lower(): (format, name) for format, name in names}

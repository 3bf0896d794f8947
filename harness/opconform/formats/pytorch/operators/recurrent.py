"""The recurrent layers that have ONNX's layout."""

from dataclasses import replace

import numpy as np

from opconform.core.case import Case
from opconform.formats.pytorch.entry import Function, plain, require

_PARAMETERS = ("weights", "recurrent", "bias")


def _layer(function: Function, case: Case, call: str, gates: tuple[int, ...]) -> list[str]:
    """`gates` has the place in the case of each of PyTorch's gates. A backward layer reads a flipped sequence."""
    for name in _PARAMETERS:
        x = function.arguments[name]
        by_gate = x.values.reshape(len(x.values), 2 if name == "bias" else 1, len(gates), -1)
        function.arguments[name] = replace(x, data=np.take(by_gate, gates, axis=2).reshape(x.shape), constant=True)
    ways, flip = len(function.arguments["weights"].values), ".flip(0)" * (case.attrs["direction"] == "reverse")
    parameters = ", ".join(f"weights[{way}], recurrent[{way}], *bias[{way}].chunk(2)" for way in range(ways))
    state = "[hidden, cell]" if "cell" in function.arguments else "hidden"
    function.let(
        "y, *states", f"torch.{call}(x{flip}, {state}, [{parameters}], True, 1, 0.0, False, {ways == 2}, False)"
    )
    return [f"y{flip}.unflatten(2, ({ways}, -1)).transpose(1, 2)", "*states"]


def _gru(function: Function, case: Case) -> list[str]:
    require(case.attrs["linear_before_reset"], "gru that resets before the recurrent product")
    return _layer(function, case, "gru", (1, 0, 2))


PYTORCH = {
    "gru": plain(_gru),
    "directional_lstm": plain(lambda function, case: _layer(function, case, "lstm", (0, 2, 3, 1))),
}

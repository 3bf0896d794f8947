"""The LSTM and the GRU, which ONNX has in floats, with time first and the gates in an order of its own."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.formats.onnx.builder import Builder
from opconform.formats.onnx.entry import Entry, require_unquantized

_GATES = ("input", "output", "forget", "cell")
_ACTIVATIONS = {"tanh": "Tanh", "relu": "Relu"}
_HIDDEN, _CELL = 18, 19  # places in our signature


def _lstm(graph: Builder, case: Case, x: str) -> Sequence[str]:
    require_unquantized(case)
    given = {name: tensor.values for name, tensor in ops.named_inputs(case)}
    lacking = {
        "cell clip": case.attrs["cell_clip"],  # its `clip` limits the gates' sums
        "projection": "projection_weights" in given,
        "layer normalization": "forget_norm" in given,
        "form without an input gate": "input_weights" not in given,  # `input_forget` drops the forget gate
        f"activation {case.attrs['activation']}": case.attrs["activation"] not in _ACTIVATIONS,
    }
    if feature := next((feature for feature, needed in lacking.items() if needed), None):
        raise NotImplementedError(f"ONNX's LSTM has no {feature}")

    def stacked(part: str, gates: Sequence[str] = _GATES, zeros: int = 0) -> str:
        values = np.concatenate([given[f"{gate}_{part}"] for gate in gates])
        return graph.constant(np.pad(values, (0, zeros))[None], "float32")

    batches, units = given["cell"].shape
    order = "TBC" if case.attrs["time_major"] else "BTC"
    parameters = stacked("weights"), stacked("recurrent"), stacked("bias", zeros=len(_GATES) * units)
    states = (graph.reshape(graph.operand(place), (1, batches, units)) for place in (_HIDDEN, _CELL))
    peepholes = [stacked("peephole", _GATES[:3])] if "forget_peephole" in given else []
    activations = ["Sigmoid", *[_ACTIVATIONS[case.attrs["activation"]]] * 2]
    inputs = graph.transpose(x, order, "TBC"), *parameters, "", *states, *peepholes
    y, *last = graph.node_with_outputs(3, "LSTM", *inputs, hidden_size=units, activations=activations)
    y = graph.transpose(graph.reshape(y, (-1, batches, units)), "TBC", order)
    return [y, *(graph.reshape(state, (batches, units)) for state in last)]


def _directional(op: str) -> Entry:
    def build(graph: Builder, case: Case, x: str) -> Sequence[str]:
        inputs = list(map(graph.operand, range(len(case.inputs))))
        attrs: dict[str, Any] = {
            name: value if isinstance(value, str) else int(value) for name, value in case.attrs.items()
        }
        units = case.output.shape[-1]
        return graph.node_with_outputs(len(case.outputs), op, *inputs[:4], "", *inputs[4:], hidden_size=units, **attrs)

    return build


ONNX = {"lstm": _lstm, "directional_lstm": _directional("LSTM"), "gru": _directional("GRU")}

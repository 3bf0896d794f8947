"""Layers with state, which is a variable tensor."""

from collections.abc import Sequence
from dataclasses import replace

from opconform import ops
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.quantization import UNQUANTIZED
from opconform.core.tensor import Tensor
from opconform.formats.graph import GraphTensor
from opconform.formats.tflite.entry import Builtin
from opconform.formats.tflite.parts import ACTIVATION, enum_option, fixed_option, option
from opconform.ops.recurrent.lstm_steps import GATES

_CELL_ACTIVATIONS = {"none": 0, "relu": 1, "relu_n1_to_1": 2, "relu6": 3, "tanh": 4}
_OF_DYNAMIC_RANGE = fixed_option("asymmetricQuantizeInputs", lambda case: False)  # such layers are no case


def _with_bias_scales(case: Case, factors: dict[str, tuple[str, str]]) -> Case:
    """Give each integer bias the product of its factors' scales."""
    given = dict(ops.named_inputs(case))
    for name, (first, second) in factors.items():
        if name in given and given[first].is_quantized and second in given:
            given[name] = replace(given[name], scale=float32(given[first].scales[0] * given[second].scales[0]))
    return replace(case, inputs=tuple(given.values()))


def _without_bias_scales(inputs: Sequence[GraphTensor]) -> list[Tensor]:
    """Read the inputs. The kernels add a bias as it is stored, whatever its scale."""
    tensors = [x.as_tensor() for x in inputs]
    return [x.with_quantization(UNQUANTIZED) if x.dtype in ("int32", "int64") else x for x in tensors]


def _intermediates(case: Case) -> list[Tensor]:
    """LiteRT demands five. It reads the first four only to normalize the gates, and the last for the hidden state."""
    if case.output.is_float:
        return []
    return [*[Tensor("float32", (0,))] * 4, replace(case.output, shape=(0,))]


TFLITE = {
    "lstm": Builtin(
        "UNIDIRECTIONAL_SEQUENCE_LSTM",
        "UnidirectionalSequenceLSTMOptions",
        [
            enum_option("fusedActivationFunction", "activation", _CELL_ACTIVATIONS),
            option("timeMajor", "time_major"),
            option("cellClip", "cell_clip"),
            option("projClip", "projection_clip"),
            _OF_DYNAMIC_RANGE,
        ],
        operands=range(24),
        state=(18, 19),
        versions={"int16": 5},
        prepare=lambda case: _with_bias_scales(case, {f"{gate}_bias": ("x", f"{gate}_weights") for gate in GATES}),
        intermediates=_intermediates,
        read_inputs=_without_bias_scales,
    ),
    "svdf": Builtin(
        "SVDF",
        "SVDFOptions",
        [ACTIVATION, option("rank", "rank"), _OF_DYNAMIC_RANGE],
        operands=range(5),
        state=(4,),
        versions={"int8": 3},
        prepare=lambda case: _with_bias_scales(case, {"bias": ("state", "time_weights")}),
        read_inputs=_without_bias_scales,
    ),
}

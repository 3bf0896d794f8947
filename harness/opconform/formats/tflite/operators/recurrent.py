"""Layers with state, which is a variable tensor."""

from collections.abc import Sequence
from dataclasses import replace

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.core.case import Case
from opconform.core.dtypes import float32
from opconform.core.quantization import UNQUANTIZED
from opconform.core.tensor import Tensor
from opconform.formats.graph import GraphTensor
from opconform.formats.tflite.entry import Attributes, Builtin, Options
from opconform.formats.tflite.node_reader import NodeReader
from opconform.formats.tflite.parts import ACTIVATION, ASYMMETRIC_INPUT, enum_option, option
from opconform.ops.recurrent.lstm_integers import IntegerLayer
from opconform.ops.recurrent.lstm_steps import GATES
from opconform.ops.weighted.dynamic import is_asymmetric, is_dynamic

_CELL_ACTIVATIONS = {"none": 0, "relu": 1, "relu_n1_to_1": 2, "relu6": 3, "tanh": 4}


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
    layer = IntegerLayer(dict(ops.named_inputs(case)), case.attrs, USUAL)
    sums = [Tensor("int16", (0,), scale=scale) for scale in case.attrs["gate_scales"]]
    unused = [Tensor("float32", (0,))] * len(GATES)
    return [*(sums if "forget_norm" in layer.given else unused), replace(layer.emitted, shape=(0,), data=None)]


def _read_intermediates(node: NodeReader) -> Attributes:
    """Take their quantization as it is stated. The case drops what it has no use for."""
    found = [x for x in node.intermediates if x.scales.size]
    if not found:
        return {}
    scale, zero_point = float(found[-1].scales[0]), int(found[-1].zero_points[:1].sum())
    sums = {"gate_scales": tuple(float(x.scales[0]) for x in found[:-1])} if len(found) == len(GATES) + 1 else {}
    return {**sums, "projection_scale": scale, "projection_zero_point": zero_point}


TFLITE = {
    "lstm": Builtin(
        "UNIDIRECTIONAL_SEQUENCE_LSTM",
        "UnidirectionalSequenceLSTMOptions",
        [
            enum_option("fusedActivationFunction", "activation", _CELL_ACTIVATIONS),
            option("timeMajor", "time_major"),
            option("cellClip", "cell_clip"),
            option("projClip", "projection_clip"),
            Options(lambda case: {}, _read_intermediates),
            ASYMMETRIC_INPUT,
        ],
        operands=range(24),
        state=(18, 19),
        versions={"int16": 5},
        features={2: is_dynamic, 3: is_asymmetric},
        prepare=lambda case: _with_bias_scales(case, {f"{gate}_bias": ("x", f"{gate}_weights") for gate in GATES}),
        intermediates=_intermediates,
        read_inputs=_without_bias_scales,
    ),
    "svdf": Builtin(
        "SVDF",
        "SVDFOptions",
        [ACTIVATION, option("rank", "rank"), ASYMMETRIC_INPUT],
        operands=range(5),
        state=(4,),
        versions={"int8": 3},
        features={2: is_dynamic, 4: is_asymmetric},
        prepare=lambda case: _with_bias_scales(case, {"bias": ("state", "time_weights")}),
        read_inputs=_without_bias_scales,
    ),
}

"""Normalizations, attention, and the matrix products that transformers use."""

from collections.abc import Sequence

import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.onnx.builder import MICROSOFT, Builder
from opconform.formats.onnx.entry import Entry, single_node

_EPSILON, _WITH_AXIS = {"epsilon": "epsilon"}, {"epsilon": "epsilon", "axis": "axis"}
INT8_ACCURACY = 4  # MatMulNBits' `accuracy_level` at which it may round its input to 8 bits


def _from_opset(least: int, entry: Entry) -> Entry:
    """Write the model in a later opset than is asked for, since none before has the operator."""

    def build(graph: Builder, case: Case, x: str) -> str | Sequence[str]:
        graph.opset = max(graph.opset, least)
        return entry(graph, case, x)

    return build


def _attention(graph: Builder, case: Case, query: str) -> Sequence[str]:
    op, (_, _, queries, _) = ops.operator(case.op), case.inputs[0].shape
    mask, stated = graph.operand(len(op.inputs) - 1), op.input(case, "mask")
    if stated and stated.shape[-2] != queries:  # which ONNX allows and onnxruntime does not
        mask = graph.node("Expand", mask, graph.constant([queries, 1], "int64"))
    past = [graph.operand(place) for place in range(3, len(op.inputs) - 1)]
    attrs = {"is_causal": int(case.attrs["causal"]), "softcap": case.attrs["softcap"]}
    attrs |= {"scale": case.attrs["factor"]} if case.attrs["factor"] else {}
    inputs = query, graph.operand(1), graph.operand(2), mask, *past
    return graph.node_with_outputs(len(case.outputs), "Attention", *inputs, **attrs)


def _rotary_embedding(graph: Builder, case: Case, x: str) -> str:
    inputs = map(graph.operand, range(len(case.inputs)))
    turned = 2 * case.inputs[1].shape[-1]
    return graph.node(
        "RotaryEmbedding", *inputs, interleaved=int(case.attrs["interleaved"]), rotary_embedding_dim=turned
    )


def _matmul_nbits(graph: Builder, case: Case, x: str) -> str:
    bits, size, (columns, terms) = case.attrs["bits"], case.attrs["block_size"], case.inputs[1].shape
    if 8 % bits or size < 16 or size & (size - 1):
        raise NotImplementedError("MatMulNBits has 2, 4 or 8 bits, and blocks of a power of two from 16")
    zeros = ops.operator(case.op).input(case, "zeros")
    weights = packed(np.pad(case.inputs[1].values, ((0, 0), (0, -terms % size))), bits).reshape(
        columns, -1, size * bits // 8
    )
    inputs = (
        x,
        graph.constant(weights, "uint8"),
        graph.operand(2),
        graph.constant(packed(zeros.values, bits), "uint8") if zeros else "",
    )
    level = INT8_ACCURACY * case.attrs["int8_input"]
    attrs = {"K": terms, "N": columns, "bits": bits, "block_size": size, "accuracy_level": level}
    return graph.node("MatMulNBits", *inputs, "", graph.operand(4), domain=MICROSOFT, **attrs)


def packed(rows: Array, bits: int) -> Array:
    """Pack each row into whole bytes, with the first value in a byte's lowest bits."""
    each = np.unpackbits(rows[..., None], axis=-1, count=bits, bitorder="little")
    return np.packbits(each.reshape(len(rows), -1), axis=-1, bitorder="little")


ONNX = {
    "batch_normalization": single_node("BatchNormalization", _EPSILON),
    "instance_normalization": single_node("InstanceNormalization", _EPSILON),
    "layer_normalization": _from_opset(17, single_node("LayerNormalization", _WITH_AXIS)),
    "rms_normalization": _from_opset(23, single_node("RMSNormalization", _WITH_AXIS)),
    "attention": _from_opset(23, _attention),
    "cached_attention": _from_opset(23, _attention),
    "rotary_embedding": _from_opset(23, _rotary_embedding),
    "scaled_matmul": single_node(
        "Gemm", {"transA": "transpose_a", "transB": "transpose_b", "alpha": "alpha", "beta": "beta"}
    ),
    "matmul_integer": single_node("MatMulInteger"),
    "matmul_nbits": _matmul_nbits,
    "dynamic_quantize": single_node("DynamicQuantizeLinear"),
}

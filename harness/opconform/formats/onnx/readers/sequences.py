"""Recurrent layers and attention."""

import numpy as np

from opconform.core.tensor import Shape, Tensor
from opconform.formats.graph import LeftOut, View
from opconform.formats.onnx.nodes import Form, NodeReader, Reader, rearranged

_HEADS_FIRST = (0, 2, 1, 3)  # and back


def _recurrent(op: str, states: int, activations: tuple[str, ...]) -> Reader:
    def read(node: NodeReader) -> Form:
        node.ignore("hidden_size")
        node.require("input_forget", 0)
        weights, recurrent, is_batch_first = node.tensor(1), node.tensor(2), node.attribute("layout", 0)
        ways, rows, units = recurrent.shape
        node.require("activations", activations * ways)

        def time_first(x: Tensor) -> Tensor:
            return rearranged(x, x.values.swapaxes(0, 1)) if is_batch_first else x

        x = time_first(node.x)
        if set(node.parameter(4, "sequence_lens", x.shape[0])) != {x.shape[0]} or node.has(5 + states):
            raise LeftOut(f"opconform's {op} has no sequences of several lengths, and no peepholes")
        initial = (
            time_first(node.tensor(place)) if node.has(place) else _zeros(x, (ways, x.shape[1], units))
            for place in range(5, 5 + states)
        )
        inputs = x, weights, recurrent, node.optional(3) or _zeros(x, (ways, 2 * rows)), *initial
        attributes = {"direction": node.attribute("direction", "forward")}
        attributes |= {"linear_before_reset": True} if node.attribute("linear_before_reset", 0) else {}
        orders = [(2, 0, 1, 3), *[(1, 0, 2)] * states]
        return Form(
            op,
            inputs,
            attributes,
            views=[View(place, order if is_batch_first else None) for place, order in enumerate(orders)],
        )

    return read


def _zeros(like: Tensor, shape: Shape) -> Tensor:
    return Tensor(like.dtype, shape, np.zeros(shape, like.dtype), constant=True)


def _by_head(x: Tensor, heads: int) -> Tensor:
    """From `[batch, token, head · feature]`, if it is so, to `[batch, head, token, feature]`."""
    return rearranged(x, x.values.reshape(*x.shape[:2], heads, -1).transpose(_HEADS_FIRST)) if len(x.shape) == 3 else x


def _as_given(x: Tensor, features: int) -> View:
    """View an output with the axes of the input x."""
    return View(0, _HEADS_FIRST, (*x.shape[:2], features)) if len(x.shape) == 3 else View(0)


def _attention(node: NodeReader) -> Form:
    node.ignore("qk_matmul_output_mode")
    node.require("softmax_precision", 0, 1, 11)
    node.require("left_window_size", -1)
    node.require("right_window_size", -1)
    if node.has(6):
        raise LeftOut("opconform's attention has no nonpad_kv_seqlen")
    heads, key_heads = node.attribute("q_num_heads", 0), node.attribute("kv_num_heads", 0)
    query, key, value = (
        _by_head(node.x, heads),
        _by_head(node.tensor(1), key_heads),
        _by_head(node.tensor(2), key_heads),
    )
    past = [] if node.is_empty(4) else [node.tensor(4), node.tensor(5)]
    mask = node.optional(3)
    attributes = {
        "factor": node.attribute("scale", 0),
        "causal": bool(node.attribute("is_causal", 0)),
        "softcap": node.attribute("softcap", 0),
    }
    views = [_as_given(node.x, query.shape[1] * value.shape[3]), *map(View, range(1, 1 + len(past)))]
    return Form("cached_attention" if past else "attention", [query, key, value, *past, mask], attributes, views=views)


def _rotary_embedding(node: NodeReader) -> Form:
    node.require("scale", 1.0)
    node.require("is_packed_batching", 0)
    x, *others = node.tensors()
    cosines, sines, *positions = sorted(others, key=lambda each: not each.is_float)  # onnxruntime's has them first
    pairs = node.attribute("rotary_embedding_dim", 0) // 2
    by_head = _by_head(x, node.attribute("num_heads", 0) or x.shape[-1] // (2 * cosines.shape[-1]))
    if (pairs or by_head.shape[3] // 2) != cosines.shape[-1]:
        raise LeftOut("its cosines are not one for each pair that it turns")
    attributes = {"interleaved": bool(node.attribute("interleaved", 0))}
    return Form(
        "rotary_embedding", [by_head, cosines, sines, *positions], attributes, views=[_as_given(x, x.shape[-1])]
    )


ONNX_READERS = {
    "LSTM": _recurrent("directional_lstm", 2, ("Sigmoid", "Tanh", "Tanh")),
    "GRU": _recurrent("gru", 1, ("Sigmoid", "Tanh")),
    "Attention": _attention,
    "RotaryEmbedding": _rotary_embedding,
}

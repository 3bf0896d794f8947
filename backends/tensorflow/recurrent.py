"""The LSTM as `BlockLSTMV2`, which takes floats, with time first and all weights in one matrix."""

from typing import Any

import tensorflow as tf

from opconform import ops
from opconform.backends.tensorflow.support import require
from opconform.core.case import Case
from opconform.ops.recurrent.lstm_steps import GATES


def _lstm(case: Case, *operands: Any) -> list[Any]:
    given = {each.name: x for each, x in zip(ops.operator(case.op).inputs, operands, strict=False) if x is not None}
    require(all(x.is_float for x in case.inputs), "quantized lstm")
    require(case.attrs["activation"] == "tanh", "lstm with another activation than tanh")
    require("input_weights" in given, "lstm without an input gate")
    require(not {"projection_weights", "forget_norm"} & set(given), "lstm with a projection or layer normalization")
    order = [0, 1, 2] if case.attrs["time_major"] else [1, 0, 2]
    x, no_peephole = tf.transpose(given["x"], order), tf.zeros_like(given["forget_bias"])
    rows = [tf.concat([given[f"{gate}_weights"], given[f"{gate}_recurrent"]], 1) for gate in GATES]
    steps = tf.raw_ops.BlockLSTMV2(
        seq_len_max=tf.constant(x.shape[0], tf.int64),
        x=x,
        cs_prev=given["cell"],
        h_prev=given["hidden"],
        w=tf.transpose(tf.concat(rows, 0)),
        wci=given.get("input_peephole", no_peephole),
        wcf=given.get("forget_peephole", no_peephole),
        wco=given.get("output_peephole", no_peephole),
        b=tf.concat([given[f"{gate}_bias"] for gate in GATES], 0),
        cell_clip=case.attrs["cell_clip"],
        use_peephole="forget_peephole" in given,
    )
    return [tf.transpose(steps.h, order), steps.h[-1], steps.cs[-1]]


TENSORFLOW = {"lstm": _lstm}

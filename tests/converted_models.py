"""Models that TensorFlow's own converter makes, which between them use every operator that it can emit.

Each is a function of one input. Its branches are independent, so that a fault in one shows in that one alone.
"""

import numpy as np
import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla


def drawn(*shape, spread=0.2):
    """Constant weights. The converter quantizes those of a dynamic-range model only from 1,024 values."""
    return np.random.default_rng(shape).normal(0, spread, shape).astype(np.float32)


def convolutions(x):
    filtered = tf.nn.relu6(tf.nn.conv2d(x, drawn(3, 3, 16, 8), 1, "SAME") + drawn(8))
    depthwise = tf.nn.relu(tf.nn.depthwise_conv2d(x, drawn(3, 3, 16, 8), [1, 2, 2, 1], "SAME") + drawn(128))
    transposed = tf.nn.conv2d_transpose(x, drawn(3, 3, 8, 16), [1, 12, 12, 8], 2) + drawn(8)
    pools = [pool(x, 2, 2, "SAME") for pool in (tf.nn.max_pool2d, tf.nn.avg_pool2d)]
    return [filtered, depthwise, transposed, *pools, tf.nn.conv1d(x[:, 0], drawn(3, 16, 24), 1, "VALID")]


def volumes(x):
    transposed = tf.nn.conv3d_transpose(x, drawn(2, 2, 2, 16, 8), [1, 6, 8, 8, 16], 2)
    return [tf.nn.conv3d(x, drawn(2, 2, 2, 8, 16), [1] * 5, "SAME") + drawn(16), transposed]


def products(x):
    dense = tf.nn.relu(tf.matmul(x[0], drawn(32, 40)) + drawn(40))
    attention = tf.nn.softmax(tf.matmul(x, x, transpose_b=True))
    return [dense, tf.matmul(attention, x), tf.matmul(x, drawn(2, 32, 24)), tf.matmul(x, drawn(32, 48))]


def functions(x):
    positive = tf.abs(x) + 0.5
    of_any = (tf.nn.relu, tf.nn.relu6, tf.sigmoid, tf.tanh, tf.nn.elu, tf.nn.leaky_relu, tf.exp, tf.negative)
    others = (tf.sin, tf.cos, tf.square, tf.floor, tf.math.ceil, tf.round, tf.nn.softmax, tf.nn.log_softmax)
    slopes, image = drawn(1, 1, 16), tf.reshape(x, [1, 1, 3, 16])
    return [
        *(function(x) for function in (*of_any, *others)),
        *(function(positive) for function in (tf.sqrt, tf.math.rsqrt, tf.math.log)),
        tf.nn.gelu(x, approximate=True),
        x * tf.nn.relu6(x + 3) * (1 / 6),
        tf.nn.relu(image) + -slopes * tf.nn.relu(-image),
        tf.math.l2_normalize(x, -1),
    ]


def pairs(x):
    a, b = tf.split(x, 2)
    divisor = tf.abs(b) + 0.5
    arithmetic = (tf.add, tf.subtract, tf.multiply, tf.maximum, tf.minimum, tf.math.squared_difference)
    comparisons = (tf.less, tf.less_equal, tf.greater, tf.greater_equal, tf.equal, tf.not_equal)
    first, second = a > 0, b > 0
    return [
        *(function(a, b) for function in (*arithmetic, *comparisons)),
        *(function(a, divisor) for function in (tf.divide, tf.math.floordiv, tf.math.floormod)),
        tf.pow(divisor, a),
        tf.add_n([a, b, divisor]),
        tf.logical_and(first, second),
        tf.logical_or(first, second),
        tf.logical_not(tf.logical_and(first, tf.less(a, b))),
        tf.compat.v1.where(first, a, b),
        tf.where(first[:, :1], a, b),
        tf.reduce_all(a > -1.8, -1),
        tf.cast(first, tf.float32),
        tf.cast(a * 10, tf.int32),
    ]


def reductions(x):
    totals = (tf.reduce_mean, tf.reduce_sum, tf.reduce_max, tf.reduce_min)
    return [
        *(function(x, axes, keepdims=axes == [1, 2]) for function in totals for axes in ([1, 2], [-1])),
        tf.reduce_prod(x, 1),
        *tf.math.top_k(x, 3),
    ]


def movement(x):
    pads = [[0, 0], [1, 2], [2, 1], [0, 0]]
    batches = tf.space_to_batch_nd(x, [2, 2], [[0, 0], [1, 1]])
    rows = tf.math.top_k(x[0, 0, :, 0], 3).indices
    return [
        tf.pad(x, pads),
        tf.pad(x, pads, "REFLECT"),
        tf.reshape(x, [8, 16]),
        tf.transpose(x, [0, 3, 1, 2]),
        tf.concat([x, tf.reverse(x, [1])], 2),
        tf.stack(tf.unstack(x, axis=1)[::-1], 2),
        *tf.split(x, [3, 5], -1),
        x[:, 1::2, :3],
        tf.slice(x, [0, 1, 0, 2], [1, 2, 3, 4]),
        tf.tile(x, [2, 1, 2, 1]),
        tf.broadcast_to(x[:, :1], [2, 3, 4, 8]),
        tf.nn.space_to_depth(x, 2),
        batches,
        tf.batch_to_space(tf.tanh(batches), [2, 2], [[0, 0], [0, 1]]),
        tf.image.resize(x, [7, 5]),
        tf.image.resize(x, [7, 5], "nearest"),
        tf.gather(x, rows, axis=1),
        tf.gather(drawn(4, 256), rows),
        tf.gather_nd(x[0], rows[:, None]),
        xla.dynamic_update_slice(x, x[:, :2, :2], [0, 1, 1, 0]),
        tf.fill([2, 3], x[0, 0, 0, 0]),
    ]


@tf.function(autograph=False, experimental_attributes={"api_implements": "lstm_1", "time_major": False})
def keras_lstm(x, hidden, cell, weights, recurrent, bias):
    """The converter knows Keras 2's LSTM by these attributes, and puts its fused operator in place of the body."""
    outputs = []
    for step in tf.unstack(x, axis=1):
        admit, forget, candidate, emit = tf.split(step @ weights + hidden @ recurrent + bias, 4, 1)
        cell = tf.sigmoid(forget) * cell + tf.sigmoid(admit) * tf.tanh(candidate)
        outputs.append(hidden := tf.sigmoid(emit) * tf.tanh(cell))
    return hidden, tf.stack(outputs, 1), hidden, cell, tf.constant(0.0)


def sequence(x):
    rest = tf.zeros([2, 32])
    return [keras_lstm(x, rest, rest, *map(tf.constant, (drawn(40, 128), drawn(32, 128), drawn(128))))[1]]


def without_int16(x):
    """The converter gives these int16 inputs in a 16x8 model, and no runtime has such kernels."""
    indices = tf.argmax(x, -1), tf.argmin(x, 1, output_type=tf.int32)
    padded = tf.pad(x, [[0, 0], [1, 2], [2, 1], [0, 0]], constant_values=0.5)
    return [*indices, tf.cumsum(x, 2), tf.nn.depth_to_space(x, 2), padded]


def open_batch(x):
    """With its batch axis open, the shapes are worked out in the model."""
    doubled = tf.broadcast_to(x, tf.broadcast_dynamic_shape(tf.shape(x), [1, 2, 1]))
    return [tf.squeeze(x), tf.expand_dims(x, 2), tf.zeros_like(x), x + tf.fill(tf.shape(x), 1.5), doubled]


SHAPES = {
    convolutions: (1, 6, 6, 16),
    volumes: (1, 3, 4, 4, 8),
    products: (2, 5, 32),
    functions: (3, 16),
    pairs: (6, 16),
    reductions: (1, 3, 5, 8),
    movement: (1, 4, 4, 8),
    without_int16: (1, 4, 4, 8),
    sequence: (2, 6, 40),
    open_batch: (None, 1, 8),
}


def convert(function, mode):
    shape, module = SHAPES[function], tf.Module()
    module.unused = tf.Variable(0.0)  # with no variable, the converter inlines every function before it can fuse one
    module.call = tf.function(function, [tf.TensorSpec(shape)], autograph=False)
    converter = tf.lite.TFLiteConverter.from_concrete_functions([module.call.get_concrete_function()], module)
    if mode != "float32":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if mode == "float16":
        converter.target_spec.supported_types = [tf.float16]
    if mode in ("int8", "16x8"):
        samples = drawn(8, *(n or 1 for n in shape), spread=1)
        converter.representative_dataset = lambda: ([sample] for sample in samples)
    if mode == "16x8":
        wide = tf.lite.OpsSet.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8
        converter.target_spec.supported_ops = [wide, tf.lite.OpsSet.TFLITE_BUILTINS]
    return converter.convert()

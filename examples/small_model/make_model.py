"""Writes model.onnx, a tiny classifier of images, with its weights in weights.npz and an input in image.npy."""

import numpy as np
import onnx
from onnx import helper, numpy_helper

random = np.random.default_rng(0)
shapes = {"first": (8, 3, 3, 3), "second": (8, 8, 3, 3), "classes": (8, 10)}
weights = {name: random.normal(0, 0.3, shape).astype(np.float32) for name, shape in shapes.items()}
padded = {"kernel_shape": [3, 3], "pads": [1, 1, 1, 1]}
nodes = [
    helper.make_node("Conv", ["image", "first"], ["edges"], **padded),
    helper.make_node("Relu", ["edges"], ["positive"]),
    helper.make_node("AveragePool", ["positive"], ["smooth"], strides=[2, 2], **padded),
    helper.make_node("Conv", ["smooth", "second"], ["shapes"], **padded),
    helper.make_node("ReduceMean", ["shapes"], ["features"], axes=[2, 3], keepdims=0),
    helper.make_node("MatMul", ["features", "classes"], ["scores"]),
]
graph = helper.make_graph(
    nodes,
    "classifier",
    [helper.make_tensor_value_info("image", onnx.TensorProto.FLOAT, [1, 3, 8, 8])],
    [helper.make_tensor_value_info("scores", onnx.TensorProto.FLOAT, [1, 10])],
    [numpy_helper.from_array(values, name) for name, values in weights.items()],
)
onnx.save(helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)]), "model.onnx")
np.savez("weights.npz", **weights)
np.save("image.npy", random.random((1, 3, 8, 8), np.float32))
print("Wrote model.onnx, weights.npz and image.npy.")

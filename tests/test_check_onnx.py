"""ONNX models get the same check."""

import numpy as np
import onnx
import pytest

from model_helpers import blamed
from onnx_helpers import Builder, encoder, quantized_cnn

ONNXRUNTIME = """
import numpy as np
import onnx
from opconform.backends.onnxruntime import OnnxOptions, load as _load

PROFILE, runtime = "onnxruntime", _load(OnnxOptions())

def run_onnx(model, inputs):
    nodes, outputs = onnx.load_from_string(model).graph.node, runtime.run_onnx(model, inputs)
    ops = [node.op_type for node in nodes]
    if {}:
        outputs[0] = {}
    return outputs
"""


def check(cli, model, *arguments):
    return cli("check", model, "-j", 1, "--shrink-time", 0, *arguments)


def faulty(cli, condition, output):
    return cli.write("faulty.py", ONNXRUNTIME.format(condition, output))


def layers_of(outcome, *operators):
    layers = outcome.report["model"]["layers"]
    return [layer["position"] for layer in layers if layer["operator"] in operators and not layer["folded"]]


def assert_whole(outcome, coarse=0):
    """No layer is blamed, and all but so many are cases."""
    assert outcome.status == 0, outcome.output
    model = outcome.report["model"]
    known = {int(each["case"].partition("_")[0]) for each in outcome.results if each["status"] == "xfail"}
    assert (set(model["reach"][0]["unjudged"]) - known, len(model["reach"][0]["coarse"])) == (set(), coarse)
    assert model["chains"][0]["whole"]["status"] == "pass"


def test_a_transformer_is_checked_whole_on_onnxruntime_by_default(cli):
    outcome = check(cli, encoder().save(cli.folder))
    assert_whole(outcome)
    assert "'input_ids' as [1, 16], 'attention_mask' as [1, 16]" in outcome.stdout
    assert not layers_of(outcome, "Shape", "Concat") and not outcome.report["warnings"]
    (ids,) = cli.folder.glob("opconform-report/layers-*/*_gather.indices.npy")
    assert np.load(ids).max() == 499


def test_a_fault_in_one_of_its_kernels_blames_exactly_those_layers(cli):
    backend = faulty(cli, "ops == ['ReduceMean']", "outputs[0] * np.float32(32 / 31)")
    outcome = check(cli, encoder().save(cli.folder), "-b", backend, "--shape", "sequence_length=5")
    assert blamed(outcome) == layers_of(outcome, "ReduceMean")
    assert len(blamed(outcome)) == 6


def test_dynamic_quantization(cli):
    from onnxruntime.quantization import quantize_dynamic

    model = onnx.load(cli.folder / encoder().save(cli.folder))
    model.graph.output[0].type.tensor_type.elem_type = onnx.TensorProto.FLOAT
    quantize_dynamic(model, cli.folder / "model.onnx", reduce_range=True, per_channel=True)
    outcome = check(
        cli, "model.onnx", "-b", "onnxruntime", "-b", faulty(cli, "ops == ['MatMulInteger']", "outputs[0] | 1")
    )
    assert (blamed(outcome, 0), blamed(outcome, 1)) == ([], layers_of(outcome, "MatMulInteger"))
    assert outcome.report["model"]["reach"][0]["unjudged"] == [] and len(blamed(outcome, 1)) == 6


@pytest.mark.parametrize(("form", "activations"), [("QDQ", "int8"), ("QDQ", "uint8"), ("QOperator", "uint8")])
def test_static_quantization(cli, form, activations):
    outcome = check(cli, quantized_cnn(cli.folder, form, activations), "--input", "x.npy")
    assert_whole(outcome, coarse=3 + (form == "QOperator"))  # the sigmoid, the softmax, and those that rescale
    assert [len(layers_of(outcome, op)) for op in ("QuantizeLinear", "DequantizeLinear")] == [1, 1]
    assert len(layers_of(outcome, "Conv (QDQ)", "QLinearConv")) == 2


def test_the_models_own_node_is_judged_beside_the_one_that_opconform_writes(cli):
    b = Builder()
    b.GlobalAveragePool(b.input("x", [1, 2, 5, 5]))
    outcome = check(
        cli, b.save(cli.folder), "-b", faulty(cli, "ops == ['GlobalAveragePool']", "outputs[0] * np.float32(1.001)")
    )
    assert (outcome.statuses, outcome.status, blamed(outcome)) == (["pass"], 1, [0])


def test_a_modern_transformers_operators_are_cases(cli):
    b = Builder()
    x = b.RMSNormalization(b.LayerNormalization(b.input("x", [2, 5, 32]), b.weights(32), b.weights(32)), b.weights(32))
    packed, scales = b.rng.integers(0, 256, (32, 2, 8), np.uint8), b.weights(64)
    x = b.MatMulNBits(x, packed, scales, K=32, N=32, bits=4, block_size=16, domain="com.microsoft")
    turned = b.RotaryEmbedding(x, b.weights(9, 4), b.weights(9, 4), [[0, 1, 2, 3, 4], [4, 5, 6, 7, 8]], num_heads=4)
    past = b.input("past", [2, 4, 3, 8])
    x, key, _ = b.Attention(turned, turned, x, "", past, past, q_num_heads=4, kv_num_heads=4, is_causal=1, outputs=3)
    x = b.Softmax(b.InstanceNormalization(b.Gelu(x), b.weights(5), b.weights(5)), axis=1)
    for op, gates in ((b.GRU, 3), (b.LSTM, 4)):
        y = op(x, b.weights(2, gates * 16, 32), b.weights(2, gates * 16, 16), hidden_size=16, direction="bidirectional")
        x = b.Reshape(b.Transpose(y, perm=[0, 2, 1, 3]), [2, 5, -1])
    y = b.Gemm(b.Flatten(x, axis=2), b.weights(32, 3), b.weights(1, 3), alpha=0.5)
    assert_whole(check(cli, b.save(cli.folder, y, key)))


def test_branches_and_loops_count_and_may_read_outer_tensors(cli):
    b, yes, no, body = (Builder(prefix=prefix) for prefix in ("main", "yes", "no", "body"))
    x = b.input("x", [6])
    yes.Exp(x)
    no.Sin(x)
    chosen = b.If(b.Equal(b.input("rate", [], "int64"), 16000), then_branch=yes.graph(), else_branch=no.graph())
    body.input("i", [], "int64")
    go, total = body.Identity(body.input("go", [], "bool")), body.Add(body.input("total", [6]), chosen)
    b.Loop(3, "", x, body=body.graph(go, total, body.Tanh(total)), outputs=2)
    model = b.save(cli.folder, *b.nodes[-1].output)
    assert_whole(check(cli, model))
    outcome = check(cli, model, "-b", faulty(cli, "ops in (['Sin'], ['Tanh'])", "-outputs[0]"))
    assert blamed(outcome) == layers_of(outcome, "Sin", "Tanh") == [4, 7]


def test_other_operators_are_compared_with_onnxs_evaluator_and_a_custom_one_is_passed(cli):
    b = Builder()
    b.Relu(b.Mine(b.Mish(b.input("x", [1, 8])), domain="my.own"))
    outcome = check(cli, b.save(cli.folder))
    assert "Conforms in 2 of 3 layers (1 compared coarsely; whole model not judged)" in outcome.stdout
    assert "against ONNX's reference evaluator" in outcome.stdout


def test_external_data_is_read_from_beside_the_model_and_from_nowhere_else(cli):
    b = Builder()
    b.MatMul(b.input("x", [1, 64]), b.weights(64, 64))
    model = b.save(cli.folder, save_as_external_data=True, location="weights.data")
    assert_whole(check(cli, model))
    assert "Wrote 1 spec" in cli("import", model, "-o", "layers").stdout
    assert cli("run", "layers", "-b", "onnxruntime", "-j", 1).statuses == ["pass"]
    (cli.folder / "weights.data").write_bytes(bytes(100))
    assert "weights.data is cut short" in check(cli, model).stderr
    (cli.folder / "weights.data").unlink()
    assert "weights.data, which is missing" in check(cli, model).stderr
    (cli.folder / model).write_bytes((cli.folder / model).read_bytes().replace(b"weights.data", b"../ghts.data"))
    assert "outside its folder" in check(cli, model).stderr


@pytest.mark.parametrize("content", [b"", b"op: mul\n", b"\x08\x07\x3a\xff\x01"], ids=["empty", "text", "cut"])
def test_a_file_that_is_no_model_gets_one_line(cli, content):
    (cli.folder / "bad.onnx").write_bytes(content)
    outcome = check(cli, "bad.onnx")
    assert (outcome.status, outcome.output.count("\n")) == (2, 1)
    assert outcome.stderr.startswith("bad.onnx: this is not an .onnx model")


def test_a_layer_too_large_to_compare_gets_one_line(cli):
    b = Builder()
    b.Expand(b.input("x", [1, 8192], "uint8"), [8193, 1])
    outcome = check(cli, b.save(cli.folder))
    assert (outcome.status, outcome.output.count("\n")) == (2, 1)
    assert "layer 0 gives 67,117,056 values, more than the limit of 67,108,864" in outcome.stderr

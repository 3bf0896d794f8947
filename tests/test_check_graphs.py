"""Models with state, subgraphs, custom layers, packed weights and open sizes are checked whole."""

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from model_helpers import Builder, blamed, floats, resnet, streaming
from wheels import needs_wheel


def faulty(cli, condition, change):
    """A backend that changes the cases for which the condition holds, and then runs the reference."""
    source = f"""
        import numpy as np
        from opconform import ops

        def run(case):
            if {condition}:
                {change}
            return list(ops.references(case))
    """
    return cli.write("faulty.py", source)


def check(cli, builder, *arguments):
    return cli("check", builder.save(cli), "-j", 1, "--shrink-time", 0, *arguments)


def whole(outcome):
    return [chain["whole"]["message"] for chain in outcome.report["model"]["chains"]]


@needs_wheel("tflite-micro")
def test_a_streaming_model_passes_with_its_history_filled(cli):
    outcome = check(cli, streaming(), "-b", "tflite", "-b", "tflite-micro", "--strict")
    assert "Conforms in 4 of 4 layers:" in outcome.stdout, outcome.output
    assert len(outcome.report["model"]["inputs"]) >= 5
    assert whole(outcome) == ["gives the same output as the chained layers"] * 2


@pytest.mark.parametrize("given", [0, 1])
def test_a_depthwise_kernel_that_uses_only_its_last_tap_is_blamed(cli, given):
    np.save(cli.folder / "x.npy", np.arange(8))
    last_tap = (
        "case = case.with_input(1, (w := case.inputs[1]).with_values(w.values * (np.arange(5) == 4)[:, None, None]))"
    )
    outcome = check(
        cli, streaming(), "-b", faulty(cli, "case.op == 'depthwise_conv'", last_tap), *["--input", "x.npy"] * given
    )
    assert (outcome.status, blamed(outcome)) == (1, [7])


def test_a_runtime_that_forgets_its_state_fails_as_a_whole(cli):
    source = """
        from opconform.backends.litert import reference

        PROFILE = "tflite"
        run_tflite = reference().run_tflite
    """
    outcome = check(cli, streaming(), "-b", cli.write("once.py", source))
    assert (outcome.status, "no later one ran" in whole(outcome)[0]) == (0, True)
    forgets = "    run_tflite_frames = lambda model, frames: [run_tflite(model, each) for each in frames]"
    outcome = check(cli, streaming(), "-b", cli.write("forgets.py", source + forgets))
    assert (outcome.status, blamed(outcome)) == (1, [])
    assert whole(outcome)[0].startswith("output 0 in frame 2 is not")


def test_an_lstm_that_drops_its_cell_state_is_blamed_alone(cli):
    b = Builder()
    b.layer(
        "TANH",
        [b.lstm(b.layer("RELU", [b.input([1, 1, 4], "float32")], b.tensor([1, 1, 4], "float32")), 8)],
        b.tensor([1, 1, 8], "float32"),
    )
    drops = "case = case.with_input(14, case.inputs[14].with_values(0 * case.inputs[14].values))"
    outcome = check(cli, b, "-b", faulty(cli, "case.op == 'lstm'", drops), "-b", "tflite")
    assert (blamed(outcome, 0), blamed(outcome, 1)) == ([1], [])


def test_a_uint8_model_passes_and_its_wrong_layers_are_ranked(cli):
    ignores = "case = case.with_input(2, case.inputs[2].with_values(0 * case.inputs[2].values))"
    backend = faulty(cli, "case.op == 'conv' and case.attrs['stride'] == (2, 2)", ignores)
    outcome = check(cli, resnet("uint8"), "-b", backend, "-b", "tflite")
    assert (blamed(outcome, 0), blamed(outcome, 1)) == ([4, 6, 8, 10], [])
    assert sorted(each["position"] for each in outcome.report["model"]["chains"][0]["effects"]) == [4, 6, 8, 10]


def test_the_layer_that_moves_the_output_most_comes_first(cli):
    """Each sum is 1 too large. The first is multiplied by 0, the second by 8, and the third is the output."""
    b = Builder()
    x = b.input([1, 6], "float32")
    for factor in (0, 8, 1):
        x = b.layer("ADD", [x, 0], b.tensor([1, 6], "float32"), "AddOptions")
        x = b.layer("MUL", [x, b.constant(factor, "float32")], b.tensor([1, 6], "float32"), "MulOptions")
    outcome = check(cli, b, "-b", faulty(cli, "case.op == 'add'", "return ops.reference(case) + 1"))
    effects = [(each["position"], each["drift"]["largest"]) for each in outcome.report["model"]["chains"][0]["effects"]]
    assert effects == [(2, pytest.approx(8)), (4, pytest.approx(1)), (0, 0)]
    assert "none from layer 0." in outcome.stdout


def steered(limit=3):
    """A loop applies tanh, a branch that is taken exp, and one that is not sin. A further signature has cos."""
    b = Builder()

    def carried():
        return b.input([], "int32"), b.input([1, 6], "float32")

    def branch(operator):
        with b.subgraph() as number:
            b.layer(operator, [b.input([1, 6], "float32")], b.tensor([1, 6], "float32"))
        return number

    with b.subgraph() as condition:
        b.layer("LESS", [carried()[0], b.constant(limit)], b.tensor([], "bool"))
    with b.subgraph() as body:
        count, x = carried()
        count = b.layer("ADD", [count, b.constant(1)], b.tensor([], "int32"), "AddOptions")
        b.graph.outputs = [count, b.layer("TANH", [x], b.tensor([1, 6], "float32"))]
    subgraphs = {"condSubgraphIndex": condition, "bodySubgraphIndex": body}
    x = b.layer(
        "WHILE", [b.constant(0), b.input([1, 6], "float32")], b.tensor([1, 6], "float32"), "WhileOptions", **subgraphs
    )
    b.graph.operators[-1].outputs = [b.tensor([], "int32"), x]
    branches = {"thenSubgraphIndex": branch("EXP"), "elseSubgraphIndex": branch("SIN")}
    b.layer("IF", [b.constant([True], "bool"), x], b.tensor([1, 6], "float32"), "IfOptions", **branches)
    branch("COS")
    return b


@pytest.mark.parametrize(("op", "layers"), [("", []), ("tanh", [4]), ("exp", [5]), ("sin", [6]), ("cos", [7])])
def test_the_layers_of_every_subgraph_count(cli, op, layers):
    outcome = check(
        cli, steered(), "-b", faulty(cli, f"case.op == '{op}'", "return -ops.reference(case)"), "-b", "tflite"
    )
    assert (blamed(outcome, 0), blamed(outcome, 1)) == (layers, [])
    assert "6 of 6 layers" in outcome.report["model"]["verdict"]
    assert whole(outcome)[1] == "gives the same output as the chained layers"


@pytest.mark.slow
def test_an_endless_loop_and_a_subgraph_that_runs_itself_are_refused(cli):
    assert "have not ended after 4,096 iterations" in check(cli, steered(2**30), "-b", "numpy").stderr
    b = steered()
    b.graph.operators[1].builtinOptions.thenSubgraphIndex = 0
    assert "in a circle" in check(cli, b, "-b", "numpy").stderr


def test_the_layers_after_a_custom_operator_get_generated_values(cli):
    b = floats("TANH")
    b.layer("RELU", [b.custom("Mine", [1], b.tensor([1, 6], "float32"))], b.tensor([1, 6], "float32"))
    outcome = check(cli, b, "-b", "tflite", "-b", faulty(cli, "case.op == 'relu'", "return case.inputs[0].values"))
    assert (blamed(outcome, 0), blamed(outcome, 1)) == ([], [2])
    assert "generated values stand in for layer 1" in outcome.stdout
    assert "2 of 3 layers" in outcome.report["model"]["verdict"]


@needs_wheel("tflite-micro")
def test_micro_runs_its_own_custom_operator_and_gives_its_reason_for_a_refusal(cli):
    b = Builder()
    scaled = b.custom("SignalFftAutoScale", [b.input([8], "int16")], b.tensor([8], "int16"))
    b.graph.operators[0].outputs.append(b.tensor([], "int32"))
    b.layer("SIGN", [b.layer("CAST", [scaled], b.tensor([8], "float32"))], b.tensor([8], "float32"))
    np.save(cli.folder / "x.npy", np.arange(8))
    outcome = check(cli, b, "-b", "tflite-micro", "--input", "x.npy")
    (given,) = cli.folder.glob("opconform-report/layers-*/01_cast.x.npy")
    assert np.load(given).tolist() == [n << 12 for n in range(8)]  # as far left as 7 fits
    assert "layer 0: no other runtime has it" in outcome.stdout
    assert "refuses to prepare the model: Didn't find op for builtin opcode 'SIGN'" in whole(outcome)[0]


def test_float16_and_sparse_weights_are_folded(cli):
    b = Builder()
    x, sparse = b.input([1, 3], "float32"), b.constant([1.5, -2], "float16")
    rows = schema.DimensionMetadataT(format=schema.DimensionType.DENSE, denseSize=2)
    vectors = {"arraySegments": schema.Int32VectorT([0, 1, 2]), "arrayIndices": schema.Int32VectorT([2, 0])}
    kinds = dict.fromkeys(("arraySegmentsType", "arrayIndicesType"), schema.SparseIndexVector.Int32Vector)
    columns = schema.DimensionMetadataT(format=schema.DimensionType.SPARSE_CSR, **vectors, **kinds)
    b.graph.tensors[sparse].shape = [2, 3]
    b.graph.tensors[sparse].sparsity = schema.SparsityParametersT([0, 1], dimMetadata=[rows, columns])
    weights = b.layer(
        "DEQUANTIZE", [b.layer("DENSIFY", [sparse], b.tensor([2, 3], "float16"))], b.tensor([2, 3], "float32")
    )
    b.layer("FULLY_CONNECTED", [x, weights, -1], b.tensor([1, 2], "float32"), "FullyConnectedOptions")
    outcome = check(cli, b, "-b", "tflite", "--strict")
    assert "1 layer checked, 2 folded into constants" in outcome.stdout, outcome.output
    (stored,) = cli.folder.glob("opconform-report/layers-*/*weights.npy")
    assert np.load(stored).tolist() == [[0, 0, 1.5], [-2, 0, 0]]


def open_image():
    """Its pool needs at least 100 pixels each way."""
    b = Builder()
    x, y = b.input([1, 1, 1, 1], "float32", name="image"), b.tensor([1, 1, 1, 1], "float32")
    b.graph.tensors[x].shapeSignature = b.graph.tensors[y].shapeSignature = [1, -1, -1, 1]
    window = {"filterHeight": 100, "filterWidth": 100, "strideH": 9, "strideW": 9, "padding": schema.Padding.VALID}
    b.layer("AVERAGE_POOL_2D", [x], y, "Pool2DOptions", **window)
    return b


@pytest.mark.parametrize(
    ("arguments", "output"),
    [((), "[1, 4, 4, 1]"), (("--shape", "1x100x109x1"), "[1, 1, 2, 1]"), (("--input", "x.npy"), "[1, 2, 3, 1]")],
)
def test_an_open_input_gets_a_size_that_runs(cli, arguments, output):
    np.save(cli.folder / "x.npy", np.arange(110 * 120).reshape(110, 120))
    outcome = check(cli, open_image(), "-b", "tflite", "--strict", *arguments)
    assert outcome.status == 0, outcome.output
    assert outcome.report["model"]["layers"][0]["output"] == f"float32 {output}"
    assert ("Open sizes: 'image' as [1, 128, 128, 1]" in outcome.stdout) == (not arguments)


def test_a_signature_with_more_axes_than_the_shape_opens_no_further_one(cli):
    b = floats("RELU")
    b.graph.tensors[0].shapeSignature = [-1, 6, -1]
    assert "Conforms in 1 of 1 layer" in check(cli, b, "-b", "numpy").stdout


@pytest.mark.parametrize(
    ("shape", "words"),
    [
        ("1x8x8x1", "layer 0, AVERAGE_POOL_2D, cannot run"),
        ("1,8,8,3", "is [1, ?, ?, 1]"),
        ("img=1,8,8,1", "'image'?"),
        ("8x", "as in"),
    ],
)
def test_a_shape_that_does_not_fit_is_named(cli, shape, words):
    outcome = check(cli, open_image(), "-b", "numpy", "--shape", shape)
    assert (outcome.status, words in outcome.stderr) == (2, True), outcome.output


def test_samples_of_sound_get_no_top_class(cli):
    b = Builder()
    b.layer("TANH", [b.input([1, 512], "float32")], b.tensor([1, 512], "float32"))
    assert check(cli, b, "-b", "numpy").report["model"]["top_classes"] == []
    assert len(check(cli, resnet(), "-b", "numpy").report["model"]["top_classes"]) == 1

"""From a .tflite file to specs."""

import random
from dataclasses import replace

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from model_helpers import Builder, classifier, floats
from opconform import ops
from opconform.backends import reference
from opconform.formats import require_constant
from opconform.formats.graph import BadModel, LeftOut
from opconform.formats.tflite import to_model
from opconform.formats.tflite.excerpt import AlignedBuffer
from opconform.formats.tflite.reader import read_graph
from opconform.formats.tflite.table import entries
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec
from opconform.ops.base import per_output
from opconform.spec.suite import find_specs
from wheels import needs_wheel


def last_case(builder):
    graph = read_graph(builder.content())
    return graph.nodes[-1].read(graph.tensors)[0]


def computed(case, *inputs):
    given = iter(inputs)
    fed = (x if x.data is not None else replace(x, data=next(given)) for x in case.inputs)
    return reference.run(replace(case, inputs=tuple(fed)))


def cases_in(folder):
    return {template.id: template.case for path in find_specs([folder]) for template in load_spec(path).templates}


def test_every_operator_comes_back_from_its_model():
    seen = set()
    for path in (path for path in find_specs([]) if path.stem.endswith("_examples")):
        for case in (generate_case(template) for template in load_spec(path).templates if not template.case.reject):
            try:
                require_constant(("bfloat16",), case, "the model check")
                model = to_model(case)
            except NotImplementedError:
                continue
            graph = read_graph(model.content)
            back = graph.nodes[0].read(graph.tensors).case
            pairs = zip(per_output(computed(back, *model.inputs)), per_output(reference.run(case)), strict=True)
            for theirs, ours in pairs:
                np.testing.assert_array_equal(theirs, ours, case.id)
            seen.add(back.op)
    assert seen == set(entries())


def test_masks_of_a_slice_become_bounds():
    b = Builder()
    inputs = [b.input([2, 3, 4], "float32"), b.constant([-1, 1]), b.constant([0, 1]), b.constant([1, -1])]
    masks = {"shrinkAxisMask": 1, "beginMask": 2, "endMask": 2}
    b.layer("STRIDED_SLICE", inputs, b.tensor([3, 4], "float32"), "StridedSliceOptions", **masks)
    x = np.arange(24, dtype=np.float32).reshape(2, 3, 4)
    assert computed(last_case(b), x).tolist() == x[-1, ::-1].tolist()


def test_squeeze_needs_no_options_and_expand_dims_reads_its_axis():
    b = Builder()
    x = b.layer("SQUEEZE", [b.input([1, 3], "float32")], b.tensor([3], "float32"))
    assert (last_case(b).op, last_case(b).output.shape) == ("squeeze", (3,))
    b.layer("EXPAND_DIMS", [x, b.constant(1)], b.tensor([3, 1], "float32"))
    assert (last_case(b).op, last_case(b).output.shape) == ("expand_dims", (3, 1))


def test_a_buffer_may_lie_behind_the_flatbuffer():
    b = Builder()
    index = b.constant([0, 0])
    b.model.buffers[-1] = schema.BufferT(offset=4096, size=8)
    content = b.content().ljust(4096, b"\0") + np.int32([7, -9]).tobytes()
    assert read_graph(content).tensors[index].data.tolist() == [7, -9]
    with pytest.raises(BadModel, match="cut short"):
        read_graph(content[:-1])


def dense(x="int8", weights=None, **output):
    b = Builder()
    x = b.input([1, 2], x, scale=0.5)
    w = weights(b) if weights else b.constant(np.ones((2, 2)), "int8", scale=0.5)
    b.layer("FULLY_CONNECTED", [x, w, -1], b.tensor([1, 2], **{"scale": 0.5} | output), "FullyConnectedOptions")
    return b


@pytest.mark.parametrize(
    ("builder", "reason"),
    [
        (dense(weights=lambda b: b.input([2, 2], scale=0.5)), "dynamic: .* weights"),
        (dense(weights=lambda b: b.constant(np.ones((2, 2)), "int8", scale=[1, 2], axis=1)), "along axis 1"),
        (dense(scale=0), "the scale 0.0"),
        (dense(zero_point=200), "zero point 200, which is outside int8"),
        (dense("int16", dtype="int16", zero_point=1), "symmetric"),
        (dense("int64"), "does not take (quantized )?int64"),
        (dense("uint16"), "reads no uint16"),
        (dense(scale=[1, 2, 3]), "3 scales for axis 0"),
        (floats("SIGN"), "no operator for SIGN"),
    ],
)
def test_what_is_no_case_has_a_reason(builder, reason):
    with pytest.raises(LeftOut, match=reason):
        last_case(builder)


def summed(operator="ADD", scale=2.0**-10, table="", **options):
    b = Builder()
    inputs = [b.input([1, 64], "int16", scale=each) for each in (2.0**-12, scale)]
    b.layer(operator, inputs, b.tensor([1, 64], "int16", scale=scale), table or f"{operator.title()}Options", **options)
    return b


def with_options(builder, **options):
    vars(builder.graph.operators[-1].builtinOptions).update(options)
    return builder


def one_depthwise():
    b = Builder()
    b.depthwise(b.input([1, 4, 4, 2], scale=0.05), 1)
    return b


def with_blocks():
    b = dense()
    quantization = b.graph.tensors[1].quantization
    quantization.detailsType = schema.QuantizationDetails.BlockwiseQuantization
    quantization.details = schema.BlockwiseQuantizationT(blockSize=2)
    return b


class NewerAddOptions:
    def Pack(self, builder):
        builder.StartObject(3)
        builder.PrependInt32Slot(2, 7, 0)
        return builder.EndObject()


def with_newer_option():
    b = summed(scale=0.001)
    b.graph.operators[0].builtinOptions = NewerAddOptions()
    return b


@pytest.mark.parametrize(
    ("builder", "reason"),
    [
        (summed("ADD"), "pot_scale_int16"),
        (summed("SUB", scale=2.0**-10 * 1.0001), "pot_scale_int16"),
        (summed(scale=0.001, table="MulOptions", fusedActivationFunction=1), "another operator, MulOptions"),
        (with_newer_option(), "add has no option number 2"),
        (with_options(dense(), weightsFormat=1), "no option weightsFormat"),
        (with_options(dense(), quantSpec=[1]), "no option quantSpec"),
        (with_options(dense(), quantizedBiasType=schema.TensorType.INT64), "quantized_bias_type"),
        (with_options(one_depthwise(), depthMultiplier=2), "depth multiplier 2"),
        (with_blocks(), "more than scales and zero points"),
    ],
)
def test_an_option_that_is_not_modelled_leaves_the_layer_out(builder, reason):
    with pytest.raises(LeftOut, match=reason):
        last_case(builder)


def test_an_option_that_changes_nothing_keeps_the_layer():
    assert last_case(summed(scale=0.001)).op == last_case(summed(potScaleInt16=False)).op == "add"
    harmless = {"asymmetricQuantizeInputs": True, "quantizedBiasType": schema.TensorType.INT32}
    assert last_case(with_options(dense(), **harmless)).op == "fully_connected"


def test_litert_passes_its_own_check_of_a_sum_with_scales_that_are_powers_of_two(cli):
    outcome = cli("check", summed().save(cli), "-b", "tflite", "-j", "1")
    assert outcome.status == 0, outcome.output
    assert "Whole model: it gives the same output as the chained layers." in outcome.stdout


@needs_wheel("tflite-micro")
def test_a_long_buffer_and_a_softmax_scale_of_1_in_65535_are_checked(cli):
    b = dense()
    b.model.buffers[1] = AlignedBuffer(bytes([1, 2, 3, 4, 99, 99, 99]))
    assert last_case(b).inputs[1].values.tolist() == [[1, 2], [3, 4]]
    b.layer("SOFTMAX", [2], b.tensor([1, 2], "int16", scale=1 / 65535, zero_point=-32768), "SoftmaxOptions", beta=1.0)
    np.save(cli.folder / "x.npy", [1, 0])  # the generated input saturates both logits
    outcome = cli("check", b.save(cli), "-b", "tflite-micro", "-b", "c", "-j", "1", "--strict", "--input", "x.npy")
    assert (outcome.status, outcome.statuses) == (0, ["pass"] * 4), outcome.output
    b.graph.tensors[-1].quantization.scale = [1.002 / 65536]
    with pytest.raises(LeftOut, match="this softmax gives scale"):
        last_case(b)


def test_a_damaged_file_is_refused_or_read_and_nothing_else():
    content, rng, refused = classifier().content(), random.Random(0), 0
    for end in range(0, len(content) - 8, 23):
        with pytest.raises(BadModel):
            read_graph(content[:end])
    for _ in range(500):
        damaged = bytearray(content)
        for _ in range(2):
            damaged[rng.randrange(len(content))] = rng.choice([0, 1, 127, 128, 255, rng.randrange(256)])
        try:
            graph = read_graph(bytes(damaged))
        except BadModel:
            refused += 1
            continue
        for node in graph.nodes:
            try:
                assert ops.is_valid(node.read(graph.tensors)[0])
            except LeftOut as reason:
                assert str(reason)
    assert 50 < refused < 450


def with_shape(index, shape):
    b = classifier()
    b.graph.tensors[index].shape = shape
    return b.content()


def test_an_untrained_model_is_checked_with_a_warning(cli):
    """The multiplier is far above 1, on which LiteRT's add aborts."""
    b = Builder()
    x = b.input([1, 2], scale=1.0)
    b.layer("ADD", [x, x], b.tensor([1, 2], scale=1e-12), "AddOptions")
    outcome = cli("check", b.save(cli), "-b", "numpy", "-j", 1)
    assert outcome.status == 0
    assert "scales down to 1.0e-12" in outcome.stdout


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"op: mul\n", "not a .tflite model"),
        (classifier().content()[:900], "cut short"),
        (with_shape(0, [1, 2**20, 2**20, 4]), "more than the limit"),
        (with_shape(1, [1, 3, 3, 400]), "needs 3600 bytes and has 36"),
        (with_shape(3, [1, 9, 9, 4]), "declared as [1, 9, 9, 4], and its layer gives [1, 8, 8, 4]"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
    ],
    ids=["text", "cut", "huge", "buffer", "shape", "pointer"],
)
def test_a_bad_model_gets_one_line(cli, content, words):
    (cli.folder / "bad.tflite").write_bytes(content)
    outcome = cli("import", "bad.tflite", "-o", "layers")
    assert (outcome.status, outcome.output.count("\n")) == (2, 1), outcome.output
    assert outcome.stderr.startswith("bad.tflite: ")
    assert words in outcome.stderr
    assert not (cli.folder / "layers").exists()


def test_import_writes_specs_that_run_and_replaces_them_only_by_force(cli):
    model = classifier("../../<b>up\n: #\x1b[2J").save(cli)
    outcome = cli("import", model, "-o", "layers")
    assert outcome.status == 0, outcome.output
    assert "7 specs to layers; 3 folded, 0 left out" in outcome.stdout
    assert list(cases_in(cli.folder / "layers")) == [
        *(f"0{n}_depthwise_conv/b_up_2J" for n in range(4)),
        *("07_reshape/tensor", "08_fully_connected/tensor", "09_softmax/tensor"),
    ]
    assert cli("run", "layers", "-b", "tflite", "-j", "1").status == 0
    before = {path: path.read_bytes() for path in (cli.folder / "layers").iterdir()}
    again = cli("import", model, "-o", "layers")
    assert again.status == 2
    assert "--force" in again.stderr
    assert cli("import", model, "-o", "layers", "--force").status == 0
    assert {path: path.read_bytes() for path in (cli.folder / "layers").iterdir()} == before


def test_each_input_reaches_each_layer(cli):
    model = floats("SIGN", "RELU").save(cli)
    np.save(cli.folder / "a.npy", [[1, -2, 3, -4, 5, -6]])
    np.save(cli.folder / "b.npy", np.full(6, 0.5))
    outcome = cli("import", model, "-o", "layers", "--input", "a.npy", "--input", "b.npy")
    assert "left out: opconform has no operator for SIGN" in outcome.stdout
    assert "no operator for SIGN" in (cli.folder / "layers/layers.txt").read_text()
    assert {id: case.inputs[0].values.tolist() for id, case in cases_in(cli.folder / "layers").items()} == {
        "01_relu/tensor": [[1, -1, 1, -1, 1, -1]],
        "01_relu/input2-tensor": [[1] * 6],
    }


@pytest.mark.parametrize(
    ("values", "words"),
    [(np.zeros((1, 3)), "the model takes int8 [1, 2]"), ([[200, 1]], "give --scaling real if these are real")],
)
def test_an_input_that_does_not_fit_is_named(cli, values, words):
    np.save(cli.folder / "x.npy", values)
    outcome = cli("import", dense().save(cli), "-o", "layers", "--input", "x.npy")
    assert outcome.status == 2
    assert outcome.stderr.startswith("x.npy: ")
    assert words in outcome.stderr


def test_stress_adds_the_ends_of_the_range_and_ties(cli):
    b = Builder()
    b.layer("QUANTIZE", [b.input([1, 200], scale=0.25)], b.tensor([1, 200], scale=1.0))
    assert cli("import", b.save(cli), "-o", "layers", "--stress").status == 0
    usual, extremes, ties = (case.inputs[0].values for case in cases_in(cli.folder / "layers").values())
    assert np.isin(extremes, [-128, 127]).mean() > 0.3
    assert (usual % 4 == 2).mean() < 0.4 < 0.9 < (ties % 4 == 2).mean()  # a quarter of 2 is a tie

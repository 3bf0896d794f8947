"""A partly checked model is not a checked one: layers that are no case, stand-ins, and what the verdict claims."""

import re
import textwrap
from xml.etree import ElementTree

import numpy as np
import pytest
from ai_edge_litert import schema_py_generated as schema

from model_helpers import Builder, classifier, floats
from opconform.model import coarse
from wheels import needs_wheel

LITERT = """
import os

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema
from ai_edge_litert.interpreter import Interpreter, OpResolverType

from opconform.backends.interpreter import model_runner
from opconform.formats.tflite.reader import read_graph

PROFILE = "tflite"
litert = model_runner(lambda m: Interpreter(model_content=m, experimental_op_resolver_type=OpResolverType.BUILTIN_REF))

def swapped(content, a, b):
    model, builder = schema.ModelT.InitFromPackedBuf(content, 0), flatbuffers.Builder()
    for lstm in (each for each in model.subgraphs[0].operators if len(each.inputs) == 24):
        lstm.inputs = list(lstm.inputs)
        lstm.inputs[a], lstm.inputs[b] = lstm.inputs[b], lstm.inputs[a]
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())

def run_tflite(model, inputs):
    names = [node.operator for node in read_graph(model).nodes]
    whole, outputs = len(set(names)) > 1, litert(model, inputs)
"""
DECLINES_BITCAST = 'if names == ["BITCAST"]: raise NotImplementedError("not alone")'


def check(cli, builder, *lines, flags=()):
    """On LiteRT's reference kernels, with these lines between running a model and returning its outputs."""
    backend = cli.write("mine.py", LITERT + textwrap.indent("\n".join([*lines, "return outputs"]), "    "))
    return cli("check", builder.save(cli), "-b", backend, "-j", 1, "--shrink-time", 0, *flags)


def problem(outcome):
    assert outcome.status == 1, outcome.output
    return outcome.report["problems"][0]


def statuses(outcome):
    return [each["status"] for each in outcome.report["model"]["chains"][0]["comparisons"]]


def recurrent(steps):
    b = Builder()
    b.layer("RELU", [b.lstm(b.input([1, steps, 4], "float32"), 8)], b.tensor([1, steps, 8], "float32"))
    b.graph.operators[0].builtinOptions.diagonalRecurrentTensors = True  # no kernel reads it, but the layer is no case
    return b


def split(operator="SPLIT_V"):
    """Two outputs, of which the second comes straight from a layer."""
    b = floats("RELU")
    halves = [b.tensor([1, 3], "float32") for _ in range(2)]
    if operator == "SPLIT":
        b.layer(operator, [b.constant(1), 0], halves[0], "SplitOptions", numSplits=2)
    else:
        b.layer(operator, [0, b.constant([3, 3]), b.constant(1)], halves[0], "SplitVOptions", numSplits=2)
    b.graph.operators[-1].outputs = b.graph.outputs = halves
    return b


@needs_wheel("tflite-micro")
def test_sound_runtimes_pass_an_lstm_and_the_verdict_calls_that_coarse(cli):
    outcome = cli("check", recurrent(5).save(cli), "-b", "tflite-micro", "-b", "tflite-optimized", "-j", 1, "--strict")
    assert outcome.status == 0, outcome.output
    assert "Conforms in 2 of 2 layers (1 compared coarsely):" in outcome.stdout
    assert outcome.stdout.count("coarse pass") == 2


@pytest.mark.parametrize(
    ("steps", "operands", "words"),
    [(5, "1, 2", "output 0 is not"), (1, "5, 7", "(frame2)")],
    ids=["gates", "recurrent weights, which one step from a state of zeros never uses"],
)
def test_swapped_lstm_operands_fail_and_name_the_layer(cli, steps, operands, words):
    outcome = check(cli, recurrent(steps), f"outputs = litert(swapped(model, {operands}), inputs)")
    assert problem(outcome).startswith("layer 0, UNIDIRECTIONAL_SEQUENCE_LSTM, on backend mine.py: ")
    assert words in problem(outcome)
    assert "Wrong on their own: layer 0." in outcome.stdout


@pytest.mark.parametrize(
    "fault",
    [
        "outputs[1][0, 2] = np.nan",
        "outputs[1][0, 2] += 0.05",
        "outputs[1] = outputs[1].ravel()",
        "outputs.pop()",
        "1 / 0",
    ],
)
@pytest.mark.parametrize("operator", ["SPLIT", "SPLIT_V"])
def test_every_output_of_a_layer_is_judged(cli, operator, fault):
    outcome = check(cli, split(operator), f'if "{operator}" in names: {fault}')
    assert outcome.status == 1
    assert re.search(rf"0 RELU +pass\n +1 {operator} +(fail|error)", outcome.stdout)


def test_a_layer_of_constants_is_judged_and_stays_a_constant_for_the_next(cli):
    b = floats("RELU")
    alpha = b.layer("BITCAST", [b.constant(np.arange(6)[None] / 8, "float32")], b.tensor([1, 6], "float32"))
    b.layer("ATAN2", [0, alpha], b.tensor([1, 6], "float32"))
    outcome = check(cli, b, "assert len(inputs) == 1", 'if names == ["BITCAST"]: outputs[0] *= 2')
    assert statuses(outcome) == ["fail", "pass"]


def test_one_huge_value_hides_no_error(cli):
    np.save(cli.folder / "x.npy", [1e9, 1, 2, 3, 4, 5])
    flags = "--input", "x.npy"
    assert "layer 0, BITCAST" in problem(check(cli, floats("BITCAST"), "outputs[0][0, 1] = 0", flags=flags))
    assert "whole model" in problem(
        check(cli, floats("BITCAST", "RELU"), "if whole: outputs[0][0, 1] = 0", flags=flags)
    )


def test_terms_that_cancel_and_hybrid_rounding_are_no_gross_error(cli):
    b = Builder()
    x = b.input([1, 64], "float32")
    total = b.layer("SUM", [x, b.constant([1])], b.tensor([1], "float32"), "ReducerOptions")
    weights = b.constant(b.rng.integers(-127, 128, (32, 64)), "int8", scale=0.01)
    y = b.layer("FULLY_CONNECTED", [x, weights, -1], b.tensor([1, 32], "float32"), "FullyConnectedOptions")
    b.graph.outputs = [total, y]
    values = b.rng.uniform(0, 1, 64)
    np.save(cli.folder / "x.npy", values - values.mean())
    outcome = cli("check", b.save(cli), "-b", "xnnpack", "-b", "tflite-optimized", "-j", 1, "--input", "x.npy")
    assert outcome.status == 0, outcome.output


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("outputs[0] *= np.nan", "is nan"),
        ("outputs[0] *= 0.5", "far off"),
        ("outputs[0] = outputs[0].ravel()", "it is float32 [6]"),
        ("raise ValueError('no plan')", "ValueError: no plan"),
    ],
)
def test_a_whole_model_is_judged_although_a_reference_stood_in(cli, fault, words):
    outcome = check(cli, floats("TANH", *["BITCAST"] * 9), DECLINES_BITCAST, f"if whole: {fault}")
    assert problem(outcome).startswith("the whole model on backend mine.py: ")
    assert words in problem(outcome)


def test_so_is_its_second_output(cli):
    lines = 'if names == ["SPLIT"]: raise NotImplementedError', "if whole: outputs[1] += 1"
    assert "mine.py: output 1 is not" in problem(check(cli, split(), *lines))


def test_a_rounding_that_later_layers_magnify_is_not_blamed(cli):
    b = Builder()
    x = b.layer("BITCAST", [b.input([1, 64], scale=1.0)], b.tensor([1, 64], scale=1.0))
    weights = b.constant(np.eye(64) * 20, "int8", scale=1.0)
    bias = b.constant(np.arange(64) * -40, scale=1.0)
    b.layer("FULLY_CONNECTED", [x, weights, bias], b.tensor([1, 64], scale=1.0), "FullyConnectedOptions")
    np.save(cli.folder / "x.npy", np.arange(64) * 2 + np.arange(64) % 2 * 6 // 5)
    lines = 'if names == ["BITCAST"]: raise NotImplementedError', "if whole: outputs = litert(model, [inputs[0] ^ 1])"
    outcome = check(cli, b, *lines, flags=("--input", "x.npy"))
    assert outcome.status == 0, outcome.output
    assert "a constant would pass" in outcome.stdout
    assert "Conforms in 1 of 2 layers (whole model not judged):" in outcome.stdout


def test_a_known_deviation_excuses_its_layer_and_not_the_whole_model(cli):
    cli.write("known.yaml", "deviations: [{name: raises, reason: So., versions: '1', when: {op: tanh}, status: error}]")
    cli.write("opconform.yaml", "backends:\n  mine.py: {deviations: known.yaml}\n")
    lines = ['if names == ["TANH"]: raise ValueError']
    assert "Conforms in 1 of 2 layers:" in check(cli, floats("TANH", "RELU"), *lines).stdout
    assert "is nan" in problem(check(cli, floats("TANH", "RELU"), *lines, "if whole: outputs[0] *= np.nan"))
    assert "SIGABRT" in problem(check(cli, floats("TANH", "RELU"), *lines, "if whole: os.abort()"))


def test_where_a_shape_follows_a_rounding_the_golden_run_is_compared_with(cli):
    b = floats("TANH")
    positive = b.layer("GREATER", [1, b.constant(1e-9, "float32")], b.tensor([1, 6], "bool"))
    b.layer("WHERE", [positive], b.tensor([], "int64"))
    np.save(cli.folder / "x.npy", [0, 1, 1, 1, 1, 1])
    lines = 'if names == ["WHERE"]: raise NotImplementedError', 'if names == ["TANH"]: outputs[0] += 1e-8'
    outcome = check(cli, b, *lines, "if whole: outputs[0] += 1", flags=("--input", "x.npy", "--atol", "1e-6"))
    assert "output 0 is not what the golden run gives" in problem(outcome)
    assert check(cli, b, *lines, flags=("--input", "x.npy", "--atol", "1e-6")).status == 0


def test_a_layer_that_is_right_only_once_fails_in_the_chain(cli):
    lines = "litert.calls = getattr(litert, 'calls', 0) + 1", "if litert.calls > 1: outputs[0] *= np.nan"
    assert "layer 0 is wrong on the chain's values" in problem(check(cli, floats("TANH"), *lines))


def test_a_refused_model_is_said_to_be_unjudged_and_fails_strict(cli):
    arguments = cli, floats("TANH", "RELU"), "if whole: raise NotImplementedError('too large')"
    assert "Conforms in 2 of 2 layers (whole model not judged):" in check(*arguments).stdout
    assert "too large" in problem(check(*arguments, flags=["--strict"]))


def test_random_layers_and_nan_in_the_reference_are_neither_blamed_nor_vouched_for(cli):
    b = Builder()
    x = b.input([1, 6], "float32")
    angles = b.layer("ATAN2", [x, b.constant([[1, 2, 3, 4, 5, np.nan]], "float32")], b.tensor([1, 6], "float32"))
    b.layer("BITCAST", [angles], b.tensor([1, 6], "float32"))
    b.layer("RANDOM_UNIFORM", [b.constant([1, 6])], b.tensor([1, 6], "float32"), "RandomOptions")
    outcome = cli("check", b.save(cli), "-b", "tflite-optimized", "-j", 1)
    assert "Conforms in 1 of 3 layers (1 compared coarsely; whole model not judged):" in outcome.stdout
    assert "layer 0 rightly gives NaN" in outcome.report["warnings"][0]


def test_a_runtime_is_not_compared_with_itself(cli):
    outcome = cli("check", floats("RELU", "SIGN").save(cli), "-b", "tflite", "-j", 1)
    assert "1 of them only coarsely, against LiteRT's optimized kernels" in outcome.stdout


def test_xnnpacks_whole_model_is_judged_and_every_report_states_the_coverage(cli):
    files = {"--html": "r.html", "--markdown": "r.md", "--junit": "r.xml"}
    arguments = "check", classifier().save(cli), "-b", "xnnpack", "-j", 1
    outcome = cli(*arguments, *(word for pair in files.items() for word in pair))
    assert outcome.status == 0
    assert outcome.report["model"]["chains"][0]["whole"]["message"] == "gives the same output as the chained layers"
    assert outcome.report["model"]["reach"][0]["unjudged"] == [9]  # XNNPACK has no int8 softmax
    texts = ((cli.folder / name).read_text(encoding="utf-8") for name in files.values())
    for text in (outcome.stdout, outcome.report["model"]["verdict"], *texts):
        assert "Conforms in 6 of 7 layers" in text
    assert problem(cli(*arguments, "--strict")) == "--strict wants a verdict on layer 9 on backend xnnpack"


def test_junit_has_a_testcase_for_a_layer_that_is_no_case(cli):
    lines = DECLINES_BITCAST, 'if "SIGN" in names: outputs[0] += 1'
    check(cli, floats("RELU", "BITCAST", "SIGN"), *lines, flags=("--junit", "r.xml"))
    testcases = ElementTree.parse(cli.folder / "r.xml").iter("testcase")
    assert [[child.tag for child in testcase] for testcase in testcases] == [[], ["skipped"], ["failure"]]


def one_layer(name, x, y, *operands, table="", **options):
    """From an int8 input of shape `x` to an output of shape `y`, quantized alike."""
    b, quantization = Builder(), {"scale": 0.05, "zero_point": -128}
    inputs = [b.input(x, **quantization), *map(b.constant, operands)]
    b.layer(name, inputs, b.tensor(y, **quantization), table, **options)
    return b


@pytest.mark.parametrize("dtype", ["int64", "float32"])
def test_generated_indices_reach_the_last_row_of_their_table(cli, dtype):
    b = Builder()
    tokens = b.layer("CAST", [b.input([1, 6], dtype)], b.tensor([1, 6], "int32"))
    table = b.constant(b.rng.normal(size=(3, 50)), "float32")
    b.layer("GATHER", [table, tokens], b.tensor([3, 1, 6], "float32"), "GatherOptions", axis=1)
    outcome = check(cli, b, 'if names == ["GATHER"]: outputs = litert(model, [inputs[0] % 49])')
    assert outcome.status == 1
    assert re.search("1 GATHER +fail", outcome.stdout)
    assert not outcome.report["warnings"]


def test_generated_integers_of_unknown_range_draw_a_warning(cli):
    b = Builder()
    b.layer("CAST", [b.input([1, 16], "int32", name="lengths")], b.tensor([1, 16], "float32"))
    assert "input 'lengths' was generated as 0 and 1 only" in check(cli, b).report["warnings"][0]
    np.save(cli.folder / "x.npy", np.arange(16))
    assert not check(cli, b, flags=("--input", "x.npy")).report["warnings"]


@pytest.mark.parametrize(("step", "status"), [(0.01, "fail"), (0.0001, "unjudged")])
def test_an_offset_hides_no_error_and_what_a_constant_would_pass_is_not_judged(cli, step, status):
    np.save(cli.folder / "x.npy", 7 + step * np.arange(6))
    outcome = check(cli, floats("BITCAST"), "outputs[0] = outputs[0][:, ::-1].copy()", flags=("--input", "x.npy"))
    assert statuses(outcome) == [status]


def test_an_output_of_one_value_is_not_judged_unless_it_is_a_constant_of_the_model(cli):
    b = floats("LOGISTIC")
    zeros = b.layer("BITCAST", [b.constant(np.zeros((1, 6)), "float32")], b.tensor([1, 6], "float32"))
    b.layer("ATAN2", [zeros, 1], b.tensor([1, 6], "float32"))
    outcome = check(cli, b, flags=["--strict"])
    assert problem(outcome) == "--strict wants a verdict on layer 2 on backend mine.py"
    assert "with 2 of 3 layers judged (1 compared coarsely; whole model not judged)" in outcome.stdout


def test_no_tolerance_excuses_a_wrong_index(cli):
    b = floats("TANH")
    b.layer("ARG_MAX", [1, b.constant(1)], b.tensor([1], "int32"), "ArgMaxOptions", outputType=schema.TensorType.INT32)
    outcome = check(cli, b, 'if "ARG_MAX" in names: outputs[0] += 1', flags=("--lsb", 1))
    assert (outcome.status, bool(re.search("1 ARG_MAX +fail", outcome.stdout))) == (1, True)
    assert "whole model" in problem(check(cli, b, "if whole: outputs[0] += 1", flags=("--lsb", 1)))


def test_a_quantized_copy_must_be_equal(cli):
    b = one_layer("MATRIX_DIAG", [16, 2], [16, 2, 2])
    assert statuses(check(cli, b, "outputs[0].flat[0] ^= 1")) == ["fail"]


@pytest.mark.parametrize(("bit", "status"), [(1, "pass"), (8, "fail")])
def test_many_values_may_round_apart_but_not_be_several_lsb_off(cli, bit, status):
    """The input holds every int8 value, so that the output holds only values of the input. No case has 7 axes."""
    b = one_layer("SUM", [2048, *[1] * 6], [2048], range(1, 7), table="ReducerOptions")
    assert statuses(check(cli, b, f"outputs[0] ^= {bit}")) == [status]


def test_a_coarse_comparison_tells_integers_apart_that_are_one_float64():
    wanted = np.array([2**60, 5])
    assert coarse.gross_error(wanted, wanted, np.zeros(2)) is None
    assert coarse.gross_error(np.array([2**60 + 1, 5]), wanted, np.zeros(2))

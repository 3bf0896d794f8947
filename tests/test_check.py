"""Which layer of a model is wrong, and whether it matters."""

import shlex

import numpy as np
import pytest

from model_helpers import Builder, classifier, floats
from opconform.reports import html
from opconform.run.results_file import read_run
from test_html_report import browser, visit  # noqa: F401
from wheels import needs_wheel

MARKUP = "</title><img src=x onerror=alert(1)>"
STRIDE_TWO = """
    from opconform import ops

    def run(case):
        if case.op == "depthwise_conv" and case.attrs["stride"] == (2, 2) and case.attrs["padding"] == "same":
            case = case.with_attrs(padding="same_lower")
        return ops.reference(case)
"""
CLOBBERS_WHOLE_MODELS = """
    from ai_edge_litert.interpreter import Interpreter, OpResolverType

    PROFILE = "tflite"

    def run_tflite(model, inputs):
        interpreter = Interpreter(model_content=model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
        interpreter.allocate_tensors()
        interpreter.set_tensor(interpreter.get_input_details()[0]["index"], inputs[0])
        interpreter.invoke()
        y = interpreter.get_tensor(interpreter.get_output_details()[0]["index"])
        if len(interpreter._get_ops_details()) > 1:
            y[0, 0] = y[0, 0] * 1.001 + 0.001 if y.dtype == "float32" else y[0, 0] ^ 1
        return [y]
"""


def chains(outcome):
    return {chain["backend"]: chain for chain in outcome.report["model"]["chains"]}


@pytest.fixture(scope="module")
def planted(module_cli):
    model, backend = classifier(MARKUP).save(module_cli), module_cli.write("stride_two.py", STRIDE_TWO)
    outcome = module_cli("check", model, "-b", "numpy", "-b", backend, "--json", "r.json", "--html", "r.html")
    return outcome, read_run(module_cli.folder / "r.json")


@needs_wheel("tflite-micro")
def test_a_sound_model_passes_and_the_chains_equal_micros_whole_model(cli):
    outcome = cli("check", classifier().save(cli), "-b", "numpy", "-b", "c", "-b", "tflite", "-b", "tflite-micro")
    assert outcome.status == 0, outcome.output
    assert outcome.statuses == ["pass"] * 7 * 4
    assert "7 layers checked, 3 folded into constants" in outcome.stdout
    found = chains(outcome)
    assert [chain["whole"]["status"] for chain in found.values()] == ["unsupported", "unsupported", "pass", "pass"]
    drifts = found["numpy"]["drift"], found["c"]["drift"], found["tflite-micro"]["whole"]["drift"]
    assert [(drift["elements"], drift["differing"]) for drift in drifts] == [(5, 0)] * 3


def test_only_the_layers_of_the_faulty_path_are_blamed(planted):
    outcome, run = planted
    assert outcome.status == 1
    failed = [(result.case.partition("/")[0], result.backend) for result in run.results if result.failed]
    assert failed == [("01_depthwise_conv", "stride_two.py"), ("03_depthwise_conv", "stride_two.py")]
    assert "Wrong on their own: layers 1, 3." in outcome.stdout
    (finding,) = run.findings
    assert "pad" in finding.cause
    assert finding.smallest.elements < 20


def test_drift_starts_at_the_first_wrong_layer(planted):
    outcome, run = planted
    sound, faulty = run.model.chains
    assert not any(link.drift.differing for link in sound.links)
    assert [link.position for link in faulty.links if link.drift.differing] == [1, 2, 3, 7, 8, 9]
    (before,), (after,) = run.model.top_classes, faulty.top_classes
    assert sound.top_classes == (before,) == (after,)
    assert "the top class is the same" in outcome.stdout


def test_drift_and_the_top_class_are_measured_over_all_inputs(cli):
    backend = cli.write("mirror.py", "def run(case):\n    return case.inputs[0].values[:, ::-1]\n")
    np.save(cli.folder / "a.npy", [3, 0, 0, 0, 0, 0])
    np.save(cli.folder / "b.npy", [0, 0, 2, 2, 0, 0])
    outcome = cli("check", floats("RELU").save(cli), "-b", backend, "--input", "a.npy", "--input", "b.npy", "-j", "1")
    relative = pytest.approx(((9 + 9) / (9 + 4 + 4)) ** 0.5)
    drift = {"elements": 12, "differing": 2, "largest": 3, "unit": "", "relative": relative}
    assert chains(outcome)["mirror.py"]["drift"] == drift
    assert "the top class changes for 1 of 2 inputs, first from 0 to 5" in outcome.stdout


def test_a_flat_softmax_that_kills_litert_is_a_known_deviation_and_no_more(cli):
    b = Builder()
    x = b.layer("RELU", [b.input([1, 1000], scale=0.001)], b.tensor([1, 1000], scale=0.001))
    x = b.layer("SOFTMAX", [x], b.tensor([1, 1000], scale=1 / 256, zero_point=-128), "SoftmaxOptions", beta=1.0)
    b.layer("DEQUANTIZE", [x], b.tensor([1, 1000], "float32"))
    outcome = cli("check", b.save(cli), "-b", "tflite", "-j", "1")
    assert (outcome.status, outcome.statuses) == (0, ["pass", "xfail", "pass"])
    assert chains(outcome)["tflite"]["whole"]["status"] == "unjudged"


def test_the_rerun_command_works_afterwards(planted, module_cli):
    command = next(line for line in planted[0].stdout.splitlines() if line.startswith("  $ "))
    assert "Does not conform: 1 fail." in module_cli(*shlex.split(command)[2:]).stdout


def test_the_model_view_leads_to_a_layers_diff(planted, module_cli, visit):  # noqa: F811
    assert html.render(planted[1]) == (module_cli.folder / "r.html").read_text(encoding="utf-8")
    page = visit(module_cli.folder / "r.html")
    assert page.locator("#model tbody tr").count() == 10
    assert page.locator("#model .name").first.inner_text() == MARKUP
    assert [plot.locator(".wrong").count() for plot in page.locator("#model svg").all()] == [0, 2]
    page.locator("#model svg .wrong").last.click()
    page.locator("#case h3", has_text="03_depthwise_conv").wait_for()
    assert page.locator("#case .map").count()
    page.locator("#model td.failing a").first.click()
    page.locator("#case h3", has_text="01_depthwise_conv").wait_for()


@pytest.mark.parametrize("builder", [classifier(), floats("RELU", "TANH")], ids=["int8", "float32"])
def test_a_fault_that_shows_only_in_the_whole_model_fails_the_check(cli, builder):
    outcome = cli("check", builder.save(cli), "-b", cli.write("planner.py", CLOBBERS_WHOLE_MODELS), "-j", "1")
    assert {result["status"] for result in outcome.results} == {"pass"}
    assert outcome.status == 1
    assert "the whole model on backend planner.py: output 0 is not what its layers give" in outcome.stdout


@pytest.mark.parametrize(("fault", "status"), [("y[0, 0] ^ 1", "pass"), ("y[0, 0] ^ 64", "fail")])
def test_a_runtime_that_computes_in_floats_may_round_a_whole_model_apart_from_its_chain(cli, fault, status):
    backend = cli.write("fusing.py", CLOBBERS_WHOLE_MODELS.replace("y[0, 0] ^ 1", fault))
    outcome = cli("check", classifier().save(cli), "-b", backend, "-j", "1", "--profile", "tflite+via-float")
    assert chains(outcome)["fusing.py"]["whole"]["status"] == status


def test_drift_passes_through_layers_that_a_reference_stands_in_for(cli):
    backend = """
        from opconform import ops

        def run(case):
            if case.op == "relu6":
                raise NotImplementedError("no relu6")
            return ops.reference(case) + 0.25
    """
    builder = floats("RELU", "BITCAST", "BITCAST", "RELU6")
    files = ("--markdown", "r.md", "--junit", "r.xml", "--html", "r.html")
    outcome = cli("check", builder.save(cli), "-b", cli.write("shifted.py", backend), "-j", "1", *files)
    links = chains(outcome)["shifted.py"]["links"]
    assert [link["drift"]["largest"] for link in links] == pytest.approx([0.25] * 4)
    assert [bool(link["bridged"]) for link in links] == [False, True, True, True]
    for report in (outcome.stdout, *((cli.folder / name).read_text(encoding="utf-8") for name in files[1::2])):
        assert report.count("opconform has no operator for BITCAST") == 2


def test_a_model_with_no_checked_layer_does_not_pass(cli):
    outcome = cli("check", floats("SIGN").save(cli), "-b", "numpy")
    assert (outcome.status, outcome.results) == (1, [])
    assert outcome.report["problems"] == ["no layer of the model could be checked"]
    assert outcome.report["model"]["verdict"] == "Nothing was judged"
    assert "left out: opconform has no operator for SIGN" in outcome.stdout


def test_a_backend_that_takes_no_layer_is_not_called_wrong_unless_another_is(cli):
    model = floats("RELU").save(cli)
    idle = cli.write("idle.py", "def run(case):\n    raise NotImplementedError('not yet')")
    wrong = cli.write("wrong.py", "def run(case):\n    return case.inputs[0].values")
    outcome = cli("check", model, "-b", "numpy", "-b", idle)
    assert (outcome.status, outcome.report["model"]["verdict"]) == (1, "Nothing was judged on idle.py")
    assert cli("check", model, "-b", wrong, "-b", idle).report["model"]["verdict"].startswith("Does not conform")

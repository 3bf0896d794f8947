"""Models from TensorFlow's own converter are checked whole, with no false alarm."""

import pytest

from opconform.formats.tflite.reader import read_graph
from opconform.formats.tflite.table import readers
from wheels import WITHOUT_WHEEL

pytestmark = pytest.mark.needs("runtime")

MODES = ("float32", "int8", "16x8", "dynamic-range", "float16")
FUNCTIONS = (
    *("convolutions", "volumes", "products", "functions", "pairs", "reductions", "movement"),
    *("without_int16", "sequence", "open_batch"),
)
# The converter writes these, but no runtime can prepare them.
UNRUNNABLE = {("without_int16", "16x8"): "ARG_MAX", ("sequence", "16x8"): "UNIDIRECTIONAL_SEQUENCE_LSTM"}
NEVER_EMITTED = {"EMBEDDING_LOOKUP", "L2_POOL_2D", "SVDF"}


@pytest.fixture(scope="module")
def models():
    """By function and mode. As a fixture, so that collecting the tests does not import TensorFlow."""
    pytest.importorskip("tensorflow")
    from converted_models import SHAPES, convert

    return {(function.__name__, mode): convert(function, mode) for function in SHAPES for mode in MODES}


def backends_for(function, mode):
    """A backend that can judge no layer of a model fails the check, so it is not asked."""
    takes_nothing = {
        "xnnpack": mode == "16x8" or function == "sequence",
        "tflite-micro": (function, mode) == ("sequence", "dynamic-range") or "tflite-micro" in WITHOUT_WHEEL,
    }
    return [name for name in ("c", "tflite", "tflite-optimized", *takes_nothing) if not takes_nothing.get(name)]


def test_the_models_use_every_operator_that_the_converter_emits(models):
    used = {node.operator for content in models.values() for node in read_graph(content).nodes}
    assert set(readers()) - used == NEVER_EMITTED


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("function", FUNCTIONS)
def test_every_layer_is_judged_exactly_and_none_is_blamed(cli, models, function, mode):
    (cli.folder / "model.tflite").write_bytes(models[function, mode])
    outcome = cli("check", "model.tflite", "-j1", *(f"-b{name}" for name in backends_for(function, mode)))
    assert outcome.status == 0, outcome.output
    model = outcome.report["model"]
    if layer := UNRUNNABLE.get((function, mode)):
        assert "whole model not judged" in model["verdict"]
        assert f". Node number 1 ({layer}) failed to prepare" in outcome.stdout
        return
    judged = {position for reach in model["reach"] if reach["backend"] != "c" for position in reach["exact"]}
    assert [layer for layer in model["layers"] if not layer["folded"] and layer["position"] not in judged] == []

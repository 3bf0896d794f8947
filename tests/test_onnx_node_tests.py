"""ONNX's own node tests against our reference. Their expected values are not ours."""

import warnings
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from onnx import TensorProto, numpy_helper

from opconform.formats.graph import LeftOut
from opconform.formats.onnx import read_model
from opconform.formats.onnx.nodes import readers
from opconform.model.reference import Layers, Reference
from opconform.model.source import ModelFile

NOT_IN_ONNX = {"MatMulNBits", "SimplifiedLayerNormalization"}  # onnxruntime's own
# Its divisor counts taps beyond the stated padding. onnxruntime's does not, and neither does ours: docs/guides/onnx.md.
COUNTS_WHAT_CEIL_ADDS = "test_averagepool_3d_dilations_large_count_include_pad_is_1_ceil_mode_is_True"


@pytest.fixture(scope="module")
def outcomes():
    """For each test of a node that we read: its operator, and how our outputs differ or why there are none."""
    from onnx.backend.test.case.node import collect_testcases

    with warnings.catch_warnings(action="ignore"):
        tests = [test for test in collect_testcases(None) if len(test.model.graph.node) == 1]
    return {test.name: (op, outcome_of(test)) for test in tests if (op := graph_of(test).nodes[0].op) in readers()}


def graph_of(test):
    return read_model(test.model.SerializeToString(), Path())


def as_array(x):
    return numpy_helper.to_array(x) if isinstance(x, TensorProto) else np.asarray(x)


def outcome_of(test):
    """Outputs that our operator lacks, such as a normalization's mean, are dropped."""
    graph, (inputs, wanted) = graph_of(test), test.data_sets[0]
    if not all(graph.tensors[index].is_numeric for index in (*graph.inputs, *graph.outputs)):
        return LeftOut("opconform reads no such tensors")
    values = dict(zip(graph.inputs, map(as_array, inputs), strict=True))
    try:
        ours = Reference(Layers(ModelFile(Path(), graph)), None, 0).ours(0, values).results
    except LeftOut as reason:
        if "does not give all of its outputs" not in str(reason):
            return reason
        node, outputs = test.model.graph.node[0], test.model.graph.output
        del node.output[list(node.output).index(outputs.pop().name) :]
        return outcome_of(test)
    try:
        for actual, expected in zip(ours, map(as_array, wanted[: len(ours)]), strict=True):
            np.testing.assert_allclose(actual, expected, test.rtol, test.atol, strict=True)
            assert expected.dtype.kind == "f" or (actual == expected).all()
    except AssertionError as error:
        return error
    return None


def test_the_reference_gives_every_expected_value(outcomes):
    failures = {name: str(error) for name, (_, error) in outcomes.items() if isinstance(error, AssertionError)}
    assert failures.keys() <= {COUNTS_WHAT_CEIL_ADDS}, failures


def test_every_operator_has_tests_and_over_half_are_cases(outcomes):
    passed = Counter(op for op, error in outcomes.values() if error is None)
    assert set(readers()) - set(passed) == NOT_IN_ONNX
    assert passed.total() > 0.5 * len(outcomes)

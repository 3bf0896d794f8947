"""The layers with state: the float bound stays tight, and a model's layer is judged with its state."""

import numpy as np

from built_in_specs import built_in
from model_helpers import Builder
from opconform import ops
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec

SPECS = ("lstm_sizes", "lstm_long", "lstm_variants", "lstm_activations", "lstm_layer_norm")


def float_cases(*names):
    templates = (template for file in built_in(*names) for template in load_spec(file).templates)
    return [generate_case(template) for template in templates if template.case.output.is_float]


def test_no_bound_of_the_suite_is_wide():
    for case in float_cases(*SPECS):
        assert max(bound.max() for bound in ops.operator("lstm").bound(case)) < 1e-3, case.id


def test_swapped_gates_and_a_dropped_state_leave_the_bound_of_a_long_sequence():
    op = ops.operator("lstm")
    for case in float_cases("lstm_long"):
        for name in ("two gates are swapped", "the initial state is ignored"):
            for misread in op.misreadings()[name](case):
                error = np.abs(ops.wide_references(misread)[0] - ops.wide_references(case)[0])
                assert (error > 100 * op.bound(case)[0]).any(), (case.id, name)


def test_a_layer_of_one_step_also_runs_on_the_state_that_it_leaves(cli):
    b = Builder()
    b.lstm(b.input([1, 1, 4], "float32"), 8)
    outcome = cli("check", b.save(cli), "-b", "tflite", "-j", 1)
    assert outcome.status == 0, outcome.output
    assert outcome.statuses == ["pass"] * 3
    assert [result["case"].split("/")[1] for result in outcome.results] == ["tensor", "frame2-tensor", "frame3-tensor"]

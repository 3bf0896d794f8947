"""Cases that claim to lie on a step of some rounding do lie there."""

from dataclasses import replace

import numpy as np
import pytest

from built_in_specs import loaded
from opconform import ops
from opconform.arithmetic.activations import sigmoids
from opconform.arithmetic.fixed_point import shift_half_away
from opconform.arithmetic.softmax import integers as softmax
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_spec


def cases_of(name):
    (spec,) = loaded(name)
    return [generate_case(template) for template in spec.templates]


def bits_below_16(multipliers):
    """Of the 31-bit multipliers; 2^15 is a tie."""
    return set(np.rint(np.frexp(multipliers)[0] * 2**31).astype(int) % 2**16)


def last_shift(monkeypatch, module, case):
    """How far into its step each value lies before the reference's last shift, and how wide a step is."""
    calls = []
    monkeypatch.setattr(module, "shift_half_away", lambda x, bits: calls.append((x, bits)) or shift_half_away(x, bits))
    ops.reference(case)
    x, bits = calls[-1]
    return (np.abs(x) + 2 ** (bits - 1)) % 2**bits, 2**bits


def test_one_more_or_one_less_in_any_sum_changes_its_mean():
    for case in cases_of("mean_fine_steps"):
        (x,) = case.inputs
        first_terms = np.zeros(x.shape, int)
        first_terms[:, 0, 0] = 1
        below, above = (
            ops.reference(replace(case, inputs=(replace(x, data=x.wide + nudge * first_terms),))) for nudge in (-1, 1)
        )
        assert ((below != above) | np.isin(above, case.output.bounds)).all(), case.id


def test_a_float32_multiplier_changes_a_mean():
    for case in cases_of("mean_fine_steps"):
        (x,), y = case.inputs, case.output
        slipped = replace(x, scale=float(np.float32(x.scale / y.scale)))
        assert (
            ops.reference(replace(case, inputs=(slipped,), outputs=(replace(y, scale=1.0),))) != ops.reference(case)
        ).any()


@pytest.mark.parametrize("op", ["conv", "depthwise_conv", "fully_connected"])
def test_wide_accumulators_get_multipliers_on_a_tie_and_just_below(op):
    found = set()
    for case in cases_of(f"{op}_fine_steps"):
        found |= bits_below_16(case.inputs[0].scales * case.inputs[1].scales / case.output.scales)
    assert {2**15 - 1, 2**15} <= found <= set(range(2**15 - 3, 2**15 + 3))


def test_hard_swish_gets_either_multiplier_on_a_tie():
    cases = cases_of("hard_swish_fine_steps")
    assert 2**15 in bits_below_16([case.inputs[0].scale / 3 for case in cases])
    assert {2**15 - 1, 2**15} <= bits_below_16([case.inputs[0].scale / case.output.scale for case in cases])


@pytest.mark.parametrize(("op", "attrs"), [("mean", "attrs: {axes: [0]}, "), ("hard_swish", "")])
def test_what_a_spec_states_is_not_moved(tmp_path, op, attrs):
    x = "{dtype: int8, shape: [3], data: [1, 20, 77], scale: 0.25}"
    path = tmp_path / "stated.yaml"
    path.write_text(f"op: {op}\ncases: [{{name: a, {attrs}values: fine_steps, inputs: [{x}], output: {{scale: 2}}}}]")
    (case,) = map(generate_case, load_spec(path).templates)
    assert (case.inputs[0].values.tolist(), case.inputs[0].scale, case.output.scale) == ([1, 20, 77], 0.25, 2)


def test_softmax_shares_are_the_first_or_the_last_of_a_step(monkeypatch):
    constants, ties, _ = cases_of("softmax_last_bits")
    place, width = last_shift(monkeypatch, softmax, constants)
    assert (place[:, :2, 1] == 0).all()
    assert (place[:, 2:, 1] == width[:, 2:, 0] - 1).all()
    place, width = last_shift(monkeypatch, softmax, ties)
    assert ((place[:, 1] == 0) | (place[:, 1] == width[:, 0] - 1)).all()


@pytest.mark.parametrize("op", ["tanh", "logistic"])
def test_a_sigmoid_lies_halfway_between_two_outputs(monkeypatch, op):
    for case in cases_of(f"{op}_last_bits"):
        assert 0 in last_shift(monkeypatch, sigmoids, case)[0], case.id

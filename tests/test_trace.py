"""`opconform show --at`: worked examples, and that a trace ends where the reference does."""

import re
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from built_in_specs import loaded
from opconform import ops
from opconform.arithmetic import USUAL
from opconform.arithmetic.fixed_point import shift_half_up
from opconform.arithmetic.profiles import profiles
from opconform.arithmetic.scaling.rescale import RESCALE
from opconform.core.case import Case
from opconform.core.numbers import exact, wide
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.explain.trace import trace_element
from opconform.explain.trace.index import parse_element
from opconform.generate.cases import generate_case
from opconform.ops.reads import Element
from opconform.run.one_case import find_case

DENSE = """
    op: fully_connected
    cases:
      - name: quarter
        inputs:
          - {dtype: int8, shape: [1, 2], data: [4, 2], scale: 0.5, zero_point: 1}
          - {dtype: int8, shape: [1, 2], data: [2, -4], scale: 0.5}
          - {dtype: int32, shape: [1], data: [3]}
        output: {scale: 1, zero_point: -3}
"""
NHWC = Tensor("int8", (1, 2, 3, 4), layout="NHWC")
WITH_NHWC = Case("t", "max_pool", {}, (NHWC,), (NHWC,))


def lines(outcome):
    assert outcome.status == 0, outcome.output
    return [" ".join(line.split()) for line in outcome.stdout.splitlines()[3:] if line]


def test_a_trace_shows_both_roundings(cli):
    assert lines(cli("show", "quarter", cli.write("dense.yaml", DENSE), "--at", "0")) == [
        "profile golden, arithmetic double_rounding",
        "x at stored - 1 (zero point) weight product",
        "[0, 0] 4 3 2 6",
        "[0, 1] 2 1 -4 -4",
        "sum 2",
        "bias 3",
        "accumulator 5",
        "multiplier 0.25 (float64_multiplier)",
        "rescale double_rounding, unrounded 1.25",
        "fixed point q 1073741824, shift -1: q · 2^-32",
        "round 5 · 1073741824 / 2^31 = 2.5 → 3 (a tie: upward)",
        "round 3 / 2^1 = 1.5 → 2 (a tie: away from zero)",
        "zero point 2 - 3 = -1",
        "clamp -1 stays: the range is [-128, 127]",
        "expected -1",
    ]


def test_a_backend_brings_its_arithmetic_and_ends_the_walk(cli):
    show = ("show", "quarter", cli.write("dense.yaml", DENSE), "--at", "[0, 0]", "-b", "tflite")
    own = lines(cli(*show))
    assert "round 1.25 → 1 (ties away from zero)" in own
    assert own[-2:] == ["expected -2", "tflite -2, as expected"]
    assert lines(cli(*show, "--profile", "golden"))[-2:] == ["expected -1", "tflite -2, off by -1 LSB: wrong"]


def test_padding_is_marked_and_a_stated_output_is_told_from_the_walk(cli):
    spec = """
        op: avg_pool
        cases:
          - name: edge
            attrs: {kernel: [1, 3], padding: same, activation: relu}
            inputs: [{dtype: int8, shape: [1, 2, 1, 2], layout: NCHW, data: [9, 9, -1, -2], scale: 1}]
            output: {shape: [1, 2, 1, 2], data: [9, 9, 7, 0]}
    """
    assert lines(cli("show", "edge", cli.write("pool.yaml", spec), "--at", "channel=1,column=0"))[2:] == [
        "[0, 1, 0, -1] padding, takes no part",
        "[0, 1, 0, 0] -1",
        "[0, 1, 0, 1] -2",
        "count 2 of 3 taps",
        "sum -3, of the stored values",
        "average mean_half_away, unrounded -1.5",
        "round -3 / 2 = -1.5 → -2 (a tie: away from zero)",
        "clamp -2 → 0, by saturation to [0, 127] (relu)",
        "expected 7 (stated; the steps above give 0)",
    ]


def test_an_int32_that_wraps_is_not_said_to_saturate(cli):
    operands = "{dtype: int32, shape: [], data: 2000000000}, {dtype: int32, shape: [], data: 2}"
    spec = cli.write("product.yaml", f"op: mul\ncases: [{{name: large, inputs: [{operands}]}}]")
    trace = lines(cli("show", "large", spec, "--at", "0"))
    assert trace[0] == "profile golden, arithmetic wraparound"
    assert trace[3] == "wrap 4000000000 → -294967296 (wraparound)"  # less 2^32


def test_a_float_walk_ends_with_its_bound(cli):
    operand = "{dtype: float32, shape: [], data: 2}"
    spec = cli.write("product.yaml", f"op: mul\ncases: [{{name: four, inputs: [{operand}, {operand}]}}]")
    # One term: 3 · 2^-23 · 4.
    assert lines(cli("show", "four", spec, "--at", "0"))[-3:] == [
        "result 4",
        "expected 4.0",
        "bound ±1.43e-06 around 4",
    ]


def test_a_new_step_is_traced_with_no_extra_work(cli):
    def eighth(acc, m, z):
        return z + shift_half_up(acc, 3)

    case, _ = find_case("quarter", [cli.folder / cli.write("dense.yaml", DENSE)])
    trace = trace_element(case, USUAL.using(RESCALE, eighth), Element(0, (0, 0)))
    assert ("  round", "5 / 2^3 = 0.625 → 1 (ties upward)") in trace.lines
    assert trace.value == -2


def test_an_element_in_a_simd_tail_takes_the_tail_s_arithmetic(cli):
    x = f"{{dtype: float32, shape: [9], data: {[2.5] * 9}}}"
    spec = f"op: quantize\ncases: [{{name: nine, inputs: [{x}], output: {{dtype: int8, scale: 1}}}}]"
    show = ("show", "nine", cli.write("q.yaml", spec), "--profile", "tflite-optimized", "--at")
    body, tail = lines(cli(*show, 7)), lines(cli(*show, 8))
    assert (body[-1], tail[-1]) == ("expected 2", "expected 3")
    assert tail[0].endswith("float64_quotient_half_away, in the scalar tail after vectors of 8")


@cache
def spread():
    """A few small cases of each spec."""
    specs = [[d for d in spec.templates if d.case.elements < 3000] for spec in loaded("*")]
    return [
        generate_case(template)
        for templates in specs
        for template in templates[:: len(templates) // 3 + 1]
        if not template.case.reject
    ]


def elements(case, count=1):
    flats = np.random.default_rng(case.elements).integers(case.output.size, size=count)
    return [tuple(map(int, np.unravel_index(flat, case.output.shape))) for flat in flats]


@pytest.mark.slow
@pytest.mark.parametrize("profile", profiles())
def test_traces_end_at_the_expected_value(profile):
    assert {case.op for case in spread()} == set(ops.operators())
    picks = list(profiles()[profile].values())
    for number, case in enumerate(spread()):
        arithmetic = picks[number % len(picks)](case, ops.operator(case.op).arithmetic(case))
        (index,) = elements(case)
        trace = trace_element(case, arithmetic, Element(0, index))
        expected = wide(ops.wide_references(case, arithmetic)[0].item(index))
        assert wide(trace.value) == expected, case.id
        label, text = trace.lines[-1]
        assert re.match(r"(.*→ )?([^ ,]+)", text)[2] == expected, (case.id, label, text)
        for label, text in trace.lines:
            if label == "  round" and (match := re.search(r"(-?[\d.]+)…? → (-?\d+) \((?!downward)", text)):
                assert abs(Fraction(match[1]) - int(match[2])) <= Fraction(1, 2), (case.id, text)


@pytest.mark.slow
def test_the_taps_are_the_inputs_and_add_up_to_the_accumulator():
    summed = 0
    for case in spread():
        if case.inputs[0].is_float and any(x.is_quantized for x in case.inputs):
            continue  # dynamic range: the taps are the input once it is quantized
        for index in elements(case, 2):
            trace = trace_element(case, ops.operator(case.op).arithmetic(case), Element(0, index), whole=True)
            for at, value, *_, note in trace.table[1:]:
                if "padding" not in note and at != "none":
                    held = case.inputs[0].values[tuple(map(int, re.findall(r"-?\d+", at)))]
                    assert value == str(held) or held.dtype.type(float(value)) == held, case.id
            told = dict(trace.lines)
            if trace.table and "accumulator" in told:
                products = sum(int(row[-2]) for row in trace.table[1:])
                assert products + int(told.get("bias", 0)) == int(told["accumulator"]), case.id
                summed += 1
    assert summed > 20


def test_a_long_window_is_abridged(cli):
    spec = "op: max_pool\ncases: [{name: long, attrs: {kernel: 100}, inputs: [{dtype: int8, shape: [1, 100, 1]}]}]"
    show = ("show", "long", cli.write("pool.yaml", spec), "--at", "0")
    assert "⋮ 88 more --all shows them" in lines(cli(*show))
    assert sum(line.startswith("[0, ") for line in lines(cli(*show, "--all"))) == 100


def test_a_near_tie_does_not_read_as_one():
    assert [exact(Fraction(n, 2**40)) for n in (5 * 2**39, 5 * 2**39 - 1, -1)] == [
        "2.5",
        "2.499999999…",
        "-0.000000000…",
    ]


@pytest.mark.parametrize(
    "text",
    ["0,1,2,3", " [0, 1, 2, 3] ", "(0 1 2 3)", "23", "Channel=3, row=1,column = 2", NHWC.name_element((0, 1, 2, 3))],
)
def test_an_index_has_many_spellings(text):
    assert parse_element(text, WITH_NHWC) == Element(0, (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "the output has shape"),
        ("0,1", "is 0,1,2,3 or batch=0,row=1,column=2,channel=3 or 23"),
        ("0,2,0,0", "row runs from 0 to 1"),
        ("-1", "a flat index runs from 0 to 23"),
        ("1.5", "that is no index"),
        ("0,1,,2,3", "that is no index"),
        ("0,row=1", "that is no index"),
        ("row=1", "also give column and channel"),
        ("row=1,row=0", "row is given twice"),
        ("colum=1", "did you mean 'column'"),
    ],
)
def test_a_bad_index_says_what_is_wrong(text, reason):
    with pytest.raises(UserError, match=reason):
        parse_element(text, WITH_NHWC)

"""Causes that only asking the backend can find."""

import re
import shlex
import textwrap
import zlib

import pytest

from opconform import ops
from opconform.explain.causes.theory import hypotheses
from opconform.explain.conditions.facts import Facts
from opconform.explain.conditions.outcomes import Outcomes
from opconform.explain.experiments import Experiments, OutOfTime
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template

CONVS = """
    op: conv
    matrix: {dtype: [int8], size: [[4, 5], [9, 3], [300, 9]], channels: [1, 3], kernel: [1, 3], stride: 1..2}
"""
CURVES = "op: logistic\nmatrix: {shape: [[9], [67]], values: [random, negative, ties], seed: 0..1}"


@pytest.fixture
def run(cli):
    def on(spec, change, *flags, head=""):
        """`change` may spoil y, the right output for the input x."""
        body = textwrap.indent(textwrap.dedent(change), "    ")
        start = "    x, y = case.inputs[0], ops.reference(case).copy()"
        source = (
            f"import numpy as np\nfrom opconform import ops\n{head}\ndef run(case):\n{start}\n{body}\n    return y\n"
        )
        return cli(
            "run", cli.write("a.yaml", spec), "-b", cli.write("mine.py", source), "-j1", "--shrink-time", 120, *flags
        )

    return on


def causes(outcome):
    return [finding["cause"] for finding in outcome.report["findings"]]


@pytest.mark.slow
def test_a_threshold_is_bisected(run):
    outcome = run(CONVS, "if x.shape[1] > 128: y += 3")
    assert causes(outcome) == ["fails when height ≥ 129; passes at 128, where 8 bits would overflow"]
    assert "x: int8 [1, 129, 1, 1]" in outcome.stdout


def test_one_case_is_enough_for_a_condition(run):
    outcome = run("op: relu\nmatrix: {shape: [5, 40]}", "if x.shape[-1] > 20: y += 3")
    (cause,) = causes(outcome)
    assert re.fullmatch(r".* off by the same amount; fails when .* ≥ 21; passes at 20", cause)


def test_a_trigger_in_sorted_values_is_not_taken_for_a_tail(run):
    ascending = ", ".join(f"1e{power}" for power in range(-4, 33, 2))
    spec = f"{CURVES}\ncases: [{{name: sorted, inputs: [{{dtype: float32, shape: [19], data: [{ascending}]}}]}}]"
    outcome = run(spec, "y[(x.data >= 1e28) & (x.data <= 2e38)] = np.nan")
    assert causes(outcome) == ["the wrong values are NaN; fails when x holds a value from 1e+28 to 2e+38"]
    assert "x = [1e+28]" in outcome.stdout


@pytest.mark.slow
def test_a_group_that_holds_two_faults_is_split(run):
    two = """
        if case.attrs["stride"] == (2, 2): y += 3
        elif x.channels == 3 and case.inputs[1].spatial == (3, 3): y -= 3
    """
    findings = run(CONVS, two).report["findings"]
    assert [each["count"] for each in findings] == [12, 3]
    assert "stride is 2×2" in findings[0]["cause"]
    assert ("channels = 3" in findings[1]["cause"], "kernel is 3×3" in findings[1]["cause"]) == (True, True)


def test_an_output_of_zeros_is_named(run):
    outcome = run("op: add\nmatrix: {shape: [[3], [2, 3], [2, 2, 3]], seed: 0..2}", "if y.ndim == 2: y *= 0")
    (cause,) = causes(outcome)
    assert re.fullmatch("the output is all zeros, as if it were not written; fails when .*rank.* = 2", cause)


def test_an_approximation_gets_its_error_and_flags_that_accept_it(run):
    change = "y += np.float32(3e-4) * np.cos(x.data)"
    (cause,) = causes(run(CURVES, change))
    size, flags = re.fullmatch(
        r"an approximation, off by at most (.*); if that is meant, run with (.*)", cause
    ).groups()
    assert float(size.split()[0]) < 0.02
    assert run(CURVES, change, *shlex.split(flags)).status == 0
    assert run(CURVES, change.replace("3e-4", "6e-4"), *shlex.split(flags)).status == 1


def test_a_fault_of_tflite_micro_is_named_as_such(run):
    spec = "op: add\nmatrix: {dtype: [int32, float32], shape: [[9], [4, 5]], activation: [none, relu, relu6]}"
    outcome = run(spec, "if x.dtype == 'int32': y = ops.reference(case.with_attrs(activation='none'))")
    (cause,) = causes(outcome)
    assert cause.startswith("the same output as TFLite Micro's known deviation int32_add_ignores_activation (The int32")
    everywhere = run(spec, "y = ops.reference(case.with_attrs(activation='none'))")
    assert causes(everywhere) == ["the activation is ignored"]


def test_a_leak_is_told_from_a_fault_of_the_case(run):
    outcome = run(CURVES, "calls.append(1)\nif len(calls) > 7: raise MemoryError('full')", head="calls = []")
    assert causes(outcome) == [
        "it depends on earlier cases: it passes alone in a new process, and fails after many cases, as with a leak"
    ]


def test_a_stale_cache_names_the_case_that_filled_it(run):
    cases = ", ".join(f"{{name: {n}, inputs: [{{dtype: float32, shape: [{size}]}}]}}" for n, size in ("a3", "b4", "c3"))
    outcome = run(f"op: tanh\ncases: [{cases}]", "y = cache.setdefault(x.shape, y)", head="cache = {}")
    assert [cause.rpartition(", and ")[2] for cause in causes(outcome)] == ["fails after a/a"]


def test_a_profile_that_would_fail_other_cases_is_not_suggested(run):
    spec = """
        op: max_pool
        matrix: {shape: [1, 4, 4, 2], kernel: 2, values: special, seed: 0..5}
        cases: [{name: infinite, attrs: {kernel: 1}, inputs: [{dtype: float32, shape: [1, 1, 1], data: [.inf]}]}]
    """
    head = "from opconform.arithmetic.profiles import variants_of\nmicro = variants_of('tflite-micro')['current']"
    as_micro = "y = ops.reference(case, micro(case, ops.operator(case.op).arithmetic(case)))"
    outcome = run(spec, f"if np.isnan(x.data).any(): {as_micro}", head=head)
    assert (outcome.status, "--profile" in "".join(causes(outcome))) == (1, False)


def test_a_fault_of_a_kernel_is_not_blamed_on_the_profile_s_variants(run):
    outcome = run(CURVES, "y += 1", "--profile", "xnnpack")
    assert (outcome.status, "no variant" in outcome.stdout, "no one variant" in outcome.stdout) == (1, False, False)


def test_the_terminal_has_a_line_for_each_further_group(run):
    names = ["abs", "neg", "relu", "relu6", "floor", "ceil", "round", "square"]
    outcome = run(f"op: {names}\nmatrix: {{shape: [5]}}", "raise ValueError(case.op)", "--shrink-time", 0)
    lines = outcome.stdout.partition("3 more groups; the HTML report has their cases:\n")[2].splitlines()
    assert [
        re.fullmatch(r" +1 error (\w+) on mine.py: no cause found; ValueError: \1", x) is not None for x in lines[:4]
    ] == [
        *[True] * 3,
        False,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("op", ops.operators())
def test_every_experiment_on_any_operator_is_a_valid_case(op):
    by_values = len(op) % 2
    templates = [fuzz_template(ops.operator(op), 1, number) for number in range(12)]
    templates.sort(key=lambda template: template.case.elements)
    case, asked = generate_case(templates[0]), []

    def ask(other):
        ops.check(other)
        ops.references(other)
        asked.append(other)
        if len(asked) > 400:
            raise OutOfTime
        is_unlucky = by_values and zlib.crc32(other.inputs[0].values.tobytes()) % 2
        return other is case or (other.output.size % 3 > 0 and not is_unlucky)

    others = [Facts(generate_case(template)) for template in templates[1:]]
    experiments = Experiments(ask, Outcomes([Facts(case), *others[:3]], others[3:]))
    experiments.start_from(case)
    experiments.necessary()
    assert len(asked) > 10


@pytest.mark.slow
def test_a_condition_that_holds_only_near_the_smallest_case_is_refuted(run):
    """Every failure of the run is along axis 0, but the fault lies in how many axes are kept."""
    spec = "op: sum\nmatrix: {shape: [[3, 4], [2, 3, 4], [2, 3, 4, 2]], axes: [[0], [0, 1]]}"
    (cause,) = causes(run(spec, "if y.ndim > 2: y += 3"))
    assert re.fullmatch(r".*; fails when the (output's rank|number of other axes) ≥ 3; passes at 2", cause)


@pytest.mark.parametrize("op", ops.operators())
def test_every_hypothesis_on_any_operator_can_be_computed(op):
    templates = (fuzz_template(ops.operator(op), 1, number) for number in range(4))
    case = generate_case(min(templates, key=lambda template: template.case.elements))
    for hypothesis in (each for each in hypotheses(op).values() if not each.last_resort):
        for other, arithmetic in hypothesis.valid_alternatives(case, ops.operator(op).arithmetic(case)):
            assert len(ops.wide_references(other, arithmetic)) == len(case.outputs)


def test_an_attribute_that_no_operator_lists_as_misread_is_named(run):
    spec = "op: cumsum\nmatrix: {shape: [[3, 4], [2, 3, 4]], axis: [0, 1, -1]}"
    assert causes(run(spec, "y = ops.reference(case.with_attrs(axis=0))")) == ["axis is taken as the first"]


def test_lengths_that_no_condition_fits_are_listed(run):
    spec = "op: softmax\nmatrix: {shape: [[2, 3..8]]}"
    (cause,) = causes(run(spec, "if x.shape[-1] in (3, 7, 17): y[...] = y[..., ::-1] / 2"))
    assert re.search(r"one case fails with [^;]* = 3, 7, 17 and passes with 2, 4, 6, 8, 16", cause), cause


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("y[x.data < 0] = x.data[x.data < 0] ** 2", "errors lie only where the input is negative"),
        (
            "r = y.reshape(-1, *y.shape[-1:]); r[len(r) // 4 * 4 :] = 9",
            "in the tail: the last n mod 4 rows",
        ),
        ("y[..., 16:] = 7", "the wrong values are all 7; errors lie only from channel 16 on"),
        ("y *= 1.5", "within a case, all wrong values are off by the same factor"),
        ("y += x.data.flat[0]", "within a case, all wrong values are off by the same amount"),
    ],
)
def test_wrong_values_are_described(run, change, words):
    (cause,) = causes(run("op: elu\nmatrix: {shape: [[4..7, 40], [9, 24]]}", change, "--shrink-time", 3))
    assert words in cause


def test_the_inputs_at_the_errors_are_given_as_a_range(run):
    spec = "op: sin\nmatrix: {shape: [900], values: -100..100}"
    (cause,) = causes(run(spec, "y[(abs(x.data) > 20) & (abs(x.data) < 50) & (x.size > 800)] += 3"))
    assert re.search(r"the magnitude of x is from 20(\.\d)? to (49\.\d|50) at all errors", cause), cause


def test_a_zero_point_that_is_subtracted_in_a_byte_is_named(run):
    spec = "op: dequantize\nmatrix: {dtype: int8, shape: [40], zero_point: [-100, 0, 70], seed: 0..1}"
    (cause,) = causes(run(spec, "y = (x.data - np.int8(x.zero_point)).astype(np.float32) * np.float32(x.scale)"))
    assert cause.startswith("an input less its zero point wraps around in 8 bits")


def test_a_profile_is_not_suggested_for_nan_alone(run):
    spec = "op: maximum\nmatrix: {shape: [30], values: [random, non_finite], seed: 0..4}"
    (cause,) = causes(run(spec, "b = case.inputs[1].data; y = np.where(x.data > b, x.data, b)"))
    assert cause == "NaN is lost; fails when a holds NaN"


def test_two_lengths_are_compared(run):
    spec = "op: resize_nearest\nmatrix: {shape: [[1, 2..6, 3..5, 2]], output_size: [[3, 4], [5, 2]]}"
    (cause,) = causes(run(spec, "if x.shape[1] > y.shape[2]: y += y ** 2"))
    height, width = r"x.shape\[(1|-3)\]", r"output_size\[-1\]"
    assert re.search(f"fails when ({height} > {width}|{width} < {height})$", cause), cause


def test_errors_at_ties_are_called_so(run):
    spec = "op: quantize\nmatrix: {shape: [60], values: ties, output_zero_point: [-20, 30], seed: 0..2}"
    change = """
        total = np.nan_to_num(x.data) / np.float32(case.output.scale) + np.float32(case.output.zero_point)
        y = np.trunc(total + np.copysign(0.5, total.astype(float))).clip(-128, 127).astype(y.dtype)
    """
    assert "one step off, and only at ties" in causes(run(spec, change))[0]


def causes_of_edit(cli, op, edit):
    """Run the built-in cases of an operator on a backend that computes an edited case."""
    head = "import numpy as np\nfrom opconform import ops\ndef run(case):\n    x = case.inputs[0]\n"
    return causes(cli("run", "-k", op, "-b", cli.write("mine.py", f"{head}    return ops.reference({edit})\n")))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("np.fmax(x.data, -np.inf)", "the maximum skips NaN"),
        ("np.maximum(x.data, np.finfo('f').min)", "the maximum starts from the least finite float"),
    ],
)
def test_nan_and_the_start_of_a_maximum_are_told_apart(cli, values, cause):
    edit = f"case.with_input(0, x.with_values({values})) if x.dtype == 'float32' else case"
    assert {each.partition(";")[0] for each in causes_of_edit(cli, "max_pool", edit)} == {cause}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("op", "edit", "cause"),
    [
        ("layer_normalization", "case.with_attrs(epsilon=1e-3)", "epsilon is taken as 1e-3"),
        ("batch_normalization", "case.with_attrs(epsilon=2 * case.attrs['epsilon'])", "epsilon is added twice"),
        ("squeeze", "ops.shaped(case.with_attrs(axes=()))", "axes is ignored"),
    ],
)
def test_a_misread_attribute_is_named_and_no_bounds_are_drawn_around_the_rest(cli, op, edit, cause):
    first, *others = causes_of_edit(cli, op, edit)
    assert first.startswith(cause)
    assert not any("≥" in each for each in others)

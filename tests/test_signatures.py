"""Operators that do not look like "x, perhaps weights, one output": generic code must read their declarations."""

import numpy as np
import pytest

from built_in_specs import loaded
from opconform import ops
from opconform.core.tensor import Tensor
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template
from opconform.judge.compare import compare
from opconform.judge.expected import Expectations

PLUGIN = """
    import numpy as np

    from opconform.plugin import *

    EXACT = False


    class Sum3(Elementwise):
        name, summary = "sum3", "a + b + c"
        inputs = (Operand("a"), Operand("b"), Operand("c"))
        outputs = (Output(quantized=Quantized.OWN),)
        types = ("quantized int8",)

        def real(self, case):
            return sum(x.real for x in case.inputs)

        def reference(self, case, arithmetic):
            y = case.output
            return clamp(np.rint(self.real(case) / y.scale) + y.zero_point, y, arithmetic)


    class EveryNth(Movement):
        name, summary = "every_nth", "x[::stride]"
        attributes = {"stride": count(1)}
        ranks = (1, 1)

        def output_shape(self, case):
            return (len(range(0, case.inputs[0].size, case.attrs["stride"])),)

        def reference(self, case, arithmetic):
            return case.inputs[0].wide[:: case.attrs["stride"]]


    class Cell(Operator):
        name, summary = "cell", "x, or its tanh"
        attributes = {"activation": choice("none", "tanh")}
        types = ("float32",)

        def reference(self, case, arithmetic):
            x = case.inputs[0].wide
            return np.tanh(x) if case.attrs["activation"] == "tanh" else x

        def bound(self, case):
            return np.array(1e-6)


    class Careless(Elementwise):
        name, summary = "careless", "it needs one scale for both inputs, and its signature does not say so"
        inputs = (Operand("a"), Operand("b"))

        def check(self, case):
            if case.inputs[0].scale != case.inputs[1].scale:
                raise InvalidCase("the scales differ")

        def reference(self, case, arithmetic):
            return np.maximum(*(x.wide for x in case.inputs))


    class Twice(Operator):
        name, summary = "twice", "x and a copy of it, under one bound"
        outputs = (Output("first"), Output("copy", exact=EXACT))
        types = ("float32",)

        def reference(self, case, arithmetic):
            return [case.inputs[0].wide] * 2

        def bound(self, case):
            return np.array(1.0)


    class Decode(Operator):
        name, summary = "decode", "the real values, in a float of any width"
        inputs = (Operand("x", Quantized.PER_AXIS, types=("quantized int4", "quantized int8")),)
        outputs = (Output("y", Quantized.NEVER, types=("float32", "float16", "bfloat16")),)
        attributes = {"label": Parameter(str, "", "any text")}

        def reference(self, case, arithmetic):
            return case.inputs[0].real


    OPERATORS = (Sum3(), EveryNth(), Cell(), Careless(), Twice(), Decode())
"""
REFERENCE = "import numpy as np\nfrom opconform.backends.reference import run as reference\n"


@pytest.fixture
def project(cli):
    cli.write("plugin.py", PLUGIN)
    cli.write("opconform.yaml", "plugins: [plugin.py]")
    return cli


def backend(cli, expression):
    """A backend that gives this expression of the right output `y`."""
    return cli.write("mine.py", f"{REFERENCE}def run(case):\n    y = reference(case)\n    return {expression}\n")


def cases_of(op):
    templates = [template for spec in loaded(f"{op}_*") for template in spec.templates if template.case.op == op]
    return [*map(generate_case, templates), *(generate_case(fuzz_template(ops.operator(op), 0, n)) for n in range(60))]


def test_the_operands_of_maximum_share_what_is_drawn():
    quantized = [case for case in cases_of("maximum") if case.output.is_quantized]
    assert [case.id for case in quantized if len({x.quantization for x in case.tensors}) > 1] == []
    assert len({case.output.scale for case in quantized}) > 50


def test_a_case_that_is_invalid_once_drawn_is_no_backend_s_fault(project):
    outcome = project("run", project.write("s.yaml", "op: careless\nmatrix: {dtype: int8, shape: [4]}"), "-b", "numpy")
    assert (outcome.status, outcome.report) == (2, None)
    assert "is invalid once its values are drawn: the scales differ" in outcome.stderr


def test_indices_stay_within_their_axis_and_meet_both_ends():
    ends = set()
    for case in cases_of("gather"):
        x, indices = case.inputs
        length = x.shape[case.attrs["axis"]]
        assert 0 <= indices.values.min() <= indices.values.max() < length, case.id
        ends |= {(length, int(indices.values.min())), (length, int(indices.values.max()))}
    assert {(300, 0), (300, 299)} <= ends


def test_an_index_past_the_axis_is_an_error_in_the_spec_and_rejected_in_c(cli):
    case = "{name: far, inputs: [{dtype: float32, shape: [3]}, {dtype: int32, shape: [1], data: [3]}]%s}"
    refused = cli("run", cli.write("s.yaml", f"op: gather\ncases: [{case % ''}]"))
    assert refused.status == 2
    assert refused.stderr.startswith("s.yaml:2: case 'far': indices holds 3; its values run from 0 to 2 here. To test")
    rejected = cli("run", cli.write("s.yaml", f"op: gather\ncases: [{case % ', output: reject'}]"), "-bc", "-bnumpy")
    assert rejected.statuses == ["pass", "pass"]


def test_a_third_input_has_a_quantization_of_its_own(project):
    spec = project.write("s.yaml", "op: sum3\nmatrix: {dtype: int8, shape: [40], seed: 0..4, c_zero_point: 7}")
    spy = f"""{REFERENCE}def run(case):
    assert len({{x.scale for x in case.inputs}}) == 3 and case.inputs[2].scale < 1
    assert (case.inputs[2].dtype, case.inputs[2].zero_point) == ("int8", 7)
    return reference(case)
"""
    assert project("run", spec, "-b", project.write("spy.py", spy)).statuses == ["pass"] * 5


def test_a_stride_needs_no_window(project):
    spec = project.write("s.yaml", "op: every_nth\nmatrix: {shape: [12], stride: 1..3}")
    outcome = project("run", spec, "-b", backend(project, "case.inputs[0].data[: len(y)]"))
    assert (outcome.status, sorted(outcome.statuses)) == (1, ["fail", "fail", "pass"])
    assert "Smallest case: every_nth, stride 2; x: float32 [3]" in outcome.stdout


def test_an_activation_need_not_be_a_fused_one(project):
    spec = project.write("s.yaml", "op: cell\nmatrix: {shape: [9], activation: tanh}")
    assert project("run", spec, "-b", backend(project, "np.tanh(case.inputs[0].data)")).statuses == ["pass"]
    assert project("run", spec, "-b", backend(project, "case.inputs[0].data")).statuses == ["fail"]


def test_a_trace_of_batch_matmul_names_the_row_and_the_column(cli):
    spec = """
        op: batch_matmul
        cases:
          - name: m
            attrs: {transpose_b: true}
            inputs:
              - {dtype: float32, shape: [2, 2, 2], data: [1, 2, 3, 4, 5, 6, 7, 8]}
              - {dtype: float32, shape: [3, 2], data: [10, 20, 30, 40, 50, 60]}
    """
    shown = cli("show", "s/m", cli.write("s.yaml", spec), "--at", "1,0,2").stdout
    lines = [" ".join(line.split()) for line in shown.splitlines()]
    assert [line for line in lines if line.startswith(("[", "sum"))] == [
        "[1, 0, 0] 5.0 50.0 250 with b[2, 0]",
        "[1, 0, 1] 6.0 60.0 360 with b[2, 1]",
        "sum 610",
    ]


def test_a_trace_does_not_guess_what_an_operator_reads(project):
    spec = project.write("s.yaml", "op: cell\ncases: [{name: c, inputs: [{dtype: float32, shape: [2]}]}]")
    assert "unknown: cell does not say which of them" in project("show", "s/c", spec, "--at", "1").stdout


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("y", None),
        ("np.ones_like(y)", "output[1] is True, expected False (tolerance: exact)"),
        ("(y * np.uint8(255)).view(bool)", "output[0] is the byte 255, expected True"),
    ],
)
def test_a_bool_output_is_exact_under_any_tolerance(cli, expression, message):
    outcome = cli("run", "-k", "less_examples/equal_is_not_less", "-b", backend(cli, expression), "--lsb", 1)
    (result,) = outcome.results
    assert message in result["message"] if message else result["status"] == "pass"


def test_a_float16_keeps_its_fraction(cli):
    select = ("run", "-k", "add_float16/ties_go_to_even", "-b")
    assert cli(*select, "numpy", "-b", "c", "-b", "tflite").statuses == ["pass"] * 3
    (result,) = cli(*select, backend(cli, "np.trunc(y)")).results
    assert "output[0] is 1.0, expected 1.75" in result["message"]


@pytest.mark.parametrize(
    ("total", "last_in", "first_out"),
    [(2049, 2050, 2052), (2048.5, 2048, 2050), (2**-20, 2**-20, 0)],
    ids=["a tie", "a quarter step", "a subnormal"],
)
def test_a_float16_sum_may_be_off_by_half_a_step(total, last_in, first_out):
    a = np.float16([min(total, 2048)])
    inputs = [Tensor("float16", (1,), x) for x in (a, np.float16([total - float(a[0])]))]
    (expected,) = Expectations(ops.shaped(ops.assemble("t", ops.operator("add"), {}, inputs))).golden
    assert not compare(np.float16([last_in]), expected, None)
    assert compare(np.float16([first_out]), expected, None)


@pytest.mark.parametrize(("error", "status"), [(1, "pass"), (2, "fail"), (100, "fail")])
def test_int64_is_compared_to_its_last_bit(cli, error, status):
    assert float(2**60 + 100) == float(np.int64(2**60))
    outcome = cli("run", "-k", "maximum_examples/int64", "-b", backend(cli, f"y + [{error}, 0]"), "--lsb", 1)
    assert outcome.statuses == [status]


@pytest.mark.parametrize(
    ("expression", "message"),
    [
        ("[y[0], y[1] + 1]", "part1[0, 0] is 4, expected 3"),
        ("y[::-1]", "also wrong: part1"),
        ("[y[0]]", "outputs"),
    ],
)
def test_every_output_is_judged(cli, expression, message):
    outcome = cli("run", "-k", "split_examples/last_axis", "-b", backend(cli, expression))
    assert outcome.status == 1
    assert message in outcome.results[0]["message"]


def test_one_output_s_bound_never_serves_another(project):
    run = ("run", project.write("s.yaml", "op: twice\nmatrix: {shape: [3]}"), "-b")
    run += (backend(project, "[y[0] + 0.5, y[1] + 0.5]"),)
    assert "must return a list with one for each" in project(*run).stderr
    project.write("plugin.py", PLUGIN.replace("EXACT = False", "EXACT = True"))
    assert project(*run).results[0]["message"].startswith("3 of 3 values differ, by up to 0.5: copy[")


@pytest.mark.parametrize(("of", "statuses"), [("", ["xfail", "fail"]), (", of: part1", ["fail", "xfail"])])
def test_a_deviation_excuses_only_the_output_that_it_names(cli, of, statuses):
    entry = f"{{name: d, when: {{op: split}}, output: {{distance: {{lsb: 1}}{of}}}, reason: r, versions: v}}"
    cli.write("known.yaml", f"format: 2\ndeviations: [{entry}]")
    cli.write("opconform.yaml", "backends: {mine: {backend: mine.py, deviations: known.yaml}}")
    for expression, status in zip(["[y[0] + 1, y[1]]", "[y[0], y[1] + 1]"], statuses, strict=True):
        backend(cli, expression)
        assert cli("run", "-k", "split_examples/last_axis").statuses == [status]


@pytest.mark.parametrize(
    "condition", ["x.block_size", "np.ptp(x.zero_points)", "y.dtype == 'bfloat16'", "x.dtype == 'int8'"]
)
def test_the_fuzzer_draws_all_that_a_signature_allows(project, condition):
    mine = backend(project, f"y * 0 if (x := case.inputs[0]) and ({condition}) else y")
    outcome = project("fuzz", "-k", "decode", "-b", mine, "--cases", 150, "--seed", 1, "--shrink-time", 0, "-j", 1)
    assert (outcome.status, "pass" in outcome.stdout) == (1, True), outcome.output

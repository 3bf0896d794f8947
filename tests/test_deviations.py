"""A known deviation excuses one failure, and nothing else."""

import re
from pathlib import Path

import numpy as np
import pytest

from built_in_specs import built_in, loaded
from opconform import ops
from opconform.backends import DEVIATIONS
from opconform.core.result import Reply
from opconform.errors import UserError
from opconform.execute.discovery import Source
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template
from opconform.generate.suite import load_spec
from opconform.judge.deviations import matching
from opconform.judge.deviations.arithmetics import arithmetic_names, predictions
from opconform.judge.deviations.reading import read_deviations
from opconform.judge.expected import Expectations
from opconform.run.backends import BackendUnderTest
from opconform.run.batch import verdicts
from opconform.spec.suite import find_specs

TESTS = Path(__file__).parent
RUNTIMES = (
    *("tflite", "tflite-micro", "tflite-optimized", "tensorflow-lite", "xnnpack"),
    *("tensorflow", "onnxruntime-without-vnni", "onert", "deepboof", "acl"),
    *("pytorch", "executorch", "executorch-xnnpack", "openvino", "openvino-tflite", "opencv", "litert-gpu"),
)
SPECS = """
    gather_examples less_broadcast less_large_scales maximum_broadcast
    add_activations add_extreme_scales add_overflow avg_pool_3d_long_strides avg_pool_rounding conv_examples
    conv_narrow_bias conv_shifts depthwise_conv_activations depthwise_conv_long_axes dequantize_types
    fully_connected_huge_factors fully_connected_int16_overflow fully_connected_quantization hard_swish_extreme_scales
    hard_swish_special_floats l2_pool_acl_3d_zeros logistic_extreme_scales logistic_floats logistic_huge_floats
    max_pool_acl_wide_stride max_pool_special_floats mean_long_rows mean_overflow mul_overflow quantize_overflow
    relu6_every_value relu6_overflow reshape_examples resize_bilinear_huge_axes resize_bilinear_infinities
    resize_bilinear_values softmax_long_rows softmax_long_wide_rows strided_slice_huge_strides
    batch_matmul_dynamic_batches batch_matmul_narrow_weights depthwise_conv_int4 dequantize_along_axes
    fully_connected_blocks l2_normalization_long_rows log_softmax_long_rows lstm_integer_variants lstm_saturation
    reduce_max_truth_values cached_attention_masks
"""

OPEN_THROUGHOUT = (
    *("int16_greater_is_not_prepared", "plain_int16_is_never_unequal", "slice_stops_at_four_axes"),
    *("top_k_and_lookups_misread_their_input", "grouped_1x1_ignores_its_stride", "rows_are_not_cut"),
    *("clipped_scalar_is_not_written", "long_16_bit_rows_get_wrong_moments"),
    "real_range_overflows",  # it gives a few values, whatever they are
)
OPEN_CASES = {  # each element of these is one that the deviation leaves open, or predicts as the garbage has it
    ("sine_of_huge_angles_is_unbounded", "cos_floats/70623a4da56d"),
    ("float16_is_summed_in_float16", "sum_long_axes/b26fe9e36364"),
    ("operand_beside_a_constant_is_misread", "less_broadcast/0477a70bd1dd"),  # all false, as the noise of bools is
    ("operand_beside_a_constant_is_misread", "less_broadcast/63e9b06bb14b"),
    ("int16_order_ignores_scales", "less_equal_gaps/9be75ceeedb6"),  # its stored values give all true
    ("not_finite_is_undefined", "less_broadcast/0477a70bd1dd"),
    ("not_finite_is_undefined", "max_pool_special_floats/infinities"),
}


@pytest.fixture(scope="module")
def cases():
    files = [*built_in(*SPECS.split()), *find_specs([TESTS / "fuzzed", TESTS / "deviating"])]
    templates = [template for file in files for template in load_spec(file).templates]
    smallest = set(
        re.findall(r"^opconform \w+ (\S+/\S+) -b", (TESTS.parent / "docs/reference/faults.md").read_text(), re.M)
    )
    specs = loaded(*sorted({id.partition("/")[0] for id in smallest}))
    templates += [template for spec in specs for template in spec.templates if template.id in smallest]
    return list(map(generate_case, templates))


def garbage(case):
    """Wrong answers that no deviation describes, by name."""
    (right, *others), random = ops.references(case), np.random.default_rng(0)
    if case.output.is_float:
        noise, constant = random.normal(0, far := min(1e9, case.output.bounds[1] / 8), right.shape), far
    else:
        noise, constant = random.integers(*case.output.bounds, right.shape), 42
    outputs = {
        "noise": np.asarray(noise, right.dtype),
        "a constant": np.full_like(right, constant),
        "another dtype": right.astype(np.float64),
        "another shape": right.reshape(*right.shape, 1, 1, 1),
    }
    return {
        **{name: Reply("output", (values, *others)) for name, values in outputs.items()},
        "another signal": Reply("crash", message="killed by SIGTRAP (Trace/breakpoint trap)"),
        "an exception": Reply("error", message="NameError: name 'y' is not defined"),
        "a stray write": Reply("fault", cause="a write past the output", faulty_outputs=(right, *others)),
    }


def comes_from_unset_memory(deviation, case, kind):
    """Whether every element of the output does."""
    if deviation == "pool_activation_end_overflows":  # they are all clamped to an end that was never set
        return kind == "a constant"
    if deviation == "conv_ignores_groups":  # each channel has weights from past the filter's end
        return kind in ("noise", "a constant") and case.output.is_float and max(case.attrs["dilation"]) == 1
    if deviation == "int16_depthwise_does_not_unpack_int4":  # each channel's later taps lie past the packed weights
        return kind in ("noise", "a constant") and case.inputs[1].size > case.output.shape[-1]
    if deviation == "int16_with_a_scale_of_1_is_cast":  # float32 has lost the low bits that the cast keeps
        return kind in ("noise", "a constant") and np.abs(ops.wide_reference(ops.in_floats(case))).min() > 2**20
    if deviation == "comparison_stops_at_four_axes":  # all but the first, which is right half of the time
        return kind in ("noise", "a constant")
    return kind in ("noise", "a constant") and (deviation in OPEN_THROUGHOUT or (deviation, case.id) in OPEN_CASES)


@pytest.mark.parametrize("name", RUNTIMES)
@pytest.mark.slow
def test_garbage_fails_on_the_cases_of_every_built_in_deviation(cases, name):
    deviations = read_deviations(DEVIATIONS / f"{name}.yaml")
    under_test = BackendUnderTest(Source(name, name), 1, name.removesuffix("-without-vnni"), deviations=deviations)
    met, excused = [], []
    for case in cases:
        names = [deviation.name for deviation in matching(deviations, case)]
        if all(met.count(each) >= 4 for each in names):
            continue
        met += names
        expectations = Expectations(case)
        for kind, reply in garbage(case).items():
            for result in verdicts(under_test, case, expectations, reply):
                if result.status == "xfail" and not comes_from_unset_memory(result.deviation, case, kind):
                    excused.append((result.deviation, case.id, kind))
    assert excused == []
    assert set(met) == {deviation.name for deviation in deviations}


def test_those_files_hold_every_built_in_deviation_and_none_is_open():
    tried = {each.reason for name in RUNTIMES for each in read_deviations(DEVIATIONS / f"{name}.yaml")}
    every = [deviation for file in DEVIATIONS.rglob("*.yaml") for deviation in read_deviations(file)]
    assert {deviation.reason for deviation in every} == tried
    assert [deviation.name for deviation in every if deviation.record().open_to] == []


@pytest.mark.slow
def test_any_arithmetic_may_be_named_for_any_case():
    templates = [fuzz_template(op, 1, number) for op in ops.operators().values() for number in range(12)]
    for case in (generate_case(template) for template in templates if template.case.elements < 2000):
        expectations = Expectations(case)
        first, golden = expectations.golden[0], expectations.arithmetic
        with np.errstate(all="ignore"):
            found = [each for name in arithmetic_names() for each in predictions([name], (), first, golden)]
            assert {each.expected.values.dtype.name for each in found} == {case.output.dtype}
            assert case.output.shape in {each.expected.values.shape for each in found}  # a few faults give another


def borrowing(cli, runtime, body):
    """A backend with a runtime's profile and deviations, which spoils the reference's output `y`."""
    return cli.write(
        "kernels.py",
        f"""
        import numpy as np
        from opconform.backends.reference import run as reference
        PROFILE, DEVIATIONS = {runtime!r}, {str(DEVIATIONS / f"{runtime}.yaml")!r}
        def run(case):
            x, y = case.inputs[0].data, reference(case)
            {body}
            return y
        """,
    )


@pytest.mark.parametrize(
    ("runtime", "spec"),
    [("onnxruntime", "logistic_floats"), ("tflite-micro", "relu6_every_value"), ("onert", "quantize_overflow")],
)
def test_a_run_fails_on_garbage(cli, runtime, spec):
    run = cli("run", *built_in(spec), "-b", borrowing(cli, runtime, "y[...] = 42"), "-j1", "--shrink-time", 0)
    assert (run.status, set(run.statuses)) == (1, {"fail"})
    assert any("does not explain" in result["message"] for result in run.results)


def test_only_the_elements_from_unset_memory_are_exempt(cli):
    spec = built_in("max_pool_acl_wide_stride")
    unwritten = cli("run", *spec, "-b", borrowing(cli, "acl", "y[..., 1] ^= 64"), "-j1", "--shrink-time", 0)
    written = cli("run", *spec, "-b", borrowing(cli, "acl", "y[..., 0] ^= 64"), "-j1", "--shrink-time", 0)
    assert "xfail" in unwritten.statuses
    assert "xfail" not in written.statuses


def test_the_nan_of_xnnpack_s_logistic_is_met_and_names_its_cpu(cli):
    """Only a CPU with AVX-512 gives it, so a stand-in does here."""
    spec, spoil = built_in("logistic_huge_floats"), "y[(abs(x) > 5.6e26) & (abs(x) < {})] = np.nan"
    run = cli("run", *spec, "-b", borrowing(cli, "xnnpack", spoil.format(2.2e38)), "-j1")
    assert (run.status, run.statuses, run.report["backends"][0]["variant"]) == (0, ["xfail", "xfail"], "avx512")
    assert cli("run", *spec, "-b", borrowing(cli, "xnnpack", spoil.format("np.inf")), "-j1").status == 1


RELU = "op: relu\ncases: [{name: x, inputs: [{dtype: float32, shape: [2, 3], data: [-2, -1, 0, 1, 2, 3]}]}]"


@pytest.fixture
def own(cli):
    """Runs a relu that ends in `body`, under one deviation with these keys."""

    def run(keys, body, format="format: 2"):
        cli.write(
            "known.yaml", f"{format}\ndeviations: [{{name: mine, when: {{op: relu}}, reason: r, versions: v, {keys}}}]"
        )
        head = "import os, numpy as np\nDEVIATIONS = 'known.yaml'\ndef run(case):\n    x = case.inputs[0].data\n    "
        return cli("run", cli.write("a.yaml", RELU), "-b", cli.write("k.py", head + body), "-j1", "--shrink-time", 0)

    return run


@pytest.mark.parametrize(
    ("keys", "known", "other"),
    [
        ("output: {distance: {atol: 0.5}}", "return x.clip(0) + 0.5", "return x.clip(0) + 0.75"),
        ("output: {elements: {input: < 0}}", "return x", "return x - 1"),
        ("output: {elements: {from_row_end: 0}}", "return x.clip(0) + np.float32([0, 0, 1])", "return x.clip(0) + 1"),
        ("output: {elements: {index: 0..1}, values: nan}", "return np.where(x < 0, np.nan, x)", "return x"),
        ("output: {distinct_values: 1}", "return x * 0 + 7", "return x + 7"),
        ("output: {dtype: float64}", "return x.clip(0).astype(float)", "return x.astype(float)"),
        ("output: {shape: [-1]}", "return x.clip(0).ravel()", "return x.clip(0).T.ravel()"),
        ("output: {shape: [-1]}", "return x.clip(0).ravel()", "return x.clip(0).reshape(3, 2)"),
        ("output: any", "return x * 9", "return x.clip(0).ravel()"),
        ("status: error, symptom: ValueError", "raise ValueError(1)", "raise NameError(1)"),
        ("status: crash, symptom: SIGABRT", "os.abort()", "os.kill(os.getpid(), 11)"),
        ("status: [crash, fail], symptom: SIGABRT", "os.abort()", "return x"),
    ],
)
def test_a_deviation_excuses_what_it_states(own, keys, known, other):
    assert own(keys, known).statuses == ["xfail"]
    refused = own(keys, other)
    assert refused.status == 1
    assert "known deviation mine does not explain" in refused.results[0]["message"]


def test_a_case_with_no_affected_element_simply_passes(own):
    assert own("output: {elements: {input: < -5}}", "return x.clip(0)").statuses == ["pass"]
    assert own("output: {elements: {input: < 0}}", "return x.clip(0)").statuses == ["xpass"]


@pytest.mark.parametrize("format", ["format: 1", ""])
def test_an_entry_of_format_1_works_and_is_pointed_out(own, format):
    run = own("", "return x.ravel()", format)
    assert (run.status, run.statuses) == (0, ["xfail"])
    assert "Warning: known deviation mine excuses any output" in run.stdout
    assert "excuses any crash" in own("status: crash", "os.abort()", format).stdout


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('when: {op: add, activation: "!= nnoe"}, output: any', "activation is never 'nnoe'; did you mean 'none'?"),
        ("when: {op: softmax.}, output: any", "op is never 'softmax.'; did you mean 'softmax'?"),
        ("when: {op: add, dtype: [int8, int9]}, output: any", "dtype is never 'int9'"),
        ("when: {op: add, quantized: ture}, output: any", "did you mean 'true'?"),
        ("when: {op: add, dtype: '> int8'}, output: any", "it takes a word"),
        ("when: {op: add, rank: '!= four'}, output: any", "it takes a number"),
        ("when: {op: add, scale: '!= nan'}, output: any", "it takes a number"),
        ("when: {op: add, rank: 4..2}, output: any", "it takes a number"),
        ("when: {op: add, size: ['>= 100', '<= 200']}, output: any", "always holds"),
        ("when: {op: add, dtype: ['!= int8', '!= int16']}, output: any", "always holds"),
        ("when: {op: []}, output: any", "the list is empty"),
        ("when: {op: add}, variants: [avx3], output: any", "there is no variant 'avx3'"),
        ("when: {op: add}", "would excuse any fail; add `output`"),
        ("when: {op: add}, status: crash", "would excuse any crash; add `symptom`"),
        ("when: {op: add}, status: crash, symptom: ' '", "symptom is"),
        ("when: {op: add}, output: {}", "it takes arithmetic, elements"),
        ("when: {op: add}, output: {elements: {}}", "elements has no condition"),
        ("when: {op: add}, output: {elements: {colunm: 0}}", "did you mean 'column'?"),
        ("when: {op: add}, output: {arithmetic: wraped_result}", "did you mean 'wrapped_result'?"),
    ],
)
def test_a_mistake_is_an_error_with_its_line(tmp_path, entry, message):
    (path := tmp_path / "known.yaml").write_text(
        f"format: 2\ndeviations:\n  - {{name: a, reason: r, versions: v, {entry}}}"
    )
    with pytest.raises(UserError, match=r"known.yaml:3: ") as error:
        read_deviations(path)
    assert message in str(error.value)


def test_conditions_take_any_letter_case_and_tflite_s_names(tmp_path):
    when = "{op: MAX_POOL_2D, layout: nhwc, dtype: '!= output_dtype'}", "{op: Max_Pool_2D, layout: NHWC}"
    entries = ", ".join(f"{{name: d{i}, reason: r, versions: v, when: {each}}}" for i, each in enumerate(when))
    (path := tmp_path / "known.yaml").write_text(f"deviations: [{entries}]")
    case = generate_case(load_spec(TESTS / "deviating/fine_pool.yaml").templates[0])
    assert [deviation.name for deviation in matching(read_deviations(path), case)] == ["d1"]


def test_a_case_that_corrupts_memory_is_its_worker_s_last(cli):
    source = """
        import os

        DEVIATIONS, corrupt = "known.yaml", []

        def run(case):
            if corrupt:
                os.abort()
            corrupt.extend([case.id] * (case.output.size > 2))
            return case.inputs[0].data.clip(0)
    """
    entry = "name: d, when: {op: relu, size: '> 2'}, status: crash, symptom: SIGSEGV, reason: r, versions: v"
    run = ("run", cli.write("s.yaml", "op: relu\nmatrix: {shape: [[3], [1], [4], [2]]}"), "-j", 1, "--shrink-time", 0)
    for key, statuses in [("", {"xpass", "crash"}), (", corrupts_memory: true", {"xpass", "pass"})]:
        cli.write("known.yaml", f"format: 2\ndeviations: [{{{entry}{key}}}]")
        assert set(cli(*run, "-b", cli.write("mine.py", source)).statuses) == statuses

"""Behaviours admit correct fast kernels and nothing much else, and a failure that one explains names it."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import fast_kernels
from opconform import ops
from opconform.arithmetic.profiles import variants_of
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.judge.expected import Expectations
from opconform.judge.tolerance import outside

LAYERS = """
    op: conv
    matrix: {dtype: [float32], size: [[9, 9]], channels: 1..3, kernel: 3, filters: 4, padding: [same, valid]}
"""
KERNELS = {
    "tf32-inputs": "product=tf32_product",
    "bfloat16-inputs": "product=bfloat16_product",
    "float16-accumulation": "product=float16_product",
    "winograd": "tile=8",
}
# 0.25 times these lies at 1.25, at ties, and next to one.
QUANTIZED = """
    op: quantize
    cases:
      - name: quarters
        inputs: [{dtype: int8, scale: 1, shape: [6], data: [5, 2, 6, -2, 3, 100]}]
        output: {dtype: int8, scale: 4}
"""


def backend(cli, arguments, change=""):
    source = f"""
        import sys
        sys.path.append({str(Path(__file__).parent)!r})
        from fast_kernels import *
        def run(case):
            y = layer(case, {arguments})
            {change}
            return y
        """
    return cli.write("fast.py", source)


@pytest.fixture
def run(cli):
    cli.write("layers.yaml", LAYERS)
    return lambda kernels, *flags: cli("run", "layers.yaml", "-b", kernels, "-j1", "--shrink-time", "0", *flags)


@pytest.mark.parametrize("behaviour", KERNELS)
def test_a_fast_kernel_is_told_its_behaviour_and_passes_with_it(cli, run, behaviour):
    kernels = backend(cli, KERNELS[behaviour])
    causes = set(run(kernels).having("fail", "cause").values())
    assert [cause.endswith(f"if that is meant, run with --profile {behaviour}") for cause in causes] == [True]
    declared = run(kernels, "--profile", behaviour)
    assert (declared.status, {result["tolerance"] for result in declared.results}) == (
        0,
        {f"derived bound, with {behaviour}"},
    )


@pytest.mark.parametrize("behaviour", KERNELS)
def test_a_behaviour_does_not_admit_a_wrong_element(cli, run, behaviour):
    kernels = backend(cli, KERNELS[behaviour], "y.flat[np.abs(y).argmax()] *= 1.05")
    faulty = run(kernels, "--profile", behaviour)
    assert set(faulty.statuses) == {"fail"}
    assert "--profile" not in run(kernels).stdout.replace("opconform run", "")


@pytest.mark.parametrize("narrower", ["tf32-inputs", "winograd", "flush-to-zero"])
def test_a_narrower_behaviour_does_not_admit_bfloat16(cli, run, narrower):
    assert set(run(backend(cli, KERNELS["bfloat16-inputs"]), "--profile", narrower).statuses) == {"fail"}


def floats(values, **fields):
    values = np.asarray(values, np.float32)
    return Tensor("float32", values.shape, values, **fields)


def wrong(profile, op, inputs, actual, **attrs):
    case = ops.shaped(ops.assemble("case", ops.operator(op), attrs, inputs))
    actual = actual(case) if callable(actual) else np.asarray(actual, case.output.dtype)
    return outside(actual, Expectations(case).for_profile(variants_of(profile)[""])[0], None).ravel().tolist()


def test_flush_to_zero_admits_flushed_inputs_and_results_but_no_other_zero():
    operands = [floats([1e-40, 1e-20, 1e-10, 1e-40]), floats([1e30, 1e-20, 1e-10, 1e30])]
    assert wrong("golden", "mul", operands, [0, 0, 0, 1e-10])[::2] == [True, True]
    assert wrong("flush-to-zero", "mul", operands, [0, 0, 0, np.float32(1e-40) * np.float32(1e30)]) == [
        False,
        False,
        True,
        False,
    ]


def test_a_sum_in_float16_may_overflow_only_where_its_terms_can():
    layer = [floats([[4e4, 4e4], [4e4, 1], [4e4, -4e4]]), floats([[1, 1]])]
    assert wrong("float16-accumulation", "fully_connected", layer, [[np.inf]] * 3) == [False, True, True]


@pytest.mark.parametrize(("dtype", "large"), [("float16", 2048), ("bfloat16", 256)])
def test_narrow_arithmetic_admits_a_sum_that_rounds_each_step_but_no_lost_term(dtype, large):
    x, weights = np.array([[large, 1, 1, 1, 1]] * 3, dtype), np.ones((1, 5), dtype)
    layer = [Tensor(dtype, each.shape, each) for each in (x, weights)]
    sums = [[large + 4], [large], [4]]  # from `large` on, a step of the type is 2, so each 1 is rounded away
    assert wrong("golden", "fully_connected", layer, sums) == [False, True, True]
    assert wrong("narrow-arithmetic", "fully_connected", layer, sums) == [False, False, True]
    assert wrong("bfloat16-inputs+float16-accumulation", "fully_connected", layer, sums)[2]


def test_narrow_arithmetic_admits_nothing_more_in_float32():
    assert wrong("narrow-arithmetic", "fully_connected", [floats([[2048, 1]]), floats([[1, 1]])], [[2048]]) == [True]


def test_a_16_bit_layer_pads_with_the_value_as_its_type_holds_it():
    x, one = (Tensor("bfloat16", (1, 1, 1), np.full((1, 1, 1), 1, "bfloat16"), layout=each) for each in ("NWC", "OWI"))
    case = ops.assemble(
        "", ops.operator("conv"), {"padding": ((1, 0),), "pad_mode": "constant", "value": 257}, [x, one]
    )
    assert ops.wide_reference(ops.shaped(case)).ravel().tolist() == [256, 1]


@pytest.mark.parametrize(("tile", "taps"), [(4, 3), (6, 3), (8, 3), (6, 5), (8, 5)])
def test_winograd_stays_in_its_bound_on_heavy_tails(tile, taps):
    random = np.random.default_rng([tile, taps])
    for channels in (1, 1, 1, 2, 8, 32):
        shapes = {"NHWC": (1, 14, 14, channels), "OHWI": (4, taps, taps, channels)}
        layer = [
            floats(random.normal(size=n) * np.exp(2 * random.normal(size=n)), layout=layout)
            for layout, n in shapes.items()
        ]
        assert not any(
            wrong("winograd", "conv", layer, lambda case: fast_kernels.layer(case, tile=tile), padding="same")
        )


@pytest.mark.parametrize(
    ("rounded", "status"),
    [
        ([1, 0, 2, 0, 1, 25], "pass"),  # ties to even
        ([1, 1, 2, -1, 1, 25], "pass"),  # ties away from zero
        ([2, 1, 2, -1, 1, 25], "fail"),  # rounded twice, as TFLite does
        ([1, 0, 1, 0, 0, 25], "fail"),  # cut off
        ([1, 0, 2, 0, 1, 26], "fail"),
    ],
)
def test_via_float_admits_either_side_of_a_tie_and_is_exact_elsewhere(cli, rounded, status):
    cli.write("a.yaml", QUANTIZED)
    cli.write("mine.py", f"import numpy as np\nPROFILE = 'via-float'\ndef run(case):\n    return np.int8({rounded})\n")
    run = cli("run", "a.yaml", "-b", "mine.py", "-j1", "--shrink-time", "0")
    assert [(each["status"], each["tolerance"]) for each in run.results] == [
        (status, "exact but at rounding boundaries")
    ]


def test_a_trace_shows_the_real_result_and_what_is_admitted(cli):
    cli.write("a.yaml", QUANTIZED)
    lines = [
        " ".join(line.split())
        for line in cli("show", "quarters", "a.yaml", "--at", "2", "--profile", "via-float").stdout.splitlines()
    ]
    assert lines[-2:] == ["in floats 1.5 on the output's scale, before any clamp", "admitted 1 to 2, by via-float"]


def test_a_reproducer_admits_what_the_run_does(cli):
    cli.write("a.yaml", QUANTIZED)
    cli("export", "quarters", "a.yaml", "-o", "bug", "--profile", "via-float")
    done = subprocess.run([sys.executable, cli.folder / "bug/reproduce.py"], capture_output=True, text=True)
    assert (done.returncode, done.stdout.splitlines()[-2:]) == (
        1,
        ["output[0] is 2, expected 1", "FAIL: 1 of 6 values differ"],
    )


@pytest.mark.parametrize(
    ("profile", "message"),
    [
        ("xnnpack+vinograd", "no behaviour 'vinograd' to add to a profile; did you mean 'winograd'"),
        ("xnnpack:avx2+winograd", "write xnnpack\\+winograd:avx2"),
        ("via_float", "did you mean 'via-float'"),
    ],
)
def test_a_mistyped_behaviour_gets_its_fix(profile, message):
    with pytest.raises(UserError, match=message):
        variants_of(profile)


def test_a_behaviour_keeps_the_variants_of_its_profile():
    assert list(variants_of("XNNPACK + Winograd")) == list(variants_of("xnnpack"))

"""The `onert` backend, on onert itself."""

import pytest

from built_in_specs import built_in
from opconform.backends import DEVIATIONS
from opconform.judge.deviations.reading import read_deviations
from spec_helpers import ROOT
from wheels import needs_wheel

pytestmark = [pytest.mark.needs("runtime"), needs_wheel("onert")]

CASES = {
    "quantize": """
        - {name: negative, inputs: [{dtype: float32, shape: [1], data: [-1]}], output: {dtype: int8, scale: 1}}
        - {name: infinity, inputs: [{dtype: float32, shape: [1], data: [.inf]}], output: {dtype: uint8, scale: 1}}
    """,
    "softmax": """
        - {name: table, inputs: [{dtype: int8, shape: [512], data: ZEROS, scale: 0.1}]}
    """.replace("ZEROS", str([0] * 512)),
    "conv": """
        - name: groups
          inputs:
            - {dtype: float32, shape: [1, 1, 1, 4]}
            - {dtype: float32, shape: [2, 1, 1, 2]}
            - {dtype: float32, shape: [2]}
    """,
    "fully_connected": """
        - {name: three_axes, inputs: [{dtype: float32, shape: [2, 3, 4]}, {dtype: float32, shape: [5, 4]}]}
    """,
    "max_pool": """
        - {name: uint8, attrs: {kernel: 2}, inputs: [{dtype: uint8, shape: [1, 3, 3, 2], scale: 1}]}
        - {name: int8, attrs: {kernel: 2}, inputs: [{dtype: int8, shape: [1, 3, 3, 2], scale: 1}]}
    """,
    "l2_pool": """
        - {name: l2, attrs: {kernel: 2}, inputs: [{dtype: float32, shape: [1, 3, 3, 2]}]}
    """,
    "resize_bilinear": """
        - name: infinite_pixel
          attrs: {output_size: [1, 5]}
          inputs: [{dtype: float32, shape: [1, 1, 2, 1], data: [1, .inf]}]
        - name: before_the_edge
          attrs: {output_size: [1, 4], half_pixel_centers: true}
          inputs: [{dtype: int8, shape: [1, 1, 2, 1], data: [0, 100], scale: 1}]
        - {name: past_the_edge, attrs: {output_size: [2, 101]}, inputs: [{dtype: int8, shape: [1, 3, 4, 2], scale: 1}]}
    """,
    "reshape": """
        - {name: scalar, inputs: [{dtype: float32, shape: [1]}], output: {shape: []}}
    """,
    "depthwise_conv": """
        - name: nan
          inputs:
            - {dtype: float32, shape: [1, 1, 1, 1], data: [.nan]}
            - {dtype: float32, shape: [1, 1, 1, 1]}
            - {dtype: float32, shape: [1]}
        - name: hangs
          inputs:
            - {dtype: float32, shape: [1, 1, 1, 4833]}
            - {dtype: float32, shape: [1, 1, 1, 4833]}
            - {dtype: float32, shape: [4833]}
    """,
}
BUILT_IN = (
    "add_overflow",
    "add_extreme_scales",
    "mul_overflow",
    "resize_bilinear_huge_axes",
    "depthwise_conv_onert_layouts",
)


@pytest.fixture(scope="module")
def outcome(module_cli):
    specs = [module_cli.write(f"{op}.yaml", f"op: {op}\ncases:{cases}") for op, cases in CASES.items()]
    specs += built_in(*BUILT_IN)
    (temporary := module_cli.folder / "temporary").mkdir()
    env = {"TMPDIR": str(temporary), "OPCONFORM_CACHE": str(module_cli.folder / "cache")}
    return module_cli("run", *specs, "-b", "onert", "-j", 1, "--timeout", 3, env=env)


def test_it_conforms_to_its_own_profile(outcome):
    assert outcome.status == 0, outcome.output
    assert {"table", "uint8", "nhwc_1hwo", "nhwc_hwcm", "nhwc_cmhw"} <= set(outcome.having("pass"))


def test_it_says_what_onert_lacks_or_refuses(outcome):
    reasons = outcome.having("unsupported")
    assert reasons["int8"] == "onert has no int8 max_pool"
    assert reasons["int16_times_four"] == "onert has no int16 inputs or outputs"
    assert "L2_POOL_2D" in reasons["l2"]  # in the loader's own words


def test_each_deviation_is_met(cli, outcome):
    known = read_deviations(DEVIATIONS / "onert.yaml")
    more = built_in("gather_examples", "less_broadcast", "maximum_broadcast", "dequantize_along_axes")
    more += built_in("l2_normalization_long_rows", "conv_huge_strides")
    fuzzed = cli("run", ROOT / "tests/fuzzed", *more, "-b", "onert", "-j", 1)
    met = {each["deviation"] for run in (outcome, fuzzed) for each in run.results if each["status"] == "xfail"}
    assert met == {deviation.name for deviation in known if not deviation.corrupts_memory}  # that shows by chance


def test_killed_workers_leave_no_model_on_disk(module_cli, outcome):
    assert {"scalar", "hangs"} <= set(outcome.having("xfail"))
    assert not list((module_cli.folder / "temporary").iterdir())
    assert {path.is_symlink() for path in (module_cli.folder / "cache" / "onert").iterdir()} == {True}


def test_it_fails_the_golden_arithmetic(module_cli, outcome):
    held = module_cli("run", "softmax.yaml", "-b", "onert", "-j", 1, "--profile", "golden")
    assert held.status == 1
    assert set(held.having("fail")) == {"table"}

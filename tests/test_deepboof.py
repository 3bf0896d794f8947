"""DeepBoof, really run."""

import pytest

from built_in_specs import built_in
from opconform.spec.suite import BUILT_IN

pytestmark = pytest.mark.needs("runtime")

SPECIAL_FLOATS = built_in("max_pool_special_floats")[0]


def test_its_padding_types_conform(cli):
    outcome = cli("run", *BUILT_IN.glob("conventions/*deepboof*"), SPECIAL_FLOATS, "-b", "deepboof", "-j", 1)
    assert outcome.status == 0, outcome.output
    statuses = {result["case"]: result["status"] for result in outcome.results}
    for mode in ("clipped", "zero", "constant", "max_negative", "max_positive"):
        assert statuses[f"max_pool_deepboof_padding/{mode}"] == "pass"
    assert statuses["max_pool_deepboof_padding/edge"] == "unsupported"
    # Only `edge` is left out, and by DeepBoof itself.
    reasons = {result["message"] for result in outcome.results if result["status"] != "pass"}
    assert reasons == {"java.lang.IllegalArgumentException: Type doesn't specify a value"}


def test_its_maximum_is_not_the_golden_one(cli):
    results = cli("run", SPECIAL_FLOATS, "-b", "deepboof", "--profile", "golden", "-j", 1).by_name()
    assert results["infinities"]["status"] == results["nan_first_and_last"]["status"] == "fail"


def test_reasons_refusals_and_the_known_deviation(cli):
    spec = """
        op: avg_pool
        cases:
          - {name: channels_last, attrs: {kernel: [2, 3]}, inputs: [&x {dtype: float32, shape: [2, 3, 5, 4]}]}
          - {name: int8, attrs: {kernel: 2}, inputs: [{dtype: int8, shape: [1, 2, 2, 1], scale: 0.5}]}
          - {name: dilation, attrs: {kernel: 2, dilation: 2}, inputs: [*x]}
          - {name: rounding, attrs: {kernel: 2, rounding: ceil}, inputs: [*x]}
          - {name: activation, attrs: {kernel: 2, activation: relu}, inputs: [*x]}
          - {name: too_large, attrs: {kernel: 9}, inputs: [*x], output: reject}
          - {name: overflow, attrs: {kernel: 2, padding: 1, pad_mode: max_positive}, inputs: [*x]}
    """
    results = cli("run", cli.write("pool.yaml", spec), "-b", "deepboof", "-j", 1).by_name()
    assert results["channels_last"]["status"] == results["too_large"]["status"] == "pass"
    for name in ("int8", "dilation", "rounding", "activation"):
        assert results[name]["status"] == "unsupported"
        assert name in results[name]["message"]
    assert results["overflow"]["status"] == "xfail"


def test_a_missing_jar_gets_the_command(cli):
    cli.write("opconform.yaml", "backends: {deepboof: {jar: absent.jar}}")
    outcome = cli("run", SPECIAL_FLOATS, "-b", "deepboof")
    assert outcome.status == 2
    assert "apt install libdeepboof-java" in outcome.stderr

"""Each misuse of memory, planted in a real kernel, gets its own cause; a correct kernel gets none."""

import pytest
import yaml

from planted_c import SOURCE, assert_all_pass, configure, planted_case, verdicts, write_spec
from toolchains import emulated, require_target

READ_PAST = "a read past an input"
EXPECTED = {
    "correct": "pass",
    "writes_past": "a write past the output",
    "writes_before": "a write before the output",
    "writes_far_past": "a write past the output",
    "writes_far_before": "a write before the output",
    "writes_past_scratch": "a write outside the declared scratch",
    "writes_before_scratch": "a write outside the declared scratch",
    "accumulates": "pass",
    "skips_last": "output left unwritten",
    "adds_to_output": "the result depends on old output contents",
    "trusts_scratch": "the result depends on old scratch contents",
    "counts_calls": "the result changes from call to call",
    "changes_input": "a changed input",
    "writes_past_input": "a changed input",
    "changes_params": "a changed input",
    "needs_alignment": "pass",
    "reads_past": READ_PAST,
    "reads_before": "a read before an input",
    "prints": "pass",
}
TABLE = """
    op: fully_connected
    cases:
      - name: changes_table
        inputs: [{dtype: int8, shape: [1, 2], scale: 0.5}, {dtype: int8, shape: [3, 2], scale: 0.5}]
        output: {dtype: int8, shape: [1, 3], scale: 1.0}
      - name: reads_past_table
        inputs:
          - {dtype: int8, shape: [1, 2], scale: 0.5}
          - {dtype: int8, shape: [3, 2], scale: 0.5}
          - {dtype: int32, shape: [3], scale: 0.25}
        output: {dtype: int8, shape: [1, 3], scale: 1.0}
"""


@pytest.mark.parametrize("target", ["host", *map(emulated, ["cortex-m4", "cortex-m55", "aarch64", "riscv64"])])
def test_each_fault_gets_its_verdict(cli, target):
    require_target(target)
    specs = write_spec(cli, *EXPECTED), cli.write("table.yaml", TABLE)
    outcome = cli("run", *specs, "-b", SOURCE, "--target", target, "-j", 1, "--shrink-time", 0)
    last_table = "output left unwritten" if target == "cortex-m4" else READ_PAST  # its MPU has too few regions
    assert verdicts(outcome) == {**EXPECTED, "changes_table": "a changed input", "reads_past_table": last_table}
    assert outcome.status == 1
    messages = {name: result.get("message") for name, result in outcome.by_name().items()}
    assert messages["writes_past"] == "the kernel changed the byte at offset 5 of output, which has 5 bytes"
    assert messages["reads_past"].startswith("the kernel touched the byte at offset 5 of inputs[0], which has 5 bytes")
    assert messages["skips_last"] == "1 of 5 values is never written, first output[4]"
    assert messages["changes_table"] == "the kernel changed the byte at offset 0 of shifts"


@pytest.mark.parametrize("target", ["host", emulated("cortex-m55")])
def test_slack_may_be_read_to_the_byte_but_not_used(cli, target):
    require_target(target)
    configure(cli, slack=16)
    expected = {
        "reads_16_past": "pass",
        "reads_17_past": READ_PAST,
        "uses_slack": "the result depends on bytes outside the buffers",
        "writes_past": "a write past the output",
    }
    assert verdicts(cli("run", write_spec(cli, *expected), "--target", target, "-j", 1, "--shrink-time", 0)) == expected


def test_misaligned_buffers_keep_their_guards(cli):
    expected = {**EXPECTED, "needs_alignment": "crash"}
    del expected["reads_before"]  # the element of offset lies between the input and its guard
    outcome = cli("run", write_spec(cli, *expected), "-b", SOURCE, "--misalign", "-j", 1, "--shrink-time", 0)
    assert verdicts(outcome) == expected


def test_a_shrunk_case_keeps_its_fault(cli):
    """Smaller first values pick other faults of memory, so a shrinker that took any would drift to those."""
    outcome = cli("run", write_spec(cli, planted_case("reads_past", 40), "correct"), "-b", SOURCE, "-j", 1)
    (finding,) = outcome.report["findings"]
    assert finding["cause"].partition(";")[0] == READ_PAST
    assert finding["smallest"]["elements"] == 1
    assert verdicts(
        cli("run", cli.write("small.yaml", finding["smallest"]["spec"]), "-b", SOURCE, "--shrink-time", 0)
    ) == {"smallest": READ_PAST}


def test_a_fault_does_not_pass_for_a_rejection(cli):
    case = {**planted_case("changes_input"), "attrs": {"pads": [[0, 0], [9, 0]], "mode": "reflect"}, "output": "reject"}
    spec = cli.write("invalid.yaml", yaml.safe_dump({"op": "pad", "cases": [case]}))
    assert verdicts(cli("run", spec, "-b", SOURCE)) == {"changes_input": "a changed input"}


def test_absurd_scratch_is_an_error_and_no_excuse(cli):
    case = planted_case("correct")
    case["inputs"][0]["shape"] = [1, 1, 1, 1, 5]  # for which the plan asks for (size_t)-1 bytes
    assert verdicts(cli("run", write_spec(cli, case), "-b", SOURCE, "--shrink-time", 0)) == {"correct": "error"}


def test_the_head_of_a_sanitizers_report_lands_in_the_result(cli):
    expected = {
        "overruns_stack": "AddressSanitizer: stack-buffer-overflow",
        "accumulates": "pass",
        "reads_past": "AddressSanitizer: heap-buffer-overflow",
        "overflows": "UBSan: signed integer overflow",
        "needs_alignment": "pass",
        "skips_last": "output left unwritten",
    }
    outcome = cli("run", write_spec(cli, *expected), "-b", SOURCE, "--sanitize", "-j", 1, "--shrink-time", 0)
    assert verdicts(outcome) == expected
    results = outcome.by_name()
    head = results["reads_past"]["log"].splitlines()[:3]
    assert "ERROR: AddressSanitizer" in head[0]
    assert head[1].startswith("READ of size 1")
    assert "planted.c:" in head[2]
    assert "2147483647" in results["overflows"]["message"]


@pytest.mark.slow
def test_the_built_in_kernels_are_clean_under_the_sanitizers(cli):
    outcome = cli("run", "-b", "c", "--sanitize", "--misalign", "-k", "/00", "-j", 1)
    assert_all_pass(outcome)
    assert "-fsanitize=address,undefined" in outcome.report["backends"][0]["details"]["flags"]

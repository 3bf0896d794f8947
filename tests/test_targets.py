"""Kernels under QEMU, and on a board for which QEMU stands in."""

import zlib

import pytest

from opconform.backends.c.replies import to_reply
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.c.record import Outcome, Report, from_line
from opconform.judge.symptoms import symptoms
from planted_c import SOURCE, assert_all_pass, configure, planted_case, verdicts, write_spec
from toolchains import require_target

FEATURES = {
    "cortex-m4": "__ARM_FEATURE_DSP=1",
    "cortex-m55": "__ARM_FEATURE_MVE=3",
    "aarch64": "__ARM_NEON=1",
    "riscv64": "__riscv_xlen=64",
}
BOARD = {
    "sources": [str(SOURCE.with_name("board.c"))],
    "compiler": "arm-none-eabi-gcc",
    "flags": "-mcpu=cortex-m4 -mthumb",
    "build": "{compiler} {flags} {includes} {sources} --specs=nosys.specs -nostartfiles -Wl,-e,0"
    " -Wl,--section-start=.vectors=0 -o {image}",
    "run": "qemu-system-arm -M mps2-an386 -nodefaults -display none -no-reboot -serial stdio -kernel {image}",
    "memory": 8000,  # four of the small cases
}
HELIUM_COPY = """
    #include <string.h>
    #include "opconform.h"
    #if __ARM_FEATURE_MVE
    #include <arm_mve.h>
    #endif

    opc_result opc_plan(const opc_params *p) { return opc_ok(0); }

    int opc_run(const opc_params *p, const opc_buffers *b) {
    #if __ARM_FEATURE_MVE
        const int8_t *x = b->inputs[0];
        for (int i = 0, n = p->output.size; i < n; i += 16) {
            const mve_pred16_t tail = vctp8q(n - i);
            vst1q_p_s8((int8_t *)b->output + i, n < 20 ? vld1q_z_s8(x + i, tail) : vld1q_s8(x + i), tail);
        }
    #else
        memcpy(b->output, b->inputs[0], opc_bytes(&p->output));
    #endif
        return 0;
    }
"""


@pytest.mark.parametrize("target", FEATURES)
@pytest.mark.needs("emulator")
def test_the_built_in_kernels_pass_a_slice(cli, target):
    require_target(target)
    outcome = cli("run", "-b", "c", "--target", target, "-k", "/00", "-j", 1)
    assert_all_pass(outcome)
    details = outcome.report["backends"][0]["details"]
    assert details["target"] == target
    assert FEATURES[target] in details["features"].split()
    assert "gcc" in details["compiler"]
    assert "-ffp-contract=off" in details["flags"]


@pytest.mark.parametrize(
    ("target", "null_read"),
    [
        ("cortex-m55", "MemManage fault (forbidden address): address 0x00000000, pc 0x"),
        ("aarch64", "killed by SIGSEGV"),
    ],
)
@pytest.mark.needs("emulator")
def test_a_crash_or_hang_is_pinned_to_its_case_and_the_batch_goes_on(cli, target, null_read):
    require_target(target)
    expected = {"prints": "pass", "reads_null": "crash", "correct": "pass", "hangs": "timeout", "traps": "crash"}
    more = [planted_case("correct", name=f"more_{i}") for i in range(25)]  # enough for all of those to be one batch
    spec = write_spec(cli, *expected, *more)
    outcome = cli("run", spec, "-b", SOURCE, "--target", target, "-j", 1, "--timeout", 2, "--shrink-time", 0)
    assert verdicts(outcome) == {**expected, **{case["name"]: "pass" for case in more}}
    crash = outcome.by_name()["reads_null"]
    assert crash["message"].startswith(null_read)
    assert crash["log"].startswith("about to read")  # and not with what the case before it printed


@pytest.mark.needs("emulator")
def test_a_fault_in_helium_code_is_named_and_shrunk_on_its_target(cli):
    require_target("cortex-m55")
    source = cli.write("copy.c", HELIUM_COPY)
    spec = write_spec(cli, *(planted_case("correct", n, f"of_{n}") for n in (70, 19, 32)))
    assert cli("run", spec, "-b", source).status == 0
    outcome = cli("run", spec, "-b", source, "--target", "cortex-m55", "-j", 1)
    assert verdicts(outcome) == {"of_70": "a read past an input", "of_19": "pass", "of_32": "pass"}
    assert outcome.report["findings"][0]["smallest"]["elements"] == 20


@pytest.mark.needs("emulator")
def test_a_case_too_large_for_the_target_is_unsupported(cli):
    require_target("cortex-m4")
    sizes = {"record": 4_200_000, "buffers": 1_200_000}  # of floats, for 16 MiB
    large = [
        {"name": name, "inputs": [{"dtype": "float32", "shape": [1, n]}], "output": {"dtype": "float32", "shape": [n]}}
        for name, n in sizes.items()
    ]
    outcome = cli("run", write_spec(cli, *large, "correct"), "-b", "c", "--target", "cortex-m4", "-j", 1)
    assert verdicts(outcome) == {"record": "unsupported", "buffers": "unsupported", "correct": "pass"}
    assert "too large for the target's memory" in outcome.by_name()["buffers"]["message"]


@pytest.mark.needs("emulator")
def test_a_board_runs_the_users_commands(cli):
    require_target("cortex-m4")
    configure(cli, targets={"bench": BOARD})
    expected = {"correct": "pass", "traps": "crash", "writes_past": "a write past the output", "accumulates": "pass"}
    spec = write_spec(cli, *expected, planted_case("correct", 9000, "large"))
    outcome = cli("run", spec, "--target", "bench", "-j", 2, "--shrink-time", 0)
    assert verdicts(outcome) == {**expected, "large": "unsupported"}
    assert outcome.by_name()["traps"]["message"] == "HardFault on the board"


@pytest.mark.needs("emulator")
def test_shards_on_a_board_merge_only_if_their_sources_are_the_same(cli):
    require_target("cortex-m4")
    for folder, index, text in (("here", 1, "int a;"), ("there", 2, "int a;"), ("changed", 2, "int b;")):
        project = cli.within(folder)
        project.write("include/deep/mine.h", text)
        configure(project, includes=["include"], targets={"bench": BOARD})
        spec = write_spec(project, "correct", "accumulates")
        project("run", spec, "--target", "bench", "-j1", "--shard", f"{index}/2", "--json", f"../{folder}.json")
    assert cli("merge", "here.json", "there.json").status == 0
    assert "they differ in file mine.h" in cli("merge", "here.json", "changed.json").stderr


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ({"build": ["sh", "-c", "echo no licence; exit 3"], "run": "true"}, "status 3:\nno licence"),
        ({"run": ["sh", "-c", "echo no probe found"]}, "no probe found"),
        ({"run": "./flash"}, "cannot run ./flash"),
        ({"build": "true"}, "give it a 'run' command"),
    ],
)
def test_a_board_that_cannot_start_stops_the_run(cli, board, message):
    configure(cli, targets={"bench": board})
    outcome = cli("run", write_spec(cli, "correct"), "--target", "bench", "-j", 1)
    assert outcome.status == 2
    assert message in outcome.stderr


def test_a_missing_toolchain_gets_the_package_names(cli):
    outcome = cli("run", write_spec(cli, "correct"), "-b", "c", "--target", "cortex-m55", env={"PATH": str(cli.folder)})
    assert outcome.status == 2
    assert "apt install gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm" in outcome.stderr


def test_a_report_that_is_damaged_or_out_of_turn_is_never_believed():
    content = bytes([7, 0, 0, 0, 2, *[0] * 15, 0x2A])  # number 7, answered, and one byte of output
    line = b"@opconform:" + (content + zlib.adler32(content).to_bytes(4, "little")).hex().encode()
    assert from_line(line + b"\r", 7) == Report(Outcome.ANSWERED, payload=b"*")
    assert from_line(line, 6).outcome is Outcome.CRASHED
    for damaged in (line.replace(b"2a", b"2b"), line[:-1], line[:-2], line[:19]):
        assert from_line(damaged, 7).outcome is Outcome.CRASHED


def test_a_runner_of_version_1_still_gets_its_verdict():
    content = bytes([0, 0, 0, 0, 8, 0, 0, 0, 2, 0, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0])  # it touched byte 5 of inputs[0]
    line = b"@opconform:" + (content + zlib.adler32(content).to_bytes(4, "little")).hex().encode()
    x = Tensor("int8", (5,))
    reply = to_reply(from_line(line, 0), Case("a/x", "reshape", {}, (x,), (x,)), slack=0)
    assert (reply.kind, reply.cause) == ("fault", "a read past an input")
    assert symptoms(reply) == ("a read past an input (inputs[0])", "no output to judge")

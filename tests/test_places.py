"""A crash or a misuse of memory in C names its function, file and line, and one command shows it under gdb."""

import re
import shutil

import pytest

from opconform.execute.toolchain import short_name
from planted_c import RELU, SOURCE, configure, write_spec
from toolchains import emulated, missing, require_target

TARGETS = ["host", *map(emulated, ("cortex-m4", "cortex-m55", "aarch64", "riscv64"))]
BY_ONE_INSTRUCTION = (
    *("writes_past", "writes_before", "writes_far_past", "writes_past_scratch", "writes_before_scratch"),
    *("changes_input", "writes_past_input", "reads_past", "reads_before", "reads_null", "traps"),
)
KERNEL = """\
#include <assert.h>
#include <string.h>
#include "opconform.h"
static void *volatile nowhere;
static volatile int zero;
static inline __attribute__((always_inline)) void store(float *y, int i) { y[i] = 1; }
__attribute__((noinline)) int deeper(int n) { volatile char row[999]; row[0] = n; return deeper(n + 1) + row[0]; }
opc_result opc_plan(const opc_params *p) {
    PLAN;
    return opc_ok(0);
}
int opc_run(const opc_params *p, const opc_buffers *b) {
    RUN;
    return zero;
}
"""


def line_of(fault):
    lines = SOURCE.read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if f"case {fault.upper()}:" in line)


def place_of(cli, *flags, plan="", run=""):
    cli.write("k.c", KERNEL.replace("PLAN", plan).replace("RUN", run))
    (result,) = cli("run", cli.write("a.yaml", RELU), "-b", "k.c", "-j1", "--shrink-time", 0, *flags).results
    assert "@opconform" not in result.get("log", "")
    return result.get("place")


@pytest.mark.parametrize("target", TARGETS)
def test_each_fault_has_the_line_of_its_instruction(cli, target):
    require_target(target)
    configure(cli, flags=["-O1", "-fno-crossjumping"])  # else cases that end alike share their last instruction
    spec = write_spec(cli, *BY_ONE_INSTRUCTION, "skips_last", "correct")
    results = cli("run", spec, "--target", target, "-j1", "--shrink-time", 0).by_name()
    found = {name: re.sub(r"\(.*/", "(", result["place"]) for name, result in results.items() if "place" in result}
    assert found == {fault: f"opc_run (planted.c:{line_of(fault)})" for fault in BY_ONE_INSTRUCTION}


@pytest.mark.parametrize("target", ["host", emulated("cortex-m55")])
def test_a_fault_in_a_library_or_an_inlined_function_leads_to_the_users_line(cli, target):
    require_target(target)
    on = ("--target", target)
    assert place_of(cli, *on, run="store(b->output, 5)") == "store (k.c:6), inlined in opc_run (k.c:13)"
    assert place_of(cli, *on, run="memcpy(nowhere, p, 99 + zero)").endswith(", called from opc_run (k.c:13)")
    assert place_of(cli, *on, run="assert(zero)").endswith(", called from opc_run (k.c:13)")
    assert place_of(cli, *on, plan="zero = *(int *)nowhere") == "opc_plan (k.c:9)"


def test_a_full_stack_and_a_division_by_zero_have_a_place(cli):
    assert place_of(cli, run="zero = deeper(0)") == "deeper (k.c:7)"
    assert place_of(cli, run="zero = p->output.size / zero") in ("opc_run (k.c:13)", None)  # Arm does not trap
    assert place_of(cli, "--sanitize", run="store(b->output, 5)") == "store (k.c:6), inlined in opc_run (k.c:13)"


def test_the_terminal_names_the_place_and_the_command_for_gdb(cli):
    configure(cli)
    shown = cli("run", write_spec(cli, "reads_null"), "--shrink-time", 0).stdout
    assert re.search(rf"\n  In opc_run \(\S*planted.c:{line_of('reads_null')}\)\n", shown)
    assert "\n  $ opconform debug planted/reads_null planted.yaml -b mine\n" in shown


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["reads_null", "writes_past"])
@pytest.mark.parametrize("target", ["host", "cortex-m55", "aarch64"])
def test_gdb_stops_in_the_kernels_and_then_at_the_fault(cli, target, fault):
    require_target(target)
    if not shutil.which("gdb-multiarch"):
        missing("apt install gdb-multiarch")
    configure(cli, flags=["-O1", "-fno-crossjumping"])
    commands = ("--ex", "print p->output.size", "--ex", "continue", "--ex", "backtrace", "--batch")
    shown = cli("debug", fault, write_spec(cli, fault), "--target", target, *commands).output
    assert "$1 = 5" in shown
    assert re.search(rf"(?m)^#\d.* opc_run .*planted.c:{line_of(fault)}$", shown), shown
    assert "@opconform:" not in shown


def test_debug_wants_a_backend_of_c(cli):
    refused = cli("debug", "x", cli.write("a.yaml", RELU), "-b", "numpy")
    assert (refused.status, refused.stderr) == (2, "debug takes one backend of C kernels; name it with -b\n")


@pytest.mark.parametrize(
    ("demangled", "short"),
    [
        ("void tflite::Conv<signed char, std::pair<int, int> >(Params const&, void (*)(int))", "tflite::Conv"),
        ("tflite::(anonymous namespace)::Eval(TfLiteContext*)", "tflite::Eval"),
        ("Shape::Dims(int) const", "Shape::Dims"),
        ("arm_convolve_s8", "arm_convolve_s8"),
    ],
)
def test_a_name_of_cpp_loses_its_types(demangled, short):
    assert short_name(demangled) == short

"""The code of C kernels steers the fuzzer to paths that drawn cases miss."""

import shutil

import pytest

from toolchains import missing

KERNEL = """\
#include <string.h>
#include "opconform.h"
opc_result opc_plan(const opc_params *p) {
    return p->op == OPC_OP_RESHAPE && p->inputs[0].dtype == OPC_INT16 ? opc_ok(0) : opc_unsupported("no");
}
int opc_run(const opc_params *p, const opc_buffers *b) {
    const opc_tensor *x = &p->inputs[0];
    const int16_t *values = b->inputs[0];
    memcpy(b->output, values, opc_bytes(x));
    if (RARE) *(volatile int16_t *)b->output ^= FAULT;
    return 0;
}
"""
RARE = [
    "x->rank == 3 && x->shape[0] == 53 && x->shape[1] == 7 && x->shape[2] == 11",
    "(x->shape[0] == 53) & (x->shape[1] == 7) & (x->shape[2] == 11)",  # one branch for all
    "x->size == 1001",
    "x->rank > 1 && x->shape[1] % 97 == 90 && x->shape[0] + x->shape[1] == 100",
    "x->size > 70000",
    "x->size == 19 && values[18] == 12345",
]
ONE_CASE = "op: reshape\ncases: [{name: x, inputs: [{dtype: int16, shape: [2]}], output: {shape: [2]}}]"


def fuzz(cli, rare, *flags, fault=1, env=None):
    cli.write("k.c", KERNEL.replace("RARE", rare).replace("FAULT", str(fault)))
    return cli("fuzz", "-b", "k.c", "-k", "reshape", "--seed", 1, "-j1", "--shrink-time", 0, *flags, env=env)


@pytest.mark.slow
@pytest.mark.parametrize("rare", RARE)
def test_it_finds_a_path_that_drawn_cases_miss(cli, rare):
    guided = fuzz(cli, rare, "--cases", 3000, "--guided")
    assert guided.status == 1, guided.output
    assert set(cli("run", "opconform-report/fuzz", "-b", "k.c", "--shrink-time", 0).statuses) == {"fail"}


@pytest.mark.slow
def test_drawn_cases_do_miss_them(cli):
    assert fuzz(cli, " || ".join(f"({rare})" for rare in RARE), "--cases", 3000).status == 0


@pytest.mark.slow
def test_clang_guides_it_too(cli):
    if not shutil.which("clang"):
        missing("apt install clang")
    assert fuzz(cli, "x->size == 1001", "--cases", 2000, "--guided", env={"CC": "clang"}).status == 1


@pytest.mark.slow
def test_it_keeps_what_the_specs_lack_and_then_nothing(cli):
    cli.write("opconform.yaml", f"specs: {cli.write('a.yaml', ONE_CASE)}")
    flags = ("x->size == 1001", "--cases", 2000, "--keep", "kept")
    assert "Kept:    kept/reshape_fuzzed_1.yaml" in fuzz(cli, *flags, fault=0).stdout
    assert "Kept:    nothing" in fuzz(cli, *flags, fault=0).stdout
    covered = cli("run", "a.yaml", "kept", "-b", "k.c", "--coverage")
    assert len(covered.results) <= 4
    assert all(covered.report["code_coverage"][0]["files"][0]["branches"]["10"])


def test_guidance_needs_c_and_is_no_default_for_a_count_of_cases(cli):
    assert "are for C backends" in cli("fuzz", "-b", "numpy", "--guided", "--time", 1).stderr
    assert "leave out --blind" in cli("fuzz", "--blind", "--keep", "kept").stderr
    assert "Guided:" not in fuzz(cli, "0", "--cases", 200).stdout
    assert "Guided:" in fuzz(cli, "0", "--time", 1).stdout

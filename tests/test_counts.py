"""--count gives exact instructions, scratch memory and stack, and `diff` holds them to limits."""

import json

import pytest

from toolchains import require_target

KERNEL = """\
#include "opconform.h"
opc_result opc_plan(const opc_params *p) { return opc_ok(3 * p->output.size); }
"""
# It copies one int32, counts that value down, and touches the stack 400 bytes deep: 8 instructions and 2 a turn.
ASSEMBLY = """
    .syntax unified
    .global opc_run
    .thumb_func
opc_run:
    ldr r2, [r1]
    ldr r3, [r1, #64]
    ldr r0, [r2]
    str r0, [r3]
    sub sp, #400
    str r0, [sp]
1:  subs r0, #1
    bne 1b
    add sp, #400
    bx lr
"""
TURNS = (1, 2, 3, 1000, 2_500_000)  # the last outlasts a 24-bit timer


def copies(turns):
    cases = [
        f"{{name: n{n}, inputs: [{{dtype: int32, shape: [1], data: [{n}]}}], output: {{shape: [1]}}}}" for n in turns
    ]
    return f"op: reshape\ncases: [{', '.join(cases)}]"


@pytest.mark.needs("emulator")
@pytest.mark.parametrize("target", ["cortex-m4", "cortex-m55"])
def test_the_counts_are_those_of_the_listing(cli, target):
    require_target(target)
    cli.write(
        "opconform.yaml", f"backends: {{k: {{sources: [{cli.write('k.c', KERNEL)}, {cli.write('k.s', ASSEMBLY)}]}}}}"
    )
    run = cli("run", cli.write("a.yaml", copies(TURNS)), "--count", "--target", target)
    assert run.status == 0, run.output
    costs = [(result["instructions"], result["scratch_bytes"], result["stack_bytes"]) for result in run.results]
    assert costs == [(8 + 2 * turns, 3, 400) for turns in TURNS]
    assert "not cycles" in run.stdout


def test_the_host_has_no_counts(cli):
    refused = cli("run", cli.write("a.yaml", copies([1])), "-b", "c", "--count")
    assert refused.status == 2
    assert "add --target cortex-m55" in refused.stderr


@pytest.fixture
def compare(cli):
    """`compare(old, new, *flags)` gives two runs of two cases these instructions and bytes of stack."""
    report = cli("run", cli.write("a.yaml", copies([1, 2])), "-b", "numpy").report

    def write(name, costs):
        fields = [{"instructions": n, "scratch_bytes": 0, "stack_bytes": stack} if n else {} for n, stack in costs]
        results = [result | own for result, own in zip(report["results"], fields, strict=True)]
        return cli.write(name, json.dumps(report | {"results": results}))

    return lambda old, new, *flags: cli("diff", write("old.json", old), write("new.json", new), *flags)


def test_a_large_case_hides_no_slowdown_of_a_small_one(compare):
    old, new = [(1_000_000, 64), (1000, 64)], [(999_000, 64), (2000, 64)]
    assert compare(old, new).status == 0
    assert compare(old, new, "--max-slowdown", "100%", "--max-growth", 0).status == 0
    gate = compare(old, new, "--max-slowdown", "5%", "--markdown", "d.md", "--html", "d.html")
    assert gate.status == 1
    assert (
        "instructions of reshape on numpy grew past the limit of 5%: by +0.0% over all cases, and by +100.0% in a/n2"
        in gate.stdout
    )


def test_a_few_instructions_in_a_tiny_case_fail_nothing(compare):
    assert compare([(5000, 64), (50, 8)], [(5000, 64), (60, 16)], "--max-slowdown", 5, "--max-growth", 5).status == 0


def test_the_stack_has_a_limit_of_its_own(compare):
    old, new = [(500, 64), (500, 1000)], [(500, 64), (500, 1200)]
    assert compare(old, new, "--max-slowdown", 0).status == 0
    assert "numpy     reshape    stack bytes   1,000   1,200   +20.0%" in compare(old, new).stdout
    assert compare(old, new, "--max-growth", 19).status == 1


def test_a_limit_is_not_met_by_counting_nothing(compare):
    both, one, none = [(500, 8), (500, 8)], [(500, 8), (0, 0)], [(0, 0), (0, 0)]
    assert compare(both, none, "--max-slowdown", 5).status == 2
    assert "no counts for 1 case that had some, such as a/n2" in compare(both, one, "--max-slowdown", 5).stdout


@pytest.mark.needs("emulator")
def test_an_adapter_may_leave_its_set_up_out_of_the_count(cli):
    require_target("cortex-m55")
    spin = "for (volatile int i = 0; i < *(const int *)b->inputs[0]; i++) {}"
    body = f"{spin} opc_count_from_here(b); *(int *)b->output = *(const int *)b->inputs[0]; return 0;"
    cli.write("k.c", f"{KERNEL}int opc_run(const opc_params *p, const opc_buffers *b) {{ {body} }}")
    run = cli("run", cli.write("a.yaml", copies([1, 1000])), "-b", "k.c", "--count", "--target", "cortex-m55")
    (instructions,) = {result["instructions"] for result in run.results}
    assert instructions < 20

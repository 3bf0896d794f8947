"""Cases as C, compiled and run with real compilers."""

import subprocess

import pytest

from built_in_specs import built_in
from opconform.backends.c.options import KERNELS
from toolchains import emulated, require_target

STRICT = ("-std=c99", "-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror", "-Wno-unused-parameter")
NAME = 'a "b" */ ??/ %s é \\'
FLOATS = """
    op: mul
    cases:
      - name: one
        inputs: [{dtype: float32, shape: [2], data: [1, .nan]}, {dtype: float32, shape: [2], data: [1, 1]}]
"""


def check(cli, *sources, include=".", compiler=("cc",), emulator=()):
    subprocess.run([*compiler, *STRICT, "-I", include, *sources, "-lm", "-o", "check"], cwd=cli.folder, check=True)
    return subprocess.run([*emulator, "./check"], cwd=cli.folder, capture_output=True, encoding="utf-8", timeout=60)


def adapter(cli, run, plan="opc_ok(0)"):
    return cli.write(
        "a.c",
        f'#include "opconform.h"\nopc_result opc_plan(const opc_params *p) {{ return {plan}; }}\n'
        f"int opc_run(const opc_params *p, const opc_buffers *b) {{ {run} return 0; }}\n",
    )


def test_the_built_in_kernels_pass_a_selection_of_many_operators(cli):
    stems = ["mul_examples", "pad_examples", "avg_pool_pad_modes", "conv_layouts", "softmax_examples", "add_high_ranks"]
    specs = built_in(*stems)
    outcome = cli("export", *specs, "--format", "c", "-o", "out")
    assert outcome.status == 0, outcome.output
    count = outcome.stdout.partition(" cases")[0].split()[-1]
    done = check(cli, "out/opc_cases.c", "out/opc_runner.c", *KERNELS.sources, include="out")
    assert (done.returncode, done.stdout) == (0, f"{count} pass, 0 fail, 0 unsupported\n")
    assert ".op = OPC_OP_AVG_POOL" in (cli.folder / "out/opc_cases.c").read_text()


def test_the_precomputed_fields_and_a_backends_profile_reach_the_starter(cli):
    cli("init")
    assert cli("export", "-b", "kernels", "-o", "golden.c").status == 0
    assert check(cli, "golden.c", "adapter.c").stdout == "31 pass, 0 fail, 0 unsupported\n"
    assert cli("export", "ties_round", "-b", "xnnpack", "-o", "even.c").status == 0
    done = check(cli, "even.c", "adapter.c")
    assert (done.returncode, "output[0] is 1, expected 0" in done.stdout) == (1, True)  # 0.5 goes to even there
    assert "even.c exists; add --force" in cli("export", "ties_round", "-o", "even.c").stderr


@pytest.mark.parametrize("target", ["host", emulated("aarch64")])
def test_one_file_needs_only_a_compiler_and_names_stay_text(cli, target):
    tools = {}
    if target != "host":
        require_target(target)
        tools = {"compiler": ("aarch64-linux-gnu-gcc", "-static"), "emulator": ("qemu-aarch64",)}
    cli("export", cli.write("s.yaml", FLOATS.replace("one", f"'{NAME}'")), "-o", "repro.c")
    (cli.folder / "opconform.h").unlink()
    subprocess.run(["cc", "-fsyntax-only", "repro.c"], cwd=cli.folder, check=True)
    settings = next(line for line in (cli.folder / "repro.c").read_text().splitlines() if "sed -n" in line)
    subprocess.run(settings.removeprefix("//"), shell=True, cwd=cli.folder, check=True)
    done = check(cli, "repro.c", adapter(cli, ""), **tools)
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, f"FAIL s/{NAME}: wrong values")


@pytest.mark.parametrize(("flags", "below", "above"), [(["--ulp", "3"], 3, 3), (["--atol", "3e-7"], 5, 2)])
def test_a_float_passes_up_to_its_bound_and_no_further(cli, flags, below, above):
    """Steps are 1.19e-7 above 1, and half that below."""
    cli("export", cli.write("s.yaml", FLOATS), "-o", "repro.c", *flags)
    for steps, status in ((-below - 1, 1), (-below, 0), (above, 0), (above + 1, 1)):
        run = f"int32_t *y = b->output; y[0] = 0x3f800000 + {steps}; y[1] = -1;"  # the second is another NaN
        assert check(cli, "repro.c", adapter(cli, run)).returncode == status, steps


def test_the_runner_passes_nothing_by_default(cli):
    spec = "op: reshape\ncases: [{name: a, inputs: [{dtype: uint8, shape: [1], data: [165]}], output: OUTPUT}]"
    cli("export", cli.write("s.yaml", spec.replace("OUTPUT", "{dtype: uint8, shape: [1]}")), "-o", "repro.c")
    right = "*(uint8_t *)b->output = 165;"
    assert check(cli, "repro.c", adapter(cli, right)).returncode == 0
    for run, plan, message in [
        ("", "opc_ok(0)", "depends on what memory held"),  # 165 is the first fill
        (right + "((uint8_t *)b->output)[1] = 0;", "opc_ok(0)", "wrote outside"),
        (right + "((uint8_t *)b->scratch)[8] = 0;", "opc_ok(8)", "wrote outside"),
        (right + "*(uint8_t *)b->inputs[0] = 0;", "opc_ok(0)", "changed an input"),
        (right + "return -3;", "opc_ok(0)", "error code -3"),
        (right, "opc_ok(1000000)", "-DOPC_SCRATCH_BYTES=1000000"),
        (right, 'opc_unsupported("no")', "0 pass, 0 fail, 1 unsupported"),
        (right, 'opc_rejected("why")', "FAIL s/a: why"),
    ]:
        done = check(cli, "repro.c", adapter(cli, run, plan))
        assert (done.returncode, message in done.stdout) == (1, True), done.stdout


def test_an_invalid_case_must_be_rejected(cli):
    inputs = "[{dtype: float32, shape: [2]}, {dtype: float32, shape: [3]}]"
    cli("export", cli.write("s.yaml", f"op: mul\ncases: [{{name: a, inputs: {inputs}, output: reject}}]"), "-o", "r.c")
    assert check(cli, "r.c", adapter(cli, "", 'opc_rejected("shapes")')).returncode == 0
    assert check(cli, "r.c", adapter(cli, "")).returncode == 1

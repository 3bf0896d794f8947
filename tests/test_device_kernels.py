"""examples/device_kernels: a fault in Helium code hides on the host. Its target finds, shrinks and exports it."""

import re
import shlex
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import yaml

from built_in_specs import built_in
from conftest import OPCONFORM
from toolchains import require_target

EXAMPLE = Path(__file__).parents[1] / "examples" / "device_kernels"
CONFIG = ("--config", EXAMPLE / "opconform.yaml")
M55 = ("--target", "cortex-m55")
SPECS = built_in(
    "mul_lengths",
    "mul_quantization",
    "mul_overflow",
    "depthwise_conv_channels",
    "depthwise_conv_quantization",
    "depthwise_conv_windows",
)
FAULT = "-DDK_FAULT_NO_TIE_FIXUP"
CROSS_COMPILER = (
    *("arm-none-eabi-gcc", "-mcpu=cortex-m55", "-mfloat-abi=hard", "--specs=rdimon.specs"),
    *("-Wl,--section-start=.vectors=0", EXAMPLE / "qemu" / "vectors.c"),
)
QEMU = ("qemu-system-arm", "-M", "mps3-an547", "-nographic", "-semihosting", "-kernel")


@pytest.fixture(scope="module")
def on_host(module_cli):
    return module_cli("run", *SPECS, *CONFIG)


@pytest.fixture(scope="module")
def on_m55(module_cli):
    require_target("cortex-m55")
    return module_cli("run", *SPECS, *CONFIG, *M55)


@pytest.fixture(scope="module")
def smallest(module_cli, on_m55):
    case = next(
        result["case"] for result in having(on_m55, "device-faulty", "fail") if result["op"] == "depthwise_conv"
    )
    shrunk = module_cli("shrink", case, *SPECS, *CONFIG, *M55, "-b", "device-faulty", "-o", "smallest.yaml")
    assert shrunk.status == 0, shrunk.output
    return module_cli.folder / "smallest.yaml"


@pytest.fixture(scope="module")
def exported(module_cli, smallest):
    export = module_cli("export", smallest, *CONFIG, *M55, "-b", "device-faulty", "-o", "repro.c")
    assert export.status == 0, export.output
    return module_cli.folder / "repro.c"


def having(outcome, backend, status):
    return [result for result in outcome.results if (result["backend"], result["status"]) == (backend, status)]


def statuses(outcome, backend):
    return {result["case"]: result["status"] for result in outcome.results if result["backend"] == backend}


def reproduce(source, compiler, emulator=()):
    program = source.with_suffix(".elf")
    subprocess.run([*compiler, "-O2", "-I", source.parent, source, *EXAMPLE.glob("*.c"), "-o", program], check=True)
    return subprocess.run([*emulator, program], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=60)


def test_the_fault_hides_on_the_host(on_host):
    assert on_host.status == 0, on_host.output
    assert statuses(on_host, "device-faulty") == statuses(on_host, "device")
    passed = Counter(result["op"] for result in having(on_host, "device", "pass"))
    assert passed["mul"] >= 50
    assert passed["depthwise_conv"] >= 100


@pytest.mark.needs("emulator")
def test_the_helium_path_is_exact(on_host, on_m55):
    assert all("__ARM_FEATURE_MVE" in backend["details"]["features"] for backend in on_m55.report["backends"])
    assert statuses(on_m55, "device") == statuses(on_host, "device")
    assert {result["tolerance"] for result in having(on_m55, "device", "pass")} == {"exact"}


@pytest.mark.needs("emulator")
def test_the_fault_shows_on_its_target_with_its_cause(on_m55):
    assert on_m55.status == 1
    failures = having(on_m55, "device-faulty", "fail")
    assert {result["op"] for result in failures} == {"mul", "depthwise_conv"}
    assert {(result["cause"], result["distance"]) for result in failures} == {("ties are rounded up", 1)}


@pytest.mark.needs("emulator")
def test_shrinking_the_readmes_case_of_three_values_names_the_cause_of_the_run(cli):
    require_target("cortex-m55")
    shrunk = cli("shrink", "mul_ranks/bc9b72d94484", *CONFIG, *M55, "-b", "device-faulty", "-o", "smallest.yaml")
    assert "\nCause: ties are rounded up\n" in shrunk.stdout, shrunk.output


@pytest.mark.needs("emulator")
def test_it_shrinks_to_one_product_that_fails_only_there(module_cli, smallest):
    (case,) = yaml.safe_load(smallest.read_bytes())["cases"]
    assert [tensor["shape"] for tensor in case["inputs"][:2]] == [[1, 1, 1, 1]] * 2
    rerun = module_cli("run", smallest, *CONFIG, *M55)
    assert {result["backend"]: result["status"] for result in rerun.results} == {
        "device": "pass",
        "device-faulty": "fail",
    }
    assert module_cli("run", smallest, *CONFIG).status == 0


@pytest.mark.needs("emulator")
def test_the_exported_file_shows_the_fault_under_qemu(exported):
    done = reproduce(exported, (*CROSS_COMPILER, FAULT), QEMU)
    assert done.returncode == 1, done
    assert "FAIL" in done.stdout


@pytest.mark.parametrize(("compiler", "emulator"), [(CROSS_COMPILER, QEMU), (("cc", FAULT), ())], ids=["fixed", "host"])
@pytest.mark.needs("emulator")
def test_the_exported_file_passes_without_the_faulty_code(exported, compiler, emulator):
    done = reproduce(exported, compiler, emulator)
    assert done.returncode == 0, done
    assert "1 pass" in done.stdout


def make(goal, tmp_path):
    require_target("cortex-m55")
    command = ["make", goal, f"OPCONFORM={shlex.join(OPCONFORM)}", f"OUT={tmp_path}"]
    done = subprocess.run(command, cwd=EXAMPLE, capture_output=True, text=True)
    return done.returncode == 0, done.stdout


@pytest.mark.needs("emulator")
def test_make_coverage_reports_the_helium_path(tmp_path):
    succeeded, shown = make("coverage", tmp_path)
    assert succeeded
    assert re.search("Never entered: .*dk_depthwise_conv.*\n  No code on this target: portable.c\n", shown)
    assert "FNDA:25,dk_mul\n" in (tmp_path / "coverage.info").read_text()


@pytest.mark.needs("emulator")
def test_make_fuzz_finds_the_rare_path(tmp_path):
    succeeded, shown = make("fuzz", tmp_path)
    assert not succeeded
    assert re.search(r"Smallest case: depthwise_conv, stride \[7, \d+\].*x: int8 \[1, \d+, 29, 53\]", shown), shown


@pytest.mark.needs("emulator")
def test_make_slowdown_fails_the_gate_with_right_results(tmp_path):
    succeeded, shown = make("slowdown", tmp_path)
    assert (succeeded, shown.count("\nConforms: ")) == (False, 2)
    assert "the instructions of mul on device grew past the limit of 5%" in shown


@pytest.mark.needs("emulator")
def test_make_crash_names_the_line_that_reads_the_bias(tmp_path):
    succeeded, shown = make("crash", tmp_path)
    line = int(re.search(r"In dk_depthwise_pixel \(helium.c:(\d+)\)", shown)[1])
    assert not succeeded
    assert "sum = vldrwq_z_s32(bias + c, active)" in (EXAMPLE / "helium.c").read_text().split("\n")[line - 1]


@pytest.mark.needs("emulator")
def test_a_model_has_counts_by_layer(cli):
    require_target("cortex-m55")
    cli("export", "mul_ranks/bc9b72d94484", "-o", "mul.tflite")
    shown = cli("check", "mul.tflite", *CONFIG, "-b", "device", *M55, "--count").stdout
    assert re.search(r"0 MUL +pass, [\d,]+ instructions", shown), shown
    assert "100% of them in layer 0" in shown and "not cycles" in shown

"""A library's own build and conventions: its flags, its rounding, its slack, and what it declines."""

import json
import shutil
import subprocess

import pytest
import yaml

from planted_c import RELU, configure, verdicts, write_spec
from toolchains import emulated, missing, require_target

ADAPTER = """\
#include "nn.h"
#include "opconform.h"
opc_result opc_plan(const opc_params *p) { return opc_ok(0); }
int opc_run(const opc_params *p, const opc_buffers *b) { relu(b->inputs[0], b->output, p->output.size); return NN_OK; }
"""
LIBRARY = '#include "nn.h"\nvoid relu(const float *x, float *y, int n) { while (n--) y[n] = x[n] > LOW ? x[n] : LOW; }'
CMAKE = """
cmake_minimum_required(VERSION 3.13)
project(nn C)
add_library(nn src/relu.c)
target_include_directories(nn PUBLIC "my include")
target_compile_definitions(nn PUBLIC NN_OK=0)
set_source_files_properties(src/relu.c PROPERTIES COMPILE_DEFINITIONS LOW=0)
add_executable(demo demo.c)
target_link_libraries(demo nn)
"""
# -2 and -6 are ties under the multiplier 1/4, and 1 and 5 are rounded twice.
PRODUCTS = """
op: mul
cases:
  - name: {dtype}
    inputs:
      - {{dtype: {dtype}, shape: [4], data: [1, 5, -2, -6], scale: 1}}
      - {{dtype: {dtype}, shape: [4], data: [1, 1, 1, 1], scale: 1}}
    output: {{scale: 4}}
"""
ROUNDS_ONCE = "import numpy as np\ndef run(case):\n    return np.array([0, 1, 0, -1], case.output.dtype)"


def with_backend(cli, **options):
    cli.write("opconform.yaml", yaml.safe_dump({"backends": {"mine": options}}))
    return cli


@pytest.fixture
def library(cli):
    cli.write("adapter.c", ADAPTER)
    cli.write("nn/src/relu.c", LIBRARY)
    cli.write("nn/my include/nn.h", "void relu(const float *x, float *y, int n);")
    cli.write("nn/demo.c", "int main(void) { return 0; }")
    cli.write("a.yaml", RELU)
    return cli


@pytest.mark.parametrize("target", ["host", emulated("cortex-m55")])
def test_a_cmake_project_lists_nothing_twice(library, target):
    require_target(target)
    if not shutil.which("cmake"):
        missing("apt install cmake")
    library.write("nn/CMakeLists.txt", CMAKE)
    command = [
        "cmake",
        "-S",
        "nn",
        "-B",
        "build",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        "-DCMAKE_C_FLAGS=-march=native",
    ]
    subprocess.run(command, cwd=library.folder, check=True, capture_output=True)
    with_backend(library, sources="adapter.c", compile_commands="build", exclude="nn/demo.c")
    run = library("run", "a.yaml", "--target", target)
    assert run.statuses == ["pass"], run.output
    assert ("-march=native" in run.report["backends"][0]["details"]["flags"]) == (target == "host")
    assert ("its -m flags were left out" in run.stdout) == (target != "host")


def test_a_database_may_have_arguments_relative_paths_and_a_bom(library):
    words = [
        "cc",
        "-I",
        "../my include",
        "-D",
        "LOW=0",
        "-DNN_OK=0",
        "-fPIE",
        "-MD",
        "-MF",
        "x.d",
        "-o",
        "x.o",
        "-c",
        "relu.c",
    ]
    entry = {"directory": str(library.folder / "nn/src"), "file": "relu.c", "arguments": words}
    (library.folder / "cc.json").write_text(json.dumps([entry]), "utf-8-sig")
    assert with_backend(library, sources="adapter.c", compile_commands="cc.json")("run", "a.yaml").statuses == ["pass"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "opconform.yaml:3: there is no file cc.json; CMake writes it with"),
        ("[\n{", "cc.json:2: the file is cut short"),
        ('[{"file": "a.c"}]', "no list of entries with directory, file"),
        ("[]", "lists no C, C++ or assembly source"),
        ('[{"directory": ".", "file": "gone.c", "command": "cc gone.c"}]', "gone.c, which does not exist"),
        ('[{"directory": ".", "file": "adapter.c", "command": "cc \'"}]', "its quotes are not closed"),
    ],
)
def test_a_bad_database_is_named(library, content, message):
    if content:
        library.write("cc.json", content)
    refused = with_backend(library, compile_commands="cc.json")("run", "a.yaml")
    assert (refused.status, message in refused.stderr) == (2, True), refused.stderr


def test_flags_by_file_reach_only_that_file_and_count_in_the_origin(library):
    def run(*per_file):
        options = {"sources": ["adapter.c", "nn/src/*.c"], "includes": "nn/my include", "defines": "NN_OK=0"}
        return with_backend(library, **options, per_file=list(per_file))("run", "a.yaml", "--shrink-time", 0)

    right = run({"sources": "nn/**/relu.c", "defines": "LOW=0"}, {"sources": "adapter.c", "flags": "-DLOW=1"})
    assert right.statuses == ["pass"]
    unrolled = run({"sources": "nn/**/relu.c", "defines": "LOW=0", "flags": "-funroll-loops"})
    assert (
        right.report["backends"][0]["origin"]["file relu.c"] != unrolled.report["backends"][0]["origin"]["file relu.c"]
    )
    assert run({"sources": "nn/src/relu.c", "defines": "LOW=1"}).statuses == ["fail"]
    assert "names none of the sources" in run({"sources": "nn/demo.c", "flags": "-O3"}).stderr


@pytest.mark.parametrize(
    ("options", "statuses"),
    [
        ({}, ["fail", "fail"]),
        ({"profile": "single-rounding"}, ["pass", "pass"]),
        ({"profile": "golden + Rescale=single_rounding"}, ["pass", "pass"]),
        ({"overrides": [{"op": "MUL", "dtype": "int8", "profile": "single-rounding"}]}, ["fail", "pass"]),
        ({"overrides": [{"op": ["add", "sub"], "profile": "single-rounding"}]}, ["fail", "fail"]),
        ({"profile": "single-rounding", "overrides": {"dtype": "int8", "profile": "golden"}}, ["pass", "fail"]),
        ({"overrides": [{"dtype": ["int16"], "tolerance": {"lsb": 1}}]}, ["pass", "fail"]),
        (
            {"tolerance": {"lsb": 1}, "overrides": [{"op": "mul", "dtype": "int8", "tolerance": {"lsb": 0}}]},
            ["pass", "fail"],
        ),
    ],
)
def test_terms_by_operator_and_type(cli, options, statuses):
    specs = [cli.write(f"{dtype}.yaml", PRODUCTS.format(dtype=dtype)) for dtype in ("int16", "int8")]
    with_backend(cli, backend=cli.write("once.py", ROUNDS_ONCE), **options)
    assert cli("run", *specs, "-j1", "--shrink-time", 0).statuses == statuses


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"profile": "rescale=single_roundin"}, "did you mean 'single_rounding'?"),
        ({"profile": "golden+rescal=single_rounding"}, "did you mean 'rescale'?"),
        ({"profile": "golden, xnnpack"}, "needs its operators or types"),
        ({"profile": "xnnpack for sofmax"}, "did you mean 'softmax'?"),
        ({"overrides": [{"op": "sofmax", "profile": "xnnpack"}]}, "did you mean 'softmax'?"),
        ({"overrides": [{"profile": "xnnpack"}]}, "needs 'op' or 'dtype'"),
        ({"overrides": [{"op": "mul"}]}, "needs 'profile' or 'tolerance'"),
        ({"backend": "c", "slack": {"wieghts": 8}}, "for each input by its name or number"),
    ],
)
def test_bad_terms_have_their_line(cli, options, message):
    refused = with_backend(cli, **{"backend": "numpy", **options})("run", cli.write("a.yaml", RELU))
    assert refused.status == 2
    assert "opconform.yaml:" in refused.stderr and message in refused.stderr


@pytest.mark.parametrize(
    ("options", "is_allowed"),
    [
        ({"slack": {"x": 16}}, True),
        ({"slack": {"0": 16, "others": 0}}, True),
        ({"slack": {"filter": 16}}, False),
        ({"slack": {"x": 0, "others": 16}}, False),
        ({"slack": 0, "targets": {"host": {"slack": 16}}}, True),
        ({"targets": {"cortex-m55": {"slack": 16}}}, False),
    ],
)
def test_slack_by_input_and_by_target(cli, options, is_allowed):
    configure(cli, **options)
    found = verdicts(cli("run", write_spec(cli, "reads_16_past", "reads_17_past"), "-j1", "--shrink-time", 0))
    too_far = "a read past an input"
    assert found == {"reads_16_past": "pass" if is_allowed else too_far, "reads_17_past": too_far}


DECLINES = """\
#include "opconform.h"
opc_result opc_plan(const opc_params *p) { return opc_ok(0); }
int opc_run(const opc_params *p, const opc_buffers *b) {
    static int calls;
    return WHEN ? opc_decline(b, "a negative value") : 0;
}
"""


def test_a_case_may_be_declined_for_its_values_in_a_run_and_in_an_export(cli):
    cli.write("k.c", DECLINES.replace("WHEN", "*(const float *)b->inputs[0] < 0"))
    assert cli("run", cli.write("a.yaml", RELU), "-b", "k.c").having("unsupported") == {"x": "a negative value"}
    cli("export", "x", "a.yaml", "-o", "repro.c")
    subprocess.run(["cc", "-I.", "repro.c", "k.c", "-o", "repro"], cwd=cli.folder, check=True)
    printed = subprocess.run(["./repro"], cwd=cli.folder, capture_output=True, text=True).stdout
    assert printed == "unsupported a/x: a negative value\n0 pass, 0 fail, 1 unsupported\n"


def test_declining_a_second_call_hides_no_fault_of_the_first(cli):
    cli.write("k.c", DECLINES.replace("WHEN", "calls++"))
    assert cli("run", cli.write("a.yaml", RELU), "-b", "k.c", "--shrink-time", 0).statuses == ["fail"]


def test_kernels_may_get_the_case_as_a_model(cli):
    body = 'FILE *f = fopen("got.tflite", "wb"); fwrite(b->model, 1, opc_int(p, "model_bytes"), f); fclose(f);'
    fed = 'opc_count(p, "model_inputs") == 2 && opc_ints(p, "model_inputs")[1] == 1'
    cli.write("k.c", "#include <stdio.h>\n" + DECLINES.replace("static int calls;", body).replace("WHEN", fed))
    spec = cli.write("a.yaml", PRODUCTS.format(dtype="int8"))
    assert with_backend(cli, sources="k.c", model="TFLite")("run", spec).statuses == ["unsupported"]
    assert cli("check", "got.tflite", "-b", "tflite").stdout.split("\n")[1].split() == ["0", "MUL", "pass"]

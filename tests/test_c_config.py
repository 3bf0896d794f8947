"""C libraries on the command line and in opconform.yaml."""

import subprocess

import pytest

from opconform.errors import UserError
from opconform.execute.config import load_config
from opconform.execute.discovery import find_backends, load_backend

SPEC = """
    op: reshape
    cases:
      - {name: flat, inputs: [{dtype: uint8, shape: [1, 2], data: [3, 4]}], output: {dtype: uint8, shape: [2]}}
"""
ADAPTER = """
    #include <string.h>
    #include "opconform.h"
    opc_result opc_plan(const opc_params *p) { return opc_ok(0); }
    int opc_run(const opc_params *p, const opc_buffers *b) { memcpy(b->output, b->inputs[0], 2); return 0; }
"""


def load(cli, config, **c_options):
    (source,) = find_backends([], load_config(cli.folder / cli.write("opconform.yaml", config)), c_options)
    return load_backend(source)


@pytest.mark.parametrize("name", ["my kernels.c", "kernels.cpp"])
def test_a_source_file_is_a_backend_and_flags_reach_it(cli, name):
    outcome = cli("run", cli.write("s.yaml", SPEC), "-b", cli.write(name, ADAPTER), "--misalign", "--target", "host")
    assert [(result["backend"], result["status"]) for result in outcome.results] == [(name, "pass")]
    assert outcome.report["backends"][0]["details"]["misalign"] == "true"
    assert outcome.report["flags"] == ["--target", "host", "--misalign"]


def test_a_library_of_c_cpp_and_an_archive(cli):
    root = "my [lib]"
    cli.write(f"{root}/s.yaml", SPEC)
    cli.write(f"{root}/adapter.c", '#include "lib.h"\n' + ADAPTER.replace("return 0;", "return in_cpp() - WANTED;"))
    cli.write(f"{root}/inc/lib.h", "int in_cpp(void);")
    code = 'extern "C" int archived(); extern "C" int in_cpp() { return std::vector<int>(archived()).size(); }'
    cli.write(f"{root}/src/deep/part.cc", f"#include <vector>\n{code}")
    cli.write(f"{root}/src/part_f16.c", "#error left out")
    cli.write(
        f"{root}/opconform.yaml",
        """
        specs: s.yaml
        backends:
          mine:
            sources: [adapter.c, src/**/*]
            exclude: src/*_f16.c
            includes: inc
            flags: -std=c99 -std=c++17 -Werror
            archives: [libx.a]
            targets: {host: {defines: [WANTED=7]}}
        """,
    )
    for value, status in ((7, "pass"), (8, "error")):
        cli.write(f"{root}/x.c", f"int archived(void) {{ return {value}; }}")
        subprocess.run("cc -fPIC -c x.c && ar rcs libx.a x.o", shell=True, check=True, cwd=cli.folder / root)
        outcome = cli("run", "--config", f"{root}/opconform.yaml", "--shrink-time", "0")
        assert outcome.statuses == [status]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("sources: [a.c, src/*.c]", r"no file matches .*src/\*\.c"),
        ("sources: [opconform.yaml]", "names no source file"),
        ("sources: []", "it takes a list of C"),
        ("includes: [nowhere]", "there is no folder"),
        ("archives: [libno.a]", "no file matches .*libno.a"),
        ("defines: [-DX]", "NAME or NAME=VALUE"),
        ("include: [.]", "did you mean 'includes'"),
        ("targets: {host: {sources: [no.c]}}", "no file matches .*no.c"),
        ("targets: {host: {flag: [-O3]}}", "did you mean 'flags'"),
        ("targets: {hots: {flags: [-O3]}}", "'hots' is not built in.*did you mean 'host'"),
    ],
)
def test_a_wrong_key_is_named_with_its_line(cli, line, message):
    cli.write("a.c", ADAPTER)
    first = "slack: 0" if line.startswith("sources") else "sources: a.c"
    with pytest.raises(UserError, match=rf"opconform\.yaml:4: .*{message}"):
        load(cli, f"backends:\n  mine:\n    {first}\n    {line}\n")


@pytest.mark.parametrize(("written", "meant"), [("cortex_m55", "cortex-m55"), ("riscv", "riscv64")])
def test_a_misspelt_target_stops_only_the_run_that_it_was_meant_for(cli, written, meant):
    cli.write("a.c", ADAPTER)
    config = f"backends: {{mine: {{sources: a.c}}}}\ntargets:\n  {written}: {{flags: -O3}}\n"
    assert load(cli, config).details["target"] == "host"
    with pytest.raises(UserError, match=rf"opconform\.yaml:3: .*did you mean '{meant}'"):
        load(cli, config, target=meant)


def test_a_top_level_target_adds_to_a_backends_own(cli):
    cli.write("a.c", ADAPTER)
    config = "targets: {host: {flags: -DA -DB}}\nbackends: {mine: {sources: a.c, targets: {host: {flags: [-DC]}}}}"
    assert "-DA -DB -DC" in load(cli, config).details["flags"]


@pytest.mark.parametrize(
    ("old", "new", "shown"),
    [("return 0;", "return nope;", "nope"), ("int opc_run", "int other", "opc_run"), ("0;", "lost();", "lost")],
)
def test_a_build_error_shows_the_compilers_message(cli, old, new, shown):
    source = cli.write("a.c", "int lost(void);" + ADAPTER.replace(old, new))
    outcome = cli("run", cli.write("s.yaml", SPEC), "-b", source)
    assert (outcome.status, shown in outcome.stderr) == (2, True), outcome.output


def test_a_target_keeps_only_c_backends_and_refuses_others(cli):
    config = load_config(cli.folder / cli.write("opconform.yaml", "backends: {numpy: , mine: {sources: a.c}}"))
    assert [source.name for source in find_backends([], config, {"target": "aarch64"})] == ["mine"]
    with pytest.raises(UserError, match="--target is for C backends, and numpy is not one"):
        find_backends(["mine", "numpy"], config, {"target": "aarch64"})


def test_configured_specs_may_name_the_built_in_suite(cli):
    cli.write("opconform.yaml", f"specs: [{cli.write('s.yaml', SPEC)}, built-in]")
    assert [cli("show", id).status for id in ("s/flat", "s/none")] == [0, 2]
    assert cli("run", "-b", "numpy", "-k", "mul_examples/").status == 0
    cli.write("opconform.yaml", "specs:\n  - built-in\n  - gone")
    assert "opconform.yaml:3: there is no file or folder gone" in cli("run").stderr

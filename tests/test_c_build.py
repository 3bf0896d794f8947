"""Building, caching and calling C kernels, with the real compiler."""

import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from opconform.backends.c import load
from opconform.backends.c.build import INCLUDE, BuildSettings, build
from opconform.backends.c.host import host_backend
from opconform.backends.c.kernel_set import KernelSet
from opconform.backends.c.options import KERNELS, COptions
from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.errors import UserError
from opconform.execute.backend import Backend
from opconform.execute.cache import RUN_VARIABLE, cache_folder
from toolchains import missing

STRICT = ("-Wall", "-Wextra", "-Wconversion", "-Wshadow", "-pedantic", "-Werror")
ACCEPT = "return opc_ok(0);"


@pytest.fixture(autouse=True)
def cache(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def adapter(folder: Path, plan: str = ACCEPT, run: str = "return 0;", top: str = "") -> BuildSettings:
    source = folder / "adapter.c"
    source.write_text(
        f'#include "opconform.h"\n{top}\n'
        f"opc_result opc_plan(const opc_params *p) {{ {plan} }}\n"
        f"int opc_run(const opc_params *p, const opc_buffers *b) {{ {run} }}\n"
    )
    return BuildSettings((source,))


def counting_compiler(folder: Path) -> tuple[str, Path]:
    """The real compiler behind a script that logs each source that it compiles, and each link."""
    script, log = folder / "logged-cc", folder / "builds"
    note = 'case $last in -c) echo "${word##*/}";; -shared) echo link;; esac'
    script.write_text(f'#!/bin/sh\nfor word; do {note}; last=$word; done >> "{log}"\nexec cc "$@"\n')
    script.chmod(0o755)
    return str(script), log


def tensor(dtype: str, values: list, **rest: object) -> Tensor:
    data = np.array(values, dtype)
    return Tensor(dtype, data.shape, data, **rest)


def reshape_case() -> Case:
    return Case("t", "reshape", {}, (tensor("uint8", [[1, 2]]),), (Tensor("uint8", (2,)),))


def test_a_second_build_comes_from_the_cache(tmp_path: Path) -> None:
    compiler, log = counting_compiler(tmp_path)
    settings = replace(adapter(tmp_path), compiler=compiler)
    first = build(settings)
    os.utime(settings.sources[0], (0, 0))  # only content counts
    assert build(settings) == first
    assert log.read_text().split() == ["adapter.c", "link"]


def test_only_what_reads_a_changed_file_is_compiled_again(tmp_path: Path) -> None:
    folder = tmp_path / "a b$#"
    (folder / "first").mkdir(parents=True)
    (folder / "second").mkdir()
    (folder / "far away.def").write_text("1")
    (folder / "second/two.h").write_text("int two;")
    (folder / "one.c").write_text('int one =\n#include "first/../far away.def"\n;')
    (folder / "two.c").write_text("#include <two.h>")
    (folder / "three.s").write_text(".section .note.GNU-stack\n.data\n.byte 3\n")
    compiler, log = counting_compiler(tmp_path)
    sources = (*adapter(folder).sources, folder / "one.c", folder / "two.c", folder / "three.s")
    settings = BuildSettings(sources, (folder / "first", folder / "second"), compiler=compiler, folder=folder)
    build(settings)

    def steps_after(name: str, text: str, settings: BuildSettings = settings) -> list[str]:
        log.write_text("")
        (folder / name).write_text(text)
        build(settings)
        return log.read_text().split()

    assert steps_after("first/unused.h", "int unused;") == []
    assert steps_after("far away.def", "2") == ["one.c", "link"]
    assert steps_after("far away.def", "1") == []
    assert steps_after("first/two.h", "int hides_the_other;") == ["two.c", "link"]
    assert steps_after("three.s", ".section .note.GNU-stack\n") == ["three.s", "link"]
    assert steps_after("first/unused.h", "", replace(settings, flags=("-O2", "-Wl,-O1"))) == ["link"]


def test_a_source_saved_while_it_compiles_is_compiled_again(tmp_path: Path) -> None:
    settings = adapter(tmp_path, run="memset(b->output, 1, 2); return 0;", top="#include <string.h>")
    script = tmp_path / "editing-cc"
    edit = f"grep -q 'output, 1' '{settings.sources[0]}' && sed -i 's/output, 1/output, 2/' '{settings.sources[0]}'"
    script.write_text(f'#!/bin/sh\ncc "$@" || exit\ncase " $* " in *" -c "*) {edit};; esac\nexit 0\n')
    script.chmod(0o755)
    assert host_backend(KernelSet(replace(settings, compiler=str(script)))).run(reshape_case()).tolist() == [2, 2]


def test_a_changed_source_header_flag_or_compiler_rebuilds(tmp_path: Path) -> None:
    (tmp_path / "include/deep").mkdir(parents=True)
    near, far = tmp_path / "near.h", tmp_path / "include/deep/far.h"
    near.write_text("#define NEAR 1")
    far.write_text("#define FAR 10")
    top = '#include "near.h"\n#include "deep/far.h"'
    settings = adapter(tmp_path, run="*(uint16_t *)b->output = NEAR + FAR + FLAG; return 0;", top=top)
    settings = replace(settings, includes=(tmp_path / "include",), flags=("-DFLAG=100",))

    def answer(settings: BuildSettings) -> int:
        return host_backend(KernelSet(settings)).run(reshape_case())[0]

    assert answer(settings) == 111
    near.write_text("#define NEAR 2")
    assert answer(settings) == 112
    far.write_text("#define FAR 20")
    assert answer(settings) == 122
    assert answer(replace(settings, flags=("-DFLAG=200",))) == 222
    assert answer(replace(settings, flags=(), compiler="cc -DFLAG=0")) == 22
    assert answer(replace(settings, flags=(), compiler="cc -DFLAG=1")) == 23
    adapter(tmp_path, run="*(uint16_t *)b->output = 7; return 0;")
    assert answer(settings) == 7


@pytest.mark.slow
def test_two_first_uses_at_once_share_one_build(tmp_path: Path, cache: Path) -> None:
    compiler, log = counting_compiler(tmp_path)
    command = [sys.executable, "-c", "from opconform.backends.c import COptions, load; load(COptions())"]
    runs = [subprocess.Popen(command, env={**os.environ, "CC": compiler}, stdout=subprocess.PIPE) for _ in range(2)]
    assert [(run.communicate(timeout=120)[0], run.returncode) for run in runs] == [(b"", 0), (b"", 0)]
    steps = log.read_text().split()
    assert {steps.count(source.name) for source in KERNELS.sources} == {1}
    assert steps.count("link") == len(list(cache.rglob("*.so")))
    assert not list(cache.rglob("*.tmp"))


def test_the_cache_folder_follows_the_environment(tmp_path: Path, cache: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "xdg"))
    assert cache_folder() == cache
    monkeypatch.delenv("OPCONFORM_CACHE")
    assert cache_folder() == tmp_path / "xdg/opconform"
    monkeypatch.delenv("XDG_CACHE_HOME")
    assert cache_folder() == tmp_path / ".cache/opconform"


def test_an_unusable_cache_names_the_setting(tmp_path: Path, cache: Path) -> None:
    cache.write_text("a file")
    with pytest.raises(UserError, match="set OPCONFORM_CACHE"):
        build(adapter(tmp_path))


def test_a_missing_compiler_says_what_to_install(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(UserError, match=r"C compiler 'cc'.*apt install gcc"):
        load(COptions())


def test_a_compile_error_shows_the_message_and_caches_nothing(tmp_path: Path, cache: Path) -> None:
    with pytest.raises(UserError, match=r"adapter\.c:3.*no_such_name"):
        build(adapter(tmp_path, plan="return no_such_name;"))
    assert not list(cache.rglob("*.so*"))


@pytest.mark.parametrize("linker", ["bfd", "gold", "lld"])
def test_each_linker_finds_the_entry_points_in_an_archive_or_names_them(tmp_path: Path, linker: str) -> None:
    if not shutil.which(f"ld.{linker}"):
        missing("apt install binutils lld")
    (tmp_path / "other.c").write_text("int other;")
    settings = BuildSettings((tmp_path / "other.c",), flags=(f"-fuse-ld={linker}",))
    with pytest.raises(UserError, match=r"(?s)could not link.*opc_plan"):
        build(settings)
    assert answer_of(replace(settings, archives=(archive_of(adapter(tmp_path, run=answering("7"))),))) == 7


def answering(expression: str) -> str:
    return f"*(uint16_t *)b->output = {expression}; return 0;"


def answer_of(settings: BuildSettings) -> int:
    return host_backend(KernelSet(settings)).run(reshape_case())[0]


def archive_of(settings: BuildSettings, mode: str = "rc") -> Path:
    folder = settings.sources[0].parent
    subprocess.run(["cc", "-fPIC", f"-I{INCLUDE}", "-c", "adapter.c"], cwd=folder, check=True)
    if not (folder / "libmine.a").exists():
        subprocess.run(["ar", mode, "libmine.a", "adapter.o"], cwd=folder, check=True)
    return folder / "libmine.a"


def test_a_header_that_newly_appears_is_seen(tmp_path: Path) -> None:
    files = {"late/a.h": "#define A 1", "late/b.h": "#define B 10", "deep/inner.h": '#include "b.h"', "early/x": ""}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    top = (
        '#include <a.h>\n#include "deep/inner.h"\n#if __has_include("c.h")\n#define C 200\n#else\n#define C 100\n#endif'
    )
    settings = replace(
        adapter(tmp_path, run=answering("A + B + C"), top=top), flags=("-Iearly", "-Ilate"), folder=tmp_path
    )
    answers = [answer_of(settings)]
    for name, text in {"early/a.h": "#define A 2", "deep/b.h": "#define B 20", "c.h": ""}.items():
        (tmp_path / name).write_text(text)
        answers.append(answer_of(settings))
    assert answers == [111, 112, 122, 222]


def test_what_only_the_assembler_or_the_linker_reads_is_seen(tmp_path: Path) -> None:
    top = '__asm__(".section .rodata\\ntable: .incbin \\"table.bin\\"\\n.previous");'
    top += '\nextern const char table[] __attribute__((visibility("hidden")));'
    for digit in "12":
        (tmp_path / "table.bin").write_text(digit)
        assert answer_of(replace(adapter(tmp_path, run=answering("*table"), top=top), folder=tmp_path)) == ord(digit)
    (tmp_path / "other.c").write_text("int other;")
    for number in (3, 4):
        archive_of(adapter(tmp_path, run=answering(str(number))), "rcT")  # thin: it only names its members
        assert answer_of(BuildSettings((tmp_path / "other.c",), flags=("-L.", "-lmine"), folder=tmp_path)) == number


def first_byte(settings: BuildSettings) -> int:
    return host_backend(KernelSet(settings)).run(reshape_case())[0]


def test_what_a_wrapper_reads_is_seen(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    script, flags = tmp_path / "wrapper", tmp_path / "flags"
    script.write_text(f'#!/bin/sh\ncase " $* " in *" -c "*) set -- "$@" $EXTRA;; esac\nexec cc $(cat "{flags}") "$@"\n')
    script.chmod(0o755)
    flags.write_text("")
    run = "memset(b->output, sizeof(enum { A }), 2); return 0;"  # the flag leaves the preprocessed text alone
    settings = replace(adapter(tmp_path, run=run, top="#include <string.h>"), compiler=str(script))
    assert first_byte(settings) == 4
    flags.write_text("-fshort-enums")
    assert first_byte(settings) == 1
    monkeypatch.setenv("EXTRA", "-fno-short-enums")
    assert first_byte(settings) == 4


def test_a_precompiled_header_is_seen(tmp_path: Path) -> None:
    header = tmp_path / "value.h"
    settings = replace(adapter(tmp_path, run="*(uint16_t *)b->output = VALUE; return 0;"), compiler="gcc")
    settings.sources[0].write_text('#include "value.h"\n' + settings.sources[0].read_text())
    for value in (1, 2):
        header.write_text(f"#define VALUE {value}")
        subprocess.run(["gcc", "-fPIC", "-O2", header], check=True)
        header.write_text("#define VALUE 3")
        assert first_byte(settings) == value
    (tmp_path / "value.h.gch").unlink()
    assert first_byte(settings) == 3


def test_a_file_that_was_cut_short_is_built_again(tmp_path: Path, cache: Path) -> None:
    settings = adapter(tmp_path)
    size = build(settings).path.stat().st_size
    for file in (*cache.rglob("*.o"), *cache.rglob("*.so")):
        os.truncate(file, 100)
    assert build(settings).path.stat().st_size == size


def test_the_time_of_day_is_no_change(tmp_path: Path) -> None:
    compiler, log = counting_compiler(tmp_path)
    settings = adapter(tmp_path, top="const char built[] = __TIMESTAMP__;")
    for time in (0, 10**6):
        os.utime(settings.sources[0], (time, time))
        build(replace(settings, compiler=compiler, flags=("-pedantic-errors", "-Werror")))
    assert log.read_text().split() == ["adapter.c", "link"]


def test_one_run_keeps_to_one_build(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    answers = []
    for run, number in (("first", "1"), ("first", "2"), ("second", "2")):
        monkeypatch.setenv(RUN_VARIABLE, run)
        answers.append(answer_of(adapter(tmp_path, run=answering(number))))
    assert answers == [1, 1, 2]


@pytest.mark.parametrize(("compiler", "language", "standard"), [("cc", "c", "c99"), ("c++", "c++", "c++11")])
def test_the_header_compiles_cleanly(tmp_path: Path, compiler: str, language: str, standard: str) -> None:
    if not shutil.which(compiler):
        pytest.skip(f"{compiler} is not installed")
    settings = adapter(tmp_path, plan="return opc_ok(opc_bytes(&p->output));", run="return p->op == 0 || !b->scratch;")
    flags = f"{compiler} -x {language} -std={standard}"
    host_backend(KernelSet(replace(settings, compiler=flags, flags=STRICT)))  # C++ must not mangle the names


@pytest.mark.parametrize("compiler", ["cc", "arm-none-eabi-gcc -mcpu=cortex-m4"])
def test_the_kernels_compile_cleanly(compiler: str) -> None:
    if not shutil.which(compiler.split()[0]):
        pytest.skip(f"{compiler} is not installed")
    subprocess.run(
        [*compiler.split(), "-fsyntax-only", *KERNELS.flags, *STRICT, f"-I{INCLUDE}", *KERNELS.sources], check=True
    )


@pytest.mark.parametrize(
    ("plan", "run", "error", "message"),
    [
        ('return opc_unsupported("int8 only");', "return 0;", NotImplementedError, "int8 only"),
        ('return opc_rejected("too wide");', "return 0;", RuntimeError, "too wide"),
        ("return opc_rejected(NULL);", "return 0;", RuntimeError, "no reason"),
        (ACCEPT, "return -3;", RuntimeError, "error code -3"),
    ],
)
def test_answers_become_exceptions(tmp_path: Path, plan: str, run: str, error: type[Exception], message: str) -> None:
    with pytest.raises(error, match=message) as raised:
        host_backend(KernelSet(adapter(tmp_path, plan, run))).run(reshape_case())
    assert raised.type is error


def test_the_case_is_out_of_the_kernels_reach(tmp_path: Path) -> None:
    case = reshape_case()
    with pytest.raises(RuntimeError, match="a changed input"):
        host_backend(KernelSet(adapter(tmp_path, run="*(uint8_t *)b->inputs[0] = 9; return 0;"))).run(case)
    assert case.inputs[0].values.tolist() == [[1, 2]]


def test_the_backend_records_compiler_and_flags(kernels: Backend) -> None:
    assert "-ffp-contract=off" in kernels.details["flags"]
    assert kernels.details["compiler_version"]


def test_the_kernels_round_twice(kernels: Backend) -> None:
    x, weights = tensor("int8", [[1], [2], [5], [10], [-2], [-6]], scale=0.5), tensor("int8", [[1]], scale=0.5)
    case = Case("t", "fully_connected", {"activation": "none"}, (x, weights), (Tensor("int8", (6, 1), scale=1.0),))
    # Halve with ties upward (1 1 3 5 -1 -3), then halve with ties away; one rounding would give 0 1 1 3 -1 -2.
    assert kernels.run(case).ravel().tolist() == [1, 1, 2, 3, -1, -2]


def test_the_kernels_saturate_where_32_bits_would_wrap(kernels: Backend) -> None:
    a, b = tensor("int8", [100, -100, 0], scale=2.0**50), tensor("int8", [100], scale=2.0**50)
    case = Case("t", "mul", {"activation": "none"}, (a, b), (Tensor("int8", (3,), scale=1.0, zero_point=3),))
    assert kernels.run(case).tolist() == [127, -128, 3]


@pytest.mark.parametrize(("length", "share"), [(512, 128), (8192, 8)])
def test_softmax_takes_rows_whose_sum_passes_32_bits(kernels: Backend, length: int, share: int) -> None:
    y = Tensor("int16", (length,), scale=1 / 65536, zero_point=-32768)
    case = Case("t", "softmax", {"beta": 1.0}, (tensor("int8", [5] * length, scale=0.1),), (y,))
    assert set(kernels.run(case).tolist()) == {share - 32768}  # 65536 / length


@pytest.mark.parametrize(
    ("kernel", "width", "reason"),
    [((4,), 1, "larger than the padded input"), ((2,), 3, "declared output shape"), ((2, 2), 2, "each spatial axis")],
)
def test_the_kernels_reject_by_their_own_rules(kernels: Backend, kernel: tuple, width: int, reason: str) -> None:
    attrs = {"kernel": kernel, "stride": (1,), "dilation": (1,), "padding": "valid", "pad_mode": "clipped"}
    x = tensor("float32", [[[1], [2], [3]]], layout="NWC")
    with pytest.raises(RuntimeError, match=reason):
        kernels.run(Case("t", "max_pool", attrs, (x,), (Tensor("float32", (1, width, 1), layout="NWC"),)))

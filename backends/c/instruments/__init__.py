"""Programs that measure C kernels. Each is a backend whose one output for a case is its measurement, as bytes."""

import shlex
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import cast

import numpy as np

from opconform.backends.c.build import Library, find_compiler
from opconform.backends.c.kernel_set import RUNNER, KernelSet, as_backend
from opconform.backends.c.options import COptions
from opconform.backends.c.targets.programs import EMULATED, HOST, Platform, Program, build_program
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.errors import UserError
from opconform.execute.backend import Backend
from opconform.execute.toolchain import is_clang, tool_beside
from opconform.formats.c.record import NO_CASE, Outcome
from opconform.formats.c.source import language

_HERE = Path(__file__).resolve().parent
_AS_WRITTEN = ("-Og", "-fno-lto")  # so that each test in the source is a branch in the code


class CoverageOptions(COptions):
    counters: Path = Path()  # each program that is started gets a folder in it


def count(options: COptions) -> Backend:
    platform = EMULATED.get(options.target)
    if options.run or not platform or not platform.is_cortex_m:
        raise UserError("instructions are counted on an emulated Cortex-M; add --target cortex-m55 or cortex-m4")
    program, *arguments = platform.emulator
    platform = replace(platform, emulator=(program, "-icount", "shift=7", *arguments))
    return _backend(*_build(options, platform, "count"))


def feedback(options: COptions) -> Backend:
    flags = (*_AS_WRITTEN, "-fsanitize-coverage=trace-pc,trace-cmp")
    return _backend(*_build(options, platform_of(options), "feedback", flags))


def coverage(options: CoverageOptions) -> Backend:
    platform = platform_of(options)
    compiler = shlex.join(find_compiler(options.settings().compiler or platform.compiler).command)
    if not (gcov := tool_beside(compiler, name := "llvm-cov" if is_clang(compiler) else "gcov")):
        raise UserError(f"{name} is not installed; it comes with the compiler, or in the package llvm for clang")
    flags = (*_AS_WRITTEN, "-fno-inline", *(["-fprofile-info-section"] if platform.is_cortex_m else []), "--coverage")
    here = {"GCOV_PREFIX": ".", "GCOV_PREFIX_STRIP": "999"}
    platform = replace(platform, link_flags=(*platform.link_flags, "--coverage"), environment=here)
    kernels, platform, image = _build(options, platform, "coverage", flags)
    backend = _backend(kernels, platform, image, partial(_folder_with_notes, options.counters, image))
    sources = "\n".join(str(file) for file in kernels.settings.sources if language(file) in ("c", "c++"))
    warnings = ("its archives are left out of the coverage, which needs sources",) if kernels.settings.archives else ()
    return replace(backend, details={"compiler": compiler, "gcov": gcov, "sources": sources}, warnings=warnings)


def platform_of(options: COptions) -> Platform:
    if options.run or options.target not in ("host", *EMULATED):
        raise UserError(f"this needs the host or an emulated target, and {options.target} is a board")
    return EMULATED.get(options.target, HOST)


def _build(
    options: COptions, platform: Platform, name: str, flags: Sequence[str] = ()
) -> tuple[KernelSet, Platform, Library]:
    others = (source for source in platform.runner if source != RUNNER / "runner.c")
    platform = replace(platform, runner=(*others, _HERE / "once.c", _HERE / f"{name}.c"))
    kernels = options.kernels()
    kernels, image = build_program(replace(kernels, settings=replace(kernels.settings, last_flags=(*flags,))), platform)
    return kernels, platform, image


def _folder_with_notes(parent: Path, image: Library) -> Path:
    folder = Path(tempfile.mkdtemp(dir=parent))
    for notes in image.notes:
        (folder / notes.name).symlink_to(notes)
    return folder


def _backend(
    kernels: KernelSet, platform: Platform, image: Library, new_folder: Callable[[], Path | None] = lambda: None
) -> Backend:
    return as_backend(partial(_measure, Program(platform, image.path, new_folder), kernels), {}, {})


def _measure(program: Program, kernels: KernelSet, cases: Sequence[Case]) -> Iterator[Reply]:
    for case in cases:
        record = kernels.record(case)
        is_sent = isinstance(record, bytes) and len(record) < program.memory
        reply = _ask(program, cast(bytes, record)) if is_sent else Reply("unsupported")
        if case is cases[-1]:
            _ask(program, NO_CASE)
        yield reply


def _ask(program: Program, record: bytes) -> Reply:
    with program.given(record) as link:
        report = link.receive()
    if report.outcome is Outcome.ANSWERED:
        return Reply("output", (np.frombuffer(report.payload, np.uint8),))
    program.reset()
    return Reply("crash", message=report.text)

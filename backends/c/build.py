"""Compiling C, C++ and assembly to cached objects, and linking those into a library or a program."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from opconform.backends.c.dependencies import is_own, named_in, own_code, without_places
from opconform.errors import UserError
from opconform.execute.cache import (
    RUN_VARIABLE,
    cache_path,
    cached,
    digest,
    is_whole,
    locked,
    once_per_run,
    publish,
    temporary_beside,
)
from opconform.execute.origin import by_name, describe, file_digest, short_digest, without_paths
from opconform.execute.toolchain import run_tool
from opconform.formats.c.source import INCLUDE, language

__all__ = [
    "INCLUDE",
    "BuildSettings",
    "Compiler",
    "Library",
    "build",
    "build_executable",
    "compile_objects",
    "find_compiler",
    "link",
]

_LINES_SHOWN = 60
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "COMPILER_PATH", "GCC_EXEC_PREFIX")
_VOLATILE = (RUN_VARIABLE, "_", "OLDPWD", "SHLVL", "PYTEST_CURRENT_TEST")  # they would make every run a first one
_LINK_FLAG = re.compile(r"-[lL].+|-Wl,.*")
_LINKER_INPUT = re.compile(r"-[lLTB]|-Wl,|-Xlinker|--?specs|[^-]")  # a flag that may have it read more than objects
_UNSEEN_INPUT = re.compile(rb"\.(incbin|include)\b|#pragma GCC pch_preprocess", re.IGNORECASE)
_LINE_TABLES = ("-g1",)  # they change no instruction, and let a fault be traced to its line
_NO_CLOCK = ("-w", "-U__DATE__", "-U__TIME__", "-U__TIMESTAMP__")  # else no two runs would see the same text


@dataclass(frozen=True)
class BuildSettings:
    """What a library is made of. The folder of `opconform.h` is always on the include path."""

    sources: tuple[Path, ...]
    includes: tuple[Path, ...] = ()
    flags: tuple[str, ...] = ("-O2",)  # for compiling and for linking, defines among them
    compiler: str | None = None  # a command line; by default $CC, else cc
    archives: tuple[Path, ...] = ()
    folder: Path | None = None  # where the compiler runs, if a flag may hold a relative path
    file_flags: Mapping[Path, tuple[str, ...]] = field(default_factory=dict)  # by real path; after `flags`
    last_flags: tuple[str, ...] = ()  # for compiling every source, after all others


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    version: str
    identity: str = ""  # changes with anything about it that may change its output


@dataclass(frozen=True)
class Library:
    path: Path
    compiler: Compiler
    origin: Mapping[str, str] = field(default_factory=dict)  # what it was made of, free of paths
    notes: tuple[Path, ...] = ()  # gcov's, of each source that was compiled for coverage


class _Object(NamedTuple):
    path: Path
    text: str  # a digest of the code that went into it, free of paths; none for opconform's own
    notes: Path  # where gcov's are, if it has any


def build(settings: BuildSettings) -> Library:
    """The settings as a shared library that defines `opc_plan` and `opc_run`. Raises `UserError`, as all here do."""
    settings = replace(settings, flags=("-fPIC", *settings.flags))
    # Left alone, a Linux linker puts off these errors until the library is loaded, and then names no source line.
    # -u takes a function from an archive, and an alias of it is an error in every linker if it is still missing.
    required = (f"-Wl,-u,{name},--defsym={name}_is_required={name}" for name in ("opc_plan", "opc_run"))
    # Without -Bsymbolic, the C library's tanhf or memcpy would stand in for the kernels' own.
    complete = ("-Wl,--no-undefined,-Bsymbolic", *required) if sys.platform == "linux" else ()
    return _build(settings, (), ("-shared", *complete), ".so")


def build_executable(settings: BuildSettings, link_flags: Sequence[str] = (), objects: Sequence[Path] = ()) -> Library:
    """The settings as a program. One of its sources or of these objects has `main`."""
    return _build(settings, objects, link_flags, ".elf")


def _build(settings: BuildSettings, others: Sequence[Path], flags: Sequence[str], suffix: str) -> Library:
    compiler = find_compiler(settings.compiler)

    def compile_and_link() -> tuple[str, dict[str, str], list[str]]:
        objects = _compile(settings, compiler)
        path = _link(settings, compiler, [*others, *(each.path for each in objects)], flags, suffix)
        sources = [(source, each.text) for source, each in zip(settings.sources, objects, strict=True) if each.text]
        files = [(file, file) for file in (*settings.archives, *_named_files(settings, compiler))]
        tools = {
            "the compiler": f"{compiler.version} {without_paths(compiler.command[1:])}".strip(),
            "the compiler's flags": without_paths(settings.flags),
        }
        notes = [str(each.notes) for each in objects if each.notes.exists()]
        return str(path), tools | describe(by_name([*sources, *files])), notes

    name = digest([compiler.identity, repr(settings), *map(str, others), *flags])
    path, origin, notes = once_per_run(name, compile_and_link)
    return Library(Path(path), compiler, origin, tuple(map(Path, notes)))


def compile_objects(settings: BuildSettings) -> tuple[Path, ...]:
    """An object for each source. Those that the cache lacks are compiled in parallel."""
    return tuple(each.path for each in _compile(settings, find_compiler(settings.compiler)))


def link(settings: BuildSettings, objects: Sequence[Path], flags: Sequence[str] = (), suffix: str = ".elf") -> Library:
    """Link objects with the settings's archives and flags."""
    compiler = find_compiler(settings.compiler)
    return Library(_link(settings, compiler, objects, flags, suffix), compiler)


def _compile(settings: BuildSettings, compiler: Compiler) -> list[_Object]:
    unlisted = digest([file_digest(file) for file in _named_files(settings, compiler)])
    units = [_Unit(source.absolute(), settings, compiler, unlisted) for source in settings.sources]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(_Unit.compile, units))  # an error cancels those that wait


def _link(
    settings: BuildSettings, compiler: Compiler, objects: Sequence[Path], flags: Sequence[str], suffix: str
) -> Path:
    archives = [str(archive.absolute()) for archive in settings.archives]
    search = [f"-Wl,-rpath,{archive.absolute().parent}" for archive in settings.archives if ".so" in archive.suffixes]
    if search and sys.platform == "linux":  # else a copy on LD_LIBRARY_PATH would be tested in place of the named one
        search.append("-Wl,--disable-new-dtags")
    as_objects = ["-x", "none"] if "-x" in compiler.command else []
    words = [*as_objects, *map(str, objects), *archives, *search, *settings.flags, *flags]

    def make(output: Path) -> None:
        has_cpp = any(language(source) == "c++" for source in settings.sources)
        runtime = _cpp_runtime(compiler, settings) if has_cpp else []
        _make(compiler, [*words, *runtime, "-lm"], output, settings, "link the kernels")

    key = digest(
        [compiler.identity, str(settings.folder), *words, *map(file_digest, named_in(flags, _folder(settings)))]
    )
    is_for_gcov = "--coverage" in settings.last_flags  # an object that is compiled again has another stamp
    if archives or is_for_gcov or any(map(_LINKER_INPUT.match, (*compiler.command[1:], *settings.flags))):
        return _afresh(key, suffix, make)  # only the linker knows what it will find
    return cached(key + suffix, make)


def _afresh(name: str, suffix: str, make: Callable[[Path], None]) -> Path:
    """Make the file anew, and keep it under a name that follows from its content."""
    place = cache_path(name + suffix)
    with locked(place), temporary_beside(place) as temporary:
        make(temporary)
        if not is_whole(path := cache_path(f"{name}.{digest([temporary.read_bytes()])}{suffix}")):
            publish(temporary, path)
    return path


def _named_files(settings: BuildSettings, compiler: Compiler) -> list[Path]:
    """Those in the flags, and the compiler itself if it is a script."""
    own = dict.fromkeys(flag for flags in settings.file_flags.values() for flag in flags if flag.startswith("@"))
    return [*_script(compiler.command[0]), *named_in([*compiler.command[1:], *settings.flags, *own], _folder(settings))]


def _script(program: str) -> list[Path]:
    """The program's file, if it is a script."""
    path = Path(shutil.which(program) or program)
    with path.open("rb") as file:
        return [path] if file.read(2) == b"#!" else []


def _surroundings(command: Sequence[str]) -> list[str]:
    """What a compiler goes by besides its arguments. A wrapper may read any variable, or take flags from a file."""
    is_launched = command[1:] and not command[1].startswith("-")  # as in `sh wrapper.sh`
    if not is_launched and not _script(command[0]):
        return [os.environ.get(name, "") for name in _SEARCH_PATHS]
    real_commands = run_tool([*command, "-###", "-E", "-x", "c", os.devnull]).stdout
    return [real_commands, *(f"{name}={value}" for name, value in sorted(os.environ.items()) if name not in _VOLATILE)]


def find_compiler(command_line: str | None = None) -> Compiler:
    name = (command_line or os.environ.get("CC", "")).strip() or "cc"
    try:
        program, *arguments = shlex.split(name)
        command = (str(Path(program).absolute()) if os.sep in program else program, *arguments)
        answer = run_tool([*command, "--version"])
        stamp = Path(shutil.which(command[0]) or program).stat().st_mtime_ns  # a wrapper script may have been edited
    except (OSError, ValueError):
        raise UserError(
            f"cannot run the C compiler '{name}'; install one (Debian, Ubuntu: apt install gcc;"
            " Fedora: dnf install gcc; macOS: xcode-select --install) or set CC to yours"
        ) from None
    about = answer.stdout if answer.returncode == 0 else ""
    identity = digest([*command, about, str(stamp), *_surroundings(command)])
    return Compiler(command, about.partition("\n")[0], identity)


class _Unit:
    """One source. Its object is named after the text that the preprocessor gives now, so no header can be missed."""

    def __init__(self, source: Path, settings: BuildSettings, compiler: Compiler, unlisted: str) -> None:
        self._source, self._settings, self._compiler = source, settings, compiler
        includes = [INCLUDE, *(folder.absolute() for folder in settings.includes)]
        self._own_flags = settings.file_flags.get(source.resolve(), ())
        flags = [*settings.flags, *self._own_flags, *settings.last_flags]
        self._words = [*(f"-I{folder}" for folder in includes), *(f for f in flags if _suits(f, language(source)))]
        self._key = digest(
            [compiler.identity, str(settings.folder), unlisted, *_LINE_TABLES, *self._words, str(source)]
        )
        self._is_own = settings.folder is None and all(map(is_own, [source, *includes]))

    def compile(self) -> _Object:
        if not self._source.is_file():
            raise UserError(f"cannot read {self._source}: there is no such file")
        # One of ours reads no header of the user's, so every run is spared the preprocessor.
        text = own_code().encode() if self._is_own else self._preprocess()
        name = self._name(text)
        notes = cache_path(f"{name}.o.gcno")
        if "--coverage" in self._settings.last_flags and not is_whole(notes):
            cache_path(f"{name}.o").unlink(missing_ok=True)  # only compiling it again brings them back
        if _UNSEEN_INPUT.search(text):  # the text does not hold what the assembler reads, or a precompiled header
            path = _afresh(name, ".o", partial(self._run_compiler, notes, ()))  # line tables would put paths in it
            return _Object(path, file_digest(path), notes)
        try:
            path = cached(f"{name}.o", partial(self._compile_text, text, notes))
        except _SavedMeanwhile:
            return self.compile()
        own_flags = [without_paths(self._own_flags)] if self._own_flags else []
        return _Object(path, "" if self._is_own else short_digest(without_places(text), *own_flags), notes)

    def _compile_text(self, text: bytes, notes: Path, output: Path) -> None:
        self._run_compiler(notes, _LINE_TABLES, output)
        if not self._is_own and self._preprocess() != text:
            raise _SavedMeanwhile

    def _run_compiler(self, notes: Path, first_flags: Sequence[str], output: Path) -> None:
        self._call(["-c"], output, first_flags)
        if (written := output.with_suffix(".gcno")).exists():
            publish(written, notes)

    def _preprocess(self) -> bytes:
        if self._source.suffix == ".s":  # which is not preprocessed
            return self._source.read_bytes()
        place = cache_path(f"{self._key}.i")
        with locked(place), temporary_beside(place) as output:
            self._call([*_NO_CLOCK, "-fpch-preprocess", "-E"], output)
            return output.read_bytes()

    def _call(self, step: Sequence[str], output: Path, first_flags: Sequence[str] = ()) -> None:
        words = [*first_flags, *self._words, *step, str(self._source)]
        _make(self._compiler, words, output, self._settings, f"compile {self._source}")

    def _name(self, text: str | bytes) -> str:
        # The linker's messages name objects, so each is called after its source.
        name = re.sub(r"[^\w.-]", "_", self._source.name)[:60]
        return f"{name}.{digest([self._key, text])}"


class _SavedMeanwhile(Exception):
    """A file changed during the compilation, so the object must not be kept as that of the earlier text."""


def _suits(flag: str, language: str | None) -> bool:
    """Whether to compile with it. One list of flags serves every language, and the linker."""
    if flag.startswith("-std="):
        return language == ("c++" if "++" in flag else "c")
    return not _LINK_FLAG.fullmatch(flag)


def _cpp_runtime(compiler: Compiler, settings: BuildSettings) -> list[str]:
    """A bare-metal toolchain may come without one, and most kernels need none."""
    for file in ("libstdc++.so", "libstdc++.a"):
        if os.sep in run_tool([*compiler.command, *settings.flags, f"-print-file-name={file}"], settings.folder).stdout:
            return ["-lstdc++"]
    return ["-lc++"] if sys.platform == "darwin" else []


def _make(compiler: Compiler, words: Sequence[str], output: Path, settings: BuildSettings, task: str) -> None:
    answer = run_tool([*compiler.command, *words, "-o", str(output)], settings.folder)
    if answer.returncode != 0 or not output.exists():
        message = answer.stdout.strip() or f"it wrote nothing, and ended with status {answer.returncode}"
        lines = message.splitlines()
        if len(lines) > _LINES_SHOWN:  # from the first error on, as warnings may come before it
            first = next((number for number, line in enumerate(lines) if re.search("error|undefined", line)), 0)
            shown = lines[max(first - 5, 0) :][:_LINES_SHOWN]
            message = "\n".join([*shown, f"({len(lines) - len(shown):,} more lines are not shown)"])
        raise UserError(f"{shlex.join(compiler.command)} could not {task}:\n{message}")


def _folder(settings: BuildSettings) -> Path:
    return settings.folder or Path.cwd()

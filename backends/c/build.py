"""Compiling C, C++ and assembly to cached objects, and linking those into a library or a program."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.backends.c.dependencies import Fingerprints, named_in, read_rule, rivals
from opconform.errors import UserError
from opconform.execute.cache import cache_path, cached, digest, draft_beside, locked, publish
from opconform.formats.c.source import INCLUDE, language

__all__ = [
    "INCLUDE",
    "Compiler",
    "Library",
    "Recipe",
    "build",
    "build_executable",
    "compile_objects",
    "find_compiler",
    "link",
]

_FORMAT = "1"  # of the lists of dependencies in the cache
_LINES_SHOWN = 60
_SEARCH_PATHS = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH")
_LINK_FLAG = re.compile(r"-[lL].+|-Wl,.*")


@dataclass(frozen=True)
class Recipe:
    """What a library is made of. The folder of `opconform.h` is always on the include path."""

    sources: tuple[Path, ...]
    includes: tuple[Path, ...] = ()
    flags: tuple[str, ...] = ("-O2",)  # for compiling and for linking, defines among them
    compiler: str | None = None  # a command line; by default $CC, else cc
    archives: tuple[Path, ...] = ()
    folder: Path | None = None  # where the compiler runs, if a flag may hold a relative path


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    version: str
    identity: str = ""  # changes with anything about it that may change its output
    is_gnu: bool = False


@dataclass(frozen=True)
class Library:
    path: Path
    compiler: Compiler


def build(recipe: Recipe) -> Library:
    """The recipe as a shared library that defines `opc_plan` and `opc_run`. Raises `UserError`, as all here do."""
    recipe = replace(recipe, flags=("-fPIC", *recipe.flags))
    # Left alone, a Linux linker puts off these errors until the library is loaded, and then names no source line.
    complete = ("-Wl,--no-undefined", "-Wl,--require-defined=opc_plan", "-Wl,--require-defined=opc_run")
    return link(recipe, compile_objects(recipe), ("-shared", *(complete if sys.platform == "linux" else ())), ".so")


def build_executable(recipe: Recipe, link_flags: Sequence[str] = ()) -> Library:
    """The recipe as a program. One of its sources has `main`."""
    return link(recipe, compile_objects(recipe), link_flags, ".elf")


def compile_objects(recipe: Recipe) -> tuple[Path, ...]:
    """An object for each source. Those that the cache lacks are compiled in parallel."""
    compiler, fingerprints = find_compiler(recipe.compiler), Fingerprints()
    unlisted = fingerprints.of(named_in([flag for flag in recipe.flags if flag[:1] == "@"], _folder(recipe)))
    units = [_Unit(source.absolute(), recipe, compiler, unlisted) for source in recipe.sources]
    objects = {unit: unit.current(fingerprints) for unit in units}
    stale = [unit for unit in units if objects[unit] is None]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects.update(zip(stale, pool.map(_Unit.compile, stale), strict=True))  # an error cancels those that wait
    return tuple(filter(None, objects.values()))


def link(recipe: Recipe, objects: Sequence[Path], flags: Sequence[str] = (), suffix: str = ".elf") -> Library:
    """Link objects with the recipe's archives and flags. A changed archive or linker script links anew."""
    compiler = find_compiler(recipe.compiler)
    archives = [str(archive.absolute()) for archive in recipe.archives]
    search = [f"-Wl,-rpath,{archive.absolute().parent}" for archive in recipe.archives if ".so" in archive.suffixes]
    as_objects = ["-x", "none"] if "-x" in compiler.command else []
    words = [*as_objects, *map(str, objects), *archives, *search, *recipe.flags, *flags]
    read = [*archives, *named_in([*recipe.flags, *flags], _folder(recipe))]
    key = digest([compiler.identity, str(recipe.folder), *words, Fingerprints().of(read)])

    def make(output: Path) -> None:
        has_cpp = any(language(source) == "c++" for source in recipe.sources)
        runtime = _cpp_runtime(compiler, recipe) if has_cpp else []
        _make(compiler, [*words, *runtime, "-lm"], output, recipe, "link the kernels")

    return Library(cached(key + suffix, make), compiler)


def find_compiler(command_line: str | None = None) -> Compiler:
    name = (command_line or os.environ.get("CC", "")).strip() or "cc"
    try:
        program, *arguments = shlex.split(name)
        command = (str(Path(program).absolute()) if os.sep in program else program, *arguments)
        answer = _run([*command, "--version"])
        stamp = Path(shutil.which(command[0]) or program).stat().st_mtime_ns  # a wrapper script may have been edited
    except (OSError, ValueError):
        raise UserError(
            f"cannot run the C compiler '{name}'; install one (Debian, Ubuntu: apt install gcc;"
            " Fedora: dnf install gcc; macOS: xcode-select --install) or set CC to yours"
        ) from None
    about = answer.stdout if answer.returncode == 0 else ""
    identity = digest([*command, about, str(stamp), *(os.environ.get(name, "") for name in _SEARCH_PATHS)])
    return Compiler(command, about.partition("\n")[0], identity, "Free Software Foundation" in about)


class _Unit:
    """One source. The cache has the list of the files that it last read, and an object for each state of those."""

    def __init__(self, source: Path, recipe: Recipe, compiler: Compiler, unlisted: str) -> None:
        self._source, self._recipe, self._compiler = source, recipe, compiler
        self._includes = [INCLUDE, *(folder.absolute() for folder in recipe.includes)]
        flags = [flag for flag in recipe.flags if _suits(flag, language(source))]
        self._words = [*(f"-I{folder}" for folder in self._includes), *flags, "-c", str(source)]
        self._key = digest([_FORMAT, compiler.identity, str(recipe.folder), unlisted, *self._words])
        self._list = cache_path(f"{self._key}.json")

    def current(self, fingerprints: Fingerprints) -> Path | None:
        try:
            path = self._object(json.loads(self._list.read_bytes()), fingerprints)
        except (OSError, ValueError):
            return None
        return path if path.exists() else None

    def compile(self) -> Path:
        if not self._source.is_file():
            raise UserError(f"cannot read {self._source}: there is no such file")
        with locked(self._list):
            while not (path := self.current(Fingerprints())):
                self._compile_once()
        return path

    def _compile_once(self) -> None:
        """Keeps nothing if a file was saved meanwhile: the object would pass for that of the new text."""
        with draft_beside(self._list) as output, draft_beside(self._list) as listing:
            started = time.time()
            read = self._run_compiler(output)
            files = list(dict.fromkeys([*read, *rivals(read, [self._source.parent, *self._includes])]))
            path = self._object(files, Fingerprints())
            if not any(started <= Path(file).stat().st_ctime <= time.time() for file in read):
                publish(output, path)
                listing.write_text(json.dumps(files))
                listing.replace(self._list)

    def _run_compiler(self, output: Path) -> list[str]:
        """Gives the files that it read."""
        with draft_beside(self._list) as included, draft_beside(self._list) as assembled:
            words = list(self._words)
            if self._source.suffix != ".s":  # which is not preprocessed
                words += ["-MD", "-MT", "object", "-MF", str(included)]
            if language(self._source) == "assembly" and self._compiler.is_gnu:  # for .include and .incbin
                words += ["-Xassembler", "--MD", "-Xassembler", str(assembled)]
            _make(self._compiler, words, output, self._recipe, f"compile {self._source}")
            rules = [rule for rule in (included, assembled) if rule.exists()]
            listed = [file for rule in rules for file in read_rule(rule, _folder(self._recipe))]
        return [str(self._source), *(file for file in listed if Path(file).is_file())]

    def _object(self, files: list[str], fingerprints: Fingerprints) -> Path:
        # The linker's messages name objects, so each is called after its source.
        name = re.sub(r"[^\w.-]", "_", self._source.name)[:60]
        return self._list.with_name(f"{name}.{digest([self._key, fingerprints.of(files)])}.o")


def _suits(flag: str, language: str | None) -> bool:
    """Whether to compile with it. One list of flags serves every language, and the linker."""
    if flag.startswith("-std="):
        return language == ("c++" if "++" in flag else "c")
    return not _LINK_FLAG.fullmatch(flag)


def _cpp_runtime(compiler: Compiler, recipe: Recipe) -> list[str]:
    """A bare-metal toolchain may come without one, and most kernels need none."""
    for file in ("libstdc++.so", "libstdc++.a"):
        if os.sep in _run([*compiler.command, *recipe.flags, f"-print-file-name={file}"], recipe.folder).stdout:
            return ["-lstdc++"]
    return ["-lc++"] if sys.platform == "darwin" else []


def _make(compiler: Compiler, words: Sequence[str], output: Path, recipe: Recipe, task: str) -> None:
    answer = _run([*compiler.command, *words, "-o", str(output)], recipe.folder)
    if answer.returncode != 0 or not output.exists():
        message = answer.stdout.strip() or f"it wrote nothing, and ended with status {answer.returncode}"
        lines = message.splitlines()
        if len(lines) > _LINES_SHOWN:  # from the first error on, as warnings may come before it
            first = next((number for number, line in enumerate(lines) if re.search("error|undefined", line)), 0)
            shown = lines[max(first - 5, 0) :][:_LINES_SHOWN]
            message = "\n".join([*shown, f"({len(lines) - len(shown):,} more lines are not shown)"])
        raise UserError(f"{shlex.join(compiler.command)} could not {task}:\n{message}")


def _folder(recipe: Recipe) -> Path:
    return recipe.folder or Path.cwd()


def _run(command: Sequence[str], folder: Path | None = None) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        cwd=folder,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )

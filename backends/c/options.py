"""The keys of a C backend in opconform.yaml. docs/guides/c-kernels.md describes them."""

import glob
import os
import shlex
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from opconform import ops
from opconform.backends.c.build import BuildSettings
from opconform.backends.c.compile_commands import NAME as DATABASE
from opconform.backends.c.compile_commands import Database, read_database
from opconform.backends.c.kernel_set import KernelSet
from opconform.execute.adapters import BadOption
from opconform.execute.backend import Options
from opconform.formats.c.source import SUFFIXES, language
from opconform.ops.parameters import words
from opconform.spec.document import NESTED, Node, listed, read

OTHERS = "others"  # in `slack`: the inputs that it does not name, the tables and the scratch memory
KERNELS = BuildSettings(
    sources=tuple(sorted((Path(__file__).parent / "kernels").resolve().glob("*.c"))),
    flags=("-std=c99", "-O2", "-ffp-contract=off"),  # a fused multiply-add would skip a rounding
)

Where = tuple[str | int, ...]  # the keys that lead to a value

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Paths = Annotated[tuple[Path, ...], _ONE_OR_MORE]
Defines = Annotated[tuple[Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]\w*($|[=(])")], ...], _ONE_OR_MORE]
Words = Annotated[tuple[str, ...], BeforeValidator(lambda line: shlex.split(line) if isinstance(line, str) else line)]


def _known_inputs(slacks: dict[str, int]) -> dict[str, int]:
    names = {operand.name for op in ops.operators().values() for operand in op.inputs}
    if any(name not in names and name != OTHERS and not name.isdigit() for name in slacks):
        raise ValueError("no operator has such an input")
    return slacks


_Bytes = Annotated[int, Field(ge=0, le=4096)]
Slack = _Bytes | Annotated[dict[str, _Bytes], AfterValidator(_known_inputs)]
_SLACK_TAKES = (
    "the bytes that kernels may read past an input, from 0 to 4096; "
    f"or those for each input by its name or number, as in {{x: 16, filter: 8, {OTHERS}: 0}}"
)


class FileOptions(Options):
    """What only some sources are compiled with."""

    sources: Paths = Field(min_length=1, description="a list of files or globs")
    defines: Defines = Field((), description="a list of macros, each NAME or NAME=VALUE")
    flags: Words = Field((), description="a list of flags for the compiler")


def _read_per_file(value: Any) -> Any:
    if not isinstance(value, Node):
        return value
    return [read(FileOptions, node, "an entry of per_file", "option") for node in listed(value) if value.value]


class TargetOptions(Options):
    """What may differ from one target to the next."""

    sources: Paths = Field((), min_length=1, description="a list of C, C++ or assembly files, or globs like src/**/*.c")
    exclude: Paths = Field((), description="a list of files or globs to leave out of the sources")
    includes: Paths = Field((), description="a list of folders that hold headers")
    defines: Defines = Field((), description="a list of macros, each NAME or NAME=VALUE")
    flags: Words = Field((), description="a list of flags for the compiler and the linker")
    per_file: Annotated[tuple[FileOptions, ...], BeforeValidator(_read_per_file), NESTED] = Field(
        (), description="a list of entries, each with sources and the flags or defines to add for them"
    )
    compile_commands: Path | None = Field(None, description=f"a {DATABASE}, or the build folder that holds one")
    slack: Slack = Field(0, description=_SLACK_TAKES)
    compiler: str = Field("", description="the compiler's command, such as clang")
    archives: Paths = Field((), description="a list of prebuilt libraries or objects")
    build: Words = Field((), description="the command that builds a board's program, as a list")
    run: Words = Field((), description="the command that runs a board's program, as a list")
    memory: int | None = Field(None, ge=1, description="the bytes that a board has for cases, from 1")


def _read_targets(value: Any) -> Any:
    if not isinstance(value, Node):
        return value
    entries = {} if value.value is None else value.fields("targets")
    return {name: read(TargetOptions, node, f"target {name}", "option") for name, node in entries.items()}


_ModelFormat: Any = words("tflite")


class COptions(TargetOptions):
    model: _ModelFormat = Field(None, description="tflite")
    misalign: bool = Field(False, description="true or false")
    always_aligned: bool = Field(False, description="true or false")
    sanitize: bool = Field(False, description="true or false")
    target: str = Field("host", min_length=1, description="the name of a target")
    targets: Annotated[dict[str, TargetOptions], BeforeValidator(_read_targets), NESTED] = Field(
        {}, description="a name for each target, with what it adds"
    )
    folder: Path = Field(Path(), description="the folder in which the compiler and a board's commands run")

    @model_validator(mode="after")
    def _take_the_targets_own(self) -> Self:
        """Its single values replace the common ones. Its lists add to them, in `settings`."""
        self.target = self.target.lower()
        if own := self.targets.get(self.target):
            for name in own.model_fields_set & {"compiler", "compile_commands", "slack", "build", "run", "memory"}:
                setattr(self, name, getattr(own, name))
        return self

    @property
    def built_in(self) -> bool:
        """Whether the kernels are opconform's own."""
        return not self.sources and not self.archives and not self.compile_commands

    @cached_property
    def database(self) -> Database:
        if not (path := self.compile_commands):
            return Database()
        if not (path := path / DATABASE if path.is_dir() else path).is_file():
            fix = "CMake writes it with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
            raise BadOption(f"there is no file {_shown(path)}; {fix}", "compile_commands")
        return read_database(path, self.target, lambda source: source not in self._excluded)

    def kernels(self) -> KernelSet:
        by_input = self.slack if isinstance(self.slack, dict) else {OTHERS: self.slack}
        return KernelSet(
            self.settings(),
            precomputed=not self.built_in,  # with nothing to lean on, ours are a second opinion on the reference
            slack=by_input.get(OTHERS, 0),
            input_slacks={name: slack for name, slack in by_input.items() if name != OTHERS},
            misalign=self.misalign,
            always_aligned=self.always_aligned,
            with_model=bool(self.model),
        )

    def settings(self) -> BuildSettings:
        """For the chosen target, but with no compiler or flag that the user did not ask for, besides -O2."""
        if not self.folder.is_dir():
            raise BadOption(f"there is no folder {_shown(self.folder)}", "folder")
        base, database = KERNELS if self.built_in else BuildSettings(()), self.database
        flags = [flag for flag, _ in self._listed("flags")]
        own_flags = (*(f"-D{macro}" for macro, _ in self._listed("defines")), *flags)
        named = [source for pattern, where in self._listed("sources") for source in _sources(pattern, where)]
        named = [source for source in named if source.resolve() not in self._excluded]
        sources = {source.resolve(): source for source in (*base.sources, *named, *database.flags)}
        file_flags = self._file_flags(sources, own_flags)
        return BuildSettings(
            sources=tuple(sources.values()),
            includes=tuple(_include(folder, where) for folder, where in self._listed("includes")),
            flags=(*base.flags, *database.common_flags, *own_flags),
            compiler=self._compiler() or database.compiler or None,
            archives=tuple(file for pattern, where in self._listed("archives") for file in _files(pattern, where)),
            folder=self.folder.absolute() if flags or file_flags else None,
            file_flags=file_flags,
        )

    def _listed(self, key: str) -> Iterator[tuple[Any, Where]]:
        """Yield the common entries of a list, and then the target's."""
        parts: dict[Where, TargetOptions] = {(): self}
        if self.target in self.targets:
            parts["targets", self.target] = self.targets[self.target]
        for where, part in parts.items():
            yield from ((value, (*where, key, index)) for index, value in enumerate(getattr(part, key)))

    @cached_property
    def _excluded(self) -> set[Path]:
        return {file.resolve() for pattern, where in self._listed("exclude") for file in _files(pattern, where)}

    def _file_flags(self, sources: Collection[Path], own_flags: Sequence[str]) -> dict[Path, tuple[str, ...]]:
        """The database's come first, in place of -O2. Its folders of headers serve the other sources too."""
        recorded, includes = self.database.flags, self.database.includes
        found = {file: ("-O0", *recorded[file], *own_flags) if file in recorded else includes for file in sources}
        for entry, where in self._listed("per_file"):
            files = {file.resolve() for pattern in entry.sources for file in _files(pattern, (*where, "sources"))}
            if files.isdisjoint(sources) and files.isdisjoint(self._excluded):
                raise BadOption("this entry of per_file names none of the sources; list them in `sources` too", *where)
            for file in files.intersection(sources):
                found[file] += (*(f"-D{macro}" for macro in entry.defines), *entry.flags)
        return {file: flags for file, flags in found.items() if flags}

    def _compiler(self) -> str | None:
        try:
            command = shlex.split(self.compiler)
        except ValueError:
            raise BadOption(f"compiler is {self.compiler!r}; close its quotes", "compiler") from None
        if (whole := self.folder / os.path.expanduser(self.compiler)).is_file() and os.sep in self.compiler:  # noqa: PTH111
            command = [str(whole)]  # a path with spaces needs no quotes
        elif command and os.sep in command[0]:
            command[0] = str(self.folder / os.path.expanduser(command[0]))  # noqa: PTH111
        return shlex.join(command) or None


def _sources(pattern: Path, where: Where) -> list[Path]:
    """A glob passes over headers and whatever else is not a source."""
    if sources := [file for file in _files(pattern, where) if language(file)]:
        return sources
    raise BadOption(f"{_shown(pattern)} names no source file; a source ends in {', '.join(SUFFIXES)}", *where)


def _files(pattern: Path, where: Where) -> list[Path]:
    if pattern.is_file():
        return [pattern]
    if pattern.is_dir():
        example = _shown(pattern / ("*.a" if "archives" in where else "*.c"))
        raise BadOption(f"{_shown(pattern)} is a folder; name its files, as in {example}", *where)
    root = next(folder for folder in pattern.parents if folder.is_dir())  # its name is no pattern, even with [ in it
    names = glob.glob(str(pattern.relative_to(root)), root_dir=root, recursive=True)  # noqa: PTH207
    if files := sorted(root / name for name in names if (root / name).is_file()):
        return files
    raise BadOption(f"no file matches {_shown(pattern)}; a path counts from this file's folder", *where)


def _include(folder: Path, where: Where) -> Path:
    if not folder.is_dir():
        raise BadOption(f"there is no folder {_shown(folder)}; a path counts from this file's folder", *where)
    return folder


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path

"""The keys of a C backend in opconform.yaml. docs/c-kernels.md describes them."""

import glob
import os
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from opconform.backends.c.build import BuildSettings
from opconform.execute.adapters import BadOption
from opconform.execute.backend import Options
from opconform.formats.c.source import SUFFIXES, language
from opconform.spec.document import NESTED, Node, read

KERNELS = BuildSettings(
    sources=tuple(sorted((Path(__file__).parent / "kernels").resolve().glob("*.c"))),
    flags=("-std=c99", "-O2", "-ffp-contract=off"),  # a fused multiply-add would skip a rounding
)

Where = tuple[str | int, ...]  # the keys that lead to a value

_ONE_OR_MORE = BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
Paths = Annotated[tuple[Path, ...], _ONE_OR_MORE]
Defines = Annotated[tuple[Annotated[str, StringConstraints(pattern=r"^[A-Za-z_]\w*($|[=(])")], ...], _ONE_OR_MORE]
Words = Annotated[tuple[str, ...], BeforeValidator(lambda line: shlex.split(line) if isinstance(line, str) else line)]


class TargetOptions(Options):
    """What may differ from one target to the next."""

    sources: Paths = Field((), min_length=1, description="a list of C, C++ or assembly files, or globs like src/**/*.c")
    exclude: Paths = Field((), description="a list of files or globs to leave out of the sources")
    includes: Paths = Field((), description="a list of folders that hold headers")
    defines: Defines = Field((), description="a list of macros, each NAME or NAME=VALUE")
    flags: Words = Field((), description="a list of flags for the compiler and the linker")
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


class COptions(TargetOptions):
    slack: int = Field(0, ge=0, le=4096, description="the bytes that kernels may read past an input, from 0 to 4096")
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
            for name in own.model_fields_set & {"compiler", "build", "run", "memory"}:
                setattr(self, name, getattr(own, name))
        return self

    @property
    def built_in(self) -> bool:
        """Whether the kernels are opconform's own."""
        return not self.sources and not self.archives

    def settings(self) -> BuildSettings:
        """For the chosen target, but with no compiler or flag that the user did not ask for, besides -O2."""
        if not self.folder.is_dir():
            raise BadOption(f"there is no folder {_shown(self.folder)}", "folder")
        base = KERNELS if self.built_in else BuildSettings(())
        parts: dict[Where, TargetOptions] = {(): self}
        if self.target in self.targets:
            parts["targets", self.target] = self.targets[self.target]

        def listed(key: str) -> Iterator[tuple[Any, Where]]:
            for where, part in parts.items():
                yield from ((value, (*where, key, index)) for index, value in enumerate(getattr(part, key)))

        flags = [flag for flag, _ in listed("flags")]
        sources = [source for pattern, where in listed("sources") for source in _sources(pattern, where)]
        excluded = {file.resolve() for pattern, where in listed("exclude") for file in _files(pattern, where)}
        sources = [source for source in sources if source.resolve() not in excluded]
        return BuildSettings(
            sources=tuple({source.resolve(): source for source in (*base.sources, *sources)}.values()),
            includes=tuple(_include(folder, where) for folder, where in listed("includes")),
            flags=(*base.flags, *(f"-D{macro}" for macro, _ in listed("defines")), *flags),
            compiler=self._compiler(),
            archives=tuple(archive for pattern, where in listed("archives") for archive in _files(pattern, where)),
            folder=self.folder.absolute() if flags else None,
        )

    def _compiler(self) -> str | None:
        try:
            words = shlex.split(self.compiler)
        except ValueError:
            raise BadOption(f"compiler is {self.compiler!r}; close its quotes", "compiler") from None
        if (whole := self.folder / os.path.expanduser(self.compiler)).is_file() and os.sep in self.compiler:  # noqa: PTH111
            words = [str(whole)]  # a path with spaces needs no quotes
        elif words and os.sep in words[0]:
            words[0] = str(self.folder / os.path.expanduser(words[0]))  # noqa: PTH111
        return shlex.join(words) or None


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

"""Sources and flags from a project's compile_commands.json, as CMake, Meson and Bear write it."""

import json
import os
import platform
import re
import shlex
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from pydantic import BaseModel, TypeAdapter, ValidationError

from opconform.errors import UserError
from opconform.execute.toolchain import machine_of
from opconform.formats.c.source import language

NAME = "compile_commands.json"
MAX_BYTES = 2**28

_TAKES_A_PATH = ("-isystem", "-iquote", "-idirafter", "-include", "-imacros", "--sysroot=", "-I", "@")
_TAKES_A_WORD = ("-D", "-U", "-o", "-MF", "-MT", "-MQ", "-target")
# What opconform decides for itself: the outputs, how the objects are linked, and what watches them.
_LEFT_OUT = re.compile(
    r"-c|-o.*|-M.*|-W(error.*|p,-M.*)|-f(no-)?(pic|pie|PIC|PIE)|-fvisibility.*|--coverage|-f(sanitize|profile-arcs|test-c).*"
)
_OF_THE_MACHINE = re.compile(r"-m.*|--?(target|sysroot|specs)=.*")
_FOR_EVERY_SOURCE = re.compile(
    rf"{_OF_THE_MACHINE.pattern}|-[DU].*|-f((no-)?short-enums|openmp|(un)?signed-char)|-pthread"
)


class _Entry(BaseModel):
    directory: Path
    file: Path
    arguments: list[str] = []
    command: str = ""


@dataclass(frozen=True)
class Database:
    flags: Mapping[Path, tuple[str, ...]] = field(default_factory=dict)  # by source
    compiler: str = ""
    warnings: tuple[str, ...] = ()

    @property
    def common_flags(self) -> tuple[str, ...]:
        """Those of all its sources that the adapter, the runner and the linker must share."""
        lists = list(self.flags.values())
        shared = set(lists[0]).intersection(*lists) if lists else set()
        return tuple(
            flag for flag in (lists[0] if lists else ()) if flag in shared and _FOR_EVERY_SOURCE.fullmatch(flag)
        )

    @property
    def includes(self) -> tuple[str, ...]:
        every = (flag for flags in self.flags.values() for flag in flags)
        return tuple(dict.fromkeys(flag for flag in every if flag.startswith(("-I", "-isystem", "-iquote"))))


def read_database(path: Path, target: str, is_wanted: Callable[[Path], bool]) -> Database:
    """Read the commands of the wanted sources. For another processor than the target, they lose what is its own."""
    commands: dict[Path, tuple[str, tuple[str, ...]]] = {}
    repeated = []
    for entry in _entries(path):
        folder = path.parent / entry.directory
        if language(source := (folder / entry.file).resolve()) and is_wanted(source):
            command = _command(entry, folder, path)
            repeated += [source.name] if commands.setdefault(source, command) != command else []
    if not commands:
        raise UserError(f"{path}:1: it lists no C, C++ or assembly source that is not excluded")
    for source in (source for source in commands if not source.is_file()):
        raise UserError(f"{path}: it lists {source}, which does not exist; configure and build the project again")
    compiler, flags = commands[min(commands, key=lambda source: language(source) != "c")]
    warnings = [f"{NAME} builds {repeated[0]} in several ways, and only the first is tested"] if repeated else []
    if _is_for(target, compiler, flags):
        return Database({source: flags for source, (_, flags) in commands.items()}, compiler, tuple(warnings))
    portable = {
        source: tuple(flag for flag in flags if not _OF_THE_MACHINE.fullmatch(flag))
        for source, (_, flags) in commands.items()
    }
    warnings.append(f"the compiler of {NAME} is missing or not for {target}, so it and its -m flags were left out")
    return Database(portable, "", tuple(warnings))


def _entries(path: Path) -> list[_Entry]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}:1: the file is larger than the limit of {MAX_BYTES >> 20} MiB")
        return TypeAdapter(list[_Entry]).validate_python(json.loads(path.read_bytes()))
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except ValidationError:
        raise UserError(
            f"{path}:1: this is no list of entries with directory, file, and command or arguments"
        ) from None
    except (ValueError, RecursionError) as error:
        raise UserError(f"{path}:{getattr(error, 'lineno', 1)}: the file is cut short, or is not JSON") from None


def _command(entry: _Entry, folder: Path, database: Path) -> tuple[str, tuple[str, ...]]:
    """Split an entry into its compiler and its flags, each of which is one word and has no relative path."""
    try:
        words = entry.arguments or shlex.split(entry.command)
    except ValueError:
        words = []
    source = os.path.realpath(folder / entry.file)
    words = [word for word in words if word.startswith("-") or os.path.realpath(folder / word) != source]
    if not (compiler := list(takewhile(lambda word: not word.startswith(("-", "@")), words))):
        raise UserError(f"{database}: the command of {entry.file} is missing, or its quotes are not closed")
    flags = (flag for flag in _joined(words[len(compiler) :], folder) if not _LEFT_OUT.fullmatch(flag))
    return shlex.join(str(folder / word) if os.sep in word else word for word in compiler), tuple(flags)


def _joined(words: Sequence[str], folder: Path) -> Iterator[str]:
    remaining = iter(words)
    for word in remaining:
        if word in (*_TAKES_A_PATH, *_TAKES_A_WORD, "--sysroot"):
            word = {"-target": "--target=", "--sysroot": "--sysroot="}.get(word, word) + next(remaining, "")
        option = next((option for option in _TAKES_A_PATH if word.startswith(option)), "")
        path = folder / word.removeprefix(option)
        yield f"{option}{path}" if option and os.path.exists(path) else word  # noqa: PTH110


def _is_for(target: str, compiler: str, flags: Sequence[str]) -> bool:
    stated = {name: value for name, _, value in (flag.lstrip("-").partition("=") for flag in flags)}
    machine = machine_of(compiler) and stated.get("target", machine_of(compiler))
    if target.startswith("cortex-"):
        return machine.startswith(("arm", "thumb")) and stated.get("mcpu", target).partition("+")[0] == target
    if target in ("host", "aarch64", "riscv64"):
        return machine.startswith(platform.machine() if target == "host" else target)
    return bool(machine)  # of a board

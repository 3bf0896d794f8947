"""A real board, behind the user's own commands to build a program and to run it."""

import shlex
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from opconform.backends.c.build import INCLUDE, BuildSettings
from opconform.backends.c.dependencies import is_own, named_in
from opconform.backends.c.kernel_set import RUNNER, KernelSet, as_backend, build_details, runner_sources
from opconform.backends.c.options import COptions
from opconform.backends.c.targets.batches import await_ready, run_batch
from opconform.backends.c.targets.link import Link
from opconform.errors import UserError
from opconform.execute.adapters import BadOption
from opconform.execute.backend import Backend
from opconform.execute.cache import cache_path, digest, locked
from opconform.execute.origin import (
    Parts,
    command_words,
    file_digest,
    file_parts,
    files_among,
    short_digest,
    without_paths,
)
from opconform.formats.c.record import END_OF_BATCH, Report, record_version

_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".def")
_EXIT_SECONDS = 2.0  # for the run command to end by itself after a batch


def board_backend(kernels: KernelSet, options: COptions) -> Backend:
    settings = kernels.settings
    if settings.file_flags and any("{sources}" in word for word in options.build):
        key = "compile_commands" if options.compile_commands else "per_file"
        raise BadOption(
            f"a board's build command has one list of flags for all sources, so it cannot follow {key}", key
        )
    details = {"target": options.target, "build": shlex.join(options.build), "run": shlex.join(options.run)}
    details |= build_details(settings) if settings.compiler else {"flags": shlex.join(settings.flags)}
    board = _Board(settings, options)
    kernels = replace(kernels, record_version=board.record_version)
    origin = {"the compiler": details.get("compiler_version", ""), **_origin(settings, options, board.image)}
    return as_backend(partial(run_batch, board, kernels), details, origin)


def _origin(settings: BuildSettings, options: COptions, image: Path) -> Parts:
    """The sources, and every header that they may read: the compiler is the build command's secret."""
    folder = options.folder.absolute()
    sources = [source for source in settings.sources if not is_own(source)]
    near = [file for place in dict.fromkeys(source.parent for source in sources) for file in sorted(place.iterdir())]
    below = [file for place in settings.includes for file in sorted(place.rglob("*"))]
    headers = [file for file in (*near, *below) if file.suffix.lower() in _HEADERS]
    programs = [*files_among(command_words(options.run, folder), folder), *([image] if image.exists() else [])]
    scripts = [file for file in files_among(command_words(options.build, folder), folder) if file not in programs]
    parts = file_parts([*sources, *headers, *settings.archives, *named_in(settings.flags, folder), *scripts])
    if not any("{sources}" in word for word in options.build):  # then only the program tells what went into it
        parts["the program"] = short_digest(*map(file_digest, programs))
    words = {"option build": options.build, "option run": options.run, "the compiler's flags": settings.flags}
    texts = {name: without_paths(command_words(each, folder)) for name, each in words.items()}
    return {**texts, "option memory": str(options.memory or ""), **parts}


class _Board:
    """Workers take turns at it, and each batch is one run of the command."""

    def __init__(self, settings: BuildSettings, options: COptions) -> None:
        self._name, self._folder = options.target, options.folder.absolute()
        self._turn = cache_path(f"{digest([str(self._folder), options.target])}.board")
        self.image = image = cache_path(f"{digest([str(self._folder), repr(settings), *options.build])}.elf")
        self._cases = image.with_suffix(".cases")
        values = {**_build_values(settings), "{image}": [str(image)], "{cases}": [str(self._cases)]}
        self._run = _filled_in(options.run, values)
        with locked(self._turn):
            self._build(_filled_in(options.build, values))
        with self.given(b""):  # an empty batch shows that the board answers, and how much memory it has
            self.memory = min(self._ready.amount, options.memory or self._ready.amount)
            self.record_version = record_version(self._ready)

    def _build(self, command: Sequence[str]) -> None:
        """Every time: only the command knows what it reads."""
        if not command:
            return
        try:
            done = subprocess.run(
                command, cwd=self._folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
        except OSError as error:
            raise UserError(f"cannot run {command[0]}, to build for {self._name}: {error.strerror}") from None
        if done.returncode:
            output = done.stdout.decode(errors="replace").strip()
            raise UserError(f"the build command of {self._name} ended with status {done.returncode}:\n{output}")

    @contextmanager
    def given(self, batch: bytes) -> Iterator[Link]:
        with locked(self._turn):
            self._cases.write_bytes(batch + END_OF_BATCH)
            link = Link(self._run, self.image, self._folder)
            self._ready: Report = await_ready(link, f"the run command of {self._name}")
            link.send(batch + END_OF_BATCH)  # not before: a board that is still starting would lose the bytes
            try:
                yield link
            finally:
                link.close(_EXIT_SECONDS)

    def reset(self) -> None:
        """The next batch's run command does that."""


def _build_values(settings: BuildSettings) -> dict[str, list[str]]:
    sources = (*runner_sources("stream", "arena", "unguarded"), *settings.sources)
    return {
        "{compiler}": shlex.split(settings.compiler or "cc"),
        "{sources}": [str(source.absolute()) for source in sources],
        "{includes}": [f"-I{folder.absolute()}" for folder in (INCLUDE, RUNNER, *settings.includes)],
        "{flags}": list(settings.flags),
        "{archives}": [str(archive.absolute()) for archive in settings.archives],
    }


def _filled_in(command: Sequence[str], values: Mapping[str, Sequence[str]]) -> list[str]:
    """A placeholder alone gives its words. Within a word it gives them as a shell would read them, if they are many."""

    def within(word: str) -> str:
        for name, words in values.items():
            word = word.replace(name, words[0] if name in ("{image}", "{cases}") else shlex.join(words))
        return word

    return [part for word in command for part in values.get(word, [within(word)])]

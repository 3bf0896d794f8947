"""Building the kernels with one change, and compiling no more than that touches."""

import subprocess
from pathlib import Path
from typing import Literal

from benchmarks.catch_rate.changes import Change
from benchmarks.catch_rate.sources import Sources

from opconform.backends.c.build import INCLUDE, find_compiler
from opconform.backends.c.options import KERNELS

Unbuilt = Literal["does not compile", "same object code"]


class Builder:
    def __init__(self, sources: Sources, folder: Path) -> None:
        self._sources, self._folder, self._compiler = sources, folder, find_compiler().command
        self._units = [file for file in sources.texts if file.endswith(".c")]
        for file, text in sources.texts.items():
            (folder / file).write_text(text, encoding="utf-8")
        for unit in self._units:
            self._compile(unit, f"{unit}.o")
        self.original = self._link(set(), "original.so")

    def build(self, change: Change) -> Path | Unbuilt:
        """The library lasts until the next call."""
        file, units = change.definition.file, self._sources.units_with(change.definition)
        text = self._sources.texts[file]
        (self._folder / file).write_text(change.apply(text), encoding="utf-8")
        try:
            differing = {unit for unit in units if self._compile(unit, f"{unit}.changed.o") != self._read(f"{unit}.o")}
        except subprocess.CalledProcessError:
            return "does not compile"
        finally:
            (self._folder / file).write_text(text, encoding="utf-8")
        return self._link(differing, "changed.so") if differing else "same object code"

    def _compile(self, unit: str, output: str) -> bytes:
        strict = "-pedantic-errors"  # what is not C is no mutant
        self._call(*KERNELS.flags, strict, "-fPIC", "-pipe", f"-I{INCLUDE}", "-c", unit, "-o", output)
        return self._read(output)

    def _link(self, changed: set[str], output: str) -> Path:
        objects = [f"{unit}.changed.o" if unit in changed else f"{unit}.o" for unit in self._units]
        self._call("-shared", *objects, "-lm", "-o", output)
        return self._folder / output

    def _read(self, file: str) -> bytes:
        return (self._folder / file).read_bytes()

    def _call(self, *words: str) -> None:
        subprocess.run([*self._compiler, *words], cwd=self._folder, check=True, capture_output=True)

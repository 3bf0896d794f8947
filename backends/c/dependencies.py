"""What an object or a link depends on."""

import os
import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from opconform.execute.cache import digest

_OWN = Path(__file__).resolve().parent
_LINE_MARKER = re.compile(rb'(?m)^#(?:line)? \d+ "((?:\\.|[^"\\\n])*)".*')


def is_own(path: Path) -> bool:
    return path.is_relative_to(_OWN)


@cache
def own_code() -> str:
    """A digest of opconform's sources and headers."""
    return digest([file.read_bytes() for file in sorted(_OWN.rglob("*.[ch]"))])


def without_places(text: bytes) -> bytes:
    """The preprocessor's output with no line markers or blank lines, and with no folder in a `__FILE__`."""
    code = b"\n".join(filter(None, map(bytes.strip, _LINE_MARKER.sub(b"", text).splitlines())))
    for file in set(_LINE_MARKER.findall(text)):
        code = code.replace(b'"%b"' % file, b'"%b"' % file.rpartition(b"/")[2])
    return code


def named_in(flags: Sequence[str], folder: Path) -> list[Path]:
    """What flags may make a tool read without its saying so: a linker script, an `@file`, the libraries of `-l`."""
    words = [word.removeprefix("-T").removeprefix("@") for flag in flags for word in re.split("[,=]", flag)]
    names = [word for word in words if not word.startswith("-")]
    libraries = [file for name in _values("-l", words) for file in (f"lib{name}.a", f"lib{name}.so", name.lstrip(":"))]
    places = [*_values("-L", words), *filter(None, os.environ.get("LIBRARY_PATH", "").split(":"))]
    searched = (folder / place / name for place in places for name in (*libraries, *names))
    precompiled = [name + suffix for name in names for suffix in (".gch", ".pch")]  # clang's -include prefers them
    return [path for path in (*(folder / name for name in (*names, *precompiled)), *searched) if os.path.isfile(path)]  # noqa: PTH113


def _values(option: str, flags: Sequence[str]) -> list[str]:
    """Of both `-Lx` and `-L x`."""
    pairs = zip(flags, (*flags[1:], ""), strict=False)
    return [flag.removeprefix(option) or following for flag, following in pairs if flag.startswith(option)]

"""What an object or a link depends on, and whether any of it has changed."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

_WORD = re.compile(r"(?:\\[ \t#]|[^\s])+")


def read_rule(path: Path, folder: Path) -> list[str]:
    """The files in a make rule that a compiler wrote while it ran in `folder`."""
    rule = os.fsdecode(path.read_bytes()).replace("\\\n", " ").partition(": ")[2].partition("\n")[0]
    names = (re.sub(r"\\([ \t#:])", r"\1", word).replace("$$", "$") for word in _WORD.findall(rule))
    return [str(folder / name) for name in names]


def rivals(files: Iterable[str], folders: Sequence[Path]) -> Iterator[str]:
    """Where a header of the same name would hide one of these, if someone made it."""
    prefixes = [f"{folder}{os.sep}" for folder in folders]
    for file in files:
        for position, prefix in enumerate(prefixes):
            if file.startswith(prefix):
                yield from (earlier + file.removeprefix(prefix) for earlier in prefixes[:position])


def named_in(flags: Sequence[str], folder: Path) -> list[str]:
    """What flags may make a tool read without its saying so: a linker script, an `@file`, the libraries of `-l`."""
    words = [word.removeprefix("-T").removeprefix("@") for flag in flags for word in re.split("[,=]", flag)]
    names = [word for word in words if not word.startswith("-")]
    libraries = [f"lib{name}{suffix}" for name in _values("-l", flags) for suffix in (".a", ".so")]
    searched = (folder / place / name for place in _values("-L", flags) for name in (*libraries, *names))
    return [str(path) for path in (*(folder / name for name in names), *searched) if os.path.isfile(path)]  # noqa: PTH113


def _values(option: str, flags: Sequence[str]) -> list[str]:
    """Of both `-Lx` and `-L x`."""
    pairs = zip(flags, (*flags[1:], ""), strict=False)
    return [flag.removeprefix(option) or following for flag, following in pairs if flag.startswith(option)]


class Fingerprints(dict[str, str]):
    """Files' contents in brief, each read once. Contents, because copies and checkouts make times lie."""

    def __missing__(self, file: str) -> str:
        try:
            self[file] = hashlib.sha256(Path(file).read_bytes()).hexdigest()
        except OSError:
            self[file] = "absent"
        return self[file]

    def of(self, files: Iterable[str]) -> str:
        return " ".join(self[file] for file in files)

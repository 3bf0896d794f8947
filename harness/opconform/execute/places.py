"""From the backtrace that the C runner prints to the function, the file and the line of a fault."""

import re
import subprocess
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from opconform.core.result import Reply
from opconform.execute.toolchain import is_users, short_name, shown, tool_beside

MARK = "@opconform-backtrace"  # then, after tabs: a program or library, and offsets into it; then the next

_BACKTRACE = re.compile(rf"\n?{MARK}(.*)")
_LINE = re.compile(r"(.+):(\d+)( \(discriminator \d+\))?")


class Frame(NamedTuple):
    function: str
    file: Path = Path()
    line: int = 0
    is_inlined: bool = False  # in the next frame
    module: str = ""


def with_place(reply: Reply, compiler: str) -> Reply:
    """Take the backtrace out of the reply's log, and say where it points."""
    if not (found := _BACKTRACE.findall(reply.log)):
        return reply
    return replace(reply, log=_BACKTRACE.sub("", reply.log).strip(), place=_place(found[-1], compiler))


def place_in_words(frames: Sequence[Frame], compiler: str) -> str:
    """Name the innermost line of the user's, with the functions that it is inlined in, and what it had called."""
    frames = [frame._replace(function=short_name(frame.function)) for frame in frames]
    own = [frame.line > 0 and is_users(frame.file, compiler) for frame in frames]
    if True not in own:
        return ""
    first = own.index(True)
    last = next((i for i in range(first, len(frames)) if not frames[i].is_inlined), first)
    lines = [f"{f.function} ({shown(f.file)}:{f.line})" for i, f in enumerate(frames) if first <= i <= last and own[i]]
    called = [frame for frame in frames[:first] if not frame.is_inlined]
    if not called:
        return ", inlined in ".join(lines)
    # A shared library without symbols gets the name of whichever exported function lies nearest.
    is_known = called[-1].function != "??" and (called[-1].line or called[-1].module == frames[first].module)
    return f"{called[-1].function if is_known else 'a library function'}, called from {', inlined in '.join(lines)}"


@lru_cache(maxsize=1024)
def _place(backtrace: str, compiler: str) -> str:
    return place_in_words(list(_frames(backtrace, compiler)), compiler)


def _frames(backtrace: str, compiler: str) -> Iterator[Frame]:
    module = ""
    for word in backtrace.strip().split("\t"):
        if not word.startswith("0x"):
            module = word
            continue
        yield from (frames := _look_up(module, word, compiler))
        if any(is_users(frame.file, compiler) for frame in frames):
            return


@lru_cache(maxsize=1024)
def _look_up(module: str, address: str, compiler: str) -> list[Frame]:
    if not (addr2line := tool_beside(compiler, "addr2line")):
        return []
    command = [addr2line, "--functions", "--inlines", "--demangle", f"--exe={module}", address]
    lines = subprocess.run(command, capture_output=True, text=True, errors="replace").stdout.splitlines()
    frames = []
    for position, (function, where) in enumerate(zip(lines[::2], lines[1::2], strict=False), 1):
        file, line = (found[1], int(found[2])) if (found := _LINE.fullmatch(where)) else ("", 0)
        frames.append(Frame(function, Path(file), line, 2 * position < len(lines), module))
    return frames or [Frame("??")]

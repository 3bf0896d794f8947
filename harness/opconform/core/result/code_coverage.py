"""Which lines and branches of a C backend's sources a run's cases ran."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import zip_longest


@dataclass(frozen=True)
class Function:
    name: str
    first_line: int
    last_line: int
    calls: int


@dataclass(frozen=True)
class SourceFile:
    path: str
    text: str
    functions: tuple[Function, ...]
    lines: Mapping[int, int]  # how often each line with code ran
    branches: Mapping[int, tuple[int, ...]]  # by line: how often each way out was taken

    def __add__(self, other: "SourceFile") -> "SourceFile":
        """Add up the counts of two processes, or of two sources that include this file."""
        calls: Counter[Function] = Counter()
        for function in (*self.functions, *other.functions):
            calls[replace(function, calls=0)] += function.calls
        pairs = {n: (self.branches.get(n, ()), other.branches.get(n, ())) for n in {*self.branches, *other.branches}}
        return replace(
            self,
            functions=tuple(replace(each, calls=calls[each]) for each in sorted(calls, key=lambda f: f.first_line)),
            lines={n: self.lines.get(n, 0) + other.lines.get(n, 0) for n in sorted({*self.lines, *other.lines})},
            branches={n: tuple(map(sum, zip_longest(*pairs[n], fillvalue=0))) for n in sorted(pairs)},
        )


@dataclass(frozen=True)
class CodeCoverage:
    backend: str
    files: tuple[SourceFile, ...]  # with no lines, one has no code on this target


def added_up(backend: str, files: Iterable[SourceFile]) -> CodeCoverage:
    by_path: dict[str, SourceFile] = {}
    for file in files:
        by_path[file.path] = by_path[file.path] + file if file.path in by_path else file
    return CodeCoverage(backend, tuple(by_path[path] for path in sorted(by_path)))

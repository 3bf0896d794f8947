"""Reading the counters of a run with the compiler's own gcov."""

import json
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from opconform.core.result.code_coverage import CodeCoverage, Function, SourceFile, added_up
from opconform.errors import UserError
from opconform.execute.toolchain import is_clang, is_users, shown


def read_coverage(backend: str, folder: Path, tools: Mapping[str, str]) -> CodeCoverage:
    """Add up the counters in each subfolder. `tools` names the `compiler`, its `gcov`, and the `sources`."""
    compiler, gcov = tools["compiler"], tools["gcov"]
    read = _with_llvm if is_clang(compiler) else _with_gcc
    found = [SourceFile(path, "", (), {}, {}) for path in tools["sources"].splitlines()]
    for process in folder.iterdir():
        for counters in process.glob("*.o.*.gcda"):  # named after the object's temporary file
            counters.rename(counters.with_suffix("").with_suffix(".gcda"))
        if notes := sorted(file.name for file in process.glob("*.gcno")):
            found += read(gcov, notes, process)
    paths = {path: Path(path).resolve() for path in {file.path for file in found} if is_users(Path(path), compiler)}
    texts = {path: file.read_text("utf-8-sig", errors="replace") for path, file in paths.items()}
    return added_up(
        backend,
        (
            SourceFile(shown(paths[file.path]), texts[file.path], file.functions, file.lines, file.branches)
            for file in found
            if file.path in paths
        ),
    )


def _with_gcc(gcov: str, notes: Sequence[str], folder: Path) -> Iterator[SourceFile]:
    for line in _run([gcov, "--json-format", "--stdout", "--branch-probabilities", *notes], folder).splitlines():
        unit = json.loads(line)
        for file in unit["files"]:
            yield _gcc_file(str(Path(unit.get("current_working_directory", ""), file["file"])), file)


def _gcc_file(path: str, file: Mapping[str, Any]) -> SourceFile:
    """A line comes once for each function that has it, as with templates. Each of those keeps its own branches."""
    functions = tuple(
        Function(each["demangled_name"], each["start_line"], each["end_line"], each["execution_count"])
        for each in file["functions"]
    )
    lines: defaultdict[int, int] = defaultdict(int)
    branches: defaultdict[int, tuple[int, ...]] = defaultdict(tuple)
    for line in file["lines"]:
        lines[line["line_number"]] += max(line["count"], 0)
        if taken := tuple(max(branch["count"], 0) for branch in line["branches"] if not branch["throw"]):
            branches[line["line_number"]] += taken
    return SourceFile(path, "", functions, dict(lines), dict(branches))


def _with_llvm(llvm_cov: str, notes: Sequence[str], folder: Path) -> Iterator[SourceFile]:
    """Its format has a `key:value` on each line, and says of a branch only whether it was taken."""
    for name in notes:
        _run([llvm_cov, "gcov", "--intermediate-format", "--branch-probabilities", name], folder)
        for listing in folder.glob("*.gcov"):
            yield from map(_llvm_file, f"\n{listing.read_text(errors='replace')}".split("\nfile:")[1:])
            listing.unlink()


def _llvm_file(text: str) -> SourceFile:
    path, *rows = text.splitlines()
    starts: list[tuple[int, int, str]] = []
    lines: dict[int, int] = {}
    branches: defaultdict[int, tuple[int, ...]] = defaultdict(tuple)
    for row in rows:
        match row.replace(":", ",", 1).split(",", 3):
            case ["function", line, calls, name]:
                starts.append((int(line), int(calls), name))
            case ["lcount", line, count]:
                lines[int(line)] = int(count)
            case ["branch", line, state]:
                branches[int(line)] += (int(state == "taken"),)

    def last_line(first: int) -> int:
        end = min((line for line, _, _ in starts if line > first), default=max(lines, default=first) + 1)
        return max((line for line in lines if line < end), default=first)

    functions = tuple(Function(name, line, last_line(line), calls) for line, calls, name in starts)
    return SourceFile(path, "", functions, lines, dict(branches))


def _run(command: Sequence[str], folder: Path) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode or "prefer " in done.stderr:  # as in "version 'B22*', prefer 'B32*'"
        raise UserError(
            f"{command[0]} could not read the coverage; it must be the compiler's own:\n{done.stderr[:2000]}"
        )
    return done.stdout

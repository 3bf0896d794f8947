"""The text of a baseline. docs/guides/ci.md has the format."""

import fcntl
import json
import os
import re
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from opconform.core.result import FAILURES
from opconform.errors import UserError
from opconform.files import write_atomically
from opconform.judge.baseline import ANY, FORMAT, NO_DIGEST, Baseline, Entry, Key

_TITLE = re.compile(r"# opconform baseline, format (\d{1,9})")
_FAILURES_HEADING = (
    "# Known failures: case, backend, status, digest of wrong values, symptoms, and after # your reason."
)
_RAN_HEADING = (
    "# Cases that ran, and so must not become unsupported: ~ran, backend, spec, names. opconform keeps these lines."
)
_FORMAT_1_HEADING = (
    "# Known failures: case, backend, status, digest of the output (* for any), and after # your reason."
)
_END = "# end"
_WORD = r'"(?:\\.|[^"\\])*"|[^\s#"]+'
_LINE = re.compile(rf"((?:(?:{_WORD})(?:\s+|$))+)(?:#\s*(.*))?")
_FIX = "restore the file, or delete it and record it again with --update-baseline"


def read_baseline(path: Path) -> Baseline:
    lines = _read_lines(path)
    if not (title := _TITLE.fullmatch(lines[0])):
        raise UserError(f"{path}:1: this is not a baseline, or it is cut short; {_FIX}")
    if (format := int(title[1])) > FORMAT:
        raise UserError(f"{path}:1: this baseline has format {format}, newer than {FORMAT}; upgrade opconform")
    if _END not in lines:
        raise UserError(f"{path}:{len(lines)}: the baseline is cut short, as it has no line '{_END}'; {_FIX}")
    failures: dict[Key, Entry] = {}
    ran: set[Key] = set()
    above: list[str] = []
    loose: list[str] = []
    for number, line in enumerate(lines[1:], 2):
        if line.startswith("#"):
            above += [] if line in (_FAILURES_HEADING, _RAN_HEADING, _FORMAT_1_HEADING, _END) else [line]
        elif line:
            match _words(line):
                case ["~ran", build, spec, *names], comment:
                    ran.update((f"{spec}/{name}", build) for name in names)
                    loose += [*above, f"# {comment}"] if comment else above
                case [id, build, status, digest, *symptoms], reason if (
                    status.lower() in FAILURES and (id, build) not in failures
                ):
                    if format == 1 and digest in (NO_DIGEST, ANY) and status.lower() != "timeout":
                        symptoms = [ANY]  # they were not recorded
                    failures[id, build] = Entry(status.lower(), digest.lower(), tuple(symptoms), reason, tuple(above))
                case _:
                    form = "CASE BACKEND STATUS DIGEST SYMPTOM...  # reason"
                    raise UserError(f"{path}:{number}: the line is damaged or repeated; write: {form}")
            above = []
    return Baseline(failures, frozenset(ran), (*loose, *above), format)


def read_baseline_or_empty(path: Path) -> Baseline:
    return read_baseline(path) if path.exists() and (path.is_dir() or path.stat().st_size) else Baseline()


def update_baseline(path: Path, change: Callable[[Baseline], Baseline]) -> Baseline:
    """Read, change and write it, while other runs wait. The lock is on the folder, as the file is replaced."""
    folder = os.open(path.resolve().parent, os.O_RDONLY)
    try:
        fcntl.flock(folder, fcntl.LOCK_EX)
        baseline = change(read_baseline_or_empty(path))
        write_atomically(path, _text(baseline))
        return baseline
    finally:
        os.close(folder)


def _read_lines(path: Path) -> list[str]:
    try:
        return [line.strip() for line in path.read_text(encoding="utf-8-sig").split("\n")]
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such baseline; record one with --update-baseline") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        found = "the baseline is not UTF-8, but perhaps Windows-1252 (cp1252) or UTF-16"
        raise UserError(f"{path}:{line}: {found}; save it as UTF-8") from None


def _text(baseline: Baseline) -> str:
    lines = [f"# opconform baseline, format {FORMAT}", _FAILURES_HEADING]
    for key, entry in sorted(baseline.failures.items()):
        words = _line(*key, entry.status, entry.digest, *entry.symptoms)
        lines += [*entry.comments, words + (entry.reason and f"  # {entry.reason}")]
    names = defaultdict(list)
    for id, build in baseline.ran:
        spec, _, name = id.partition("/")
        names[build, spec].append(name)
    ran = (_line("~ran", *group, *sorted(names[group])) for group in sorted(names))
    return "\n".join([*lines, *baseline.comments, "", _RAN_HEADING, *ran, _END, ""])


def _line(*words: str) -> str:
    return " ".join(word if re.fullmatch(r'[^\s#"]+', word) else json.dumps(word, ensure_ascii=False) for word in words)


def _words(line: str) -> tuple[list[str], str]:
    """A line's words and its comment; no words if it is damaged."""
    try:
        if match := _LINE.fullmatch(line):
            words = [json.loads(word) if word[0] == '"' else word for word in re.findall(_WORD, match[1])]
            return words, match[2] or ""
    except ValueError:
        pass
    return [], ""

"""A baseline: the failures that a team knows of, and the cases that ran. docs/ci.md has the format."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform.errors import UserError
from opconform.files import write_atomically
from opconform.result import FAILURES, Result

FORMAT = 1
ANY_OUTPUT = "*"
NO_OUTPUT = "-"

Key = tuple[str, str]  # a case's id and a backend's name

_TITLE = re.compile(r"# opconform baseline, format (\d{1,9})")
_HEADINGS = (
    "# Known failures: case, backend, status, digest of the output (* for any), and after # your reason.",
    "# Cases that ran, and so must not become unsupported: ~ran, backend, spec, names. opconform keeps these lines.",
)
_END = "# end"
_WORD = r'"(?:\\.|[^"\\])*"|[^\s#"]+'
_LINE = re.compile(rf"((?:(?:{_WORD})(?:\s+|$))+)(?:#\s*(.*))?")


@dataclass(frozen=True)
class Entry:
    status: str
    digest: str
    reason: str = ""
    comments: tuple[str, ...] = ()  # whole lines above it

    def fits(self, result: Result) -> bool:
        return self.status == result.status and self.digest in (ANY_OUTPUT, result.digest or NO_OUTPUT)


@dataclass(frozen=True)
class Baseline:
    failures: Mapping[Key, Entry] = field(default_factory=dict)
    ran: frozenset[Key] = frozenset()  # without a failure

    def apply(self, result: Result) -> Result:
        """The result as the gate sees it."""
        key = result.case, result.backend
        entry = self.failures.get(key)
        if result.status == "unsupported" and (entry or key in self.ran):
            was = f"was {entry.status}" if entry else "passed"
            return replace(
                result, fatal=True, baseline=f"it {was} when the baseline was recorded, and is now unsupported"
            )
        if entry is None:
            return result
        if entry.fits(result):
            return replace(result, status="xfail", baseline=entry.reason or "recorded")
        if result.status == "pass":
            return replace(result, status="xpass", baseline=entry.reason or "recorded")
        if result.failed:
            change = "another output" if entry.status == result.status else f"the status {entry.status}"
            return replace(result, baseline=f"changed: the baseline has {change}")
        return result

    def updated(self, results: Iterable[Result], whole: Collection[tuple[str, str]]) -> "Baseline":
        """With these results. Other entries stay, unless their spec and backend ran `whole`: they are gone."""
        failures = {key: entry for key, entry in self.failures.items() if _group(key) not in whole}
        ran = {key for key in self.ran if _group(key) not in whole}
        for result in results:
            key = result.case, result.backend
            failures.pop(key, None)
            ran.discard(key)
            if result.failed:
                old = self.failures.get(key, Entry("", "", " ".join(result.cause.split())))
                failures[key] = (
                    old if old.fits(result) else replace(old, status=result.status, digest=result.digest or NO_OUTPUT)
                )
            elif result.status != "unsupported":
                ran.add(key)
        return Baseline(failures, frozenset(ran))


def read_baseline(path: Path) -> Baseline:
    try:
        lines = [line.strip() for line in path.read_text(encoding="utf-8-sig", errors="replace").split("\n")]
    except FileNotFoundError:
        raise UserError(f"{path}: there is no such baseline; record one with --update-baseline") from None
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    fix = "restore the file, or delete it and record it again with --update-baseline"
    if not (title := _TITLE.fullmatch(lines[0])):
        raise UserError(f"{path}:1: this is not a baseline, or it is cut short; {fix}")
    if int(title[1]) > FORMAT:
        raise UserError(f"{path}:1: this baseline has format {title[1]}, newer than {FORMAT}; upgrade opconform")
    if _END not in lines:
        raise UserError(f"{path}:{len(lines)}: the baseline is cut short, as it has no line '{_END}'; {fix}")
    failures: dict[Key, Entry] = {}
    ran: set[Key] = set()
    comments: list[str] = []
    for number, line in enumerate(lines[1:], 2):
        if line.startswith("#"):
            comments += [] if line in (*_HEADINGS, _END) else [line]
        elif line:
            match _words(line):
                case ["~ran", backend, spec, *names], _:
                    ran.update((f"{spec}/{name}", backend) for name in names)
                case [id, backend, status, digest], reason if (
                    status.lower() in FAILURES and (id, backend) not in failures
                ):
                    failures[id, backend] = Entry(status.lower(), digest.lower(), reason, tuple(comments))
                    comments = []
                case _:
                    raise UserError(
                        f"{path}:{number}: the line is damaged or repeated; write: CASE BACKEND STATUS DIGEST  # reason"
                    )
    return Baseline(failures, frozenset(ran))


def write_baseline(path: Path, baseline: Baseline) -> None:
    lines = [f"# opconform baseline, format {FORMAT}", _HEADINGS[0]]
    for key, entry in sorted(baseline.failures.items()):
        lines += [*entry.comments, _line(*key, entry.status, entry.digest) + (entry.reason and f"  # {entry.reason}")]
    names = defaultdict(list)
    for id, backend in baseline.ran:
        spec, _, name = id.partition("/")
        names[backend, spec].append(name)
    lines += ["", _HEADINGS[1], *(_line("~ran", *group, *sorted(names[group])) for group in sorted(names)), _END]
    write_atomically(path, "\n".join(lines) + "\n")


def _group(key: Key) -> tuple[str, str]:
    return key[0].partition("/")[0], key[1]


def _line(*words: str) -> str:
    return " ".join(json.dumps(word, ensure_ascii=False) if re.search(r'[\s#"]', word) else word for word in words)


def _words(line: str) -> tuple[list[str], str]:
    """A line's words and its comment; no words if it is damaged."""
    try:
        if match := _LINE.fullmatch(line):
            return [json.loads(word) if word[0] == '"' else word for word in re.findall(_WORD, match[1])], match[
                2
            ] or ""
    except ValueError:
        pass
    return [], ""

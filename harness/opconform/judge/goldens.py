"""The golden store: one sorted text file for each spec. docs/guides/goldens.md has the format."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote, unquote

from opconform.errors import UserError
from opconform.files import write_atomically

FORMAT = 1
_TITLE = re.compile(r"# opconform goldens, format (\d{1,9})")
_VERSION = re.compile(r"# version\t([^\t]+)\t(.*)")
_LINE = re.compile(r"([^\t]+)\t([0-9a-f]{12})\t([0-9a-f]{12})\t([^\t]+)(?:\t([A-Za-z0-9+/]+=*))?")


@dataclass(frozen=True)
class Golden:
    inputs: str  # digests
    output: str
    confirmed_by: tuple[str, ...] = ()
    recorded: str = ""  # a trusted backend's whole output, in base64
    origin: str = field(default="", compare=False)  # file and line


@dataclass(frozen=True)
class GoldenFile:
    goldens: Mapping[str, Golden]  # by case id
    versions: Mapping[str, str]  # of the implementations that confirmed them


def golden_path(spec: Path, name: str | None = None) -> Path:
    """In `golden/` beside the spec's folder. A folder directly inside `specs/` is a group, and shares its store."""
    folder = spec.resolve().parent
    if folder.parent.name == "specs":
        folder = folder.parent
    return folder.parent / "golden" / f"{name or spec.stem}.txt"


def read_goldens(path: Path) -> GoldenFile:
    """A file that is not there holds none."""
    try:
        title, *lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except (FileNotFoundError, NotADirectoryError):
        for link in (path, path.parent):
            if link.is_symlink() and not link.exists():
                raise UserError(f"{link}: the link leads nowhere; mend or remove it") from None
        return GoldenFile({}, {})
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    fix = "restore the file, or delete it and run `opconform golden update`"
    if not (match := _TITLE.fullmatch(title.strip())):
        raise UserError(f"{path}:1: this is not a file of goldens; {fix}")
    if int(match[1]) > FORMAT:
        raise UserError(f"{path}:1: these goldens have format {match[1]}, newer than {FORMAT}; upgrade opconform")
    goldens: dict[str, Golden] = {}
    versions = {}
    for number, line in enumerate(lines, 2):
        if match := _VERSION.fullmatch(line):
            versions[unquote(match[1])] = match[2]
        elif (match := _LINE.fullmatch(line.rstrip())) and match[1] not in goldens:
            goldens[match[1]] = Golden(match[2], match[3], _names(match[4]), match[5] or "", f"{path}:{number}")
        elif line.strip() and not line.startswith("# "):
            raise UserError(f"{path}:{number}: the line is damaged or repeated; {fix}")
    return GoldenFile(goldens, versions)


def write_goldens(path: Path, file: GoldenFile) -> None:
    lines = [f"# opconform goldens, format {FORMAT}"]
    lines += [
        f"# version\t{_quoted(name)}\t{' '.join(version.split()) or '-'}"
        for name, version in sorted(file.versions.items())
    ]
    lines.append("# case, digest of its inputs, digest of its output, confirmed by")
    for id, golden in sorted(file.goldens.items()):
        columns = [
            id,
            golden.inputs,
            golden.output,
            ",".join(map(_quoted, golden.confirmed_by)) or "-",
            golden.recorded,
        ]
        lines.append("\t".join(columns).rstrip("\t"))
    write_atomically(path, "\n".join(lines) + "\n")


@lru_cache(maxsize=1024)  # most lines have the same
def _names(column: str) -> tuple[str, ...]:
    return () if column == "-" else tuple(map(unquote, column.split(",")))


def _quoted(backend: str) -> str:
    """A backend's name may be a file's, with the format's own separators in it."""
    return quote(backend, errors="backslashreplace")

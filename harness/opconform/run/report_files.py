"""A command's report files, from before its work to after it."""

import hashlib
import os
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from opconform.errors import UserError
from opconform.file_kinds import kind_at
from opconform.files import check_kind, check_writable, write_atomically

Reports = Mapping[str, Path]  # by kind

_FOR_SERVERS = ("junit", "markdown", "diff-markdown")


def claim(reports: Reports, inputs: Sequence[Path] = (), *, shard: bool = False) -> None:
    """Retire the earlier reports, and fail now, before the work, if a new one could not be written."""
    retire(reports, inputs, shard=shard)
    files = [os.path.realpath(path) for path in reports.values() if not _is_device(path)]
    for kind, path in reports.items():
        check_writable(path)
        if files.count(os.path.realpath(path)) > 1:
            raise UserError(f"two reports would be written to {path}; give each a file of its own")
        if _is_among(path, inputs):
            raise UserError(f"a report would replace {path}, which it is made from; name another file")
        check_kind(path, kind)


def retire(reports: Reports, inputs: Sequence[Path] = (), *, shard: bool = False) -> None:
    """Keep the earlier reports from passing for this command's own, should it end without writing any.

    What goes on to another machine or a CI server is renamed. Other results stay where they are, beside a mark.
    """
    for kind, path in reports.items():
        if kind_at(path) == kind and not _is_among(path, inputs):
            with suppress(OSError):  # nor can a new one be written there, which `claim` reports
                if shard or kind in _FOR_SERVERS:
                    path.resolve().replace(_aside(path))
                elif kind == "json":
                    _mark(path).write_bytes(_fingerprint(path))


def write_report(path: Path, content: str) -> None:
    """With the permissions of the report that was set aside for it."""
    write_atomically(path, content)
    with suppress(OSError):  # there was none
        _mark(path).unlink(missing_ok=True)
        shutil.copymode(_aside(path), path)
        _aside(path).unlink()


def require_current(path: Path) -> None:
    """Fail if a later run was to replace these results, and did not."""
    with suppress(OSError):
        if _mark(path).read_bytes() == _fingerprint(path):
            raise UserError(f"{path}: the last run that was to write it has not finished, so it is old; run that again")


def latest(path: Path) -> Path:
    """Where the last report that was written to `path` is now."""
    return _aside(path) if not os.path.lexists(os.path.realpath(path)) and kind_at(_aside(path)) else path


def _aside(path: Path) -> Path:
    folder, name = os.path.split(os.path.realpath(path))
    return Path(folder, f".{name}.earlier")


def _mark(path: Path) -> Path:
    return _aside(path).with_suffix(".stale")


def _fingerprint(path: Path) -> bytes:
    """The mark holds for these results, and not for a file that someone puts in their place."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest().encode()


def _is_among(path: Path, others: Sequence[Path]) -> bool:
    return os.path.realpath(path) in map(os.path.realpath, others)


def _is_device(path: Path) -> bool:
    try:
        return path.is_char_device()
    except OSError:  # `check_writable` says why
        return False

"""Writing files so that a reader, a full disk or a kill never meets half of one."""

import hashlib
import os
import secrets
import stat
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from opconform.errors import UserError
from opconform.file_kinds import in_words, kind_at, kind_of

_SOURCES = (
    ".yaml",
    ".yml",
    ".py",
    ".c",
    ".cc",
    ".cpp",
    ".h",
)  # the user's own, even when they are empty; never a report


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    with _writing(path) as mode:
        if _is_stream(mode):
            with suppress(BrokenPipeError):  # the reader has all that it wants
                path.write_bytes(data)
        else:
            _replace(path.resolve(), data, mode)


def write_all(files: Mapping[Path, bytes], *, force: bool, any_kind: bool = False) -> None:
    """Check every file before writing any. Only `force` replaces one, and only one of the same kind."""
    if not force and (existing := [path for path in files if os.path.lexists(path)]):
        raise UserError(f"{existing[0]} exists; add --force to replace it, or write somewhere else")
    for path, content in files.items():
        check_writable(path)
        if not any_kind:
            check_kind(path, kind_of(content))
    for path, content in files.items():
        write_atomically(path, content)


def write_folder(parent: Path, stem: str, files: Iterable[tuple[str, bytes]]) -> Path:
    """Write files, by name, into a folder within `parent` that is named for their content, and return it."""
    digest = hashlib.sha256()
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".opconform-", dir=parent) as scratch:
            for name, content in files:
                digest.update(content)
                Path(scratch, name).write_bytes(content)
            folder = parent / f"{stem}-{digest.hexdigest()[:8]}"
            folder.mkdir(exist_ok=True)
            for file in Path(scratch).iterdir():
                file.replace(folder / file.name)
    except OSError as error:
        raise UserError(f"cannot write to {parent}: {error.strerror}") from None
    return folder


def check_writable(path: Path) -> None:
    """Fail now if `write_atomically` could not even begin later."""
    with _writing(path) as mode:
        if not _is_stream(mode):
            probe = _scratch_beside(path.resolve())
            probe.touch()
            probe.unlink()


def check_kind(path: Path, kind: str) -> None:
    """Fail if writing this kind of content would destroy another, as after `--html golden/relu.txt`."""
    with _writing(path) as mode:
        if not mode or _is_stream(mode):
            return
        is_blank = not path.stat().st_size and (kind in ("spec", "c") or path.suffix.lower() not in _SOURCES)
    if not is_blank and (found := kind_at(path)) != kind:
        raise UserError(
            f"cannot write {path}: it holds {in_words(found)}, which {in_words(kind)} would replace; "
            "write somewhere else, or delete it first"
        )


@contextmanager
def _writing(path: Path) -> Iterator[int]:
    """Give the mode of what is at `path`, 0 if nothing is, and turn the system's errors into the user's."""
    try:
        mode = 0
        with suppress(FileNotFoundError):
            mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise UserError(f"cannot write {path}: it is a folder; name a file")
        yield mode
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _is_stream(mode: int) -> bool:
    """/dev/null, a pipe and their like must not be replaced."""
    return stat.S_ISCHR(mode) or stat.S_ISFIFO(mode)


def _replace(path: Path, data: bytes, mode: int) -> None:
    scratch = _scratch_beside(path)
    try:
        with scratch.open("wb") as file:
            if mode:
                scratch.chmod(stat.S_IMODE(mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _scratch_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".opconform-{secrets.token_hex(6)}.tmp")

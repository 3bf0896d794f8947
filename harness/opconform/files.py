"""Writing files so that a reader, a full disk or a kill never meets half of one."""

import os
import secrets
from pathlib import Path

from opconform.errors import UserError


def write_atomically(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    try:
        if path.is_char_device() or path.is_fifo():  # /dev/stdout and its like must not be replaced
            path.write_bytes(data)
        else:
            _replace(path.resolve(), data)
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Fail now if `write_atomically` could not even begin later."""
    if path.is_char_device() or path.is_fifo():
        return
    if path.is_dir():
        raise UserError(f"cannot write {path}: it is a folder; name a file")
    try:
        probe = _scratch_beside(path.resolve())
        probe.touch()
        probe.unlink()
    except OSError as error:
        raise UserError(f"cannot write {path}: {error.strerror}") from None


def _replace(path: Path, data: bytes) -> None:
    scratch = _scratch_beside(path)
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def _scratch_beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".opconform-{secrets.token_hex(6)}.tmp")

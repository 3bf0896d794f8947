"""Where backends keep what they build: objects, libraries, drivers."""

import fcntl
import hashlib
import json
import os
import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from opconform.errors import UserError

RUN_VARIABLE = "OPCONFORM_RUN"  # in the environment of all workers of one run, with a value of its own


def cache_folder() -> Path:
    if chosen := os.environ.get("OPCONFORM_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "opconform"


def cache_path(name: str) -> Path:
    return cache_folder() / "built" / name


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's file of this name, which `make` writes if it is missing or cut short. No reader meets half of it."""
    path = cache_path(name)
    if not is_whole(path):
        with locked(path), temporary_beside(path) as temporary:
            if not is_whole(path):
                make(temporary)
                publish(temporary, path)
    return path


def is_whole(path: Path) -> bool:
    """Whether the file has the size that it was published with. A CI job may have restored only a part of it."""
    try:
        return _size_note(path).read_bytes() == b"%d" % path.stat().st_size
    except OSError:
        return False


def once_per_run(name: str, compute: Callable[[], Any]) -> Any:
    """What `compute` gave the first of this run's workers to ask. It must be JSON.

    A worker that replaces a crashed one thus starts quickly, and tests the same build even if a file was saved since.
    """
    if not (run := os.environ.get(RUN_VARIABLE)):
        return compute()
    path = cache_path(f"{name}.run")
    with locked(path), temporary_beside(path) as temporary:
        with suppress(FileNotFoundError, ValueError):
            asker, answer = json.loads(path.read_bytes())
            if asker == run:
                return answer
        answer = compute()
        temporary.write_text(json.dumps([run, answer]))
        temporary.replace(path)
    return answer


def digest(parts: Sequence[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = os.fsencode(part)
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()[:24]


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Workers that start together wait for the first. The lock ends with its process, however that ends."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
    except OSError as error:
        message = f"cannot write to the cache {cache_folder()}: {error.strerror}; set OPCONFORM_CACHE to another folder"
        raise UserError(message) from None


@contextmanager
def temporary_beside(path: Path) -> Iterator[Path]:
    """A name of its own each time: a killed run's compiler may still be writing the last one."""
    temporary = path.with_name(f"{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        yield temporary
    finally:
        temporary.unlink(missing_ok=True)


def publish(temporary: Path, path: Path) -> None:
    with temporary.open("rb") as file:
        os.fsync(file.fileno())
    size = temporary.stat().st_size
    temporary.replace(path)
    _size_note(path).write_bytes(b"%d" % size)


def _size_note(path: Path) -> Path:
    return path.with_name(f"{path.name}.size")

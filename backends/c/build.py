"""Compiling C sources into a shared library, once for each content."""

import fcntl
import hashlib
import os
import shlex
import subprocess
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.errors import UserError

INCLUDE = Path(__file__).parent / "include"  # the folder of opconform.h
_HEADER_SUFFIXES = (".h", ".hpp", ".inc")


@dataclass(frozen=True)
class Recipe:
    """What a library is made of. The folder of `opconform.h` is always on the include path."""

    sources: tuple[Path, ...]
    includes: tuple[Path, ...] = ()
    flags: tuple[str, ...] = ("-O2",)
    compiler: str | None = None  # a command line; by default $CC, else cc


@dataclass(frozen=True)
class Compiler:
    command: tuple[str, ...]
    version: str


@dataclass(frozen=True)
class Library:
    path: Path
    compiler: Compiler


def build(recipe: Recipe) -> Library:
    """The recipe's library, compiled now unless it is in the cache. Raises `UserError`."""
    compiler = find_compiler(recipe.compiler)
    key = digest([*compiler.command, compiler.version, *recipe.flags, *_contents(recipe)])
    return Library(cached(f"{key}.so", lambda path: _compile(recipe, compiler, path)), compiler)


def find_compiler(command_line: str | None = None) -> Compiler:
    name = (command_line or os.environ.get("CC", "")).strip() or "cc"
    try:
        command = tuple(shlex.split(name))
        answer = _run([*command, "--version"])
    except (OSError, ValueError):
        raise UserError(
            f"cannot run the C compiler '{name}'; install one (Debian, Ubuntu: apt install gcc;"
            " Fedora: dnf install gcc; macOS: xcode-select --install) or set CC to yours"
        ) from None
    return Compiler(command, answer.stdout.partition("\n")[0] if answer.returncode == 0 else "")


def cache_folder() -> Path:
    if chosen := os.environ.get("OPCONFORM_CACHE"):
        return Path(chosen).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").absolute() / "opconform"


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's file of this name, which `make` writes if it is not there. No reader ever meets half of it."""
    path = cache_folder() / "c" / name
    try:
        if not path.exists():
            _make_once(path, make)
    except OSError as error:
        message = f"cannot write to the cache {cache_folder()}: {error.strerror}; set OPCONFORM_CACHE to another folder"
        raise UserError(message) from None
    return path


def digest(parts: Sequence[str | bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        data = os.fsencode(part)
        total.update(b"%d:%b" % (len(data), data))
    return total.hexdigest()[:24]


def _make_once(path: Path, make: Callable[[Path], object]) -> None:
    """Workers that start together wait for the first. The lock ends with its process, however that ends."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.tmp")  # a killed run's compiler may still be writing its own
    with path.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if path.exists():
            return
        try:
            make(draft)
            with draft.open("rb") as file:
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _contents(recipe: Recipe) -> Iterator[str | bytes]:
    """The name and the bytes of each source, each header beside one, and each header under an include folder."""
    beside = (path for folder in dict.fromkeys(s.parent for s in recipe.sources) for path in sorted(folder.glob("*")))
    under = (path for folder in (INCLUDE, *recipe.includes) for path in sorted(folder.rglob("*")))
    headers = [path for path in (*beside, *under) if path.suffix in _HEADER_SUFFIXES and path.is_file()]
    for path in (*recipe.sources, *headers):
        try:
            yield from (path.name, path.read_bytes())
        except OSError as error:
            raise UserError(f"cannot read {path}: {error.strerror}") from None


def _compile(recipe: Recipe, compiler: Compiler, output: Path) -> None:
    includes = [f"-I{folder}" for folder in (INCLUDE, *recipe.includes)]
    sources = [str(source.absolute()) for source in recipe.sources]
    answer = _run([*compiler.command, "-shared", "-fPIC", *includes, *sources, *recipe.flags, "-lm", "-o", str(output)])
    if answer.returncode != 0 or not output.exists():
        message = answer.stdout.strip() or f"it wrote no library, and ended with status {answer.returncode}"
        raise UserError(f"{shlex.join(compiler.command)} could not compile the C kernels:\n{message}")


def _run(command: Sequence[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace"
    )

"""What a backend is made of, in terms that are the same for one project in any folder and on any machine."""

import ast
import codecs
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from opconform.execute.cache import digest
from opconform.spec.document import Node

Parts = Mapping[str, str | Path]  # by name; a path stands for its file's content

_ABSOLUTE_PATH = re.compile(r"""^(-\w+|@|.*?[=,]["']?)?/.*""", re.DOTALL)
_INSTALLED = re.compile(r"/(site|dist)-packages/|/lib(64)?/python\d")


def describe(parts: Parts) -> dict[str, str]:
    return {name: file_digest(part) if isinstance(part, Path) else part for name, part in parts.items()}


def short_digest(*parts: str | bytes) -> str:
    return digest(parts)[:12]


def file_digest(path: Path) -> str:
    """Of text, without the BOM and the CRs that a checkout may add."""
    try:
        content = path.read_bytes()
    except OSError:
        return "unreadable"
    if b"\0" not in content:
        content = content.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
    return short_digest(content)


def without_paths(words: Iterable[str]) -> str:
    """The words with `...` for each absolute path, which says only where a project lies."""
    return shlex.join(_ABSOLUTE_PATH.sub(r"\1...", word) for word in words)


def by_name(parts: Iterable[tuple[Path, str | Path]]) -> dict[str, str | Path]:
    """Name each part after its file, and number those of one name."""
    named: dict[str, str | Path] = {}
    for file, part in parts:
        name, number = f"file {file.name}", 1
        while name in named:
            name = f"file {file.name} ({(number := number + 1)})"
        named[name] = part
    return named


def file_parts(files: Iterable[Path]) -> dict[str, str | Path]:
    return by_name((file, file) for file in dict.fromkeys(files))


def command_words(command: Sequence[str], folder: Path) -> list[str]:
    """With a word that is itself a command line, as after `sh -c`, taken apart."""
    return [part for word in command for part in ([word] if os.path.lexists(folder / word) else word.split())]


def command_files(command: Sequence[str], folder: Path) -> list[Path]:
    """The program, and the files that its arguments name."""
    words = command_words(command, folder)
    on_path = [shutil.which(word) or word for word in words[:1] if os.sep not in word]
    return files_among([*on_path, *words, *(word.rpartition("=")[2].strip("'\";") for word in words)], folder)


def files_among(words: Iterable[str], folder: Path) -> list[Path]:
    """The files that these words name. A Python file brings those that it imports."""
    files = [folder / word for word in words if os.path.isfile(folder / word)]  # noqa: PTH113 (a word may be too long)
    return [each for file in files for each in (python_files(file) if file.suffix.lower() == ".py" else [file])]


def option_parts(options: Node | None) -> dict[str, str | Path]:
    """A backend's options as they are written, and the files that they name."""
    if options is None:
        return {}
    words = {name: list(_words(node)) for name, node in options.fields("the options").items()}
    files = files_among((os.path.expanduser(word) for each in words.values() for word in each), options.path.parent)  # noqa: PTH111
    return {f"option {name}": without_paths(each) for name, each in words.items()} | file_parts(files)


def _words(node: Node) -> Iterator[str]:
    if isinstance(node.value, dict):
        yield from (word for key in sorted(node.value) for word in (f"{key}:", *_words(node.value[key])))
    elif isinstance(node.value, list):
        yield from (word for child in node.value for word in _words(child))
    else:
        yield node.value or ""


def python_files(script: Path) -> list[Path]:
    """The script and the modules beside it that it may import, also those that only some case would make it import."""
    files = [script]
    for file in files:  # which grows
        files += dict.fromkeys(module for module in imported_by(file, script.parent) if module not in files)
    return files


def imported_by(file: Path, root: Path) -> Iterator[Path]:
    """The files below `root` that this one's import statements name."""
    try:
        tree = ast.parse(file.read_bytes())
    except (OSError, SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (module for name in node.names for module in _modules(root, name.name))
        elif isinstance(node, ast.ImportFrom):
            start = file.parent.joinpath(*[".."] * (node.level - 1)) if node.level else root
            yield from (each for name in node.names for each in _modules(start, f"{node.module or ''}.{name.name}"))


def _modules(folder: Path, dotted: str) -> Iterator[Path]:
    """The files that importing this name would run."""
    for name in filter(None, dotted.split(".")):
        candidates = (folder / f"{name}.py", folder / name / "__init__.py", *sorted(folder.glob(f"{name}.*so")))
        yield from (Path(os.path.normpath(file)) for file in candidates if file.is_file())
        folder /= name


def loaded_code() -> set[Path]:
    """The modules and shared libraries in this process that are neither installed packages nor the system's."""
    modules = (module for name, module in list(sys.modules.items()) if name.partition(".")[0] != "opconform")
    files = [getattr(module, "__dict__", {}).get("__file__") for module in modules]
    with suppress(OSError):  # only Linux has the list
        maps = os.fsdecode(Path("/proc/self/maps").read_bytes())
        files += re.findall(r"(?m)^\S+ ..x. .*? (/(?!usr/lib|lib).*)$", maps)
    own = (Path(file) for file in files if isinstance(file, str) and not is_installed(file))
    return {file for file in own if file.is_file()}


def is_installed(path: str) -> bool:
    return bool(_INSTALLED.search(f"{path}/")) or path.startswith((f"{sys.prefix}/lib", f"{sys.base_prefix}/lib"))

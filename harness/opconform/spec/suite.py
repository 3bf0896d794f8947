"""Finding spec files."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

import opconform
from opconform.errors import UserError
from opconform.file_kinds import kind_at
from opconform.spec.document import load_document

BUILT_IN = (Path(opconform.__file__).parent / "specs").resolve()
BUILT_IN_WORD = "built-in"  # stands for that folder wherever specs are named
# Cases to reject, which run only where they are named.
INVALID = (Path(opconform.__file__).parent / "invalid").resolve()
INVALID_WORD = "built-in-invalid"
SUITES = {BUILT_IN_WORD: BUILT_IN, INVALID_WORD: INVALID}
CONFIG_NAME = "opconform.yaml"
SUFFIXES = (".yaml", ".yml")
_CONFIG_KEYS = ("backends", "specs", "targets", "baseline", "strict")  # that no spec has


def find_specs(paths: Sequence[Path]) -> list[Path]:
    """The spec files at and below these paths, by name. With no path, the built-in suite."""
    by_name: dict[str, Path] = {}
    for path in (file for given in paths or [BUILT_IN] for file in _files_at(given)):
        other = by_name.setdefault(path.stem, path)
        if not other.samefile(path):
            raise UserError(f"{path} and {other} would give their cases the same ids; rename one of them")
    return [by_name[name] for name in sorted(by_name)]


def is_config(path: Path) -> bool:
    """Whether the file is named as the configuration is, with either suffix and in any letter case, and is no spec."""
    if path.stem.lower() != "opconform" or path.suffix.lower() not in SUFFIXES:
        return False
    if kind_at(path) != "spec":
        return True
    for key, node in load_document(path).fields("a spec").items():
        if key in _CONFIG_KEYS:
            raise node.error(f"`{key}` is for a configuration and `op` for a spec; move the spec to a file of its own")
    return False


def _files_at(path: Path) -> list[Path]:
    if not os.path.lexists(path):
        path = SUITES.get(str(path).lower(), path)
    try:
        if not stat.S_ISDIR(path.stat().st_mode):
            return [path]
        files = list(_files_below(path, set()))
    except FileNotFoundError as error:
        is_link = Path(error.filename).is_symlink()
        problem = "the link leads nowhere; mend or remove it" if is_link else "no such file or folder"
        raise UserError(f"{error.filename}: {problem}") from None
    except OSError as error:
        raise UserError(f"{error.filename}: {error.strerror}") from None
    if not files:
        raise UserError(f"{path}: the folder holds no .yaml file")
    return files


def _files_below(folder: Path, seen: set[str]) -> Iterator[Path]:
    """Follow links, to each folder once. What cannot be looked into is an error, as it may hold specs."""
    if (real := os.path.realpath(folder)) in seen:
        return
    seen.add(real)
    for path in sorted(path for path in folder.iterdir() if not path.name.startswith(".")):
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            yield from _files_below(path, seen)
        elif path.suffix.lower() in SUFFIXES and not is_config(path):
            if not stat.S_ISREG(mode):
                raise UserError(f"{path}: this is a pipe or a device, not a spec's file; remove or rename it")
            yield path

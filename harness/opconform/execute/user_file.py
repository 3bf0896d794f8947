"""Importing a user's backend file, and the modules beside it, as they are on disk now."""

import importlib.util
import sys
from dataclasses import dataclass
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    FileFinder,
    ModuleSpec,
    PathFinder,
    SourceFileLoader,
    SourcelessFileLoader,
)
from pathlib import Path
from types import CodeType
from typing import Any

from opconform.execute.origin import imported_by, is_installed, python_files

_PACKAGE = Path(__file__).parents[1]


class _SourceLoader(SourceFileLoader):
    """Compiles every time: cached bytecode can outlive an edit made within the same second."""

    def get_code(self, fullname: str) -> CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def _finder_without_bytecode(folder: str) -> FileFinder:
    if is_installed(folder) or not Path(folder).is_dir() or Path(folder).is_relative_to(_PACKAGE):
        raise ImportError  # the next hook takes it
    loaders = (ExtensionFileLoader, EXTENSION_SUFFIXES), (_SourceLoader, [".py"]), (SourcelessFileLoader, [".pyc"])
    return FileFinder(folder, *loaders)


@dataclass(frozen=True)
class _Neighbours:
    """Finds the modules that a backend imports in its own folder, even if another copy is installed."""

    folder: Path
    names: frozenset[str]

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, [str(self.folder)]) if name in self.names else None


def _neighbours(script: Path) -> _Neighbours:
    """A file that imports its own name, such as a backend called onnxruntime.py, means the installed package."""
    files = (file for file in python_files(script) if file.is_relative_to(script.parent) and file != script)
    own = (file for file in files if file.parent != script.parent or file not in imported_by(file, script.parent))
    names = (file.relative_to(script.parent).parts[0].partition(".")[0] for file in own)
    return _Neighbours(script.parent, frozenset(names))


def import_backend_file(path: Path) -> Any:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), _neighbours(path))
    sys.path_hooks.insert(0, _finder_without_bytecode)
    sys.path_importer_cache.clear()
    sys.path.append(str(path.parent))  # last, so that its other files hide nothing from libraries
    spec = importlib.util.spec_from_loader("opconform_user_backend", loader=None, origin=str(path))
    assert spec is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    module.__file__ = str(path)
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    return module

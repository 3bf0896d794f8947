"""Built-in specs by name, whichever file holds them."""

import re
import shutil
import tempfile
from fnmatch import filter as matching
from functools import cache
from pathlib import Path

from opconform.generate.suite import load_spec
from opconform.judge.goldens import golden_path
from opconform.spec.checked import read_specs
from opconform.spec.names import files_by_name
from opconform.spec.suite import find_specs

_COPIES = tempfile.TemporaryDirectory(prefix="opconform-specs-")


@cache
def _files():
    return files_by_name(find_specs([]))


def _names(patterns):
    for pattern in patterns:
        names = matching(sorted(_files()), pattern)
        assert names, f"no built-in spec is called {pattern}"
        yield from names


def loaded(*patterns):
    """The specs whose names match, with their templates."""
    return [load_spec(_files()[name], name) for name in _names(patterns)]


def built_in(*patterns):
    """For each spec whose name matches, a file that holds no other, to name on a command line."""
    return [_file_of_its_own(name) for name in _names(patterns)]


@cache
def _file_of_its_own(name):
    """A spec that shares its file is copied, with its goldens. Its ids and values stay the same."""
    path = _files()[name]
    operators = {spec.name: spec.op.name for spec in read_specs(path)}
    if len(operators) == 1:
        return path
    copy = Path(_COPIES.name, "specs", f"{name}.yaml")
    for folder in (copy.parent, golden_path(copy).parent):
        folder.mkdir(exist_ok=True)
    copy.write_text(re.sub(r"(?m)^op: .*", f"op: {operators[name]}", path.read_text("utf-8")), "utf-8")
    shutil.copy(golden_path(path, name), golden_path(copy))
    return copy

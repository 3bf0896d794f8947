"""The built-in suite's cases, kept between runs: finding and drawing them takes a third of a default run.

No expected value and no verdict is kept, and each case must still have the inputs that its golden was made from.
"""

import pickle
import sys
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

import opconform
from opconform.execute.cache import cache_path, digest, temporary_beside
from opconform.generate.cases import generate_case
from opconform.generate.suite import Spec
from opconform.generate.template import CaseTemplate

_PACKAGE = Path(opconform.__file__).parent
_MOST_ELEMENTS = 4096  # of a case that is kept with its values; the few larger ones would be most of the file


def cached_specs(files: Sequence[Path], load: Callable[[], list[Spec]]) -> list[Spec]:
    """What `load` gave for these files, unless one of them or any of opconform's code has changed since."""
    path, key = cache_path(f"{digest([str(_PACKAGE)])}.suite"), _key(files)
    with suppress(OSError):
        content = memoryview(path.read_bytes())
        if content[: len(key) + 4] == key + _checksum(content[len(key) + 4 :]):
            specs: list[Spec] = pickle.loads(content[len(key) + 4 :])
            return specs
    specs = load()
    with suppress(OSError), temporary_beside(path) as temporary:
        path.parent.mkdir(parents=True, exist_ok=True)
        pickled = pickle.dumps(specs, protocol=4)
        temporary.write_bytes(key + _checksum(pickled) + pickled)
        temporary.replace(path)
    return specs


def with_small_cases_drawn(spec: Spec) -> Spec:
    return replace(spec, templates=tuple(map(_prepared, spec.templates)))


def _prepared(template: CaseTemplate) -> CaseTemplate:
    drawn = pickle.dumps(generate_case(template), protocol=4) if template.case.elements <= _MOST_ELEMENTS else b""
    return replace(template, drawn=drawn, listing=template.listed())


def _key(files: Sequence[Path]) -> bytes:
    sources = (part for file in (*files, *sorted(_PACKAGE.rglob("*.py"))) for part in (str(file), file.read_bytes()))
    return digest([sys.version, np.__version__, *sources]).encode()


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(4)

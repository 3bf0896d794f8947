"""The files through which a device's outputs reach the judge as a backend's would, in a rerun too."""

import hashlib
from collections.abc import Iterator, Sequence

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.judge.digest import input_digest
from opconform.spec.write import npy_bytes

BACKEND_FILE = "device.py"
_BACKEND = b'''"""Answers the cases in this folder with what the device dumped."""

from pathlib import Path

from opconform.backends.dumps import replay


def load():
    return replay(Path(__file__).parent)
'''


def replay_files(answers: Sequence[tuple[Case, Sequence[Array]]]) -> Iterator[tuple[str, bytes]]:
    yield BACKEND_FILE, _BACKEND
    for case, outputs in answers:
        yield from ((file_name(case, position), npy_bytes(y)) for position, y in enumerate(outputs))


def file_name(case: Case, position: int) -> str:
    """Name the file of one output. A case that is changed in any way has none."""
    digest = hashlib.sha256(f"{case.id} {input_digest(case)} {position}".encode()).hexdigest()
    return f"dump.{digest[:16]}.npy"

"""A device's dumps as a backend. It answers only the cases that `opconform check --dumps` made of them."""

from pathlib import Path

import numpy as np

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.execute.backend import Backend
from opconform.model.dumps.replay import file_name


def replay(folder: Path) -> Backend:
    def run(case: Case) -> list[Array]:
        files = [folder / file_name(case, position) for position in range(len(case.outputs))]
        if not all(file.is_file() for file in files):
            raise NotImplementedError("the device's dumps hold no output for this case")
        return [np.load(file) for file in files]

    return Backend(run)

"""The two sets of cases that are compared, by operator."""

import hashlib
from functools import cache
from pathlib import Path

import yaml
from benchmarks.catch_rate.changes import HERE

from opconform.generate.suite import Spec, load_spec
from opconform.generate.template import CaseTemplate
from opconform.run.selection import select_specs

PLAIN_CASES = 93  # for each operator


def shuffled_place(name: str, seed: int) -> bytes:
    """A sort key that shuffles, and leaves the others' order alone when one name comes or goes."""
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def suite_templates(op: str) -> list[CaseTemplate]:
    return [template for spec in _suite() if spec.templates[0].case.op == op for template in spec.templates]


@cache
def _suite() -> list[Spec]:
    return select_specs([])


def plain_templates(op: str, folder: Path) -> list[CaseTemplate]:
    matrices = yaml.safe_load((HERE / "plain.yaml").read_bytes())
    matrix = matrices.get(op, matrices["any other"])
    path = folder / f"plain_{op}.yaml"
    path.write_text(yaml.safe_dump({"op": op, "matrix": {**matrix, "seed": "0..29"}, "cover": 2}))
    return sorted(load_spec(path).templates, key=lambda template: shuffled_place(template.id, 0))[:PLAIN_CASES]

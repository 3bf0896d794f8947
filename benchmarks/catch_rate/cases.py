"""The two sets of cases that are compared, by operator."""

import hashlib
from pathlib import Path

import yaml
from benchmarks.catch_rate.changes import HERE

from opconform.spec.draft import Draft
from opconform.spec.suite import find_specs, load_spec

PLAIN_CASES = 2400


def shuffled_place(name: str, seed: int) -> bytes:
    """A sort key that shuffles, and leaves the others' order alone when one name comes or goes."""
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def suite_drafts(op: str) -> list[Draft]:
    specs = [load_spec(path) for path in find_specs([]) if op in path.stem]
    return [draft for spec in specs for draft in spec.drafts if draft.case.op == op]


def plain_drafts(op: str, folder: Path) -> list[Draft]:
    """An equal share for each operator."""
    matrices = yaml.safe_load((HERE / "plain.yaml").read_bytes())
    share = -(-PLAIN_CASES // len(matrices))
    path = folder / f"plain_{op}.yaml"
    path.write_text(yaml.safe_dump({"op": op, "matrix": {**matrices[op], "seed": "0..29"}, "cover": 2}))
    return sorted(load_spec(path).drafts, key=lambda draft: shuffled_place(draft.id, 0))[:share]

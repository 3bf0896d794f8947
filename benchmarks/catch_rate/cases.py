"""The two sets of cases that are compared, by operator."""

import hashlib
from pathlib import Path

import yaml
from benchmarks.catch_rate.changes import HERE

from opconform.generate.suite import load_spec
from opconform.generate.template import CaseTemplate
from opconform.spec.names import files_by_name
from opconform.spec.suite import find_specs

PLAIN_CASES = 93  # for each operator


def shuffled_place(name: str, seed: int) -> bytes:
    """A sort key that shuffles, and leaves the others' order alone when one name comes or goes."""
    return hashlib.sha256(f"{seed}:{name}".encode()).digest()


def suite_templates(op: str) -> list[CaseTemplate]:
    specs = [load_spec(path, name) for name, path in sorted(files_by_name(find_specs([])).items()) if op in name]
    return [template for spec in specs for template in spec.templates if template.case.op == op]


def plain_templates(op: str, folder: Path) -> list[CaseTemplate]:
    matrices = yaml.safe_load((HERE / "plain.yaml").read_bytes())
    matrix = matrices.get(op, matrices["any other"])
    path = folder / f"plain_{op}.yaml"
    path.write_text(yaml.safe_dump({"op": op, "matrix": {**matrix, "seed": "0..29"}, "cover": 2}))
    return sorted(load_spec(path).templates, key=lambda template: shuffled_place(template.id, 0))[:PLAIN_CASES]

"""A fixed part of a suite, for a slow backend."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Sequence

from opconform.generate.suite import Spec


def sampled(specs: Sequence[Spec], count: int) -> frozenset[str]:
    """Choose the ids of so many cases: the operators take turns, and so do the specs of each.

    Within a spec, a hash of the id decides. So a sample holds every smaller one, and a new case pushes out few others.
    """
    specs_so_far: Counter[str] = Counter()
    turns = []
    for spec in sorted(specs, key=lambda spec: _hash(spec.name)):
        by_operator = defaultdict(list)
        for template in spec.templates:
            by_operator[template.case.op].append(template.id)
        for op, ids in by_operator.items():
            turns += [(round, specs_so_far[op], _hash(id), id) for round, id in enumerate(sorted(ids, key=_hash))]
            specs_so_far[op] += 1
    return frozenset(id for *_, id in sorted(turns)[:count])


def _hash(id: str) -> bytes:
    return hashlib.sha256(id.encode(errors="backslashreplace")).digest()

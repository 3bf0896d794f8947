"""Add rows to specs/gaps/, for all operators or those named. Rows that are there stay, as baselines name them.

Usage: python -m tools.gaps [OP]...
"""

import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import islice

import numpy as np

from opconform import ops
from opconform.generate.cases import generate_case
from opconform.generate.suite import load_specs
from opconform.generate.template import CaseTemplate
from opconform.judge.degenerate import admits_zeros, can_be_degenerate, is_degenerate
from opconform.judge.expected import Expectations
from opconform.ops.describe import spell
from opconform.ops.parameters import Row
from opconform.spec.suite import BUILT_IN, find_specs
from tools.gaps.candidates import HUGE, Candidate, candidates, without_idle_axes
from tools.gaps.cover import Described, cover
from tools.gaps.traits import traits_of

FOLDER = BUILT_IN / "gaps"
_CANDIDATES_PER_AXIS = 200
_LEAST_GAIN = 3.5  # it decides the number of rows


def rows_for(op: str, suite: Sequence[CaseTemplate]) -> Iterator[Row]:
    """Find the rows that add most to an operator's other cases."""
    operator, spec = ops.operator(op), f"{op}_gaps"
    count = _CANDIDATES_PER_AXIS * (4 + len(operator.attributes) + len(operator.operand_axes()) + len(operator.axes))
    drawn = {each.template.id: each for each in islice(candidates(operator, spec), count)}.values()
    known = [_described(template) for template in suite]
    small, huge = ([each for each in drawn if _is_huge(each.template) is side] for side in (False, True))
    for each in (*_for_pairs(small, known), *_for_huge_lengths(huge, known)):
        yield without_idle_axes(operator, spec, each).row


def _for_pairs(drawn: Sequence[Candidate], known: Sequence[Described]) -> Iterator[Candidate]:
    described = [_described(each.template) for each in drawn]
    places = cover(described, known, _LEAST_GAIN, lambda place: _tests_much(drawn[place].template))
    return (drawn[place] for place in places)


def _for_huge_lengths(drawn: Sequence[Candidate], known: Sequence[Described]) -> Iterator[Candidate]:
    """Such cases are slow, so each length that a kernel loops over gets one: the plainest, in float32 if it can."""
    in_floats = [each for each in known if ops.main_dtype(each.case) == "float32"]
    met = {trait for each in in_floats or known for trait in each.traits}
    for each in sorted(drawn, key=lambda c: (c.row["dtype"] != "float32", len(c.row), c.template.case.elements)):
        new = {trait for trait in _described(each.template).traits if trait.is_huge} - met
        if new and _tests_much(each.template):
            met |= new
            yield each


def _is_huge(template: CaseTemplate) -> bool:
    return template.case.elements >= HUGE


def _described(template: CaseTemplate) -> Described:
    case = template.case if _is_huge(template) else generate_case(template)  # a huge one takes long to draw
    return Described(case, traits_of(case))


def _tests_much(template: CaseTemplate) -> bool:
    """Whether most wrong kernels would miss the case's output. Finite inputs must not overflow."""
    case = generate_case(template)
    outputs = Expectations(case, None).golden
    if can_be_degenerate(case) and is_degenerate(case, outputs[0].wide):
        return False
    is_finite = [np.isfinite(each.wide) for each in outputs]
    has_overflow = all(np.isfinite(x.wide).all() for x in case.inputs) and not all(map(np.all, is_finite))
    return not has_overflow and all(map(np.any, is_finite)) and not any(admits_zeros(each, None) for each in outputs)


def _write(op: str, suite: Sequence[CaseTemplate]) -> int:
    rows = [", ".join(f"{name}: {_spelled(value)}" for name, value in row.items()) for row in rows_for(op, suite)]
    head = f"# Pairs of facts that the other specs lack. Written by `python -m tools.gaps`.\nop: {op}\nrows:\n"
    path = FOLDER / f"{op}_gaps.yaml"
    if rows:
        before = path.read_text(encoding="utf-8") if path.exists() else head
        path.write_text(before + "".join(f"  - {{{row}}}\n" for row in rows), encoding="utf-8")
    return len(rows)


def _spelled(value: object) -> str:
    return "none" if value is None else str(value).lower() if isinstance(value, bool) else spell(value)


def main(names: Sequence[str]) -> None:
    specs = (spec for path in find_specs([]) for spec in load_specs(path))
    templates = [template for spec in specs for template in spec.templates]
    FOLDER.mkdir(exist_ok=True)
    with ProcessPoolExecutor() as pool:
        suites = ([each for each in templates if each.case.op == op] for op in names)
        for op, count in zip(names, pool.map(_write, names, suites), strict=True):
            print(f"{op}: {count} new rows", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(ops.operators()))

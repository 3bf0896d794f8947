"""Facts that compare two lengths of a case, such as "output width < pad before width".

There are too many to search among with the rest, so only those are proposed that would sharpen a given condition.
"""

from dataclasses import dataclass
from itertools import product

import numpy as np

from opconform.core.case import Case
from opconform.explain.conditions.facts import Facts, Found, Source, Subject, flag, parameter_sources
from opconform.explain.conditions.outcomes import Outcomes
from opconform.sequences import evenly

Fact = tuple[Source, Subject]

_COST = 3  # so that one is named only if the condition then lets few passes in
_SAMPLE = 200
_MOST = 4
_LEAST_KEPT_OUT = 0.5  # of the passes


@dataclass(frozen=True)
class Comparison:
    """A source of the facts about two numbers."""

    first: Fact
    second: Fact

    def __call__(self, case: Case) -> Found:
        facts = Facts(case)
        a, b = (facts.of(source).get(subject) for source, subject in (self.first, self.second))
        if isinstance(a, int) and isinstance(b, int):
            (_, left), (_, right) = self.first, self.second
            cost = _COST + (left.cost + right.cost) / 8
            for relation, opposite, holds in (("<", "≥", a < b), (">", "≤", a > b), ("≠", "=", a != b)):
                yield flag(f"{left.name} {relation} {right.name}", f"{left.name} {opposite} {right.name}", cost), holds


def telling_comparisons(inside: Outcomes) -> list[Comparison]:
    """Find those that all of the failures meet, and few of the passes."""
    failing, passing = evenly(inside.failing, _SAMPLE), evenly(inside.passing, _SAMPLE)
    if not failing or not passing:
        return []
    facts = [
        (source, subject)
        for source in parameter_sources(failing[0].case.op)
        for subject, value in failing[0].of(source).items()
        if type(value) is int and subject.has_thresholds
    ]
    fails, passes = (
        np.array([[each.of(source).get(subject, np.nan) for source, subject in facts] for each in side], float)
        for side in (failing, passing)
    )
    varying = np.flatnonzero(np.ptp(fails, axis=0) > 0)  # against a constant, it is a threshold
    merits: dict[Comparison, float] = {}
    for i, j, relation in product(varying, varying, (np.less, np.less_equal, np.equal, np.not_equal)):
        if i != j and relation(fails[:, i], fails[:, j]).all():
            kept_out = float(np.mean(~relation(passes[:, i], passes[:, j])))
            pair = Comparison(facts[min(i, j)], facts[max(i, j)])
            merits[pair] = max(merits.get(pair, 0), kept_out - (facts[i][1].cost + facts[j][1].cost) / 200)
    return [pair for pair in sorted(merits, key=lambda pair: -merits[pair])[:_MOST] if merits[pair] >= _LEAST_KEPT_OUT]

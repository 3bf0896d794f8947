"""Whether the cases bear out one test of a condition. Only those that meet its other tests have a say."""

import math
from dataclasses import dataclass

from opconform.explain.conditions.facts import parameter_sources
from opconform.explain.conditions.outcomes import Evidence
from opconform.explain.conditions.tests import Test

_PRECISE = 0.85  # of the cases that meet a condition, the share that fails
_LEAST_SHARE = 0.03  # the same in the run, below which a parameter is more likely to hide a fault than to cause it
_LUCK = 0.02  # that the cases which break a test pass by chance
_LEAST_KEPT_OUT = 0.25  # of the run's passes that the other tests let in
_DECISIVE = 0.6  # of the cases that break a test, the share that passes
_SOME_NEAR_MISSES, _MANY_NEAR_MISSES = 6, 20
_ENDS_OF_TYPES = [2**bits + more for bits in (7, 8, 15, 16, 24, 31, 32) for more in (0, 1)]
_LEAST_EXCEPTIONS = 3  # passes of the run, to leave out one shape among many


@dataclass(frozen=True)
class Support:
    test: Test
    inside: Evidence  # the cases that meet it
    outside: Evidence  # those that break it. The experiments that passed among them are its near misses

    def bears_it_out(self, experiments: int) -> bool:
        """`experiments` is how many ran in all. A slow backend has time for few, and then each must count."""
        test, near_misses, by_run = self.test, self.outside.experiments.passing, self.outside.run.passing
        if self._ends_where_a_type_does:
            return True
        if self.inside.all.share < _PRECISE and (test.is_odd or not self._narrows_the_run):
            return False
        if 1 - self.outside.all.share < _DECISIVE:
            return False
        if not by_run and len(near_misses) < min(_SOME_NEAR_MISSES, experiments // 50):
            return False
        if test.names_a_shape and test.relation == "is not" and not self._has_many_exceptions:
            return False
        if self._may_hide_it:
            is_shown = len(near_misses) >= _MANY_NEAR_MISSES or self._is_no_accident
            return is_shown and not test.names_a_number and self.inside.run.share >= _LEAST_SHARE
        if test.names_a_number and not self._is_true_bound:
            return False
        if not near_misses:
            return self._narrows_the_run and self._is_no_accident
        inside = self.inside.all
        chance_to_pass = (len(inside.passing) + 1) / (len(inside) + 2)
        return bool(chance_to_pass ** (2 * len(near_misses) + len(by_run) / 4) < _LUCK)

    @property
    def _ends_where_a_type_does(self) -> bool:
        """Whether failures begin right at such a value, and many experiments passed below it. That is no accident."""
        test, near_misses = self.test, self.outside.experiments.passing
        is_such = test.subject.is_a_value and test.relation == "≥" and test.bound in _ENDS_OF_TYPES
        is_clean = len(near_misses) >= _MANY_NEAR_MISSES and not self.outside.all.failing
        return is_such and is_clean and any(map(test.is_next_to, near_misses))

    @property
    def _narrows_the_run(self) -> bool:
        kept_out, let_in = len(self.outside.run.passing), len(self.inside.run.passing)
        return kept_out >= _LEAST_KEPT_OUT * (kept_out + let_in)

    @property
    def _has_many_exceptions(self) -> bool:
        return len(self.outside.run.passing) >= max(_LEAST_EXCEPTIONS, len(self.inside.run) / 10)

    @property
    def _may_hide_it(self) -> bool:
        """Whether so few values show the fault that a change of any parameter may hide it from those."""
        is_rare = self.inside.values_matter and len(self.inside.run) > 0 and self.inside.run.share < 0.5
        return is_rare and self.test.source in parameter_sources(self.inside.run.passing[0].case.op)

    @property
    def _is_true_bound(self) -> bool:
        """Whether the fault ends at the test's number, and does not just grow rare or go untried there."""
        test, precision, near_misses = self.test, self.inside.all.share, self.outside.experiments.passing
        is_sharp = any(map(test.is_next_to, near_misses or self.outside.run.passing))
        if not near_misses:
            return is_sharp and not test.subject.counts and test.subject.cost < 1
        if test.subject.is_a_value:
            if test.is_odd and test.relation == "≤":  # large results saturate, whatever the fault
                return False
            return precision >= (0.5 if is_sharp else _PRECISE)
        if self.inside.values_matter:  # the more values, the likelier one that shows the fault
            return test.relation != "≤" and precision >= _PRECISE and (is_sharp or test.subject.counts)
        may_have_a_gap = test.relation != "≤" and isinstance(test.bound, int)
        return precision >= 0.5 if is_sharp else may_have_a_gap and precision >= _PRECISE

    @property
    def _is_no_accident(self) -> bool:
        """Whether the run alone has so many failures that they would hardly all meet the test by chance."""
        inside, outside = self.inside.run, self.outside.run
        bits = len(inside.failing) * math.log2((len(inside) + len(outside)) / len(inside)) if len(inside) else 0
        return bits >= 2 + 3 * self.test.cost

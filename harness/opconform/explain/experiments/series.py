"""The first experiments: from the smallest failing case, vary one thing at a time.

The smallest case is often too bare to show what matters: a stride does nothing where there is one output. So it first
grows as far as it still fails, and is varied from there.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, product

from opconform.core.case import Case
from opconform.explain.conditions.value_facts import ValueRange
from opconform.explain.experiments import lengths, parameters, values
from opconform.explain.experiments.patterns import Sweep, attribute_sweeps
from opconform.explain.experiments.variable import Variable
from opconform.explain.shrink import valid
from opconform.sequences import evenly

Ask = Callable[[Case], bool | None]  # whether a case fails in the same way. None if it tells nothing

_DRAWS = 4  # of plain values, to tell whether the failure needs its own
_MOST_PASSES = 4  # of one variable that are kept, as they all say much the same
_ROOMY = 1500  # elements


class Series:
    """Adds each case that it asks about to `failing` or to `passing`."""

    def __init__(self, smallest: Case, ask: Ask, failing: list[Case], passing: list[Case]) -> None:
        self.smallest, self.ask, self.failing, self.passing = smallest, ask, failing, passing
        self.plain_failures, self.needs_its_values = 0, False
        self.ranges: list[ValueRange] = []
        self._roomy, self._of_lengths = smallest, list[Variable]()
        self._outcomes: defaultdict[object, dict[int, bool | None]] = defaultdict(dict)  # by `Variable.at` and level
        self.most_elements = max(_ROOMY, min(12 * smallest.elements, 200_000), 2 * smallest.elements)

    @property
    def values_matter(self) -> bool:
        return self.plain_failures < _DRAWS

    def run(self) -> None:
        roomy = self._roomy = self._grown()
        plain = [self._outcome(each, draws=0) for each in values.plain(roomy, _DRAWS)]
        self.plain_failures, self.needs_its_values = plain.count(True), plain.count(False) == _DRAWS
        if self.values_matter:
            self.vary_values()
        # Another scale makes other values of the same integers, so it would seem to matter wherever they do.
        quantization = () if self.values_matter else parameters.quantization(roomy)
        self._try(parameters.alternatives(roomy))
        self._of_lengths = lengths.variables(roomy)
        for variable in (*parameters.attribute_numbers(roomy), *self._of_lengths, *quantization):
            self._sweep(variable)
        if roomy is not self.smallest:  # a length that is just enough there may not be what matters
            self._try(each.at(each.level + step) for each in lengths.variables(self.smallest) for step in (-1, 1))

    def try_case(self, case: Case) -> None:
        """Ask about a valid case: with plain values, or if its own matter, with those and with others like them."""
        self._record(chain([case], valid(values.resampled(case, 2))) if self.values_matter else values.plain(case, 2))

    def sweeps(self) -> Iterator[Sweep]:
        """Give what came of varying each attribute that is a list, and each length."""
        yield from attribute_sweeps(self._roomy, self.failing, self.passing)
        for variable in self._of_lengths:
            outcomes = {variable.level: True, **self._outcomes[variable.at]}
            cases = {level: case for level in outcomes if (case := self._valid(variable.at(level)))}
            fails, passes = ({n: case for n, case in cases.items() if outcomes[n] is side} for side in (True, False))
            yield Sweep(fails, passes)

    def _grown(self) -> Case:
        """Lengthen each axis twice, as far as it still fails."""
        case = self.smallest
        for turn, (place, axes) in product((1, 2), enumerate(lengths.free_axes(self.smallest))):
            longer = lengths.variable(case, axes)
            for step in (1 + turn + place % 2, 4, 8):
                grown = self._valid(longer.at(longer.level + step))
                if grown and grown.elements <= self.most_elements and self.ask(grown):
                    self.failing.append(case := grown)
                    break
        return case

    def vary_values(self) -> None:
        self.plain_failures = min(self.plain_failures, _DRAWS - 1)
        self._try(values.alternatives(self.smallest), draws=0)
        for element in values.telling_elements(self.smallest):
            low, high = self._sweep(element.variable(self.smallest), draws=0)
            if low != high:
                self.ranges.append(element.between(low, high))
        for variable in values.magnitudes(self.smallest):
            self._sweep(variable, draws=0)

    def _sweep(self, variable: Variable, draws: int | None = None) -> tuple[int, int]:
        """Try each level, and bisect to where the failure ends on either side. Return the last levels that fail."""
        levels = sorted(set(variable.levels) - {variable.level})
        before = len(self.passing)
        outcomes = {level: self._at(variable, level, draws) for level in levels}
        tried, self.passing[before:] = self.passing[before:], []
        ends = []
        for side in ([n for n in reversed(levels) if n < variable.level], [n for n in levels if n > variable.level]):
            fails = variable.level
            for level in side:
                if outcomes[level] is False:
                    fails = self._bisect(variable, fails, level, draws)
                    break
                fails = level if outcomes[level] else fails
            ends.append(fails)
        passed = [level for level in levels if outcomes[level] is False]
        nearest = sorted(zip(passed, tried, strict=True), key=lambda pair: min(abs(pair[0] - end) for end in ends))
        self.passing += [case for _, case in [*nearest[:2], *evenly(nearest[2:], _MOST_PASSES - 2)]]
        return ends[0], ends[1]

    def _bisect(self, variable: Variable, fails: int, passes: int, draws: int | None) -> int:
        before = len(self.passing)
        while abs(fails - passes) > 1:
            middle = (fails + passes) // 2
            if self._at(variable, middle, draws):
                fails = middle
            else:
                passes = middle
        del self.passing[before:-1]
        return fails

    def _at(self, variable: Variable, level: int, draws: int | None) -> bool | None:
        outcome = self._outcomes[variable.at][level] = self._outcome(variable.at(level), draws)
        return outcome

    def _try(self, cases: Iterable[Iterable[Case]], draws: int | None = None) -> None:
        for forms in cases:
            self._outcome(forms, draws)

    def _valid(self, forms: Iterable[Case]) -> Case | None:
        return next((case for case in valid(iter(forms)) if case.elements <= 8 * self.most_elements), None)

    def _outcome(self, forms: Case | Iterable[Case], draws: int | None) -> bool | None:
        """Ask of the first valid form. It passes only if it does with other values too: its own may hide a fault."""
        if (case := self._valid([forms] if isinstance(forms, Case) else forms)) is None:
            return None
        if draws is None:
            draws = {0: 0, _DRAWS: 2}.get(self.plain_failures, _DRAWS)
        return self._record(islice(chain([case], values.plain(case, _DRAWS)), draws + 1))

    def _record(self, draws: Iterable[Case]) -> bool | None:
        """Ask of one case with several values, until it fails."""
        passed = None
        for each in draws:
            if answer := self.ask(each):
                self.failing.append(each)
                return True
            passed = passed or (each if answer is False else None)
        if not passed or (not self.values_matter and not values.shows_every_input(passed)):
            return None
        self.passing.append(passed)
        return False

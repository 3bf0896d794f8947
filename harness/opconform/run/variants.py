"""Choosing the variant of a backend's profile: the one that its results depart from least. The first wins a tie."""

from collections import Counter
from collections.abc import Iterable, Sequence

from opconform.arithmetic.profiles import variants_of
from opconform.core.result import Result


class VariantChoice:
    """Takes the results of one backend's cases, as the baseline leaves them."""

    def __init__(self, profile: str) -> None:
        self.names = tuple(variants_of(profile))
        self._departures: Counter[int] = Counter()

    def add(self, by_variant: Iterable[Result]) -> None:
        """Count one case. A failure weighs twice as much as a baseline's entry that no longer fails."""
        for variant, result in enumerate(by_variant):
            self._departures[variant] += 2 if result.failed else result.status == "xpass" and bool(result.baseline)

    @property
    def ranking(self) -> list[int]:
        """The variants' positions in the profile, the best first."""
        return sorted(range(len(self.names)), key=self._departures.__getitem__)

    @property
    def best(self) -> int:
        return self.ranking[0]

    @property
    def fitting(self) -> tuple[str, ...]:
        """The names of the best variant and of those that fit as well."""
        least = self._departures[self.best]
        return tuple(name for variant, name in enumerate(self.names) if self._departures[variant] == least)


def fitting_every_part(parts: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """Keep the variants that fit each part of a run. A shard stores only its results under the one that it chose."""
    return tuple(name for name in parts[0] if all(name in fitting for fitting in parts))

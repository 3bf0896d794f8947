"""An arithmetic is one choice for each step that implementations take differently.

A `Step` is declared beside its choices, in a folder for each family of operators, or in a plugin. The choices are built
from `fixed_point`, `floats` and `series`. `profiles/` says which of them each runtime takes.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Self, TypeVar, cast

from opconform.arithmetic.behaviours import Behaviour
from opconform.arithmetic.tails import Leftover
from opconform.core.case import Case

Function = TypeVar("Function", bound=Callable[..., Any])
Pick = Callable[[Case, "Arithmetic"], "Arithmetic"]  # changes the arithmetic of a case


@dataclass(frozen=True, eq=False)
class Step(Generic[Function]):
    """Something that implementations do in different ways. Each way is a function that is named for what it does."""

    name: str
    usual: Function  # TFLite Micro's, as a rule
    on_stored_values: bool = False  # it adds no zero point to its result
    elementwise: bool = True  # its result has a value for each output element, which a trace can show

    def to(self, function: Function) -> Pick:
        """Pick this function for the step, in a rule of a profile."""
        if "<" not in getattr(function, "__qualname__", "<"):  # a closure's name does not tell what it does
            CHOICES.setdefault(self, {self.usual.__name__: self.usual})[function.__name__] = function
        return lambda case, arithmetic: arithmetic.using(self, function)

    def by(self, choose: Callable[[Case], Function]) -> Pick:
        """Pick a function that depends on the case."""
        return lambda case, arithmetic: arithmetic.using(self, choose(case))


CHOICES: dict[Step[Any], dict[str, Any]] = {}  # the functions, by name, that some profile picks for each step


@dataclass(frozen=True)
class Arithmetic:
    """`arithmetic[STEP]` is the function that it takes for a step."""

    unusual: frozenset[tuple[Step[Any], Any]] = frozenset()
    tail: tuple[Leftover, "Arithmetic"] | None = None  # these elements take another arithmetic
    behaviours: frozenset[Behaviour] = frozenset()  # they admit further results

    def __getitem__(self, step: Step[Function]) -> Function:
        for changed, function in self.unusual:
            if changed is step:
                return cast(Function, function)
        return step.usual

    def using(self, step: Step[Function], function: Function) -> Self:
        others = [choice for choice in self.unusual if choice[0] is not step]
        return replace(self, unusual=frozenset(others if function is step.usual else [*others, (step, function)]))

    def admitting(self, *behaviours: Behaviour) -> Self:
        return replace(self, behaviours=self.behaviours.union(behaviours))

    def without_behaviours(self) -> Self:
        return replace(self, behaviours=frozenset()) if self.behaviours else self

    def without_tail(self) -> Self:
        return replace(self, tail=None)

    def name(self, steps: Sequence[Step[Any]]) -> str:
        """Name the first of the steps that a case takes, and each other one that is not the usual choice."""
        unusual = [step for step in steps[1:] if self[step] is not step.usual]
        name = "+".join(self[step].__name__ for step in [*steps[:1], *unusual]) or "exact"
        return f"{name}, tail {self.tail[1].name(steps)}" if self.tail else name


USUAL = Arithmetic()

"""A model's inputs: the files that the user gives, the sizes of open axes, and generated values for the rest."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from opconform.core.tensor import Array, Shape

MAX_SAMPLES = 2**10


@dataclass(frozen=True)
class Given:
    """What the command line says of the inputs. Mappings are by the index of an input's tensor."""

    samples: Mapping[int, Sequence[Array]] = field(default_factory=dict)  # equally many for each
    origins: Sequence[str] = ()  # of each sample
    notes: Sequence[str] = ()  # how they were scaled
    shapes: Mapping[int, Shape] = field(default_factory=dict)
    lengths: Mapping[str, int] = field(default_factory=dict)  # of open axes, by name
    may_go_on: bool = True  # generated frames may follow, to fill a model's state

    @property
    def count(self) -> int:
        return len(self.origins)

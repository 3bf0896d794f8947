"""What the results file keeps of a whole model: its layers, and each backend's chain of them."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class LayerRecord:
    position: int  # in its subgraph, from 0
    operator: str  # TFLite's name
    name: str  # of its output
    output: str = ""  # its dtype and shape
    spec: str = ""  # the name of the spec that holds its cases
    reason: str = ""  # why it has no spec
    folded: bool = False  # it only works out a shape, which is a constant in the specs
    count: int = 1  # of the layers that it stands for: a further subgraph has one record for all of its own


@dataclass(frozen=True)
class Drift:
    """How far a tensor lies from its counterpart, over all of the model's inputs."""

    elements: int
    differing: int
    largest: float
    unit: Literal["LSB", ""]
    relative: float  # the root mean square of the errors, over that of the counterpart's real values


@dataclass(frozen=True)
class Comparison:
    """A layer that has no spec, alone on a backend, against LiteRT's reference kernels. Only a gross error fails."""

    position: int
    status: Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "unjudged"]
    message: str = ""


@dataclass(frozen=True)
class Link:
    """One layer of a chain."""

    position: int
    drift: Drift  # from the golden chain
    bridged: str = ""  # who computed it, and why, if not the backend
    fell_back: bool = False  # that was the backend's own runtime


@dataclass(frozen=True)
class Whole:
    """A backend's run of the whole model, against its own chain.

    It is `unsupported` on a backend that takes no models, and `refused` if one that does declines this one.
    """

    status: Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "refused", "unjudged"]
    message: str
    drift: Drift | None = None  # of the first output, from the golden chain
    top_classes: tuple[int, ...] = ()

    @property
    def escapes(self) -> bool:
        """Whether a backend that takes models got no verdict on this one."""
        return self.status in ("refused", "unjudged")


@dataclass(frozen=True)
class Chain:
    """The layers run one after another on a backend's own outputs."""

    backend: str
    links: tuple[Link, ...]
    drift: Drift | None = None  # of the model's first output, if the chain got there
    top_classes: tuple[int, ...] = ()  # for each input, if that output is one row of scores
    broken: str = ""  # why it ended early
    faults: tuple[str, ...] = ()  # of layers that ran alone, but not in the chain
    whole: Whole | None = None
    comparisons: tuple[Comparison, ...] = ()


@dataclass(frozen=True)
class Coverage:
    """Which of a model's layers got a verdict, by their positions."""

    backend: str
    exact: tuple[int, ...]  # as cases
    coarse: tuple[int, ...]
    unjudged: tuple[int, ...]


@dataclass(frozen=True)
class ModelRecord:
    path: str
    inputs: tuple[str, ...]  # where each came from
    layers: tuple[LayerRecord, ...]
    top_classes: tuple[int, ...] = ()  # of the golden chain
    chains: tuple[Chain, ...] = ()
    strict: bool = False  # what is not judged fails the check
    # These two follow from the rest, and are written for other programs.
    reach: tuple[Coverage, ...] = ()  # the key that results files have for it
    verdict: str = ""

    def count(self, positions: Container[int] | None = None) -> int:
        """Count these layers, or all. Folded ones are no layers to judge."""
        chosen = (layer for layer in self.layers if positions is None or layer.position in positions)
        return sum(layer.count for layer in chosen if not layer.folded)

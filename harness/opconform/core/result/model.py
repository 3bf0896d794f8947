"""What the results file keeps of a whole model: its layers, and each backend's chain of them."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

# A node that is no layer to judge works out a constant, steers or keeps a variable, or is a part of another layer.
Role = Literal["constant", "control", "part"]


@dataclass(frozen=True)
class LayerRecord:
    position: int  # from 0, through the main subgraph and then through the others
    operator: str  # the format's name
    name: str  # of its output
    output: str = ""  # its dtype and shape
    spec: str = ""  # the name of the spec that holds its cases
    reason: str = ""  # why it has no spec
    folded: bool = False  # it is no layer to judge, for the reason that `role` gives
    count: int = 1  # of the layers that it stands for: up to format 2, a further subgraph had one record for all
    role: Role = "constant"
    subgraph: int = 0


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
    """A layer's outputs on a backend, where they are not those of a case. Only a gross error fails."""

    position: int
    status: Literal["pass", "fail", "error", "crash", "timeout", "unsupported", "unjudged"]
    message: str = ""
    against: str = "LiteRT's reference kernels"
    span: tuple[int, ...] = ()  # the layers before it that have no dumps, so that any of them may be the wrong one


@dataclass(frozen=True)
class Link:
    """One layer of a chain."""

    position: int
    drift: Drift  # from the golden chain
    bridged: str = ""  # who computed it, and why, if not the backend
    fell_back: bool = False  # that was the backend's own runtime


@dataclass(frozen=True)
class Effect:
    """What becomes of the model's outputs if this layer alone is the backend's, and all others are the reference."""

    position: int
    drift: Drift  # of the output that moves most
    output: int = 0
    top_class_changes: int = 0  # for so many inputs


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
    top_classes: tuple[int, ...] = ()  # for each input, if that output holds the scores of classes
    broken: str = ""  # why it ended early
    faults: tuple[str, ...] = ()  # of layers that ran alone, but not in the chain
    whole: Whole | None = None
    comparisons: tuple[Comparison, ...] = ()
    effects: tuple[Effect, ...] = ()  # of layers that differ from the golden, the largest first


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
    notes: tuple[str, ...] = ()  # how the inputs were sized and scaled, and which profile the dumps fit
    dumps: str = ""  # the folder that a device's outputs came from
    # These two follow from the rest, and are written for other programs.
    reach: tuple[Coverage, ...] = ()  # the key that results files have for it
    verdict: str = ""

    def count(self, positions: Container[int] | None = None) -> int:
        """Count these layers, or all. Folded ones are no layers to judge."""
        chosen = (layer for layer in self.layers if positions is None or layer.position in positions)
        return sum(layer.count for layer in chosen if not layer.folded)

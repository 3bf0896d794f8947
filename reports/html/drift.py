"""Where the marks of a drift plot go. `sections/model.html` draws them."""

from dataclasses import dataclass

from opconform.core.result.model import Chain, Link, ModelRecord

WIDTH, HEIGHT = 520, 150
LEFT, TOP, BOTTOM = 62, 8, 128  # the edges of the plotted area


@dataclass(frozen=True)
class Mark:
    link: Link
    x: float  # the left edge of the layer's column
    y: float


@dataclass(frozen=True)
class Plot:
    marks: list[Mark]
    column: float  # its width
    ceiling: str
    label_every: int


def plot(model: ModelRecord, chain: Chain) -> Plot:
    """Each plot has its own scale, since a fault's drift would flatten that of rounding."""
    ceiling = max((link.drift.relative for link in chain.links), default=0)
    column = (WIDTH - LEFT) / max(len(model.layers), 1)
    marks = [
        Mark(link, round(LEFT + link.position * column, 2), round(_height(link.drift.relative / (ceiling or 1)), 2))
        for link in chain.links
    ]
    return Plot(marks, round(column, 2), f"{100 * ceiling:.3g}%" if ceiling else "", len(model.layers) // 16 + 1)


def _height(share: float) -> float:
    return BOTTOM - share * (BOTTOM - TOP)

"""What the results file keeps of a failure's values, for the HTML report to draw."""

from dataclasses import dataclass

from opconform.core.tensor import Shape


@dataclass(frozen=True)
class Crop:
    """A box cut from a tensor."""

    dtype: str
    shape: Shape  # of the whole tensor
    start: Shape  # negative where the box begins in an input's padding
    size: Shape
    data: str  # base64 of the little-endian values, in row-major order


@dataclass(frozen=True)
class AxisWindow:
    """Along one axis, output `i` reads the input at `i // share * stride - before + tap * dilation`."""

    kernel: int = 1
    stride: int = 1
    dilation: int = 1
    before: int = 0
    after: int = 0
    share: int = 1  # how many neighbouring outputs read the same taps: a convolution's filters of one group
    starts: tuple[int, ...] = ()  # where they are not evenly spaced, as in a resize: the first tap of each output


@dataclass(frozen=True)
class PaddedInput:
    values: Crop
    axes: tuple[AxisWindow, ...]
    pad_mode: str


@dataclass(frozen=True)
class Operand:
    """An input of an elementwise operator, broadcast to the output."""

    name: str
    dtype: str
    shape: Shape  # its own
    values: Crop


@dataclass(frozen=True)
class Bar:
    """One bar of an error histogram."""

    label: str
    count: int
    failing: int


@dataclass(frozen=True)
class TensorDiff:
    """The values of one failure. Only an output of the right shape and dtype has `failing` and a histogram."""

    case: str
    backend: str
    layout: str
    worst: Shape  # the element that the crops are cut around
    expected: Crop
    actual: Crop | None = None
    failing: Crop | None = None
    allowed: Crop | None = None  # the absolute error, `ulp` aside; None where it is 0 throughout
    histogram: tuple[Bar, ...] = ()  # of the whole output
    input: PaddedInput | None = None  # of pad, of resizes and of operators with windows
    name: str = "output"
    dtype: str = ""  # of the output; a crop may hold it in a wider type
    operands: tuple[Operand, ...] = ()
    wrong_in_planes: Crop | None = None  # of each plane in the crop, the failing elements of the whole plane
    others: "tuple[TensorDiff, ...]" = ()  # of further outputs that are wrong

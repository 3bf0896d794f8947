"""An entry of the table `PYTORCH`: a function that writes a case as calls of PyTorch.

    PYTORCH = {"leaky_relu": plain("F.leaky_relu(x, {alpha})")}

It gets a `Function` and the case, and returns the expression of the output, or a list of them. The function's arguments
have the names of the operator's inputs. It raises `NotImplementedError` for what PyTorch lacks.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from opconform import ops
from opconform.arithmetic import USUAL
from opconform.core.case import Case
from opconform.core.tensor import Tensor


@dataclass
class Function:
    """The body of `forward` while it is being written."""

    arguments: dict[str, Tensor]
    lines: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, case: Case) -> "Function":
        """Name the arguments after the case's inputs. Those of a variadic input are numbered."""
        named = list(ops.named_inputs(case))
        counts = Counter(name for name, _ in named)
        return cls({name if counts[name] == 1 else f"{name}{i}": x for i, (name, x) in enumerate(named)})

    def let(self, name: str, expression: str) -> str:
        """Add an assignment, and return its name."""
        self.lines.append(f"{name} = {expression}")
        return name

    def optional(self, name: str) -> str:
        return name if name in self.arguments else "None"


Entry = Callable[[Function, Case], str | Sequence[str]]


def stored(entry: Entry | str) -> Entry:
    """Make an entry that is right on the stored values of quantized tensors too.

    A text is the output's expression. It may name attributes, the output's `{shape}` and `{dtype}`, and all `{inputs}`.
    """
    if not isinstance(entry, str):
        return entry

    def write(function: Function, case: Case) -> str:
        y, inputs = case.output, ", ".join(function.arguments)
        return entry.format_map({"shape": y.shape, "dtype": f"torch.{y.dtype}", "inputs": f"[{inputs}]", **case.attrs})

    return write


def plain(entry: Entry | str) -> Entry:
    """Make an entry as `stored` does, that declines quantized tensors."""

    def write(function: Function, case: Case) -> str | Sequence[str]:
        require(not any(x.is_quantized for x in case.tensors), f"quantized {case.op} among its plain operators")
        return stored(entry)(function, case)

    return write


def with_activation(entry: Entry) -> Entry:
    """Add a clamp for the fused activation of an operator with one output."""

    def write(function: Function, case: Case) -> str | Sequence[str]:
        written, op = entry(function, case), ops.operator(case.op)
        if op.activation(case) == "none":
            return written
        low, high = op.output_range(case, USUAL)
        ends = (float(low), float(high)) if case.output.is_float else (int(low), int(high))
        return f"torch.clamp({function.let('y', str(written))}, {ends[0]}, {ends[1]})"

    return write


def require(possible: object, feature: str) -> None:
    if not possible:
        raise NotImplementedError(f"PyTorch has no {feature}")

"""Operators that work along axes."""

from opconform.core.case import Case
from opconform.formats.pytorch.entry import Entry, Function, plain, require, stored
from opconform.ops.reduction import reduced_axes
from opconform.ops.reduction.normalization import LEAST_NORM


def _reduction(name: str, *, keeps_type: bool = False) -> Entry:
    """`keeps_type` is for a call that would widen integers."""

    def write(function: Function, case: Case) -> str:
        dtype = f", dtype=torch.{case.output.dtype}" if keeps_type else ""
        return f"torch.{name}(x, {reduced_axes(case)}, {case.attrs['keep_dims']}{dtype})"

    return write


def _mean(function: Function, case: Case) -> str:
    require(case.output.is_float, "mean of integers")
    return str(_reduction("mean")(function, case))


def _product(function: Function, case: Case) -> str:
    """It takes one axis."""
    axes = reduced_axes(case)
    function.let("x", f"x.movedim({axes}, {list(range(-len(axes), 0))}).flatten({-len(axes)})")
    return f"torch.prod(x, -1, dtype=torch.{case.output.dtype}).reshape({case.output.shape})"


def _search(name: str) -> Entry:
    def write(function: Function, case: Case) -> str:
        require(case.inputs[0].dtype != "bool", f"{case.op} of bool")
        return f"torch.{name}(x, {case.attrs['axis']}).to(torch.{case.output.dtype})"

    return write


def _top_k(function: Function, case: Case) -> list[str]:
    """`topk` leaves the order of equal values open, and a stable sort does not."""
    k = case.attrs["k"]
    function.let("values, indices", "torch.sort(x, dim=-1, descending=True, stable=True)")
    return [f"values[..., :{k}]", f"indices[..., :{k}].to(torch.{case.outputs[1].dtype})"]


def _cumsum(function: Function, case: Case) -> str:
    require(not case.attrs["exclusive"], "exclusive cumsum")
    axis = case.attrs["axis"]
    flip = f".flip({axis})" if case.attrs["reverse"] else ""
    return f"torch.cumsum(x{flip}, {axis}, dtype=torch.{case.output.dtype}){flip}"


def _softmax(function: Function, case: Case) -> str:
    if (beta := case.attrs["beta"]) != 1:  # the maximum goes first, or rounding the products would spoil differences
        require(case.output.dtype == "float32", f"beta for a softmax of {case.output.dtype}")
        function.let("x", f"(x - x.amax(-1, True)) * {beta}")
    return "torch.softmax(x, -1)"


def _layer_normalization(function: Function, case: Case) -> str:
    return f"F.layer_norm(x, gain.shape, gain, {function.optional('bias')}, {case.attrs['epsilon']})"


def _instance_normalization(function: Function, case: Case) -> str:
    x = case.inputs[0]
    require(x.size > x.shape[0] * x.shape[1], "instance_normalization of one value")
    return f"F.instance_norm(x, weight=gain, bias=bias, eps={case.attrs['epsilon']})"


PYTORCH = {
    "sum": plain(_reduction("sum", keeps_type=True)),
    "mean": plain(_mean),
    "reduce_prod": plain(_product),
    "reduce_max": stored(_reduction("amax")),
    "reduce_min": stored(_reduction("amin")),
    "reduce_all": stored(_reduction("all")),
    "arg_max": stored(_search("argmax")),
    "arg_min": stored(_search("argmin")),
    "top_k": stored(_top_k),
    "cumsum": plain(_cumsum),
    "softmax": plain(_softmax),
    "axis_softmax": plain("torch.softmax(x, {axis})"),
    "log_softmax": plain("torch.log_softmax(x, -1)"),
    "l2_normalization": plain(f"F.normalize(x, dim=-1, eps={LEAST_NORM})"),
    "layer_normalization": plain(_layer_normalization),
    "rms_normalization": plain("F.rms_norm(x, gain.shape, gain, {epsilon})"),
    "instance_normalization": plain(_instance_normalization),
    "batch_normalization": plain("F.batch_norm(x, mean, variance, gain, bias, eps={epsilon})"),
}

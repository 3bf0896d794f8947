"""Convolutions, matrix products and attention."""

from dataclasses import replace

from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.formats.pytorch.entry import Function, plain, require, with_activation
from opconform.formats.pytorch.operators.window import channels_first, with_stated_padding
from opconform.ops.weighted import filters
from opconform.ops.weighted.conv import depthwise_filter
from opconform.ops.weighted.transpose_conv import spreads_of
from opconform.ops.window.geometry import windows_of


def _hold(function: Function, name: str, weights: Array) -> None:
    """Make these the weights, in PyTorch's layout, and make them and the bias constants."""
    function.arguments[name] = replace(function.arguments[name].with_values(weights), constant=True)
    if "bias" in function.arguments:
        function.arguments["bias"] = replace(function.arguments["bias"], constant=True)


def _convolve(function: Function, case: Case, oihw: Array) -> str:
    _hold(function, "filter", oihw)
    windows = windows_of(case)
    if case.attrs["pad_mode"] != "zero" or any(len(set(w.padding)) > 1 for w in windows):
        windows = tuple(with_stated_padding(function, case))
    geometry = case.attrs["stride"], tuple(w.padding[0] for w in windows), case.attrs["dilation"]
    groups = case.inputs[0].channels // oihw.shape[1]
    return f"F.conv{len(windows)}d(x, filter, {function.optional('bias')}, {', '.join(map(str, geometry))}, {groups})"


def _conv(function: Function, case: Case) -> str:
    return _convolve(function, case, filters.in_layout(case.inputs[1], "OIHW"))


def _depthwise_conv(function: Function, case: Case) -> str:
    return _convolve(function, case, depthwise_filter(case).values("CMHW").reshape(-1, 1, *case.inputs[1].spatial))


def _transpose_conv(function: Function, case: Case) -> str:
    """Its own padding cuts both sides alike, and `output_padding` gives some of the end back. The rest is sliced."""
    _hold(function, "filter", filters.in_layout(case.inputs[1], "IOHW"))
    spreads = spreads_of(case)
    padding = tuple(min(each.window.padding) for each in spreads)
    arguments = case.attrs["stride"], padding, tuple(each.output_padding for each in spreads), 1, case.attrs["dilation"]
    y = f"F.conv_transpose{len(spreads)}d(x, filter, {function.optional('bias')}, {', '.join(map(str, arguments))})"
    firsts = [each.window.padding[0] - least for each, least in zip(spreads, padding, strict=True)]
    kept = ", ".join(f"{first}:{first + each.outputs}" for first, each in zip(firsts, spreads, strict=True))
    return y if all(len(set(each.window.padding)) == 1 for each in spreads) else f"{y}[..., {kept}]"


def _fully_connected(function: Function, case: Case) -> str:
    x, weights = case.inputs[:2]
    _hold(function, "weights", weights.values)
    if (rows := (*case.output.shape[:-1], weights.shape[1])) != x.shape:
        function.let("x", f"x.reshape({rows})")
    return f"F.linear(x, weights, {function.optional('bias')})"


def _operands(case: Case) -> str:
    return ", ".join(f"{name}.mT" if case.attrs[f"transpose_{name}"] else name for name in "ab")


def _scaled_matmul(function: Function, case: Case) -> str:
    alpha, beta = case.attrs["alpha"], case.attrs["beta"]
    if "c" not in function.arguments:
        return f"torch.mm({_operands(case)}) * {alpha}"
    return f"torch.addmm(c, {_operands(case)}, alpha={alpha}, beta={beta})"


def _attention(function: Function, case: Case) -> list[str]:
    require(not case.attrs["softcap"], "attention with a softcap")
    mask, has_past = function.arguments.get("mask"), "past_key" in function.arguments
    joined = [function.let(name, f"torch.cat([past_{name}, {name}], 2)") for name in ("key", "value") if has_past]
    options = {"scale": case.attrs["factor"] or None, "enable_gqa": case.inputs[0].shape[1] != case.inputs[1].shape[1]}
    if case.attrs["causal"] and (mask or has_past):  # its own flag takes no mask, and knows of no past
        past = "past_key.shape[2]" if has_past else 0
        function.let("seen", f"query.new_ones(query.shape[2], key.shape[2]).tril({past}).bool()")
        masked = "mask.masked_fill(~seen, -inf)" if mask and mask.is_float else "mask & seen"
        options["attn_mask"] = masked if mask else "seen"
    else:
        options |= {"attn_mask": function.optional("mask"), "is_causal": case.attrs["causal"]}
    keywords = ", ".join(f"{name}={value}" for name, value in options.items())
    return [f"F.scaled_dot_product_attention(query, key, value, {keywords})", *joined]


PYTORCH = {
    "conv": with_activation(plain(channels_first(_conv))),
    "depthwise_conv": with_activation(plain(channels_first(_depthwise_conv))),
    "transpose_conv": with_activation(plain(channels_first(_transpose_conv))),
    "fully_connected": with_activation(plain(_fully_connected)),
    "batch_matmul": plain(lambda function, case: f"torch.matmul({_operands(case)})"),
    "scaled_matmul": plain(_scaled_matmul),
    "attention": plain(_attention),
    "cached_attention": plain(_attention),
}

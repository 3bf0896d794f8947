"""Operators that only move values, and the resizes."""

import math
from collections.abc import Sequence

from opconform.core.case import Case
from opconform.core.tensor import Tensor
from opconform.formats.pytorch.entry import Function, plain, require, stored
from opconform.ops.attributes import from_first
from opconform.ops.movement.slices import box
from opconform.ops.movement.strided_slice import kept_indices
from opconform.ops.padding import FILL_MODES, fill_value

Pairs = Sequence[tuple[int, int]]

# A copy: with one channel or one pixel, `contiguous()` would keep strides that ExecuTorch takes for channels-last.
_CHANNELS_FIRST = "x.permute(0, 3, 1, 2).clone(memory_format=torch.contiguous_format)"
_COPY_MODES = {"edge": "replicate", "reflect": "reflect", "wrap": "circular"}


def filled(name: str, pairs: Pairs, value: float) -> str:
    """Pad the last axes of a tensor with one value."""
    return f"torch.constant_pad_nd({name}, {_last_axis_first(pairs)}, {value})"


def padded(like: Tensor, pairs: Pairs, mode: str, value: float) -> str:
    """Pad the last axes of x. To be copied from, they must follow one or two others."""
    if mode in FILL_MODES:
        fill = fill_value(like, mode, value)
        return filled("x", pairs, float(fill) if like.is_float else int(fill))
    require(mode in _COPY_MODES, f"{mode} padding")
    return f"F.pad(x, {_last_axis_first(pairs)}, mode={_COPY_MODES[mode]!r})"


def require_one_turn(mode: str, pairs: Pairs, sizes: Sequence[int]) -> None:
    fits = all(max(pair) <= size for pair, size in zip(pairs, sizes, strict=True))
    require(mode != "wrap" or fits, "padding that wraps more than once")


def _last_axis_first(pairs: Pairs) -> list[int]:
    return [amount for pair in reversed(pairs) for amount in pair]


def _pad(function: Function, case: Case) -> str:
    (x,), pairs, mode = case.inputs, case.attrs["pads"], case.attrs["mode"]
    if mode in FILL_MODES:
        return padded(x, pairs, mode, case.attrs["value"])
    axes = [axis for axis, pair in enumerate(pairs) if any(pair)] or [len(pairs) - 1]
    require(len(axes) <= 3, f"{mode} padding of more than three axes")
    sizes, last = [x.shape[axis] for axis in axes], list(range(-len(axes), 0))
    require_one_turn(mode, [pairs[axis] for axis in axes], sizes)
    function.let("x", f"x.movedim({axes}, {last}).reshape({(1, -1, *sizes)})")
    function.let("y", padded(x, [pairs[axis] for axis in axes], mode, 0))
    others = [length for axis, length in enumerate(x.shape) if axis not in axes]
    return f"y.reshape({(*others, *(case.output.shape[axis] for axis in axes))}).movedim({last}, {axes})"


def _strided_slice(function: Function, case: Case) -> str:
    """A slice cannot go backwards, so those axes are flipped afterwards."""
    kept = kept_indices(case)
    forwards = (indices if indices.step > 0 else indices[::-1] for indices in kept)
    function.let("y", f"x[{', '.join(f'{each[0]}:{each[-1] + 1}:{each.step}' for each in forwards) or '...'}]")
    if backwards := [axis for axis, indices in enumerate(kept) if indices.step < 0]:
        function.let("y", f"y.flip({backwards})")
    return f"y.reshape({case.output.shape})"


def _slice(function: Function, case: Case) -> str:
    return f"x[{', '.join(f'{part.start}:{part.stop}' for part in box(case)) or '...'}]"


def _split(function: Function, case: Case) -> str:
    axis = case.attrs["axis"]
    return f"*torch.split(x, {[y.shape[axis] for y in case.outputs]}, {axis})"


def _squeeze(function: Function, case: Case) -> str:
    axes = sorted(set(from_first(case.attrs["axes"], case)))
    return f"torch.squeeze(x, {axes})" if axes else "torch.squeeze(x)"


def _gather(function: Function, case: Case) -> str:
    require(not case.attrs["batch_dims"], "gather with batch axes")
    return f"torch.index_select(x, {case.attrs['axis']}, indices.flatten()).reshape({case.output.shape})"


def _embedding_lookup(function: Function, case: Case) -> str:
    table = case.inputs[1]
    require(table.dtype == case.output.dtype, "dequantizing lookup among its plain operators")
    return f"F.embedding(indices, table.flatten(1)).reshape({case.output.shape})"


def _space_to_depth(function: Function, case: Case) -> str:
    """`pixel_unshuffle` puts the channel before the place in the block."""
    size, y = case.attrs["block_size"], case.output
    function.let("y", f"F.pixel_unshuffle({_CHANNELS_FIRST}, {size}).permute(0, 2, 3, 1)")
    return f"y.reshape({(*y.shape[:3], -1, size**2)}).transpose(3, 4).reshape({y.shape})"


def _depth_to_space(function: Function, case: Case) -> str:
    size, x = case.attrs["block_size"], case.inputs[0]
    function.let("x", f"x.reshape({(*x.shape[:3], size**2, -1)}).transpose(3, 4).reshape({x.shape})")
    return f"F.pixel_shuffle({_CHANNELS_FIRST}, {size}).permute(0, 2, 3, 1)"


def _interpolated(case: Case, **options: object) -> str:
    keywords = ", ".join(f"{name}={value!r}" for name, value in options.items())
    return f"F.interpolate(x.permute(0, 3, 1, 2), {case.attrs['output_size']}, {keywords}).permute(0, 2, 3, 1)"


def _resize_nearest(function: Function, case: Case) -> str:
    require(not case.attrs["align_corners"], "nearest resize that aligns corners")
    return _interpolated(case, mode="nearest-exact" if case.attrs["half_pixel_centers"] else "nearest")


def _resize_bilinear(function: Function, case: Case) -> str:
    aligns = case.attrs["align_corners"]
    require(aligns or case.attrs["half_pixel_centers"], "bilinear resize without half pixels or aligned corners")
    return _interpolated(case, mode="bilinear", align_corners=aligns)


def _places(indices: Tensor) -> str:
    """One list of positions for each axis that is indexed."""
    return f"indices.long().reshape({math.prod(indices.shape[:-1])}, {indices.shape[-1]}).unbind(1)"


def _gather_nd(function: Function, case: Case) -> str:
    return f"x[{_places(case.inputs[1])}].reshape({case.output.shape})"


def _scatter_nd(function: Function, case: Case) -> str:
    x, indices, _ = case.inputs
    shape = (math.prod(indices.shape[:-1]), *x.shape[indices.shape[-1] :])
    return f"torch.index_put(x, {_places(indices)}, updates.reshape({shape}))"


PYTORCH = {
    "pad": stored(_pad),
    "reshape": stored("x.reshape({shape})"),
    "expand_dims": stored("x.unsqueeze({axis})"),
    "squeeze": stored(_squeeze),
    "transpose": stored("x.permute({perm})"),
    "concatenation": stored("torch.cat({inputs}, {axis})"),
    "pack": stored("torch.stack({inputs}, {axis})"),
    "unpack": stored("*torch.unbind(x, {axis})"),
    "split": stored(_split),
    "split_v": stored(_split),
    "slice": stored(_slice),
    "strided_slice": stored(_strided_slice),
    "reverse": stored("x.flip({axes})"),
    "tile": stored("torch.tile(x, {multiples})"),
    "broadcast_to": stored("x.expand({shape})"),
    "fill": stored("value.expand({shape})"),
    "gather": stored(_gather),
    "gather_elements": stored("torch.gather(x, {axis}, indices.long())"),
    "gather_nd": stored(_gather_nd),
    "scatter_nd": stored(_scatter_nd),
    "embedding_lookup": stored(_embedding_lookup),
    "space_to_depth": stored(_space_to_depth),
    "depth_to_space": stored(_depth_to_space),
    "resize_nearest": stored(_resize_nearest),
    "resize_bilinear": plain(_resize_bilinear),
}

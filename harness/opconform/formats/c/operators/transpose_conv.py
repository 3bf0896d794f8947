"""transpose_conv, which comes by name and has a convolution's fixed fields too."""

from opconform.formats.c.form import CForm
from opconform.formats.c.params import axes, precomputed, stated
from opconform.formats.c.params.fields import Packer
from opconform.ops.weighted.transpose_conv import spreads_of


def _put_windows(packer: Packer) -> None:
    """The padding is what is cut off the output."""
    windows = [each.window for each in spreads_of(packer.case)]
    packer.put_windows([(w.kernel, w.stride, w.dilation, *w.padding) for w in windows])


C_FORMS = {
    "transpose_conv": CForm(
        stated=(stated.WINDOWS, stated.ACTIVATION, precomputed.stated_rescales(precomputed.rescale_channels)),
        precomputed=(
            precomputed.output_range,
            _put_windows,
            precomputed.one_group,
            precomputed.rescales(precomputed.rescale_channels),
        ),
        output_channels=axes.filter_count,
    )
}

"""A Markdown page of the goldens that no runtime confirms."""

from collections.abc import Sequence

from opconform.reports.markup import table, text
from opconform.run.goldens import Unconfirmed

_INTRODUCTION = """\
# Goldens that no runtime confirms

Of {total:,} goldens, {confirmed:,} have the same output in the reference and in a backend other than our C kernels.
Those kernels alone confirm {by_c_alone:,} more, and nothing confirms {by_none:,}.
No runtime takes such a case, or each one that does rounds otherwise or has a known deviation in it. In a spec's file of
goldens, the last column of these is `c` or `-`.

`opconform golden unconfirmed` prints this page.
"""


def render(specs: Sequence[Unconfirmed]) -> str:
    total = sum(each.total for each in specs)
    by_c_alone, by_none = sum(each.by_c_alone for each in specs), sum(each.by_none for each in specs)
    introduction = _INTRODUCTION.format(
        total=total, confirmed=total - by_c_alone - by_none, by_c_alone=by_c_alone, by_none=by_none
    )
    rows = [
        [text(each.spec), *(f"{n:,}" for n in (each.total, each.by_c_alone, each.by_none)), ", ".join(each.dtypes)]
        for each in specs
        if each.by_c_alone or each.by_none
    ]
    return introduction + ("\n" + table(["spec", "goldens", "C alone", "nothing", "types"], rows) if rows else "")

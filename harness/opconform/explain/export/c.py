"""Cases as C arrays with a runner: four files for a test rig, or all in one for a bug report."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from opconform.core.dtypes import widen
from opconform.core.tensor import Array
from opconform.explain.export import Check, Settings
from opconform.formats.c import literals
from opconform.formats.c.cases import Wanted, define_case
from opconform.formats.c.source import INCLUDE
from opconform.judge import tolerance as tolerances
from opconform.judge.standard import Standard
from opconform.ops.describe import describe_case

HEADER = "opconform.h"
_HERE = Path(__file__).parent
_STANDALONE = """\
// Cases for kernels that implement opconform.h. The program prints what is wrong, and returns 1 if anything is.
//
//     cc -I . repro.c adapter.c -o repro && ./repro
//
// If the adapter finds no opconform.h, the copy below serves:
//
//     sed -n '/^#ifndef OPCONFORM_H/,/^#endif.*OPCONFORM_H/p' repro.c > opconform.h
"""


def _files(checks: Sequence[Check], settings: Settings) -> dict[str, bytes]:
    largest = max(map(_bytes_of, checks))
    texts = {
        HEADER: (INCLUDE / HEADER).read_text(encoding="utf-8"),
        "opc_cases.h": _template("opc_cases.h").replace("@CASE_BYTES@", str(largest)),
        "opc_cases.c": _cases(checks, with_model="model" in settings.details),
        "opc_runner.c": _template("opc_runner.c").replace("@MISALIGN@", str(int(settings.misalign))),
    }
    if settings.name:
        whole = re.sub(r'(?m)^#include "\w+\.h"\n+', "", "\n".join([_STANDALONE, *texts.values()]))
        texts = {settings.name: whole, HEADER: texts[HEADER]}
    return {name: text.encode() for name, text in texts.items()}


def _template(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _bytes_of(check: Check) -> int:
    return sum(x.nbytes for x in check.case.tensors)


def _cases(checks: Sequence[Check], *, with_model: bool) -> str:
    names = [f"case{number}" for number in range(len(checks))]
    table = f"const opc_case *const opc_cases[] = {literals.braces([f'&{name}' for name in names])};"
    count = "const size_t opc_case_count = sizeof opc_cases / sizeof opc_cases[0];"
    head = '#include "opc_cases.h"\n\n#include <math.h> /* for INFINITY and NAN */'
    cases = (_case(name, check, with_model) for name, check in zip(names, checks, strict=True))
    return "\n\n".join([head, *cases, f"{table}\n{count}\n"])


def _case(name: str, check: Check, with_model: bool) -> str:
    case = check.case
    try:
        definition = define_case(name, case, [_wanted(standard) for standard in check.standards], with_model=with_model)
    except NotImplementedError as error:
        raise NotImplementedError(f"{case.id}: {error}") from None
    comments = [
        literals.string(case.id),
        *describe_case(case).split("; "),
        "to be rejected" if case.reject else check.terms,
    ]
    return "\n".join([*(f"// {comment}" for comment in comments), definition])


def _wanted(standard: Standard) -> Wanted:
    last_passing = _last_float if standard.expected.tensor.is_float else _last_integer
    low, high = last_passing(standard, -1), last_passing(standard, 1)
    return Wanted(standard.expected.values, *_with_behaviours(standard, low, high))


def _with_behaviours(standard: Standard, low: Array, high: Array) -> tuple[Array, Array]:
    """Widen each finite element's range to hold all that they admit. The runner has one range, so gaps count too."""
    expected, shape = standard.expected, np.shape(low)
    for interval in () if standard.tolerance else expected.intervals(np.arange(expected.wide.size)):
        with np.errstate(all="ignore"):
            least, most = (end.clip(*expected.tensor.bounds).reshape(shape) for end in interval)
            is_finite = np.isfinite(expected.values).reshape(shape)
            low = np.where(is_finite & (least < low), least.astype(low.dtype), low)
            high = np.where(is_finite & (most > high), most.astype(high.dtype), high)
    return low, high


def _last_integer(standard: Standard, direction: int) -> Array:
    """Find the farthest value that a run would let pass, on one side of each expected one."""
    expected = standard.expected
    allowed = np.minimum(tolerances.allowed(expected, standard.tolerance), 2.0**64).ravel()
    # In Python's integers: float64 cannot tell large int64 values apart, and int64 may overflow.
    ends = expected.wide.ravel().astype(object) + direction * np.frompyfunc(int, 1, 1)(allowed)
    return np.asarray(ends.clip(*expected.tensor.bounds), np.int64).astype(expected.values.dtype)


def _last_float(standard: Standard, direction: int) -> Array:
    expected, tolerance, values = standard.expected, standard.tolerance, standard.expected.values
    allowed = direction * tolerances.allowed(expected, tolerance)
    with np.errstate(all="ignore"):
        centre = widen(values) if tolerance else expected.wide
        end = np.asarray(np.clip(centre + allowed, *expected.tensor.bounds)).astype(values.dtype)
        end = np.where(tolerances.outside(end, expected, tolerance), np.nextafter(end, values), end)  # rounded outward
        if tolerance and tolerance.ulp:
            farther = np.maximum if direction > 0 else np.minimum
            end = farther(end, _stepped(values, direction * tolerance.ulp, expected.tensor.bounds[1]))
    return np.where(np.isfinite(values), end, values)


def _stepped(values: Array, steps: int, largest: float) -> Array:
    """Go so many floats further, but no farther than the largest finite one."""
    ordinal, last = tolerances.ordinal(values) + steps, tolerances.ordinal(np.array(largest, values.dtype))
    magnitude = np.asarray(np.minimum(np.abs(ordinal), last), f"i{values.itemsize}").view(values.dtype)
    return np.where(ordinal < 0, -magnitude, magnitude)


FORMATS = {"c": _files}

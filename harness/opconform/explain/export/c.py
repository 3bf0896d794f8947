"""Cases as C arrays with a runner: four files for a test rig, or all in one for a bug report."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from opconform.core.tensor import Array
from opconform.explain.export import Check, Settings
from opconform.formats.c import literals
from opconform.formats.c.cases import Wanted, define_case
from opconform.formats.c.source import INCLUDE
from opconform.judge import tolerance as tolerances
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
        "opc_cases.c": _cases(checks),
        "opc_runner.c": _template("opc_runner.c").replace("@MISALIGN@", str(int(settings.misalign))),
    }
    if settings.name:
        whole = re.sub(r'(?m)^#include "\w+\.h"\n+', "", "\n".join([_STANDALONE, *texts.values()]))
        texts = {settings.name: whole, HEADER: texts[HEADER]}
    return {name: text.encode() for name, text in texts.items()}


def _template(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _bytes_of(check: Check) -> int:
    case = check.expected.case
    return sum(x.nbytes for x in case.tensors)


def _cases(checks: Sequence[Check]) -> str:
    names = [f"case{number}" for number in range(len(checks))]
    table = f"const opc_case *const opc_cases[] = {literals.braces([f'&{name}' for name in names])};"
    count = "const size_t opc_case_count = sizeof opc_cases / sizeof opc_cases[0];"
    head = '#include "opc_cases.h"\n\n#include <math.h> /* for INFINITY and NAN */'
    return "\n\n".join([head, *map(_case, names, checks), f"{table}\n{count}\n"])


def _case(name: str, check: Check) -> str:
    case = check.expected.case
    wanted = [] if case.reject else [_wanted(check)]
    try:
        definition = define_case(name, case, wanted)
    except NotImplementedError as error:
        raise NotImplementedError(f"{case.id}: {error}") from None
    comments = [
        literals.string(case.id),
        *describe_case(case).split("; "),
        "to be rejected" if case.reject else check.terms,
    ]
    return "\n".join([*(f"// {comment}" for comment in comments), definition])


def _wanted(check: Check) -> Wanted:
    values = check.expected.values
    if values.dtype == np.int64:
        raise NotImplementedError(f"{check.expected.case.id}: the bounds of an int64 output cannot be exported")
    return Wanted(values, _last_passing(check, -1), _last_passing(check, 1))


def _last_passing(check: Check, direction: int) -> Array:
    """The farthest value that a run would let pass, on one side of each expected one."""
    expected, tolerance, values = check.expected, check.tolerance, check.expected.values
    allowed = direction * tolerances.allowed(expected, tolerance)
    if not expected.case.output.is_float:
        limits = np.iinfo(values.dtype)
        return np.asarray(np.clip(values + np.trunc(allowed), limits.min, limits.max), values.dtype)
    largest = np.finfo(np.float32).max
    with np.errstate(all="ignore"):
        end = np.asarray(np.clip((values if tolerance else expected.wide) + allowed, -largest, largest), np.float32)
        end = np.where(tolerances.outside(end, expected, tolerance), np.nextafter(end, values), end)  # rounded outward
        if tolerance and tolerance.ulp:
            end = (np.maximum if direction > 0 else np.minimum)(end, _stepped(values, direction * tolerance.ulp))
    return np.where(np.isfinite(values), end, values)


def _stepped(values: Array, steps: int) -> Array:
    """So many float32 values further on, but no farther than the last finite one."""
    ordinal = tolerances.ordinal(values) + steps
    magnitude = np.asarray(np.minimum(np.abs(ordinal), 0x7F7FFFFF), np.int32).view(np.float32)
    return np.where(ordinal < 0, -magnitude, magnitude)


FORMATS = {"c": _files}

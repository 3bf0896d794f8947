"""What failed besides the values, in words that stay the same from run to run. Baselines and deviations go by them."""

import re
from collections.abc import Iterable

from opconform.core.result import Reply

UNJUDGED = "no output to judge"  # a misuse of memory that left none

_SIGNAL = re.compile(r"killed by (SIG\w+|signal \d+)")
_PARTICULARS = re.compile(r"\S*/\S*|\b0x[0-9a-fA-F]+|(?<![\w.])\d[\d.]*")  # paths, addresses and other numbers
_LENGTH = 120


def symptoms(reply: Reply) -> tuple[str, ...]:
    """Of a reply without an output: the signal, the exception, or each misuse of memory."""
    kind, _, detail = reply.message.partition("\n")[0].partition(": ")
    match reply.kind:
        case "fault":
            return (*(reply.misuses or (reply.cause,)), *(() if reply.faulty_outputs else (UNJUDGED,)))
        case "crash":
            return (found[1] if (found := _SIGNAL.match(kind)) else kind,)
        case "error" | "malformed":
            return (" ".join(f"{kind}: {_PARTICULARS.sub('_', detail)}".split())[:_LENGTH].rstrip(": "),)
    return ()


def spoils_output(found: Iterable[str]) -> bool:
    """Whether one of these misuses of memory is seen by the wrong values that it causes."""
    return any(symptom.startswith(("output left unwritten", "the result ")) for symptom in found)

"""How AddressSanitizer and UBSan are set up, and what their reports say."""

import re
from itertools import zip_longest
from pathlib import Path

from opconform.core.result import Reply
from opconform.execute.places import Frame, place_in_words

FLAGS = (
    "-g",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined,float-cast-overflow",
)
ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0:print_legend=0:color=never", "UBSAN_OPTIONS": "print_stacktrace=1"}

_HEAD_LENGTH = 3000
_ADDRESS_ERROR = re.compile(r"==\d+==ERROR: AddressSanitizer: (?:attempting )?([\w-]+)")
_SUMMARY = re.compile(r"^SUMMARY: (.*)", re.M)
_ACCESS = re.compile(r"^(READ|WRITE) of size", re.M)
_FUNCTION = re.compile(r"^ +#0 \S+ in (\w+)", re.M)
_FRAME = re.compile(r"#\d+ (0x\w+) in (.+?) (?:(/[^:\n]+|\S+?):(\d+)|\()")
_UNDEFINED = re.compile(r"^.*: runtime error: (.*)", re.M)
_PARTICULARS = re.compile(r":.*| for type .*|'.*?'|(?<!\w)-?(0x[0-9a-f]+|\d[\d.e+]*|inf\b|nan\b)")


def has_finding(printed: bytes) -> bool:
    """UBSan goes on after a finding, but reports each place only once in a process."""
    return b": runtime error: " in printed


def explained(reply: Reply, printed: str, compiler: str) -> Reply:
    """The reply as a fault, if a sanitizer found any. The first is its cause, and its report is the log."""
    findings = sorted(
        [*_ADDRESS_ERROR.finditer(printed), *_UNDEFINED.finditer(printed)], key=lambda found: found.start()
    )
    if not findings:
        return reply
    first, summary = findings[0], _SUMMARY.search(printed, findings[0].end())
    return Reply(
        "fault",
        message=summary[1] if summary and first.re is _ADDRESS_ERROR else first[0],
        cause=_cause(first),
        log=printed[first.start() :].partition("Shadow bytes around")[0][:_HEAD_LENGTH].strip(),
        misuses=tuple(sorted({*map(_symptom, findings), *reply.misuses})),
        faulty_outputs=reply.outputs or reply.faulty_outputs,
        place=place_in_words(_frames(printed[first.end() :]), compiler),
    )


def _frames(report: str) -> list[Frame]:
    """Read the first backtrace. A function that is inlined has the address of the next."""
    found = _FRAME.findall(report.partition("#0 ")[1] + report.partition("#0 ")[2].partition("#0 ")[0])
    following = [address for address, *_ in found[1:]]
    return [
        Frame(function.removeprefix("__interceptor_"), Path(file), int(line or 0), address == after)
        for (address, function, file, line), after in zip_longest(found, following)
    ]


def _cause(found: re.Match[str]) -> str:
    """Without its numbers and types, one kind of undefined behavior is one cause in every case."""
    if found.re is _ADDRESS_ERROR:
        return f"AddressSanitizer: {found[1]}"
    return "UBSan: " + " ".join(_PARTICULARS.sub("", found[1]).split())


def _symptom(found: re.Match[str]) -> str:
    """The cause, with the kind of access and the function, as far as the report has them."""
    access = _ACCESS.search(found.string, found.end()) if found.re is _ADDRESS_ERROR else None
    function = _FUNCTION.search(found.string, found.end())
    return " ".join(
        filter(None, [_cause(found), access and f"({access[1].lower()})", function and f"in {function[1]}"])
    )

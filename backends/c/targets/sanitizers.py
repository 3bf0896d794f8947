"""How AddressSanitizer and UBSan are set up, and what their reports say."""

import re

from opconform.result import Reply

FLAGS = (
    "-g",
    "-fno-omit-frame-pointer",
    "-fsanitize=address,undefined,float-cast-overflow",
    "-fno-sanitize-recover=all",
)
ENVIRONMENT = {"ASAN_OPTIONS": "detect_leaks=0:print_legend=0:color=never", "UBSAN_OPTIONS": "print_stacktrace=1"}

_HEAD_LENGTH = 3000
_ADDRESS_ERROR = re.compile(r"==\d+==ERROR: AddressSanitizer: (?:attempting )?([\w-]+)")
_SUMMARY = re.compile(r"^SUMMARY: (.*)", re.M)
_ACCESS = re.compile(r"^(READ|WRITE) of size", re.M)
_UNDEFINED = re.compile(r"^.*: runtime error: (.*)", re.M)
_PARTICULARS = re.compile(r":.*| for type .*|'.*?'|(?<!\w)-?(0x[0-9a-f]+|\d[\d.e+]*|inf\b|nan\b)")


def explained(crash: Reply, printed: str) -> Reply:
    """A crash that a sanitizer brought about becomes a fault, with the head of the report as its log."""
    if found := _ADDRESS_ERROR.search(printed):
        summary = _SUMMARY.search(printed, found.end())
        cause, message = f"AddressSanitizer: {found[1]}", summary[1] if summary else found[0]
    elif found := _UNDEFINED.search(printed):
        # Without its numbers and types, one kind of undefined behavior is one cause in every case.
        cause, message = "UBSan: " + " ".join(_PARTICULARS.sub("", found[1]).split()), found[0]
    else:
        return crash
    report = printed[found.start() :].partition("Shadow bytes around")[0]
    symptom = f"{cause} ({access[1].lower()})" if (access := _ACCESS.search(report)) else cause
    return Reply("fault", message=message, cause=cause, misuses=(symptom,), log=report[:_HEAD_LENGTH].strip())

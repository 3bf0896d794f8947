"""Text for people, and for digests."""

import json
import re

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

canonical_json = json.JSONEncoder(sort_keys=True, check_circular=False).encode


def printable(text: str) -> str:
    """Spell out control characters, so that users' text cannot steer a terminal or break a file format."""
    return _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def growth(old: int, new: int) -> str:
    """Give a change in percent, or as a number where there was nothing before."""
    return f"{100 * (new - old) / old:+,.1f}%" if old else f"{new:+,}"

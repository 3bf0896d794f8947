"""Telling from its first bytes what a file holds, so that an output replaces only its own kind."""

import codecs
import re
from pathlib import Path

_HEAD_BYTES = 2**16
_PAGE = rb"<!doctype html>.*?<title>[^<]* "

# Each kind's name for messages, and how such a file starts. The first that fits wins. A report's kind is its format.
_KINDS = {
    "json": ("results", rb'\{\s*"format":\s*\d+,\s*"conforms":'),
    "html": ("an HTML report", _PAGE + rb"opconform</title>"),
    "junit": ("a JUnit report", rb'<\?xml[^>]*>\s*<testsuites name="opconform"'),
    "markdown": ("a Markdown summary", rb"## \S+ opconform: "),
    "differences": ("a page of differences", rb"# How runtimes differ"),
    "lcov": ("an lcov file", rb"TN:\w*\r?\nSF:"),
    "annotated": ("a page of coverage", _PAGE + rb"opconform coverage</title>"),
    "diff-html": ("an HTML comparison", _PAGE + rb"opconform diff</title>"),
    "diff-markdown": ("a Markdown comparison", rb"## \S+ opconform diff: "),
    "goldens": ("goldens", rb"# opconform goldens"),
    "baseline": ("a baseline", rb"# opconform baseline"),
    "header": ("opconform's header", rb"/\* opconform\.h: "),
    "c": (
        "exported C",
        rb"// Cases for kernels that implement|/\* Cases that opconform exported|/\* Runs exported cases"
        rb'|#include "opc_cases\.h"\s+#include <math\.h> /\* for INFINITY',
    ),
    "script": ("an exported script", rb'"""Runs one operator on '),
    "npy": ("an array", rb"\x93NUMPY"),
    "tflite": ("a TFLite model", rb".{4}TFL3"),
    "onnx": ("an exported ONNX model", rb"\x08.\x12\x09opconform"),
    "layers": ("a list of layers", rb" {0,3}\d+  \S"),
    "spec": ("a spec", rb"""(?i:(?:.*?\n|\{(?:.*?,)?\s*)?["']?op["']? *:)"""),  # a key of the top level
}


def kind_of(content: bytes) -> str:
    """Empty for what opconform neither writes nor knows."""
    head = content[:_HEAD_BYTES].removeprefix(codecs.BOM_UTF8)
    return next((kind for kind, (_, start) in _KINDS.items() if re.match(start, head, re.DOTALL)), "")


def kind_at(path: Path) -> str:
    """Empty also where there is no file that can be read."""
    try:
        if not path.is_file():
            return ""
        with path.open("rb") as file:
            return kind_of(file.read(_HEAD_BYTES))
    except OSError:
        return ""


def in_words(kind: str) -> str:
    return _KINDS[kind][0] if kind in _KINDS else "something else"

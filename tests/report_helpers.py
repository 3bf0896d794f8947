"""For tests of CI formats: runs made of given results, a reader of Markdown, and outside programs."""

import os
import shutil
import sysconfig
from dataclasses import replace

from markdown_it import MarkdownIt

from opconform.core.result import BackendRecord, Result, Run, SpecRecord
from opconform.judge.gate import with_problems
from toolchains import missing

MARKUP = "<img src=x> *a* _b_ `c` [d](e) | &amp; ~~f~~ ]]> \\"


def result(name, status, backend="mine", **fields):
    return replace(Result(f"spec/{name}", "mul", backend, status, "reference", "exact"), **fields)


def run_of(*results, **fields):
    backends = tuple(BackendRecord(name, name) for name in dict.fromkeys(each.backend for each in results))
    specs = (SpecRecord("spec", "spec.yaml", len(results), 0),)
    return with_problems(replace(Run("1.0", 1.0, (), specs, backends, (), results), **fields))


def rendered(markdown):
    """The prose, the code blocks and the HTML that a CommonMark parser with GitHub's tables finds."""
    blocks = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    inline = [child for block in blocks for child in block.children or ()]
    prose = "\n".join(token.content for token in inline if token.type == "text")
    code = [block.content for block in blocks if block.type == "fence"]
    return prose, code, {token.content.strip() for token in blocks + inline if token.type.startswith("html")}


def program(name):
    """Its path. A missing one skips the test, but not in CI."""
    return shutil.which(name) or missing(f"{name} on the PATH")


def shell_environment(**variables):
    """With the installed `opconform` on the PATH."""
    return {**os.environ, "PATH": f"{sysconfig.get_path('scripts')}{os.pathsep}{os.environ['PATH']}", **variables}

"""JUnit XML: a testsuite for each backend, and a testcase for each result."""

from collections import Counter
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from opconform.core.result import Result, Run
from opconform.reports import model, summary
from opconform.reports.markup import clipped
from opconform.text import printable

DETAIL_CHARACTERS = 4_000_000  # of all testcases together, as GitLab reads no file above 30 MB
_LONGEST_MESSAGE = 1000
_LONGEST_DETAIL = 20_000
_SHORT_MESSAGE = 100  # once the details have used up their room
_TAGS = {
    "fail": "failure",
    "error": "error",
    "crash": "error",
    "timeout": "error",
    "unsupported": "skipped",
    "xfail": "skipped",
}


def render(run: Run) -> str:
    root = Element("testsuites", name="opconform", time=f"{run.seconds:.2f}")
    suites = {backend.name: _add(root, "testsuite", name=backend.name) for backend in run.backends}
    if run.model:
        for suite in root:
            _add(_add(suite, "properties"), "property", name="verdict", value=summary.verdict(run))
    bearer, room = _bearer_of_problems(run), DETAIL_CHARACTERS
    for result in run.results:
        classname = f"{result.backend}.{result.case.partition('/')[0]}"
        testcase = _add(suites[result.backend], "testcase", classname=classname, name=result.case)
        if result is bearer:
            _add_problems(testcase, run, f"This case's own status is {result.status}.")
        elif tag := "failure" if result.fatal else _TAGS.get(result.status):
            detail = _detail(run, result) if result.fails_gate and room > 0 else ""
            message = clipped(_message(result), _LONGEST_MESSAGE if room > 0 else _SHORT_MESSAGE)
            _add(testcase, tag, detail, type=result.status, message=message)
            room -= len(detail)
        elif result.status == "xpass":
            _add(testcase, "system-out", _message(result))
    _add_layers_without_cases(suites, run)
    if run.problems and not run.results:
        suite = next(iter(suites.values())) if suites else _add(root, "testsuite", name="opconform")
        _add_problems(_add(suite, "testcase", classname="opconform", name="run"), run, "No case has a result.")
    for suite in root:
        _count(suite, ("tests", "failures", "errors", "skipped"))
        if left_out := model.left_out(run):
            _add(suite, "system-out", "\n".join(left_out))
        if remarks := [*run.problems, *(f"Warning: {warning}" for warning in run.warnings)]:
            _add(suite, "system-err", "\n".join(remarks))
    _count(root, ("tests", "failures", "errors"))
    indent(root, "")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'


def _add_layers_without_cases(suites: Mapping[str, Element], run: Run) -> None:
    for layer, cells in model.rows(run):
        for cell in cells if not layer.folded else ():
            if layer.spec and not cell.comparison:
                continue
            name = f"layer {layer.position}, {layer.operator}, compared coarsely"
            testcase = _add(suites[cell.backend], "testcase", classname=f"{cell.backend}.layers", name=name)
            if (status := cell.comparison.status if cell.comparison else "unjudged") != "pass":
                why = clipped(cell.comparison.message, _LONGEST_MESSAGE) if cell.comparison else "it is left out"
                _add(testcase, _TAGS.get(status, "skipped"), type=status, message=f"{status}: {why}")


def _bearer_of_problems(run: Run) -> Result | None:
    """CI servers look only at testcases. If none fails although the run does, one of them must say so."""
    if not run.problems or not run.results or any(result.fails_gate for result in run.results):
        return None
    if any(cell.failed for _, cells in model.rows(run) for cell in cells):
        return None
    busy = {result.backend for result in run.results if result.status != "unsupported"}
    return next((result for result in run.results if result.backend not in busy), run.results[-1])


def _add_problems(testcase: Element, run: Run, remark: str) -> None:
    message = clipped(f"the run fails: {'; '.join(run.problems)}", _LONGEST_MESSAGE)
    _add(testcase, "error", "\n".join([message, remark]), type="run", message=message)


def _message(result: Result) -> str:
    """One line. Both servers show a skipped case's message, and neither its type."""
    remarks = (
        result.deviation and f"known deviation {result.deviation}",
        result.baseline and (result.baseline if result.failed else f"baseline: {result.baseline}"),
        result.message,
    )
    return " ".join(f"{result.status}: {'; '.join(filter(None, remarks))}".split())


def _detail(run: Run, result: Result) -> str:
    """It repeats the message, because GitLab shows the text in its place."""
    lines = (
        clipped(_message(result), _LONGEST_MESSAGE),
        result.cause and f"Cause: {result.cause}",
        result.place and f"In: {result.place}",
        result.parameters and f"Parameters: {result.parameters}",
        f"Tolerance: {result.tolerance}",
        *(f"  {each.element} is {each.actual}, expected {each.expected}" for each in result.samples),
        f"$ {run.rerun_command(result)}",
        result.log and f"The backend printed:\n{result.log[-_LONGEST_DETAIL // 2 :]}",
    )
    return printable(clipped("\n".join(filter(None, lines)), _LONGEST_DETAIL))


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    """XML cannot hold most control characters or a lone surrogate, even escaped, so they are spelled out."""
    child = SubElement(parent, tag, {name: printable(value) for name, value in attributes.items()})
    child.text = printable(text)
    return child


def _count(element: Element, names: Iterable[str]) -> None:
    counts = Counter(each.tag for each in element.iter())
    tags = {"tests": "testcase", "failures": "failure", "errors": "error", "skipped": "skipped"}
    element.attrib |= {name: str(counts[tags[name]]) for name in names}

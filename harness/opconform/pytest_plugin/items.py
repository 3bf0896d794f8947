"""One test for each case and backend."""

from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from typing import Any

import pytest

from opconform.core.result import Result, Run
from opconform.errors import UserError
from opconform.generate.template import CaseTemplate
from opconform.pytest_plugin import wire
from opconform.pytest_plugin.runner import CaseRunner
from opconform.text import printable

ROOT = "opconform"  # stands where other node ids have a file, so that ids are the same in every folder
ERROR = "opconform_error"  # the attribute of a report whose test found the set-up wrong


def node_id(case: str, backend: str) -> str:
    return printable(f"{ROOT}::{case}[{backend}]")


def named_test(argument: str) -> str | None:
    """What follows `opconform::` in an argument. Away from rootdir, pytest prints ids with a folder before them."""
    path, separator, name = argument.partition("::")
    return name if separator and Path(path).name == ROOT else None


class Nonconforming(Exception):
    """Its text is the whole failure report."""


class Suite(pytest.Collector):
    def __init__(self, *, runner: CaseRunner, wanted: Sequence[str], **node: Any) -> None:
        super().__init__(**node)
        self.runner, self.wanted = runner, set(wanted)

    def collect(self) -> Iterator[pytest.Item]:
        for spec in self.runner.session.selection.specs:
            for template in spec.templates:
                for backend in self.runner.backends:
                    if not self.wanted or self.wanted & _names(template, backend):
                        id = node_id(template.id, backend)
                        name = id.partition("::")[2]
                        yield CaseTest.from_parent(
                            self,
                            name=name,
                            nodeid=id,
                            runner=self.runner,
                            spec=spec.path,
                            template=template,
                            backend=backend,
                        )

    def check_wanted(self) -> None:
        templates = self.runner.session.selection.templates if self.wanted else []
        known = {
            name for template in templates for backend in self.runner.backends for name in _names(template, backend)
        }
        if unknown := self.wanted - known:
            name = min(unknown)
            raise UserError(f"there is no test {ROOT}::{name} with these specs and backends; --collect-only lists them")


def _names(template: CaseTemplate, backend: str) -> set[str]:
    """That select this test on the command line: its spec's, its case's and its own."""
    return set(map(printable, (template.id.partition("/")[0], template.id, f"{template.id}[{backend}]")))


class CaseTest(pytest.Item):
    def __init__(self, *, runner: CaseRunner, spec: Path, template: CaseTemplate, backend: str, **node: Any) -> None:
        super().__init__(**node)
        self.runner, self.spec, self.template, self.backend = runner, spec, template, backend
        self.attributes: dict[str, str] = {}  # for the report

    def runtest(self) -> None:
        try:
            judged = self.runner.judge(self.template, self.backend)
        except UserError as error:  # such as a stale golden, which would otherwise fail test after test
            self.attributes[ERROR] = printable(str(error))
            self.session.shouldfail = "opconform cannot go on"
            raise Nonconforming(self.attributes[ERROR]) from None
        self.attributes[wire.ATTRIBUTE] = wire.encode(judged)
        result = self.runner.verdict(judged.results)
        self.add_report_section("call", "log", printable(result.log))
        if result.status in ("xfail", "xpass") and not result.fails_gate:
            self.add_marker(pytest.mark.xfail(reason=printable(_excuse(result)), raises=Nonconforming, strict=False))
        if result.fails_gate or result.status == "xfail":
            raise Nonconforming(printable(_failure(result, self.runner.outline)))
        if result.status == "unsupported":
            pytest.skip(printable(f"unsupported on {self.backend}: {result.message}"))

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        return str(excinfo.value) if excinfo.errisinstance(Nonconforming) else super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.spec, 0, self.name


def _excuse(result: Result) -> str:
    return f"baseline: {result.baseline}" if result.baseline else f"known deviation {result.deviation}"


def _failure(result: Result, outline: Run) -> str:
    if result.status == "xpass":
        lines = [f"xpass: it passes in spite of {_excuse(result)}, which a strict gate wants updated"]
    else:
        lines = [f"{result.status}: {result.message}", result.baseline and _excuse(result)]
    lines += [result.parameters and f"case: {result.parameters}", f"$ {outline.rerun_command(result)}"]
    return "\n".join(filter(None, lines))


class Tests:
    """The hooks of a process that collects and runs the tests."""

    def __init__(self, runner: CaseRunner, wanted: Sequence[str], session: pytest.Session) -> None:
        self.suite = Suite.from_parent(session, name=ROOT, nodeid=ROOT, runner=runner, wanted=wanted)
        self.suite.check_wanted()

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if collector is self.suite.session:
            report.result.append(self.suite)
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if isinstance(item, CaseTest) and report.when == "call":
            vars(report).update(item.attributes)
            item.attributes.clear()
            if isinstance(report.longrepr, tuple):  # a skip, which pytest places in this file
                report.longrepr = (printable(str(item.spec)), 1, report.longrepr[2])
        return report

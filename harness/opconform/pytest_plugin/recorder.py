"""From the tests' reports to the run's verdict and report files, in the process that the user started."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from opconform.core.result import Run
from opconform.errors import UserError
from opconform.pytest_plugin import wire
from opconform.pytest_plugin.items import ERROR, node_id
from opconform.pytest_plugin.runner import CaseRunner
from opconform.run.batch import Judged
from opconform.run.publish import render
from opconform.run.report_files import write_report
from opconform.run.results import ResultTable
from opconform.run.selection import Selection
from opconform.text import printable

Key = tuple[str, str]  # a case's id and a backend's name


class Recorder:
    def __init__(self, runner: CaseRunner, reports: Mapping[str, Path]) -> None:
        self.runner, self.reports = runner, reports
        templates = runner.session.selection.templates
        self.tests = {
            node_id(template.id, name): (template.id, name) for template in templates for name in runner.backends
        }
        self.selected: set[Key] = set(self.tests.values())
        self.judged: dict[Key, Judged] = {}
        self.interrupted = False
        self.error = ""
        self.summary: list[str] = []

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if session.items or not session.testsfailed:  # else it was cut short, and nothing is deselected
            self._select(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Iterable[str]) -> None:
        self._select(ids)

    def _select(self, ids: Iterable[str]) -> None:
        self.selected = {self.tests[id] for id in ids if id in self.tests}

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.error = self.error or getattr(report, ERROR, "")
        if text := getattr(report, wire.ATTRIBUTE, ""):
            judged = wire.decode(text)
            key = judged.results[0].case, judged.results[0].backend
            # A test can run twice, as under `--dist each`. A pass must not hide a failure.
            self.judged[key] = max(self.judged.get(key, judged), judged, key=self._badness)
        elif report.when == "setup" and report.skipped and report.nodeid in self.tests:
            self.selected.discard(self.tests[report.nodeid])  # the project's own skip mark deselects

    def _badness(self, judged: Judged) -> tuple[int, int]:
        gated = map(self.runner.session.gate.apply, judged.results)
        return sum(result.fails_gate for result in gated), sum(result.failed for result in judged.results)

    def pytest_keyboard_interrupt(self, excinfo: pytest.ExceptionInfo[BaseException]) -> None:
        self.interrupted = excinfo.type is KeyboardInterrupt  # xdist raises a subclass for -x

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if session.exitstatus == pytest.ExitCode.USAGE_ERROR or not (self.selected or self.interrupted):
            return
        try:
            run = self._conclude()
            self._publish(run)
            if not run.conforms and session.exitstatus == pytest.ExitCode.OK:
                session.exitstatus = pytest.ExitCode.INTERRUPTED if self.interrupted else pytest.ExitCode.TESTS_FAILED
        except UserError as error:
            self.error = printable(str(error))
        if self.error:
            self.summary.append(f"ERROR: {self.error}")
            session.exitstatus = pytest.ExitCode.USAGE_ERROR

    def _conclude(self) -> Run:
        self._fill_session()
        try:
            if not self.interrupted and not self.error:
                return self.runner.session.conclude(
                    self.runner.executors, stopped=not self.selected <= self.judged.keys()
                )
        except KeyboardInterrupt:
            self.interrupted = True
        return self.runner.session.so_far()

    def _fill_session(self) -> None:
        """Make it as if the session had been planned for the selected tests alone, and had run them."""
        session, chosen = self.runner.session, self.selected | self.judged.keys()
        cases, names = frozenset(case for case, _ in chosen), {name for _, name in chosen}
        if len(chosen) < len(self.tests):
            session.plan = replace(session.plan, only=cases)  # so that an update leaves other baseline entries alone
        specs = (replace(s, templates=tuple(d for d in s.templates if d.id in cases)) for s in session.selection.specs)
        session.selection = Selection([spec for spec in specs if spec.templates])
        session.records = [record for record in session.records if record.name in names]
        session.table = ResultTable(
            [each for each in session.table.backends if each.name in names], session.table.goldens
        )
        for case, _ in self.judged:
            session.table.rows[case] = [self.judged.get((case, record.name)) for record in session.records]

    def _publish(self, run: Run) -> None:
        for kind, path in self.reports.items():
            write_report(path, render(kind, run))
        self.summary = [
            render("terminal", run),
            printable(f"Results: {self.reports['json']}"),
            printable(f"Report:  {self.reports['html'].absolute()}"),
        ]
        if self.runner.session.plan.update_baseline and run.complete:
            self.summary.append(printable(f"Recorded: {self.runner.session.plan.baseline}"))

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if self.summary:
            terminalreporter.write_sep("=", "opconform")
            terminalreporter.write_line("\n".join(self.summary))

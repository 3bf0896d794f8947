"""Which hooks a process gets. The one that the user started records; it or its xdist workers run the tests."""

import signal
import threading
from collections.abc import Generator
from pathlib import Path

import pytest

from opconform.pytest_plugin.items import Tests, named_test
from opconform.pytest_plugin.recorder import Recorder
from opconform.pytest_plugin.runner import CaseRunner
from opconform.pytest_plugin.settings import make_plan, read_settings, refuse_repeats, report_files, usage_errors
from opconform.pytest_plugin.worker_config import KEY, Controller, worker_runner
from opconform.run.report_files import claim

_RUN_NO_TEST = ("collectonly", "setuponly", "showfixtures", "show_fixtures_per_test")


def register(config: pytest.Config, alone: bool) -> None:
    """Register this process's hooks. `alone` leaves out the project's other tests, unless some are named."""
    worker_config = getattr(config, "workerinput", {}).get(KEY)
    wanted = _take_node_ids(config, worker_config["alone"] if worker_config else alone)
    config.pluginmanager.register(Worker(wanted) if worker_config else Main(wanted, alone))


def _take_node_ids(config: pytest.Config, alone: bool) -> list[str]:
    """Take our node ids out of the arguments in which pytest looks for files."""
    if alone and config.args_source != pytest.Config.ArgsSource.ARGS:
        config.args, config.args_source = [], pytest.Config.ArgsSource.ARGS
    names = list(map(named_test, config.args))
    config.args = [argument for argument, name in zip(config.args, names, strict=True) if name is None]
    return [name for name in names if name is not None]


class Main:
    def __init__(self, wanted: list[str], alone: bool) -> None:
        self.wanted, self.alone = wanted, alone

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionstart(self, session: pytest.Session) -> None:
        """Set up before xdist starts its workers, so that a bad spec or backend is one error."""
        config, settings = session.config, read_settings(session.config)
        only_looks = any(config.getoption(name, False) for name in _RUN_NO_TEST)
        reports = {} if only_looks else report_files(settings)
        with usage_errors():
            claim(reports)
            refuse_repeats(config)
            plan = make_plan(settings).with_configured_gate()
            claim(reports, [plan.baseline] if plan.baseline else [])
            runner = CaseRunner(plan)
            config.pluginmanager.register(Tests(runner, self.wanted, session))
            if config.getoption("collectonly"):
                return
            _interrupt_on_sigterm(config)
            config.add_cleanup(runner.close)
            runner.start()
        config.pluginmanager.register(Controller(runner, settings, self.alone))
        if not only_looks:
            config.pluginmanager.register(Recorder(runner, reports))


class Worker:
    def __init__(self, wanted: list[str]) -> None:
        self.wanted = wanted

    @pytest.hookimpl(wrapper=True)
    def pytest_collection(self, session: pytest.Session) -> Generator[None, object, object]:
        """Set up no sooner than this: only from here on does xdist pass an error on to the controller."""
        given = vars(session.config)["workerinput"]
        with usage_errors(f"opconform on worker {given['workerid']}, in {Path.cwd()}"):
            runner = worker_runner(given[KEY], session.config)
            session.config.pluginmanager.register(Tests(runner, self.wanted, session))
        return (yield)


def _interrupt_on_sigterm(config: pytest.Config) -> None:
    """Treat SIGTERM as Ctrl-C, so that a cancelled CI job leaves the results that it has."""
    if threading.current_thread() is threading.main_thread() and signal.getsignal(signal.SIGTERM) == signal.SIG_DFL:

        def restore() -> None:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)

        signal.signal(signal.SIGTERM, signal.default_int_handler)
        config.add_cleanup(restore)

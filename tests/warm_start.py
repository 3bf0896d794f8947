"""Running a command in a fork of a process that has imported opconform, which saves most of a small command's time.

The fork ends with the command, so no plugin, cache or signal handler reaches the next test.
"""

import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import opconform
from opconform import registry
from opconform.cli import main
from opconform.execute import executors

# No command imports the first two. The others import runtimes, which only a worker may load.
NOT_PRELOADED = ("cli/starter", "pytest_plugin", "backends", "execute/tracer", "formats/onnx/writer")


def start_server():
    package = Path(opconform.__file__).parent
    names = sorted(str(file.relative_to(package).with_suffix("")) for file in package.rglob("[!_]*.py"))
    modules = [f"opconform.{name.replace('/', '.')}" for name in names if not name.startswith(NOT_PRELOADED)]
    forkserver.set_forkserver_preload(modules)
    with patch.dict(os.environ, OPENBLAS_NUM_THREADS="1", PYTHONUNBUFFERED="1"):  # as an executor is started
        forkserver.ensure_running()


def run(words, folder, environment, timeout):
    """As `subprocess.run` would run `opconform`, with both outputs captured."""
    with tempfile.NamedTemporaryFile() as stdout, tempfile.NamedTemporaryFile() as stderr:
        arguments = (words, folder, environment, stdout.name, stderr.name)
        process = multiprocessing.get_context("forkserver").Process(target=_command, args=arguments)
        process.start()
        try:
            process.join(timeout)
            assert process.exitcode is not None, f"opconform {words} did not end within {timeout} s"
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, process.exitcode, stdout.read().decode(), stderr.read().decode())


def _command(words, folder, environment, stdout, stderr):
    for descriptor, path in enumerate([os.devnull, stdout, stderr]):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND), descriptor)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["opconform", *words]
    executors.subprocess = SimpleNamespace(Popen=_start_executor, DEVNULL=subprocess.DEVNULL)
    main()


def _start_executor(command, **options):
    """Fork the command, unless it has loaded plugins: an executor must learn of those by itself."""
    if registry.files_in_use():
        return subprocess.Popen(command, **options)
    process = multiprocessing.get_context("fork").Process(target=_executor, args=(*options["pass_fds"], options["env"]))
    handler = signal.signal(signal.SIGTERM, signal.SIG_DFL)  # else a fork that is ended at once may lose the signal
    process.start()
    signal.signal(signal.SIGTERM, handler)
    return SimpleNamespace(terminate=process.terminate, wait=lambda: process.join() or process.exitcode)


def _executor(descriptor, environment):
    os.environ.update(environment)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    executors._run_executor(Connection(descriptor), os.getppid())

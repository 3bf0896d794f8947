"""One case under gdb, on the host or on an emulated target."""

import shlex
import shutil
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from opconform.backends.c.instruments import platform_of
from opconform.backends.c.options import COptions
from opconform.backends.c.targets.programs import SANITIZED, Platform, build_program
from opconform.core.case import Case
from opconform.errors import UserError
from opconform.execute.toolchain import machine_of
from opconform.formats.c.record import END_OF_BATCH


def load(options: COptions) -> Callable[[Case, Sequence[str]], int]:
    """Give a function that runs gdb on a case, with further arguments, and returns its exit status."""
    return partial(_debug, options)


def _debug(options: COptions, case: Case, arguments: Sequence[str]) -> int:
    platform = SANITIZED if options.sanitize else platform_of(options)
    platform = replace(platform, runner_flags=(*platform.runner_flags, "-DOPC_UNDER_DEBUGGER"))
    kernels = options.kernels()
    kernels, image = build_program(replace(kernels, settings=replace(kernels.settings, last_flags=("-g",))), platform)
    gdb = _find_gdb(platform, shlex.join(image.compiler.command))
    if not isinstance(record := kernels.record(case), bytes):
        raise UserError(f"{case.id} does not reach the kernels: {record.message}")
    with tempfile.TemporaryDirectory() as folder:
        (batch := Path(folder, "batch")).write_bytes(record + END_OF_BATCH)
        with _started(platform, image.path, batch) as commands:
            options_of_gdb = [word for command in commands for word in ("-ex", command)]
            interrupt = signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is gdb's, to stop a kernel that hangs
            try:
                return subprocess.run([gdb, "-q", str(image.path), *options_of_gdb, *arguments]).returncode
            finally:
                signal.signal(signal.SIGINT, interrupt)


def _find_gdb(platform: Platform, compiler: str) -> str:
    names = [f"{machine_of(compiler)}-gdb", "gdb-multiarch"] if platform.emulator else ["gdb", "gdb-multiarch"]
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    package = "gdb-multiarch" if platform.emulator else "gdb"
    raise UserError(f"{package} is not installed. On Debian or Ubuntu, run: apt install {package}")


@contextmanager
def _started(platform: Platform, image: Path, batch: Path) -> Iterator[list[str]]:
    """Start the emulator, if there is one, and give the commands that bring gdb to the first call of `opc_run`."""
    if not platform.emulator:
        variables = (f"set environment {name} {value}:abort_on_error=1" for name, value in platform.environment.items())
        yield [*variables, "tbreak opc_run", f"run < {shlex.quote(str(batch))}"]
        return
    socket = batch.with_name("socket")
    program, *arguments = platform.emulator
    waiting = ["-S", "-gdb", f"unix:{socket},server=on,wait=off"] if platform.is_cortex_m else ["-g", str(socket)]
    with batch.open("rb") as cases:
        emulator = subprocess.Popen([program, *waiting, *arguments, str(image)], stdin=cases, start_new_session=True)
    try:
        while not socket.exists() and emulator.poll() is None:
            time.sleep(0.01)
        faults = ["break opc_fault_entry"] if platform.is_cortex_m else []
        yield [f"target remote {socket}", *faults, "tbreak opc_run", "continue"]
    finally:
        emulator.kill()
        emulator.wait()

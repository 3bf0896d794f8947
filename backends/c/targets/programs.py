"""The runner and the kernels as one program that we build: for an emulated target, or for the sanitizers."""

import shlex
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from opconform.backends.c.build import Library, build_executable
from opconform.backends.c.kernel_set import (
    ON_LINUX,
    KernelSet,
    as_backend,
    build_details,
    compile_runner,
    runner_sources,
)
from opconform.backends.c.targets import sanitizers
from opconform.backends.c.targets.batches import await_ready, run_batch
from opconform.backends.c.targets.link import Link
from opconform.errors import UserError
from opconform.execute.backend import Backend

_CORTEX_M = Path(__file__).resolve().parent / "cortex_m"


@dataclass(frozen=True)
class Platform:
    name: str
    compiler: str | None
    flags: tuple[str, ...]
    runner: tuple[Path, ...]
    link_flags: tuple[str, ...] = ()
    emulator: tuple[str, ...] = ()  # the program's path follows
    packages: str = ""  # Debian's
    environment: Mapping[str, str] = field(default_factory=dict)
    runner_flags: tuple[str, ...] = ()

    @property
    def is_cortex_m(self) -> bool:
        return self.name.startswith("cortex-m")


# RISC-V has no unwind tables by default, and a backtrace starts in the runner.
HOST = Platform("host", None, (), runner_sources("stream", "process", *ON_LINUX), runner_flags=("-funwind-tables",))


def _cortex_m(name: str, machine: str, *flags: str) -> Platform:
    scripts = (word for script in (machine, "sections") for word in ("-T", str(_CORTEX_M / f"{script}.ld")))
    bare = ("-nodefaults", "-display", "none", "-nic", "none", "-semihosting-config", "enable=on,target=native")
    return Platform(
        name,
        "arm-none-eabi-gcc",
        (f"-mcpu={name}", "-mthumb", "-mfloat-abi=hard", *flags),  # with soft float, GCC turns Helium off silently
        (*runner_sources("stream", "arena"), *sorted(_CORTEX_M.glob("*.c"))),
        ("-nostartfiles", "-Wl,--gc-sections", *scripts),
        ("qemu-system-arm", "-machine", machine, *bare, "-kernel"),
        "gcc-arm-none-eabi libnewlib-arm-none-eabi qemu-system-arm",
    )


def _linux(name: str, debian_name: str) -> Platform:
    packages = f"gcc-{name}-linux-gnu libc6-dev-{debian_name}-cross qemu-user"
    compiler, emulator = f"{name}-linux-gnu-gcc", (f"qemu-{name}",)
    return replace(HOST, name=name, compiler=compiler, link_flags=("-static",), emulator=emulator, packages=packages)


EMULATED = {
    platform.name: platform
    for platform in (
        _cortex_m("cortex-m4", "mps2-an386", "-mfpu=fpv4-sp-d16"),
        _cortex_m("cortex-m55", "mps3-an547"),
        _linux("aarch64", "arm64"),
        _linux("riscv64", "riscv64"),
    )
}
SANITIZED = Platform(
    "host", None, sanitizers.FLAGS, runner_sources("stream", "process", "sanitized"), environment=sanitizers.ENVIRONMENT
)


def program_backend(kernels: KernelSet, platform: Platform) -> Backend:
    kernels, image = build_program(kernels, platform)
    details = {"target": platform.name, **build_details(kernels.settings)}
    if platform.emulator:
        details["emulator"] = shlex.join(platform.emulator[:3])
    return as_backend(partial(run_batch, Program(platform, image.path), kernels), details, image.origin)


def build_program(kernels: KernelSet, platform: Platform) -> tuple[KernelSet, Library]:
    """Build the program, and return it after the kernels with the platform's flags."""
    _require_tools(platform, kernels.settings.compiler)
    kernels = kernels.with_flags(platform.flags, platform.compiler)
    try:
        runner = compile_runner(platform.runner, kernels.settings, platform.runner_flags)
    except UserError as error:  # our own sources compile, unless the toolchain lacks its C library
        raise UserError(f"{error}\n{_installing(platform)}".strip()) from None
    return kernels, build_executable(kernels.settings, platform.link_flags, runner)


def _require_tools(platform: Platform, own_compiler: str | None) -> None:
    for tool in (None if own_compiler else platform.compiler, *platform.emulator[:1]):
        if tool and not shutil.which(tool):
            raise UserError(f"{tool} is not installed. {_installing(platform)}")


def _installing(platform: Platform) -> str:
    return platform.packages and f"For {platform.name} on Debian or Ubuntu, run: apt install {platform.packages}"


class Program:
    """It stays up between batches, so that a batch of one case is quick too."""

    def __init__(self, platform: Platform, image: Path, new_folder: Callable[[], Path | None] = lambda: None) -> None:
        self._platform, self._image, self._new_folder = platform, image, new_folder  # for each start to work in
        self._link: Link | None = self._start()

    def _start(self) -> Link:
        command = [*self._platform.emulator, str(self._image)]
        started = Link(command, self._image, self._new_folder(), self._platform.environment)
        self.memory = await_ready(started, f"the program for {self._platform.name}").amount
        return started

    @contextmanager
    def given(self, batch: bytes) -> Iterator[Link]:
        self._link = self._link or self._start()
        self._link.send(batch)
        yield self._link

    def reset(self) -> None:
        if self._link:
            self._link.close()
        self._link = None

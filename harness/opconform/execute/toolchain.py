"""The tools and the headers that come with a C compiler."""

import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

_OWN = (Path(__file__).parent.parent / "backends/c").resolve()


def tool_beside(compiler: str, name: str) -> str | None:
    """Find the compiler's own `gcov`, `addr2line` or the like, or else the machine's."""
    machine, version = machine_of(compiler), _ask(compiler, "-dumpversion").partition(".")[0]
    program = shutil.which(shlex.split(compiler)[0])
    folders = os.pathsep.join([*([str(Path(program).resolve().parent)] if program else []), os.environ.get("PATH", "")])
    names = (f"{machine}-{name}-{version}", f"{machine}-{name}", f"{name}-{version}", name)
    return next(filter(None, (shutil.which(each, path=folders) for each in names)), None)


def machine_of(compiler: str) -> str:
    """Give the triple that it compiles for, such as `arm-none-eabi`. It is empty if the compiler does not run."""
    return _ask(compiler, "-dumpmachine")


def is_clang(compiler: str) -> bool:
    return "clang" in _ask(compiler, "--version")


def is_users(file: Path, compiler: str) -> bool:
    """Whether a source file is one of the kernels', and not the runner's, the C library's or the compiler's."""
    if not os.path.isfile(file):  # noqa: PTH113 (it takes a name of any length)
        return False
    is_runners = file.resolve().is_relative_to(_OWN) and not file.resolve().is_relative_to(_OWN / "kernels")
    return not is_runners and not any(map(file.resolve().is_relative_to, _system_folders(compiler)))


def shown(file: Path) -> str:
    """Give a path in its shorter form, relative or absolute."""
    return min(os.path.relpath(file), os.path.abspath(file), key=len)  # noqa: PTH100 (it keeps links)


@cache
def _system_folders(compiler: str) -> list[Path]:
    listing = _ask(compiler, "-E", "-v", "-x", "c++", os.devnull) + _ask(compiler, "-E", "-v", "-x", "c", os.devnull)
    return [Path(folder).resolve() for folder in re.findall(r"(?m)^ (/\S+)$", listing)]


def run_tool(
    command: Sequence[str], folder: Path | None = None, env: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    """Run a compiler or its like, and keep all that it prints in `stdout`."""
    return subprocess.run(
        command,
        cwd=folder,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )


@cache
def _ask(compiler: str, *flags: str) -> str:
    without_search_paths = {name: value for name, value in os.environ.items() if not name.endswith(("CPATH", "E_PATH"))}
    try:
        done = run_tool([*shlex.split(compiler), *flags], env=without_search_paths)
    except OSError:
        return ""
    return "" if done.returncode else done.stdout.strip()


def short_name(function: str) -> str:
    """Drop what a demangled C++ name has besides its scopes: the return type, template arguments and parameters."""
    name = function.replace("(anonymous namespace)::", "").removeprefix("__GI_")
    while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)( const)?", "", name)) != name:
        name = shorter
    return name.split()[-1] if name.split() and "operator" not in name else name

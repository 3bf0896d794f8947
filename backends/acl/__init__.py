"""Arm Compute Library's 2-D and 3-D pooling, through a C++ driver: native on 64-bit Arm, under QEMU elsewhere."""

import platform
import shutil
import subprocess
from pathlib import Path

from opconform.backends import DEVIATIONS
from opconform.backends.acl import packages
from opconform.backends.program import Program
from opconform.core.case import Case
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.execute.adapters import writing
from opconform.execute.backend import Backend
from opconform.execute.cache import cached, digest

_DRIVER = Path(__file__).parent / "driver.cpp"
_COMPILER = "aarch64-linux-gnu-g++"
_EMULATOR = ("qemu-aarch64", "-cpu", "cortex-a72")  # QEMU's default CPU has extensions that are slow to emulate


def load() -> Backend:
    root, native = packages.root(), platform.machine() == "aarch64"
    if not root.exists():
        raise UserError("Arm Compute Library is not set up; run: make acl (or: python -m opconform.backends.acl)")
    if not shutil.which(_COMPILER) or not (native or shutil.which(_EMULATOR[0])):
        needed = "g++" if native else "g++-aarch64-linux-gnu qemu-user"
        raise UserError(f"the tools for 64-bit Arm are missing; on Debian or Ubuntu run: apt install {needed}")
    libraries = root / packages.LIBRARIES
    # The packages' own loader, because the library needs a newer C library than the system may have.
    loader = (str(libraries / "ld-linux-aarch64.so.1"), "--library-path", str(libraries))
    program = Program([*(() if native else _EMULATOR), *loader, str(_driver())])
    return Backend(
        run=lambda case: _run(program, case),
        version=packages.version(),
        profile="acl",
        deviations=DEVIATIONS / "acl.yaml",
        details={"cpu": "native" if native else " ".join(_EMULATOR)},
    )


def _driver() -> Path:
    return cached(f"acl-{digest([_DRIVER.read_bytes(), packages.version()])}.bin", _compile)


def _compile(output: Path) -> None:
    root = packages.root()
    library = root / packages.LIBRARIES / "libarm_compute.so"
    flags = ("-std=c++17", "-O1", f"-I{root}/usr/include/aarch64-linux-gnu", "-Wl,--allow-shlib-undefined")
    command = [_COMPILER, *flags, str(_DRIVER), str(library), "-o", str(output)]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise UserError(f"{_COMPILER} could not compile the driver:\n{done.stderr.strip()}")


def _run(program: Program, case: Case) -> Array:
    with writing(case, "a request"):
        if missing := _missing(case):
            raise NotImplementedError(missing)
    return program.run(case)


def _missing(case: Case) -> str | None:
    x, attrs = case.inputs[0], case.attrs
    if case.op not in ("max_pool", "avg_pool", "l2_pool"):
        return "this backend reaches only ACL's pooling"
    pad_modes = ("clipped",) if case.op == "max_pool" else ("clipped", "zero")
    lacks = {
        x.dtype: x.dtype not in ("float32", "int8", "uint8"),
        "plain integers": not (x.is_float or x.is_quantized),
        f"{len(x.shape) - 2}-D windows": len(x.shape) not in (4, 5),
        "dilation": any(step != 1 for step in attrs["dilation"]),
        "ceil_trim rounding": attrs["rounding"] == "ceil_trim",
        "fused activation": attrs["activation"] != "none",
        f"{attrs['pad_mode']} padding": attrs["pad_mode"] not in pad_modes,
        "NCDHW layout": x.layout == "NCDHW",
    }
    return next((f"ACL's {case.op} has no {name}" for name, lacking in lacks.items() if lacking), None)

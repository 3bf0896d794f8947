"""DeepBoof's float 2-D pooling and convolution, through a Java driver that is compiled on first use."""

import shutil
import subprocess
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from pydantic import Field

from opconform.backends import DEVIATIONS
from opconform.backends.program import Program
from opconform.core.case import Case
from opconform.core.tensor import Array, Tensor, rearrange
from opconform.errors import UserError
from opconform.execute.adapters import writing
from opconform.execute.backend import Backend, Options
from opconform.execute.cache import cached, digest

_DRIVER = Path(__file__).parent / "Driver.java"
_INSTALL = "on Debian or Ubuntu run: apt install libdeepboof-java default-jdk-headless"
_PAD_MODES = ("clipped", "zero", "constant", "max_negative", "max_positive", "edge")


class DeepBoofOptions(Options):
    jar: Path = Field(Path("/usr/share/java/deepboof.jar"), description="the path of DeepBoof's jar")


def load(options: DeepBoofOptions) -> Backend:
    if not options.jar.is_file():
        raise UserError(f"there is no {options.jar}; {_INSTALL}")
    if not (shutil.which("java") and shutil.which("javac")):
        raise UserError(f"there is no JDK; {_INSTALL}")
    key = digest([_DRIVER.read_bytes(), options.jar.read_bytes()])
    driver = cached(f"deepboof-{key}.jar", lambda path: _compile(options.jar, path))
    # The JVM's own warnings go to stdout unless told otherwise.
    quiet = ("-Xlog:disable", "-XX:+DisplayVMOutputToStderr", "-XX:-UsePerfData")
    program = Program(["java", *quiet, "-XX:+UseSerialGC", "-cp", f"{driver}:{options.jar}", "Driver"])
    return Backend(
        run=lambda case: _run(program, case),
        version=options.jar.resolve().stem.removeprefix("deepboof").lstrip("-"),  # the jar records none
        profile="deepboof",
        deviations=DEVIATIONS / "deepboof.yaml",
        details={"runtime": program.version},
    )


def _compile(jar: Path, output: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        command = ["javac", "--release", "11", "-cp", str(jar), "-d", folder, str(_DRIVER)]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise UserError(f"javac could not compile the driver against {jar}:\n{done.stderr.strip()}")
        with zipfile.ZipFile(output, "w") as archive:
            for path in Path(folder).iterdir():
                archive.write(path, path.name)


def _run(program: Program, case: Case) -> Array:
    """DeepBoof has one layout, so values are transposed on the way in and on the way out."""
    with writing(case, "a request"):
        if missing := _missing(case):
            raise NotImplementedError(f"DeepBoof has no {missing}")
        x, *weights = case.inputs
        inputs = (_in_layout(x, "NCHW"), *(_in_layout(w, "OIHW") for w in weights[:1]), *weights[1:])
        sent = replace(case, inputs=inputs, outputs=(_in_layout(case.output, "NCHW"),))
    return rearrange(program.run(sent), "NCHW", x.layout)


def _missing(case: Case) -> str | None:
    x, attrs = case.inputs[0], case.attrs
    if case.op not in ("max_pool", "avg_pool", "conv"):
        return f"{case.op} that this backend reaches"
    lacks = {
        x.dtype: not x.is_float,
        f"{len(x.shape) - 2}-D windows": len(x.shape) != 4,
        "dilation": any(step != 1 for step in attrs["dilation"]),
        "rounding but floor": attrs.get("rounding", "floor") != "floor",
        "fused activation": attrs["activation"] != "none",
        f"{attrs['pad_mode']} padding": attrs["pad_mode"] not in _PAD_MODES,
        "integer weights": any(weights.is_quantized for weights in case.inputs[1:]),
        "groups": case.op == "conv" and case.inputs[1].extent("I") < x.channels,
    }
    return next((name for name, lacking in lacks.items() if lacking), None)


def _in_layout(tensor: Tensor, layout: str) -> Tensor:
    data = None if tensor.data is None else rearrange(tensor.data, tensor.layout, layout)
    return replace(tensor, shape=tuple(map(tensor.extent, layout)), data=data, layout=layout)

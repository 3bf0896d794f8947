"""Kernels that are ready to be built, whatever the target."""

import re
import shlex
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from opconform import ops
from opconform.backends.c.build import BuildSettings, compile_objects, find_compiler
from opconform.backends.c.replies import to_reply
from opconform.core.case import Case
from opconform.core.result import Reply
from opconform.core.tensor import Array
from opconform.errors import UserError
from opconform.execute.backend import Backend, RunBatch
from opconform.execute.cache import cached, digest
from opconform.execute.origin import Parts
from opconform.formats.c.record import INPUTS, VERSION, Report, to_record

RUNNER = Path(__file__).resolve().parent / "runner"
ON_LINUX = ("posix", "backtrace")  # the runner's parts

_FEATURE = re.compile(
    r"^#define (__ARM_(?:FEATURE_\w+|NEON|FP|ARCH|PCS_VFP)|__riscv\w*|__(?:S?SSE|AVX|FMA|F16C)\w*__) (.*)$", re.M
)


@dataclass(frozen=True)
class KernelSet:
    settings: BuildSettings
    precomputed: bool = True  # whether they read the fields that the header marks so
    slack: int = 0
    misalign: bool = False
    always_aligned: bool = False
    input_slacks: Mapping[str, int] = field(default_factory=dict)  # in place of `slack`, by an input's name or place
    with_model: bool = False
    record_version: int = VERSION  # a board may hold an older runner

    def record(self, case: Case) -> bytes | Reply:
        """What the runner gets; or the reply, if the C interface cannot express the case."""
        try:
            return to_record(
                case,
                precomputed=self.precomputed,
                slack=self.slack,
                misalign=self.misalign,
                always_aligned=self.always_aligned,
                own_slacks=self._own_slacks(case),
                with_model=self.with_model,
                version=self.record_version,
            )
        except NotImplementedError as error:
            return Reply("unsupported", message=str(error))
        except UserError as error:
            return Reply("malformed", message=f"the kernels were not called: {error}")

    def reply(self, report: Report, case: Case) -> Reply:
        return to_reply(report, case, self.slack, self._own_slacks(case))

    def _own_slacks(self, case: Case) -> dict[str, int]:
        """Find the slack of each input that has one of its own, by its buffer."""
        if not self.input_slacks:
            return {}
        operands, slacks = ops.operator(case.op).inputs, {}
        for place, buffer in enumerate(INPUTS[: len(case.operands)]):
            name = operands[min(place, len(operands) - 1)].name  # the last may be variadic
            slacks[buffer] = self.input_slacks.get(str(place), self.input_slacks.get(name, self.slack))
        return slacks

    def with_flags(self, flags: Sequence[str], compiler: str | None = None) -> "KernelSet":
        """With a target's flags and compiler. The user's own win over both."""
        own = self.settings
        return replace(self, settings=replace(own, flags=(*flags, *own.flags), compiler=own.compiler or compiler))


def runner_sources(*names: str) -> tuple[Path, ...]:
    """The runner's core, and these other parts."""
    return tuple(RUNNER / f"{name}.c" for name in ("runner", "buffers", *names))


def compile_runner(sources: Sequence[Path], beside: BuildSettings, flags: Sequence[str] = ()) -> tuple[Path, ...]:
    """With the kernels' compiler and machine, but none of their warnings, macros or dialect."""
    machine = [flag for flag in beside.flags if re.match(r"-m(?!llvm)|--(target|sysroot)=", flag)]
    own = ("-x", "c", "-std=gnu99", "-O2", *machine, *flags)
    folders = dict.fromkeys([RUNNER, *(source.parent for source in sources)])
    return compile_objects(BuildSettings(tuple(sources), tuple(folders), own, beside.compiler))


def build_details(settings: BuildSettings) -> dict[str, str]:
    compiler = find_compiler(settings.compiler)
    command = [*compiler.command, *settings.flags, "-dM", "-E", "-x", "c", "-"]

    def write_features(path: Path) -> None:
        macros = subprocess.run(
            command, cwd=settings.folder, input="", capture_output=True, text=True, errors="replace"
        )
        path.write_text(" ".join(sorted(f"{name}={value}" for name, value in _FEATURE.findall(macros.stdout))))

    return {
        "compiler": shlex.join(compiler.command),
        "compiler_version": compiler.version,
        "flags": shlex.join(settings.flags),
        "features": cached(f"{digest([compiler.identity, *command])}.txt", write_features).read_text(),
    }


def as_backend(run_batch: RunBatch, details: Mapping[str, str], origin: Parts) -> Backend:
    def run(case: Case) -> Array | tuple[Array, ...]:
        (reply,) = (message for message in run_batch([case]) if isinstance(message, Reply))
        if not reply.outputs:
            message = f"{reply.cause}: {reply.message}".removeprefix(": ")
            raise NotImplementedError(message) if reply.kind == "unsupported" else RuntimeError(message)
        return reply.outputs if len(reply.outputs) > 1 else reply.outputs[0]

    return Backend(run, details=details, run_batch=run_batch, origin=origin)

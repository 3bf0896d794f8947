"""Writing a case's reproducer: which format, runtime and expected values, and where the files go."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from opconform.arithmetic.profiles import variants_of
from opconform.errors import UserError, suggestion
from opconform.explain.export import Check, Settings, formats
from opconform.explain.export.runtimes import RUNTIMES, USUAL_RUNTIMES
from opconform.files import write_all
from opconform.judge.compare import compare
from opconform.judge.expected import Expectations
from opconform.run.one_case import Answer, ask_backends, find_case, terms_of
from opconform.run.plan import Plan


@dataclass(frozen=True)
class Exported:
    files: list[Path]
    notes: list[str]


def export_case(text: str, plan: Plan, output: Path, format: str = "", *, force: bool = False) -> Exported:
    """Write a reproducer to a folder, or to a file whose suffix names a format. The plan has at most one backend."""
    case, expectations = find_case(text, plan.spec_paths())
    if expectations is None:
        raise UserError(f"{case.id} is a reject case, so it has no expected output to export")
    answer = ask_backends(text, plan)[0] if plan.backends else None
    runtime = _runtime(answer) if answer else ""
    suffix = output.suffix.lower()[1:]
    is_file = suffix in ("tflite", "onnx")
    format = _format(format.lower(), suffix if is_file else "", runtime)
    terms = terms_of(plan, answer.backend if answer else None)
    check = Check(case, terms.standards(expectations))
    details = answer.record.details if answer and runtime else {}
    opset = int(details.get("opset") or Settings.opset)
    settings = Settings(output.name if is_file else "", runtime, opset, details=details)
    try:
        contents = formats()[format]([check], settings)
    except NotImplementedError as error:
        raise UserError(f"{case.id} cannot be exported as {format}: {error}") from None
    files = {(output.parent if is_file else output) / name: content for name, content in contents.items()}
    write_all(files, force=force)
    notes = [f"Expected values: {terms.origin(expectations)}"]
    if answer:
        result = answer.result
        notes.append(f"On {result.backend}: {', '.join(filter(None, [result.status, result.message]))}")
    if not runtime and format in USUAL_RUNTIMES:
        notes += _about_usual_runtime(USUAL_RUNTIMES[format], expectations, check)
    return Exported(list(files), notes)


def _runtime(answer: Answer) -> str:
    """Name the runtime behind a backend, if a script can drive it."""
    config = answer.backend.source.config
    name = config.backend.lower() if config else answer.backend.name
    if config and name == "tensorflow-lite" and str(config.options.find("kernels").value).lower() == "reference":
        return "tensorflow-lite-reference"
    return name if name in RUNTIMES else ""


def _format(stated: str, suffix: str, runtime: str) -> str:
    if stated and stated not in formats():
        raise UserError(f"there is no format '{stated}'; {suggestion(stated, formats())}")
    if stated and suffix and stated != suffix:
        raise UserError(f"--format says {stated}, but -o names a .{suffix} file; change one")
    chosen, read = stated or suffix, RUNTIMES[runtime].format if runtime else ""
    if read and chosen in USUAL_RUNTIMES and chosen != read:
        raise UserError(f"{runtime} reads {read} models, not {chosen}; change the format or the backend")
    return chosen or read or "tflite"


def _about_usual_runtime(runtime: str, expectations: Expectations, check: Check) -> Iterator[str]:
    """Say which runtime the script drives, and warn if that one's own arithmetic gives other values."""
    yield f"The script runs the model on {runtime}."
    own = (each for pick in variants_of(runtime).values() for each in expectations.for_profile(pick))
    pairs = ((each.values, check.standards[each.position]) for each in own)
    if any(compare(values, standard.expected, standard.tolerance) for values, standard in pairs):
        yield f"Its own arithmetic gives other values here, so the script may fail; -b {runtime} expects those."

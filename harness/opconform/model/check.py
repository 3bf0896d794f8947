"""What `opconform import` and `opconform check` do."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.core.result import Run
from opconform.core.result.model import ModelRecord
from opconform.execute.config import load_config
from opconform.execute.executors import Executors
from opconform.files import write_all, write_folder
from opconform.judge.gate import with_problems
from opconform.model.compare import with_chains
from opconform.model.drift import top_classes
from opconform.model.inputs import Given
from opconform.model.inputs.files import with_files
from opconform.model.inputs.scaling import parse_scaling
from opconform.model.inputs.shapes import with_stated_shapes
from opconform.model.layers import find_layers
from opconform.model.source import ModelFile, open_model
from opconform.model.specs import Cases, all_cases, as_spec, spec_files
from opconform.model.trace import trace
from opconform.model.traced import TracedModel
from opconform.model.warnings import warnings_of
from opconform.run.plan import Plan
from opconform.run.results import Progress
from opconform.run.selection import Selection
from opconform.run.session import Interrupted, Session
from opconform.text import counted

_USUAL_BACKENDS = {"onnx": ("onnxruntime",)}  # where the default ones do not take the format


@dataclass(frozen=True)
class Request:
    model: Path
    inputs: Sequence[str] = ()  # FILE or NAME=FILE; with none, they are generated
    shapes: Sequence[str] = ()
    scaling: str = ""
    stress: bool = False
    strict: bool = False


def import_model(request: Request, folder: Path, timeout: float, *, force: bool) -> ModelRecord:
    """Write the specs, if there are any, and return the record of all layers."""
    with Executors(1) as executors:
        model, given = open_with_inputs(request)
        traced, record = prepare(executors, model, given, timeout)
    if cases := all_cases(traced.trace, traced.layers, stress=request.stress):
        write_all({folder / name: content for name, content in spec_files(traced.layers, cases)}, force=force)
    return record


def check_model(request: Request, plan: Plan, beside: Path, progress: Progress) -> Run:
    """Run the model's layers alone, chained and whole on each backend.

    The specs stay in a folder within `beside`, named for its content, so that rerun commands go on working.
    """
    started = time.monotonic()
    with Executors(plan.jobs) as executors:
        model, given = open_with_inputs(request)
        if not plan.backends and not load_config(plan.config).backends:
            plan = replace(plan, backends=_USUAL_BACKENDS.get(model.graph.format, ()))
        session = Session(plan)
        traced, record = prepare(executors, model, given, plan.timeout)
        cases = all_cases(traced.trace, traced.layers, stress=request.stress)
        folder = write_folder(beside, "layers", spec_files(traced.layers, cases))
        record = replace(record, strict=request.strict)
        try:
            run = run_cases(session, executors, traced, cases, folder, progress)
            backends = [
                backend.pinned_to(each.variant)
                for backend, each in zip(session.table.backends, run.backends, strict=True)
            ]
            record = with_chains(record, executors, traced, backends, run)
        except KeyboardInterrupt:
            raise Interrupted(with_problems(replace(session.so_far(), model=record))) from None
    return finished(run, traced, given, record, started)


def open_with_inputs(request: Request) -> tuple[ModelFile, Given]:
    model = open_model(request.model)
    return model, with_files(
        model, with_stated_shapes(model, request.shapes), request.inputs, parse_scaling(request.scaling)
    )


def prepare(executors: Executors, model: ModelFile, given: Given, timeout: float) -> tuple[TracedModel, ModelRecord]:
    """Make the golden run and find the layers."""
    found = executors.call(trace, (model, given, timeout))
    traced = TracedModel(found, find_layers(found, given.count), given.count, timeout)
    generated, notes = len(found.inputs) - given.count, [*given.notes, *found.notes]
    if model.has_state and len(found.inputs) > 1:
        filling = (
            f"{counted(generated, 'generated frame')} {'follow the given ones to fill' if given.count else 'fill'} it"
        )
        notes.append(f"The model has state: {filling if generated else 'the inputs are consecutive frames'}.")
    record = ModelRecord(
        str(model.path),
        (*given.origins, *["generated"] * generated),
        tuple(layer.record for layer in traced.layers),
        top_classes(traced, found.outputs),
        notes=tuple(notes),
    )
    return traced, record


def run_cases(
    session: Session,
    executors: Executors,
    traced: TracedModel,
    cases: Mapping[int, Cases],
    folder: Path,
    progress: Progress,
) -> Run:
    session.selection = Selection([as_spec(traced.layers[position], own, folder) for position, own in cases.items()])
    session.start(executors, use_goldens=False)
    session.run_cases(executors, progress)
    return session.conclude(executors)


def finished(run: Run, traced: TracedModel, given: Given, record: ModelRecord, started: float) -> Run:
    run = replace(run, model=record, warnings=(*run.warnings, *warnings_of(traced, given, record)))
    return with_problems(replace(run, seconds=round(time.monotonic() - started, 2)))

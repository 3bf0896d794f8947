"""All that decides the verdicts of a run, apart from its cases and its flags."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from opconform.core.case import Tolerance
from opconform.execute.discovery import Source
from opconform.execute.origin import describe, file_digest, file_parts, option_parts, python_files, short_digest
from opconform.execute.serve import Loaded
from opconform.judge.deviations.reading import DeviationFile
from opconform.judge.goldens import Golden
from opconform.judge.origins import GOLDENS
from opconform.registry import plugins
from opconform.run.plan import Plan


def gate_origin(plan: Plan) -> dict[str, str]:
    origin = {"--strict": "given"} if plan.strict else {}
    if plan.update_baseline:  # then the file decides nothing, and each shard changes it
        return origin | {"--update-baseline": "given"}
    return origin | ({"the baseline": file_digest(plan.baseline)} if plan.baseline else {})


def plugins_origin() -> dict[str, str]:
    files = (file for module in plugins() if module.__file__ for file in python_files(Path(module.__file__)))
    return describe({f"{name}, of a plugin": file for name, file in file_parts(files).items()})


def goldens_origin(goldens: Mapping[str, Golden]) -> dict[str, str]:
    """Digest the goldens, without who confirmed them, which decides nothing."""
    lines = sorted(f"{id} {golden.inputs} {golden.output} {bool(golden.recorded)}" for id, golden in goldens.items())
    return {GOLDENS: short_digest("\n".join(lines))} if lines else {}


def backend_origin(
    source: Source, loaded: Loaded, tolerances: Sequence[Tolerance], deviations: Sequence[DeviationFile]
) -> dict[str, str]:
    """Describe a backend's code and options, its configured tolerances and its known deviations."""
    code = dict.fromkeys(file.resolve() for file in (*(python_files(source.file) if source.file else ()), *loaded.code))
    stated = "; ".join(map(str, tolerances))
    texts = [json.dumps(file.document.plain()) for file in deviations]
    parts = {
        "the configured tolerance": stated,
        "the known deviations": short_digest(*texts) if texts else "",
        **({} if source.is_c else option_parts(source.options)),  # C tells what came of its options
        **{name.replace("file", "module", 1): file for name, file in file_parts(code).items()},
        **loaded.origin,
    }
    return {name: value for name, value in describe(parts).items() if value}

"""All that decides the verdicts of a run, apart from its cases and its flags."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from opconform.core.case import Tolerance
from opconform.execute.discovery import Source
from opconform.execute.origin import describe, file_digest, file_parts, option_parts, python_files, short_digest
from opconform.execute.serve import Loaded
from opconform.judge.goldens import Golden
from opconform.judge.origins import GOLDENS
from opconform.run.plan import Plan
from opconform.spec.document import listed, load_document


def gate_origin(plan: Plan) -> dict[str, str]:
    origin = {"--strict": "given"} if plan.strict else {}
    if plan.update_baseline:  # then the file decides nothing, and each shard changes it
        return origin | {"--update-baseline": "given"}
    return origin | ({"the baseline": file_digest(plan.baseline)} if plan.baseline else {})


def goldens_origin(goldens: Mapping[str, Golden]) -> dict[str, str]:
    """Who confirmed them decides nothing."""
    lines = sorted(f"{id} {golden.inputs} {golden.output} {bool(golden.recorded)}" for id, golden in goldens.items())
    return {GOLDENS: short_digest("\n".join(lines))} if lines else {}


def backend_origin(
    source: Source, loaded: Loaded, tolerances: Sequence[Tolerance], deviations: Sequence[Path]
) -> dict[str, str]:
    """With its configured tolerances, and its files of known deviations."""
    code = dict.fromkeys(file.resolve() for file in (*(python_files(source.file) if source.file else ()), *loaded.code))
    stated = "; ".join(f"{name} {value}" for each in tolerances for name, value in each.stated().items())
    texts = [text for file in deviations for text in _deviation_texts(file)]
    parts = {
        "the configured tolerance": stated,
        "the known deviations": short_digest(*texts) if texts else "",
        **({} if source.is_c else option_parts(source.options)),  # C tells what came of its options
        **{name.replace("file", "module", 1): file for name, file in file_parts(code).items()},
        **loaded.origin,
    }
    return {name: value for name, value in describe(parts).items() if value}


def _deviation_texts(path: Path) -> Iterator[str]:
    """Of a file that is known to be valid, and of those that it includes."""
    root = load_document(path)
    yield json.dumps(root.plain())
    if included := root.fields("a file of deviations").get("include"):
        yield from (text for node in listed(included) for text in _deviation_texts(path.parent / str(node.value)))

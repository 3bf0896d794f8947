"""Reading a results file back."""

import json
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from opconform.core.result import FORMAT, Run
from opconform.errors import UserError
from opconform.run.report_files import latest

MAX_BYTES = 2**30


def read_run(path: Path) -> Run:
    if (earlier := latest(path)) != path:
        raise UserError(f"{path}: the run that was to write it has not finished; the one before is in {earlier}")
    try:
        if path.stat().st_size > MAX_BYTES:
            raise UserError(f"{path}: the file is larger than the limit of 1 GiB; split the run")
        content = json.loads(path.read_bytes())
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", 1)
        raise UserError(
            f"{path}:{line}: the file is cut short, or is not JSON; run opconform again to write it"
        ) from None
    if not isinstance(content, dict) or not isinstance(content.get("format"), int):
        raise UserError(f"{path}:1: this is not a results file; `opconform run --json FILE` writes one")
    if content["format"] > FORMAT:
        raise UserError(
            f"{path}:1: these results have format {content['format']}, newer than {FORMAT}; upgrade opconform"
        )
    try:
        run = TypeAdapter(Run).validate_python(content)
    except ValidationError as error:
        first = error.errors()[0]
        raise UserError(
            f"{path}: the results are damaged at {'.'.join(map(str, first['loc']))}: {first['msg']}"
        ) from None
    specs, backends = {spec.name for spec in run.specs}, {backend.name for backend in run.backends}
    for result in run.results:
        if result.backend not in backends or result.case.partition("/")[0] not in specs:
            raise UserError(f"{path}: the results are damaged: the spec or the backend of {result.case} is not listed")
    return run

"""What the suite and the diagnosis make of faults from public bug reports. docs/project/catch-rate.md has the method.

Usage: python benchmarks/blind_trial.py [FAULT.py]...
"""

import runpy
import sys
from collections.abc import Iterator
from pathlib import Path

from opconform import api

FAULTS = Path(__file__).parent.parent / "tests/reported"


def account(path: Path, run: api.Run) -> Iterator[str]:
    """Put what the fault's author says of it beside what a user would read."""
    fault = runpy.run_path(str(path))
    yield f"## {path.stem}: {'caught' if run.findings else 'MISSED'}"
    yield f"trigger:   {fault['TRIGGER']}"
    yield f"mechanism: {fault['MECHANISM']}"
    for finding in run.findings:
        yield f"- {finding.count} {finding.status} of {', '.join(finding.ops)}: {finding.cause or '(no cause)'}"
        if finding.smallest:
            yield f"    smallest: {finding.smallest.parameters}"


def main(paths: list[Path]) -> None:
    caught = 0
    for path in paths:
        run = api.run("built-in", "built-in-invalid", backends=path)
        caught += bool(run.findings)
        print("\n".join(account(path, run)), end="\n\n", flush=True)
    print(f"{caught} of {len(paths)} caught")


if __name__ == "__main__":
    main([Path(argument) for argument in sys.argv[1:]] or sorted(FAULTS.glob("*.py")))

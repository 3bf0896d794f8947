"""Writing a selection of cases as C: which cases, which expected values, and where the files go."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from opconform.errors import UserError
from opconform.execute.executors import Executors
from opconform.explain.export import Check, Settings, c
from opconform.files import write_all
from opconform.generate.cases import generate_case
from opconform.judge.expected import Expectations
from opconform.run.backends import start_backends
from opconform.run.export import Exported
from opconform.run.one_case import find_case, terms_of
from opconform.run.plan import Plan
from opconform.run.results import run_all
from opconform.run.selection import select_specs, stored_goldens
from opconform.text import counted


def export_c(text: str | None, plan: Plan, output: Path, *, force: bool = False) -> Exported:
    """Write one case, or else the plan's selection, to a folder or a .c file. The plan has at most one backend."""
    id = find_case(text, plan.spec_paths())[0].id if text else None
    specs = select_specs(plan.spec_paths(), id or plan.select)
    templates = [template for spec in specs for template in spec.templates if id in (None, template.id)]
    goldens = stored_goldens(specs)
    terms, misalign, notes = terms_of(plan), plan.misalign, []
    details: Mapping[str, str] = {}
    if plan.backends:  # the run settles the variant of its profile
        with Executors(plan.jobs) as executors:
            backends, (record,) = start_backends(executors, plan)
            (results,) = run_all(executors, backends, templates, goldens)
        terms, misalign, details = terms_of(plan, results.backend), "misalign" in record.details, record.details
        statuses = Counter(result.status for result in results.results)
        notes.append(f"On {record.name}: {', '.join(f'{count:,} {status}' for status, count in statuses.items())}")
    cases = map(generate_case, templates)
    checks = [
        Check(case, () if case.reject else terms.standards(Expectations(case, goldens.get(case.id)))) for case in cases
    ]
    is_file = output.suffix.lower() == ".c"
    try:
        contents = c.FORMATS["c"](checks, Settings(output.name if is_file else "", misalign=misalign, details=details))
    except NotImplementedError as error:
        raise UserError(f"cannot export as C: {error}") from None
    files = {(output.parent if is_file else output) / name: content for name, content in contents.items()}
    files = {path: content for path, content in files.items() if not _is_there(path, content)}
    write_all(files, force=force)
    return Exported(
        list(files), [f"{counted(len(checks), 'case')}, with the values of profile {terms.profile}", *notes]
    )


def _is_there(path: Path, content: bytes) -> bool:
    """Say whether this is the header and is there already: reproducers in one folder share it."""
    return path.name == c.HEADER and path.is_file() and path.read_bytes() == content

"""Which cases a plan runs."""

import codecs
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opconform.errors import UserError
from opconform.execute.executors import Executors, Workers
from opconform.generate.suite import Spec, load_spec
from opconform.generate.template import CaseTemplate
from opconform.judge.goldens import Golden, read_goldens
from opconform.run.golden_files import GoldenFiles
from opconform.run.plan import Plan
from opconform.spec.suite import find_specs, narrow
from opconform.text import counted

_FEW_SPECS = 16  # they load before an executor has started


@dataclass(frozen=True)
class Selection:
    specs: Sequence[Spec] = ()  # with only the selected cases
    digest: str = ""  # of the cases before sharding, to tell shards of different suites apart
    unsharded: Sequence[Spec] = ()  # if this is a shard

    @property
    def templates(self) -> list[CaseTemplate]:
        return [template for spec in self.specs for template in spec.templates]


def select(plan: Plan, executors: Executors | None = None) -> Selection:
    specs = select_specs(plan.spec_paths(), plan.select, executors)
    if plan.only is not None and not (specs := _keep(specs, plan.only)):
        raise UserError("none of the cases that failed last time is among these; run without --last-failed")
    ids = [template.id for spec in specs for template in spec.templates]
    if plan.shard is None:
        return Selection(specs)
    index, count = plan.shard
    if index > len(ids):
        raise UserError(
            f"shard {index}/{count} is empty, as the selection has {counted(len(ids), 'case')}; use fewer shards"
        )
    # Dealt out in turn, so that each shard gets its share of every spec, cheap or costly.
    return Selection(_keep(specs, frozenset(ids[index - 1 :: count])), _digest(specs, ids), specs)


def select_specs(
    paths: Sequence[Path], texts: str | Sequence[str] = (), executors: Executors | None = None
) -> list[Spec]:
    """The specs that have a case whose id contains one of `texts`, with only those cases. Each text must find one."""
    texts = [texts] if isinstance(texts, str) else list(texts) or [""]
    files = find_specs(paths)
    wanted = {file for text in texts for file in narrow(files, text)}
    tasks = [(file, texts) for file in files if file in wanted]
    if executors and executors.jobs > 1 and len(tasks) > _FEW_SPECS:
        answers = dict(executors.map(_try_loading, tasks))
        loaded = [answers[position] for position in range(len(tasks))]
    else:
        loaded = [load_spec(*task) for task in tasks]
    specs = []
    for spec in loaded:
        if isinstance(spec, UserError):
            raise spec  # the first in order, whichever executor was quickest
        specs += [spec] if spec.templates else []
    for text in texts:
        if not any(text in template.id for spec in specs for template in spec.templates):
            raise UserError(f"no case's id contains '{text}'; `opconform list cases` shows the ids")
    return specs


def _try_loading(workers: Workers, task: tuple[Path, Sequence[str]]) -> Spec | UserError:
    try:
        return load_spec(*task)
    except UserError as error:
        return error


def stored_goldens(specs: Sequence[Spec]) -> dict[str, Golden]:
    files = GoldenFiles()
    return {id: golden for spec in specs for id, golden in read_goldens(files.to_read(spec.path)).goldens.items()}


def _keep(specs: Sequence[Spec], ids: frozenset[str]) -> list[Spec]:
    kept = (
        replace(spec, templates=tuple(template for template in spec.templates if template.id in ids)) for spec in specs
    )
    return [spec for spec in kept if spec.templates]


def _digest(specs: Sequence[Spec], ids: Sequence[str]) -> str:
    """An explicit case's id says nothing of its content, so the files count too, line endings aside."""
    digest = hashlib.sha256("\n".join(ids).encode(errors="backslashreplace"))
    for spec in specs:
        digest.update(spec.path.read_bytes().removeprefix(codecs.BOM_UTF8).replace(b"\r", b""))
        for tensor in (
            x
            for template in spec.templates
            for x in (*template.case.inputs, template.case.output)
            if x.data is not None
        ):
            digest.update(tensor.values.tobytes())
    return digest.hexdigest()[:12]

"""Mutation fuzzing of all that opconform reads from users, in this process. docs/guides/fuzzing.md has the method.

python benchmarks/fuzz_readers.py spec --time 300
python benchmarks/fuzz_readers.py model --time 300 [MODEL]...
python benchmarks/fuzz_readers.py values --time 300 MODEL...
"""

import random
import re
import resource
import shutil
import signal
import struct
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from io import BytesIO
from itertools import product, takewhile
from pathlib import Path
from typing import Self
from unittest.mock import patch

import click
import numpy as np
import soundfile
from PIL import Image

from opconform import api, ops
from opconform.core.case import Case
from opconform.core.result import Run
from opconform.errors import HarnessFault, UserError
from opconform.execute.executors import Answer, Executors, Item, Workers
from opconform.files import write_all
from opconform.formats import onnx, tflite
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template
from opconform.generate.suite import load_specs
from opconform.judge.expected import Expectations
from opconform.model.check import Request, check_model, prepare
from opconform.model.dumps import check_dumps
from opconform.model.inputs import Given
from opconform.model.source import open_model
from opconform.run.plan import Plan
from opconform.spec.suite import find_specs
from opconform.spec.write import npy_bytes, spec_text

MOST_SECONDS = 20  # of CPU time for one file
MOST_BYTES = 6 * 2**30  # of address space
_TIMEOUT = 5.0
_MEDIA = (".png", ".jpg", ".wav")
Mutate = Callable[[bytes, Sequence[bytes], random.Random], bytes]
Trial = tuple[Callable[[Path], None], dict[str, bytes]]  # a reader, and files by name; it gets the first
COMPUTED_ELEMENTS = 200_000  # larger cases are read and checked, and not computed

_TOKEN = re.compile(rb"[\w.+-]+")
_NUMBERS = (
    b"0 1 2 3 7 -1 -2 -0 255 -129 32768 65536 16777216 16777217 2147483647 -2147483648 9223372036854775807 "
    b"99999999999999999999 0.5 -1.5 1e-45 1.2e-38 1e-20 1e20 3.4e38 -3.4e38 1e39 1e999 "
    b".inf -.inf .nan 0x10 0..3 1..999 1..999999"
).split()
_STRUCTURES = [
    *b"[] {} [[]] [0] [1,1,1,1,1,1,1] [[0,0]] {a:1} ~ '' true &a *a <<: !!binary ? | --- , : #".split(),
    b"\t",
]
_WORDS = (0, 1, 2, 3, 4, 7, 8, 255, 2**15, 2**16, 2**24, 2**31 - 1, 2**31, 2**32 - 2, 2**32 - 1, 0x7FC00000, 0x7F7FFFFF)


def small_cases() -> list[Case]:
    templates = (fuzz_template(op, 0, number) for op in ops.operators().values() for number in range(40))
    return [generate_case(template) for template in templates if template.case.elements <= 300]


def seed_specs() -> list[bytes]:
    """The suite, with each matrix cut down to a quick cover; and explicit cases of every operator."""
    suite = [re.sub(rb"(?m)^(cover:|#).*\n", b"", path.read_bytes()) for path in find_specs([])]
    quick = [text + b"cover: 1\n" if b"matrix:" in text else text for text in suite]
    return quick + [spec_text([case]).encode() for case in small_cases()]


def seed_models() -> list[bytes]:
    models = []
    for case, format in product(small_cases(), (tflite, onnx)):
        with suppress(NotImplementedError):
            models.append(format.to_model(case).content)
    return models


def value_files(model: Path) -> dict[str, bytes]:
    """Make a model's first input and each layer's output in every form, by the names of their files."""
    traced, _ = prepare(InProcess(), open_model(model), Given(may_go_on=False), _TIMEOUT)
    values = {f"dumps/{position}": visits[0].results[0] for position, visits in traced.trace.visits.items()}
    files: dict[str, bytes] = {}
    for stem, x in {**values, "x": traced.trace.inputs[0][0]}.items():
        text = "\r\n".join(f"out[{place}] = {each}" for place, each in enumerate(x.flat))
        files |= {f"{stem}.npy": npy_bytes(x), f"{stem}.bin": x.tobytes(), f"{stem}.txt": text.encode()}
    writers: dict[str, Callable[[BytesIO], object]] = {
        "x.npz": lambda file: np.savez_compressed(file, traced.trace.inputs[0][0]),
        "x.png": lambda file: Image.linear_gradient("L").resize((9, 9)).save(file, "PNG"),
        "x.jpg": lambda file: Image.linear_gradient("L").resize((9, 9)).save(file, "JPEG"),
        "x.wav": lambda file: soundfile.write(file, np.linspace(-1, 1, 40), 8000, format="WAV"),
    }
    for name, write in writers.items():
        write(file := BytesIO())
        files[name] = file.getvalue()
    return files


def mutate_spec(text: bytes, seeds: Sequence[bytes], rng: random.Random) -> bytes:
    """Mostly one number or word for another, which leaves the YAML sound and so reaches the checks behind it."""
    tokens, other = list(_TOKEN.finditer(text)), rng.choice(seeds)
    numbers = [token for token in tokens if token[0][-1:].isdigit() and not token[0][:1].isalpha()]
    lines, kind = text.splitlines(keepends=True), rng.random()
    if kind < 0.5 and numbers:
        token = rng.choice(numbers)
        return text[: token.start()] + rng.choice(_NUMBERS) + text[token.end() :]
    if kind < 0.75 and tokens:
        token = rng.choice(tokens)
        return (
            text[: token.start()] + rng.choice(rng.choice((_STRUCTURES, _TOKEN.findall(other)))) + text[token.end() :]
        )
    if kind < 0.95:
        start = rng.randint(0, len(lines))
        lines[start : start + rng.randint(0, 1)] = rng.sample(other.splitlines(keepends=True), rng.randint(0, 1))
        return b"".join(lines)
    return mutate_bytes(text, seeds, rng)


def mutate_bytes(content: bytes, seeds: Sequence[bytes], rng: random.Random) -> bytes:
    """A flatbuffer's offsets, counts and shapes are aligned words."""
    at, kind = rng.randint(0, len(content)), rng.random()
    if kind < 0.03:
        return content[:at]
    if kind < 0.6:
        at, patch = at // 4 * 4, struct.pack("<I", rng.choice(_WORDS))
    elif kind < 0.9:
        patch = bytes([rng.randrange(rng.choice((32, 256)))])
    else:
        patch = rng.choice(seeds)[at : at + rng.randint(1, 32)]
    return content[:at] + patch + content[at + len(patch) :]


def read_spec(path: Path) -> None:
    loaded = (template for spec in load_specs(path) for template in spec.templates)
    templates = [template for template in loaded if template.case.elements <= COMPUTED_ELEMENTS]
    for template in templates[:: len(templates) // 12 + 1]:
        compute(generate_case(template))


class InProcess(Executors):
    """It runs tasks here, where their faults show. The runtimes still have processes of their own."""

    workers = Workers()

    def __enter__(self) -> Self:
        return self

    def map(self, task: Callable[[Workers, Item], Answer], items: Iterable[Item]) -> Iterator[tuple[int, Answer]]:
        return enumerate(task(self.workers, item) for item in items)


def read_model(path: Path) -> None:
    """Check a model on the reference and on its format's runtime, and render the reports."""
    backends = ["numpy", "onnxruntime" if path.suffix == ".onnx" else "tflite"]
    plan = Plan(backends=backends, jobs=1, timeout=_TIMEOUT, shrink_time=0)
    render(check_model(Request(path), plan, path.parent, lambda done, total: None), path.parent)


def read_values(model: Path, path: Path) -> None:
    """Judge a folder of dumps, of which this is one, or with this input."""
    folder = path.parent if path.parent.name == "dumps" else path.parent / "dumps"
    request = Request(
        model, [str(each) for each in folder.parent.glob("x.*")], scaling="-1..1" * (path.suffix in _MEDIA)
    )
    try:
        run = check_dumps(request, folder, Plan(jobs=1, timeout=_TIMEOUT), folder.parent, lambda done, total: None)
    finally:
        InProcess.workers.stop()  # the next device has the same name
        InProcess.workers = Workers()
    render(run, folder.parent)


def render(run: Run, folder: Path) -> None:
    for kind in ("json", "html", "junit", "markdown", "terminal"):
        api.write_report(run, kind, folder / f"report.{kind}")


def compute(case: Case) -> None:
    for expected in () if case.reject else Expectations(case).golden:
        _ = expected.bound if expected.tensor.is_float else expected.values


def _too_slow(*_: object) -> None:
    raise TimeoutError(f"more than {MOST_SECONDS} s")


def outcome_of(read: Callable[[Path], None], path: Path) -> str:
    """`read`, `refused`, or the kind of fault and the last line of opconform that it passed."""
    signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
    try:
        read(path)
    except Exception as error:
        if isinstance(error, UserError) and not isinstance(error, HarnessFault):
            return "refused"
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "opconform" in frame.filename or frame is frames[0]][-1]
        return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def mutated(content: bytes, corpus: Sequence[bytes], rng: random.Random, mutate: Mutate = mutate_bytes) -> bytes:
    for _ in range(rng.choice((1, 1, 1, 2, 2, 4))):
        content = mutate(content, corpus, rng)
    return content


def spec_trials(files: Sequence[Path], rng: random.Random) -> Iterator[Trial]:
    corpus = seed_specs() + [file.read_bytes() for file in files]
    while True:
        yield read_spec, {"mutant.yaml": mutated(rng.choice(corpus), corpus, rng, mutate_spec)}


def model_trials(files: Sequence[Path], rng: random.Random) -> Iterator[Trial]:
    """Half of the trials are of the given models, if there are any."""
    drawn, given = seed_models(), [file.read_bytes() for file in files]
    while True:
        seed = rng.choice(rng.choice((drawn, given or drawn)))
        yield read_model, {f"mutant.{'tflite' if seed[4:8] == b'TFL3' else 'onnx'}": mutated(seed, drawn, rng)}


def value_trials(files: Sequence[Path], rng: random.Random) -> Iterator[Trial]:
    """Of a model's input and dumps, some are missing, and one is damaged."""
    by_model = {model: value_files(model) for model in files}
    while True:
        model = rng.choice(files)
        names = rng.sample(sorted(by_model[model]), len(by_model[model]))
        kept = {name.partition(".")[0]: name for name in names[: rng.randint(4, len(names))]}.values()
        damaged, *others = sorted(kept, key=lambda name: rng.random() - name.startswith("x") / 2)
        mutate: Mutate = mutate_spec if damaged.endswith(".txt") else mutate_bytes
        content = mutated(by_model[model][damaged], [b"1 2.5e3 nan\n0xff -inf\n"], rng, mutate)
        yield partial(read_values, model), {damaged: content, **{name: by_model[model][name] for name in others}}


@click.command()
@click.argument("reader", type=click.Choice(["spec", "model", "values"]))
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--time", "seconds", default=300.0, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("-o", "--output", "folder", type=click.Path(path_type=Path), default=Path("opconform-report/readers"))
def main(reader: str, files: Sequence[Path], seconds: float, seed: int, folder: Path) -> None:
    """Feed mutated files to a reader, and save the first of each kind of fault. FILES are further seeds."""
    trials = {"spec": spec_trials, "model": model_trials, "values": value_trials}[reader](files, random.Random(seed))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    outcomes: Counter[str] = Counter()
    started = time.monotonic()
    with patch("opconform.model.check.Executors", InProcess), patch("opconform.model.dumps.Executors", InProcess):
        for read, contents in takewhile(lambda _: time.monotonic() - started < seconds, trials):
            with tempfile.TemporaryDirectory() as scratch, warnings.catch_warnings(action="error"):  # they are noise
                write_all({Path(scratch, name): content for name, content in contents.items()}, force=True)
                outcomes[outcome := outcome_of(read, Path(scratch, next(iter(contents))))] += 1
                if outcome not in ("read", "refused") and outcomes[outcome] == 1:
                    saved = shutil.copytree(scratch, folder / f"fault_{seed}_{outcomes.total()}", dirs_exist_ok=True)
                    click.echo(f"{saved}: {outcome}")
    InProcess.workers.stop()
    usage = resource.getrusage(resource.RUSAGE_SELF)
    click.echo(f"{outcomes.total():,} files in {time.monotonic() - started:.0f} s", nl=False)
    click.echo(f" ({usage.ru_utime + usage.ru_stime:.0f} s of CPU), peak memory {usage.ru_maxrss >> 10} MiB")
    for outcome, count in outcomes.most_common():
        click.echo(f"{count:>9,} {outcome}")
    sys.exit(1 if outcomes.keys() - {"read", "refused"} else 0)


if __name__ == "__main__":
    main()

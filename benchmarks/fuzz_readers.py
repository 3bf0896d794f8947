"""Mutation fuzzing of the spec reader and the model reader, in this process. docs/fuzzing.md has the method.

python benchmarks/fuzz_readers.py spec --time 300
python benchmarks/fuzz_readers.py model --time 300 [MODEL.tflite]...
"""

import random
import re
import resource
import signal
import struct
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import click
import numpy as np

from opconform import ops
from opconform.core.case import Case
from opconform.errors import UserError
from opconform.formats.tflite import to_model
from opconform.generate.cases import generate_case
from opconform.generate.fuzz import fuzz_template
from opconform.generate.suite import load_specs
from opconform.judge.expected import Expectations
from opconform.model.layers import find_layers, records
from opconform.model.source import open_model
from opconform.spec.suite import find_specs
from opconform.spec.write import spec_text

MOST_SECONDS = 20  # of CPU time for one file
MOST_BYTES = 3 * 2**30  # of address space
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
    for case in small_cases():
        with suppress(NotImplementedError):
            models.append(to_model(case).content)
    return models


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


def read_model(path: Path) -> None:
    """Zeros of the declared shapes stand in for the activations, which a runtime computes in a process of its own."""
    model = open_model(path)
    tensors = enumerate(model.graph.tensors)
    trace = {index: np.broadcast_to(np.zeros((), x.dtype), x.shape) for index, x in tensors if x.is_numeric}
    layers = find_layers(model, [trace])
    list(records(model, layers))
    for layer in layers:
        if layer.case and layer.case.elements <= COMPUTED_ELEMENTS // len(layers):
            compute(layer.fed(trace))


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
    except UserError:
        return "refused"
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        last = [frame for frame in frames if "opconform" in frame.filename or frame is frames[0]][-1]
        return f"{type(error).__name__} at {Path(last.filename).name}:{last.lineno}"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


@click.command()
@click.argument("reader", type=click.Choice(["spec", "model"]))
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--time", "seconds", default=300.0, show_default=True)
@click.option("--seed", default=0, show_default=True)
@click.option("-o", "--output", "folder", type=click.Path(path_type=Path), default=Path("opconform-report/readers"))
def main(reader: str, files: Sequence[Path], seconds: float, seed: int, folder: Path) -> None:
    """Feed mutated files to a reader, and save the first of each kind of fault. FILES are further seeds."""
    seeds, mutate, read, suffix = {
        "spec": (seed_specs, mutate_spec, read_spec, "yaml"),
        "model": (seed_models, mutate_bytes, read_model, "tflite"),
    }[reader]
    corpus, rng = seeds() + [file.read_bytes() for file in files], random.Random(seed)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, _too_slow)
    warnings.simplefilter("error")  # a user would see one as noise
    outcomes: Counter[str] = Counter()
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch:
        while time.monotonic() - started < seconds:
            content = rng.choice(corpus)
            for _ in range(rng.choice((1, 1, 1, 2, 2, 4))):
                content = mutate(content, corpus, rng)
            (path := Path(scratch, f"mutant.{suffix}")).write_bytes(content)
            outcomes[outcome := outcome_of(read, path)] += 1
            if outcome not in ("read", "refused") and outcomes[outcome] == 1:
                folder.mkdir(parents=True, exist_ok=True)
                (saved := folder / f"fault_{seed}_{outcomes.total()}.{suffix}").write_bytes(content)
                click.echo(f"{saved}: {outcome}")
    usage = resource.getrusage(resource.RUSAGE_SELF)
    click.echo(f"{outcomes.total():,} files in {time.monotonic() - started:.0f} s", nl=False)
    click.echo(f" ({usage.ru_utime + usage.ru_stime:.0f} s of CPU), peak memory {usage.ru_maxrss >> 10} MiB")
    for outcome, count in outcomes.most_common():
        click.echo(f"{count:>9,} {outcome}")
    sys.exit(1 if outcomes.keys() - {"read", "refused"} else 0)


if __name__ == "__main__":
    main()

"""Wrong versions of the kernels: mechanical mutants, and two catalogues of faults."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template

import yaml
from benchmarks.catch_rate.sources import Definition, Sources

HERE = Path(__file__).parent

_BINARY = {
    "<": "<=",
    "<=": "<",
    ">": ">=",
    ">=": ">",
    "==": "!=",
    "!=": "==",
    "&&": "||",
    "||": "&&",
    "+": "-",
    "-": "+",
    "*": "+",
    "/": "*",
    "%": "/",
    "<<": ">>",
    ">>": "<<",
    "&": "|",
    "+=": "-=",
    "-=": "+=",
    "*=": "+=",
    "/=": "*=",
    ">>=": "<<=",
}
_WORDS = {
    "fmin": "fmax",
    "fmax": "fmin",
    "floor": "ceil",
    "ceil": "floor",
    "floorf": "ceilf",
    "true": "false",
    "round": "rint",
    "roundf": "rintf",
    "false": "true",
    "opc_shift_half_up": "opc_shift_half_away",
    "opc_shift_half_away": "opc_shift_half_up",
}
_CAST = r"\((?:u?int\d*(?:_t)?|size_t|float|double)\)"
_STATEMENT = r"^ +(?!const |static |return|case |default|u?int\w* |double |float |bool |opc_\w+ \w)(\w.*;) *$"


@dataclass(frozen=True)
class Change:
    """`name` holds no line number, so it outlives edits elsewhere in the file."""

    name: str
    kind: str
    definition: Definition
    start: int
    end: int
    new: str

    def apply(self, text: str) -> str:
        return text[: self.start] + self.new + text[self.end :]


def mutants(sources: Sources) -> list[Change]:
    found, seen = [], Counter[str]()
    for definition in sources.computing:
        code, offset = definition.code, definition.start
        for kind, (start, end), new in sorted(_mutations(code), key=lambda mutation: mutation[1]):
            name = f"{definition.file} {definition.name}: {_in_context(code, start, end, new)}"
            seen[name] += 1
            name += f" ({seen[name]})" if seen[name] > 1 else ""
            found.append(Change(name, kind, definition, offset + start, offset + end, new))
    return found


def faults(sources: Sources) -> list[Change]:
    """The model-written catalogue."""
    by_kind = yaml.safe_load((HERE / "faults.yaml").read_bytes())
    return [_planted(sources, name, kind, *patch) for kind in by_kind for name, patch in by_kind[kind].items()]


def reported(sources: Sources) -> list[Change]:
    """The catalogue drawn from public bug reports."""
    catalogue, found = yaml.safe_load((HERE / "reported.yaml").read_bytes()), []
    for kind, entries in catalogue["faults"].items():
        for name, entry in entries.items():
            file, old, new = entry["patch"]
            found.append(_planted(sources, name, kind, file, old, Template(new).substitute(catalogue["conditions"])))
    return found


def equivalents() -> dict[str, str]:
    """The reason for each mutant that is held to change no output."""
    by_reason = yaml.safe_load((HERE / "equivalent.yaml").read_bytes())
    return {name: entry["reason"] for entry in by_reason for name in entry["mutants"]}


def _planted(sources: Sources, name: str, kind: str, file: str, old: str, new: str) -> Change:
    if sources.texts[file].count(old) != 1:
        raise ValueError(f"{name}: {file} must hold '{old}' exactly once")
    start = sources.texts[file].index(old)
    return Change(name, kind, sources.definition_at(file, start), start, start + len(old), new.replace("@", old))


def _mutations(code: str) -> Iterator[tuple[str, tuple[int, int], str]]:
    body = 0 if code.startswith("#") else code.index("{") if "{" in code else code.index("=")

    def each(pattern: str) -> Iterator[re.Match[str]]:
        return re.compile(pattern, re.M).finditer(code, body)

    for match in each(r"(?<= )[-+*/%<>=!&|]+(?=\s)"):
        if new := _BINARY.get(match[0]):
            yield "bound" if match[0] in ("<", "<=", ">", ">=") else "operator", match.span(), new
    for match in each(r"(?<![\w\]+-])[-!~](?=[\w(])"):
        yield "operator", match.span(), ""
    for match in each(r"\+\+|--"):
        yield "operator", match.span(), "--" if match[0] == "++" else "++"
    for match in each(rf"\b({'|'.join(_WORDS)})\b"):
        yield "operator", match.span(), _WORDS[match[0]]
    for match in each(r"\bU?INT\d+_M(IN|AX)\b"):
        yield "bound", match.span(), f"({match[0]} {'+' if match[1] == 'IN' else '-'} 1)"
    for match in each(r"(?<![\w.])(?<!\de-)\d+(?![\w.])"):
        for number in (int(match[0]) + 1, int(match[0]) - 1):
            yield "constant", match.span(), str(number) if number >= 0 else "(-1)"
    for match in each(r"(?<![\w.])(\d+\.\d+|\d+e-\d+)"):
        yield "constant", match.span(), str(2 * float(match[0]) or 1.0)
    for match in each(_CAST):
        yield "cast", match.span(), ""
    for match in each(_STATEMENT):
        if code[: match.start()].rstrip().endswith((";", "{", "}")):
            yield "statement", match.span(1), ";"


def _in_context(code: str, start: int, end: int, new: str) -> str:
    """The change, with up to two words to either side."""
    before = re.findall(r"(?:\S+ +){0,2}\S*$", code[:start].rpartition("\n")[2])[0]
    after = re.findall(r"^\S*(?: +\S+){0,2}", code[end:].partition("\n")[0])[0]
    return " ".join(f"{before}«{code[start:end]} → {new}»{after}".split())

"""The kernels' source text: its definitions, and which operators run each of them."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

_NOT_CODE = re.compile(r"""/\*.*?\*/|"[^"\n]*"|'.'""", re.S)
# The kernels' formatting is enough to go by: a definition starts in the first column, and only its last brace does too.
_DEFINITION = re.compile(r"^(?:#define .*|\w.*(?:\n+ .*)*(?:\n\}.*)?)", re.M)
_NAME = re.compile(r"#define (\w+)|(?!typedef|enum|extern)[^(=\[]*?(\w+)(?:\([^;]*\{|(?:\[\w*\])? =)")
_KERNEL = re.compile(r"^const opc_operator \w+ = \{.*?OPC_NAMES\((.*?)\).*?\.run = (\w+)", re.M | re.S)


@dataclass(frozen=True)
class Definition:
    """A function, a table or a macro."""

    file: str
    name: str
    start: int
    code: str  # with comments and strings blanked out

    @cached_property
    def words(self) -> frozenset[str]:
        """Its identifiers, other than members."""
        return frozenset(re.findall(r"(?<![.\w])(?<!->)[A-Za-z_]\w*", self.code))

    def is_visible_in(self, file: str) -> bool:
        return file == self.file or self.file.endswith(".h") or not self.code.startswith(("static", "#"))


class Sources:
    def __init__(self, folder: Path) -> None:
        self.texts: Mapping[str, str] = {p.name: p.read_text(encoding="utf-8") for p in sorted(folder.glob("*.[ch]"))}
        self._definitions = [found for file, text in self.texts.items() for found in _definitions(file, text)]
        self._run_by = {op: self._reached_from(run) for op, run in self._run_functions()}

    @property
    def computing(self) -> list[Definition]:
        """What some operator's `run` reaches. The rest only refuses invalid cases."""
        return [definition for definition in self._definitions if self.operators_of(definition)]

    def operators_of(self, definition: Definition) -> frozenset[str]:
        return frozenset(op for op, reached in self._run_by.items() if definition in reached)

    def definition_at(self, file: str, offset: int) -> Definition:
        return next(d for d in self._definitions if d.file == file and d.start <= offset < d.start + len(d.code))

    def units_with(self, definition: Definition) -> set[str]:
        """The `.c` files whose object code holds the definition."""
        if definition.file.endswith(".c"):
            return {definition.file}
        users = [user for user in self._definitions if user != definition and definition.name in user.words]
        return {unit for user in users for unit in self.units_with(user)}

    def _run_functions(self) -> Iterator[tuple[str, Definition]]:
        for file, text in self.texts.items():
            for names, function in _KERNEL.findall(text):
                (run,) = (d for d in self._definitions if (d.file, d.name) == (file, function))
                yield from ((op, run) for op in re.findall(r"\w+", names))

    def _reached_from(self, root: Definition) -> set[Definition]:
        reached, waiting = {root}, [root]
        while waiting:
            user = waiting.pop()
            used = {d for d in self._definitions if d.name in user.words and d.is_visible_in(user.file)}
            waiting += used - reached
            reached |= used
        return reached


def _definitions(file: str, text: str) -> Iterator[Definition]:
    code = _NOT_CODE.sub(lambda match: re.sub(r".", " ", match[0]), text)
    for match in _DEFINITION.finditer(code):
        if name := _NAME.match(match[0]):
            yield Definition(file, name[1] or name[2], match.start(), match[0])

"""YAML as a tree that remembers its lines, within limits.

Scalars stay text until a model says what they are. So `1e-3` is a number where a number is due, and `no` or `007`
is a name where a name is.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import repeat
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from opconform.core.dtypes import DTYPES, LACKING
from opconform.errors import UserError, suggestion
from opconform.ops.parameters import words_of

MAX_BYTES = 4 * 2**20  # also with every alias written out
MAX_DEPTH = 32
MAX_TEXT = 255  # characters of one key or value, so that any message may quote it

Model = TypeVar("Model", bound=BaseModel)
NESTED = object()  # annotates a field that `read` hands on as a Node
_NULLS = ("", "~", "null", "Null", "NULL")
_STANDARD_TAGS = "tag:yaml.org,2002:"  # what !! stands for
_TOO_DEEP = f"this is nested deeper than the limit of {MAX_DEPTH} levels; flatten it"
_NO_BREAK_SPACE = "\xa0"  # comes with text that is pasted from a web page
_NO_BREAK_SPACE_FIX = "there is a no-break space here; replace it with a plain one"
_QUOTED = 60  # characters
_TAB_IN_INDENT = re.compile(rb"[ \0-]*\t")  # the zero bytes are UTF-16's


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    path: Path
    line: int
    size: int = 1  # about the fewest characters that spell it without aliases
    depth: int = 0

    def error(self, message: str) -> UserError:
        return UserError(f"{self.path}:{self.line}: {message}")

    def find(self, *steps: str | int) -> "Node":
        """The node at the end of these keys and indices, or the last one on the way that exists."""
        node = self
        for step in steps:
            children: Any = dict(enumerate(node.value)) if isinstance(node.value, list) else node.value
            if not isinstance(children, dict) or step not in children:
                break
            node = children[step]
        return node

    def fields(self, what: str) -> "dict[str, Node]":
        if not isinstance(self.value, dict):
            raise self.error(f"{what} is {self.quote()}; it takes `key: value` entries")
        return self.value

    def items(self, what: str) -> "list[Node]":
        if not isinstance(self.value, list):
            raise self.error(f"{what} is {self.quote()}; it takes a list, in [ ] or with - before each entry")
        return self.value

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        return [node.plain() for node in self.value] if isinstance(self.value, list) else self.value

    def quote(self) -> str:
        """The value as it might have been typed, cut to fit a message."""
        if self.value is None:
            return "empty"
        return repr(_cut(self.value)) if isinstance(self.value, str) else _cut(self._spelled(_QUOTED))

    def spelled(self) -> str:
        """The value on one line, as it might have been typed."""
        return self._spelled(MAX_TEXT)

    def misfit(self, name: str, kind: Any, takes: str | None) -> UserError:
        """The error for a value that is not of this kind, with the nearest of the kind's words."""
        spelling = {word.lower(): word for word in words_of(kind)}
        if str(self.value).lower() in LACKING and not spelling.keys().isdisjoint(DTYPES):
            return self.error(f"{name} is {self.quote()}, a type that opconform lacks here; it takes {takes}")
        near = get_close_matches(self.value.lower(), spelling, n=1) if isinstance(self.value, str) else []
        hint = f"did you mean '{spelling[near[0]]}'? It" if near else "it"
        return self.error(f"{name} is {self.quote()}; {hint} takes {takes}")

    def _spelled(self, room: int) -> str:
        """Stops soon after `room` characters, however large the value."""
        if not isinstance(self.value, list | dict):
            return self.value or "null"
        keys = (f"{key}: " for key in self.value) if isinstance(self.value, dict) else repeat("")
        text = ""
        for key, child in zip(keys, self.value.values() if isinstance(self.value, dict) else self.value, strict=False):
            if len(text) > room:
                break
            text += f"{text and ', '}{key}{child._spelled(room - len(text))}"
        return f"{{{text}}}" if isinstance(self.value, dict) else f"[{text}]"


def load_document(path: Path) -> Node:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    if len(content) > MAX_BYTES:
        raise UserError(
            f"{path}:1: the file is larger than the limit of {MAX_BYTES >> 20} MiB; move data to .npy files"
        )
    try:
        return _compose(yaml.parse(content, yaml.CSafeLoader), path)
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, path, content) from None
    except yaml.reader.ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        raise UserError(f"{path}:{line}: this is not text ({error.reason}); save the file as UTF-8") from None


def read(model: type[Model], node: Node, what: str, noun: str = "key") -> Model:
    """Check one level of the tree. A field's description says what it takes, and nested models are read in turn."""
    fields = node.fields(what)
    require_known(fields, model.model_fields, what, noun)
    nested = {name for name, field in model.model_fields.items() if NESTED in field.metadata}
    try:
        return model.model_validate(
            {name: child if name in nested else child.plain() for name, child in fields.items()}
        )
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][0])
        field = model.model_fields[name]
        if name not in fields:
            raise node.error(f"{what} needs '{name}': {field.description}") from None
        raise fields[name].misfit(name, field.annotation, field.description) from None


def listed(node: Node) -> list[Node]:
    """One value stands for a list of one."""
    return node.value if isinstance(node.value, list) else [node]


def require_known(fields: dict[str, Node], known: Iterable[str], what: str, noun: str) -> None:
    for name, child in fields.items():
        if name not in known:
            fix = "put a space after the colon" if name.partition(":")[0] in known else suggestion(name, known)
            fix = _NO_BREAK_SPACE_FIX if _NO_BREAK_SPACE in name else fix
            raise child.error(f"{what} has no {noun} {_cut(name)!r}; {fix}")


def _cut(text: str) -> str:
    return text if len(text) <= _QUOTED else text[: _QUOTED - 3] + "..."


def _compose(events: Iterator[yaml.Event], path: Path) -> Node:
    anchors: dict[str, Node] = {}

    def compose(event: Any, depth: int) -> Node:
        node = Node(None, path, event.start_mark.line + 1)
        if (tag := getattr(event, "tag", None)) and not tag.startswith(_STANDARD_TAGS):
            raise node.error(f"YAML takes {_cut(tag)!r} for a tag, which would be dropped; put the value in quotes")
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise node.error(f"*{event.anchor} refers to nothing above it; define &{event.anchor} first")
            target = anchors[event.anchor]
            node.value, node.size, node.depth = target.value, target.size, target.depth
        elif isinstance(event, yaml.ScalarEvent):
            node.value = None if event.implicit[0] and event.value in _NULLS else event.value
            node.size += len(event.value)
            if len(event.value) > MAX_TEXT:
                raise node.error(
                    f"{node.quote()} is longer than the limit of {MAX_TEXT} characters; "
                    "shorten it, or if it is a list, put it in [ ] with commas"
                )
        elif depth <= MAX_DEPTH:
            children, node.size = [], 2
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                children.append(child := compose(inner, depth + 1))
                node.size, node.depth = node.size + child.size, max(node.depth, child.depth + 1)
                if node.size > MAX_BYTES:
                    raise child.error(f"aliases expand the file past the limit of {MAX_BYTES >> 20} MiB; use fewer")
            node.value = children if isinstance(event, yaml.SequenceStartEvent) else _pair(children)
        if depth + node.depth > MAX_DEPTH:
            raise node.error(_TOO_DEEP)
        if event.anchor:
            anchors[event.anchor] = node
        return node

    documents = [compose(next(events), 0) for event in events if isinstance(event, yaml.DocumentStartEvent)]
    documents = [document for document in documents if document.value is not None]
    if len(documents) > 1:
        raise documents[1].error("a second YAML document starts here; give it a file of its own")
    return documents[0] if documents else Node(None, path, 1)


def _pair(children: list[Node]) -> dict[str, Node]:
    fields: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key.value, str):
            raise key.error(f"a key is {key.quote()}; it must be a name")
        name = key.value.lower()
        if name == "<<":
            for source in listed(value):
                merged = source.fields("what << merges") | merged
        elif name in fields:
            raise key.error(f"'{name}' is repeated, from line {fields[name].line}; keep one of them")
        else:
            fields[name] = Node(value.value, key.path, key.line, value.size, value.depth)  # blame the key's line
    return merged | fields


def _syntax_error(error: yaml.MarkedYAMLError, path: Path, content: bytes) -> UserError:
    line = error.problem_mark.line if error.problem_mark else 0
    lines = content.split(b"\n")[: line + 1]
    if any(map(_TAB_IN_INDENT.match, lines[line:])):
        return UserError(f"{path}:{line + 1}: YAML allows no tab here; indent with spaces")
    for number, text in enumerate(lines[-2:], max(len(lines) - 1, 1)):  # the parser may notice a line late
        if text.startswith(b"```"):
            return UserError(f"{path}:{number}: ``` is Markdown, not YAML; remove such lines")
        if _NO_BREAK_SPACE.encode() in text.partition(b"#")[0]:
            return UserError(f"{path}:{number}: {_NO_BREAK_SPACE_FIX}")
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
        return UserError(f"{path}:{line + 1}: {_TOO_DEEP}")
    opened = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return UserError(f"{path}:{line + 1}: not valid YAML: {error.problem}{opened}; check indents, colons and brackets")

"""YAML as a tree that remembers its lines, within limits.

Scalars stay text until a model says what they are. So `1e-3` is a number where a number is due, and `no` or `007`
is a name where a name is.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ValidationError

from opconform.errors import UserError, suggestion

MAX_BYTES = 4 * 2**20
MAX_DEPTH = 32
MAX_NODES = 2**21  # with every alias expanded

Model = TypeVar("Model", bound=BaseModel)
NESTED = object()  # annotates a field that `read` hands on as a Node
_NULLS = ("", "~", "null", "Null", "NULL")


@dataclass(slots=True)
class Node:
    value: "str | list[Node] | dict[str, Node] | None"
    path: Path
    line: int
    size: int = 1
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
        text = repr(self.value) if isinstance(self.value, str) else str(self.plain()).replace("'", "")
        return text if len(text) <= 60 else text[:57] + "..."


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
        takes = model.model_fields[name].description
        if name not in fields:
            raise node.error(f"{what} needs '{name}': {takes}") from None
        raise fields[name].error(f"{name} is {fields[name].quote()}; it takes {takes}") from None


def require_known(fields: dict[str, Node], known: Iterable[str], what: str, noun: str) -> None:
    for name, child in fields.items():
        if name not in known:
            raise child.error(f"{what} has no {noun} '{name}'; {suggestion(name, known)}")


def _compose(events: Iterator[yaml.Event], path: Path) -> Node:
    anchors: dict[str, Node] = {}

    def compose(event: Any, depth: int) -> Node:
        node = Node(None, path, event.start_mark.line + 1)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise node.error(f"*{event.anchor} refers to nothing above it; define &{event.anchor} first")
            target = anchors[event.anchor]
            node.value, node.size, node.depth = target.value, target.size, target.depth
        elif isinstance(event, yaml.ScalarEvent):
            node.value = None if event.implicit[0] and event.value in _NULLS else event.value
        elif depth <= MAX_DEPTH:
            children = []
            while not isinstance(inner := next(events), yaml.CollectionEndEvent):
                children.append(child := compose(inner, depth + 1))
                node.size, node.depth = node.size + child.size, max(node.depth, child.depth + 1)
                if node.size > MAX_NODES:
                    raise child.error(f"aliases expand past the limit of {MAX_NODES:,} values; use fewer of them")
            node.value = children if isinstance(event, yaml.SequenceStartEvent) else _pair(children)
        if depth + node.depth > MAX_DEPTH:
            raise node.error(f"this is nested deeper than the limit of {MAX_DEPTH} levels; flatten it")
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
            for source in value.value if isinstance(value.value, list) else [value]:
                merged = source.fields("what << merges") | merged
        elif name in fields:
            raise key.error(f"'{name}' is repeated, from line {fields[name].line}; keep one of them")
        else:
            fields[name] = Node(value.value, key.path, key.line, value.size, value.depth)  # blame the key's line
    return merged | fields


def _syntax_error(error: yaml.MarkedYAMLError, path: Path, content: bytes) -> UserError:
    line = error.problem_mark.line if error.problem_mark else 0
    if any(b"\t" in text for text in content.split(b"\n")[line : line + 1]):
        return UserError(f"{path}:{line + 1}: YAML allows no tab here; indent with spaces")
    opened = f", {error.context} from line {error.context_mark.line + 1}" if error.context_mark else ""
    return UserError(f"{path}:{line + 1}: not valid YAML: {error.problem}{opened}; check indents, colons and brackets")

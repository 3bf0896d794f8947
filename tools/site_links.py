"""A hook of MkDocs. The manual links to files of the repository, which the site lacks, so it names their paths."""

import posixpath
import re
from typing import Any

_LINK = re.compile(r"\[([^\[\]]+)\]\((\.\./[^)\s]+)\)")


def on_page_markdown(markdown: str, page: Any, **_: Any) -> str:
    def replaced(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join("docs", posixpath.dirname(page.file.src_uri), link[2]))
        if path.startswith("docs/"):
            return link[0]
        return link[1] if path in link[1] else f"{link[1]} (`{path}` in the repository)"

    return _LINK.sub(replaced, markdown)

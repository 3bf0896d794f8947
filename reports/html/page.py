"""A template, styles and scripts as one page that may load nothing and run no other script."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any
from urllib.parse import urlencode

from jinja2 import Environment, PackageLoader, StrictUndefined

from opconform.reports.markup import url
from opconform.text import counted, printable

_PACKAGE = "opconform.reports.html"


def render_page(template: str, styles: Sequence[str], scripts: Sequence[str], **values: Any) -> str:
    style = "\n".join(_read(f"styles/{name}.css") for name in styles)
    script = "\n".join(_read(f"scripts/{name}.js") for name in scripts)
    policy = (
        f"default-src 'none'; style-src '{_digest(style)}'; script-src '{_digest(script)}'; "
        "base-uri 'none'; form-action 'none'"
    )
    environment = Environment(
        loader=PackageLoader(_PACKAGE, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.globals |= {"view": _view, "counted": counted}
    environment.filters |= {"number": "{:,}".format, "web_address": lambda address: url(printable(address))}
    return environment.get_template(template).render(style=style, script=script, policy=policy, **values)


def _read(name: str) -> str:
    return files(_PACKAGE).joinpath(name).read_text(encoding="utf-8")


def _digest(source: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()


def _view(**choices: Any) -> str:
    """A link to the results that these choices select. `results.js` reads it."""
    return "#" + urlencode({name: printable(str(value)) for name, value in choices.items()})

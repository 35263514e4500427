"""Pages as one HTML file that needs no network."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup, escape

from deckwright.report import figures


class Commands(NamedTuple):
    """What a page gives its reader to paste."""

    again: str  # It reproduces the result.
    game: Sequence[str] = ()  # The words that name the game and its settings, in any command.
    play: str = ""  # It seats the reader against the strategy.


def _with_code(text: str) -> Markup:
    """Escape the text, and set the names in backticks as code."""
    return Markup(re.sub("`([^`]*)`", r"<code>\1</code>", str(escape(text))))


def reflowed(text: str) -> str:
    """A docstring's lines are joined again, but for paragraphs, lists and indented lines."""
    return re.sub(r"(?<=\S)\n(?![\s*-]|\d+[.)] )", " ", text)


def templates(*packages: str) -> jinja2.Environment:
    """Those of report/, with those of these packages."""
    loaders = [jinja2.PackageLoader(each) for each in (*packages, "deckwright.report")]
    environment = jinja2.Environment(
        loader=jinja2.ChoiceLoader(loaders),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"with_code": _with_code, "reflowed": reflowed}
    environment.globals["figures"] = figures
    return environment


_TEMPLATES = templates()


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)

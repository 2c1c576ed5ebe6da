"""Pages that need nothing else: no script, font or picture from elsewhere."""

from base64 import b64encode
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gcwsim.version import __version__


def page(name: str, title: str, **parts: Any) -> str:
    """The template of this name, filled in."""
    return part(name, name=name, title=title, version=__version__, **parts)


def part(template: str, /, **facts: Any) -> str:
    return _environment().get_template(f"{template}.html").render(facts)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    return environment

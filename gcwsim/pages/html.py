"""Pages that need nothing else: no script, font or picture from elsewhere."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from gcwsim.version import __version__


def page(name: str, title: str, **parts: Any) -> str:
    """The template of this name, filled in."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    template = environment.get_template(f"{name}.html")
    return template.render(parts, name=name, title=title, version=__version__)

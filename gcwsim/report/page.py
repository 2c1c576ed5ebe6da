"""A report as one HTML page that needs nothing else: no script, font or picture from elsewhere."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined


def to_html(**parts: Any) -> str:
    environment = Environment(
        loader=PackageLoader("gcwsim.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    environment.filters["base64"] = lambda data: b64encode(data).decode()
    return environment.get_template("report.html").render(parts)

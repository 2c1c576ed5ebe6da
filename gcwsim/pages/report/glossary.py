"""The one glossary, which is a page of the manual too."""

import re
from importlib.resources import files

from gcwsim.analysis.result import Listing


def glossary_for(text: str) -> Listing:
    """The entries for the words that `text` uses."""
    page = files(__package__).joinpath("glossary.md").read_text(encoding="utf-8")
    heading, _, *entries = re.findall(r"(?m)^\| (.+?) \| (.+) \|$", page)
    used = [entry for entry in entries if re.search(rf"\b{entry[0]}s?\b", text, re.IGNORECASE)]
    return Listing("", heading, used)

"""The gate's three files. They never show an earlier run's verdict as if it were this one's."""

import re
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

from gcwsim.analysis.result import json_text
from gcwsim.folders import is_own, write_own
from gcwsim.inputs import files_read, is_among
from gcwsim.pages.blocks import Bullets, Heading
from gcwsim.pages.markdown import to_markdown

NAMES = ("check.md", "check.json", "check.xml")


def write_files(folder: str | Path, markdown: str, data: dict, junit: str) -> list[Path]:
    texts = (markdown, json_text(data) + "\n", junit)
    contents = (text.encode(errors="replace") for text in texts)
    try:
        return write_own(folder, dict(zip(NAMES, contents, strict=True)))
    except BaseException:
        # Deleting needs no room on the disk, and no file is better than an earlier verdict.
        for path in (Path(folder, name) for name in NAMES):
            with suppress(OSError):
                if is_own(path) and not is_among(path, files_read()):
                    path.resolve().unlink()
        raise


def write_no_verdict(folder: Path, file: str, *reasons: str) -> None:
    """Say in each file that the gate was not judged, and why."""
    headline = " ".join(f"The gate {file} could not be checked.".split())
    root = ElementTree.Element("testsuites", name=xml_safe(file))
    counts = {"tests": "1", "failures": "0", "errors": "1"}
    suite = ElementTree.SubElement(root, "testsuite", counts, name="gate")
    case = ElementTree.SubElement(suite, "testcase", classname="gate", name="is checked")
    ElementTree.SubElement(case, "error", type="error", message=xml_safe(" ".join(reasons)))
    data = {"file": file, "status": "error", "errors": reasons, "checks": [], "bounds": []}
    write_files(folder, to_markdown([Heading(headline), Bullets(reasons)]), data, xml_text(root))


def xml_text(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"


def xml_safe(text: str) -> str:
    """XML has no way to write most control characters."""
    return re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", " ", text)

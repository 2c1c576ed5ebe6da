"""Blocks as GitHub's Markdown. Users' text is escaped, so it never becomes markup or a mention."""

import re
from collections.abc import Iterable, Sequence
from textwrap import indent

from gcwsim.analysis.result import Listing
from gcwsim.pages.blocks import (
    Advice,
    Block,
    Bullets,
    Caution,
    Code,
    Data,
    Fold,
    Heading,
    Link,
    Pictures,
)

ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@&#8203;"}


def to_markdown(blocks: Iterable[Block], figures: str = "") -> str:
    """`figures` is the folder of the pictures, relative to the page."""
    return "\n\n".join(filter(None, (_block(block, figures) for block in blocks))) + "\n"


def escaped(text: str) -> str:
    text = re.sub(r"[&<>@]", lambda found: ENTITIES[found[0]], " ".join(text.split()))
    # An underscore inside a word is no emphasis, and keys are full of them.
    return re.sub(r"([\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|^[#+=-](?!\d))", r"\\\1", text)


def _block(block: Block, figures: str) -> str:
    match block:
        case Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case Bullets(items, numbered):
            marks = (f"{n}." if numbered else "-" for n in range(1, len(items) + 1))
            return "\n".join(f"{m} {escaped(item)}" for m, item in zip(marks, items, strict=True))
        case Caution(items, title):
            return "\n>\n".join([f"> **{escaped(title)}**", *(f"> {escaped(i)}" for i in items)])
        case Advice(items):
            return "\n\n".join(
                f"{number}. **{escaped(item.title)}** {escaped(item.text)}"
                + (
                    indent(f"\n{_block(Code(item.command), figures)}", "   ")
                    if item.command
                    else ""
                )
                for number, item in enumerate(items, 1)
            )
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}\n{text.rstrip()}\n{fence}"
        case Link() | Data():
            return ""
        case Pictures(items):
            return "\n".join(f"![{escaped(each.alt)}]({figures}{each.name}.png)" for each in items)
        case Listing():
            return _table(block)
        case Fold(title, blocks):
            inner = to_markdown(blocks, figures)
            return f"<details><summary>{escaped(title)}</summary>\n\n{inner}\n</details>"
    return "\n\n".join(map(escaped, block.splitlines()))


def _table(listing: Listing) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(cells)} |"

    rule = line(["--:" if numeric else "---" for numeric in listing.numeric])
    head, *body = (line([escaped(cell) for cell in r]) for r in (listing.columns, *listing.rows))
    title = [f"**{escaped(listing.title)}**"] if listing.title else []
    parts = [*title, "\n".join([head, rule, *body])]
    return "\n\n".join([*parts, *map(escaped, listing.note.splitlines())])

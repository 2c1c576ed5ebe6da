"""What the reader looks for in a cell: a roll, or a heading that speaks of one."""

import re
from collections.abc import Sequence
from functools import lru_cache

from gcwsim.tables.dates import best_readings, typed_as
from gcwsim.tables.labels import are_consecutive, parse_odds, parse_span, row_spans

LONGEST_LABEL = 30
LONGEST_CORNER = 60
_ROLL_WORD = re.compile(
    r"\b(?:die|dice|rolls?|throw|dieroll|dr|[0-9]{0,2}[dw][0-9]{1,3}\w{0,4}|[0-9]df?"
    r"|\w*w[üu]rfel\w*|wurf|dés?|jet|dad[oi]s?|tirada|tiro|rzut|worp)\b|\bd%",
    re.IGNORECASE,
)
_COUNT_OF_DICE = re.compile(r"(?:number|no\.?|#) (?:of )?(?:dice|rolls)", re.IGNORECASE)
_NEUTRAL = re.compile(
    r"\W*(?:(?:modified|adjusted|final|net) )?(?:result|score|total|sum|number|no|nr|value|odds"
    r"|ratio|row|face|pips|low|min|from|[a-z])?\W*",
    re.IGNORECASE,
)
_OTHERWISE = re.compile(
    r"otherwise|else|others?|(?:any|all|anything|everything) (?:others?|else)"
    r"(?: rolls?| results?)?",
    re.IGNORECASE,
)
_MARKED = re.compile(r"\(?(.+?)[.):*†‡]{1,3}")


@lru_cache(maxsize=4096)
def roll_parts(text: str) -> tuple[str, ...]:
    """The ranges in a cell of rolls: one in `2-4`, `3.` or `6*`, two in `2, 11-12`, or none."""
    if len(text) > LONGEST_LABEL:
        return ()
    # A raised figure points to a footnote: `6¹` is not 61.
    text = text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹")
    if parse_span(text):
        return (text,)
    marked = _MARKED.fullmatch(text)
    parts = re.split(r" ?[,;&] ?| or (?=[0-9])| and (?=[0-9])", marked[1] if marked else text)
    return tuple(parts) if all(map(parse_span, parts)) else ()


def is_label(text: str) -> bool:
    """Whether the text is a roll, a range or odds, or a date that was one."""
    is_short = len(text) <= LONGEST_LABEL
    return is_short and bool(roll_parts(text) or parse_odds(text) or typed_as(text))


def names_roll(text: str, longest: int = LONGEST_CORNER) -> bool:
    """Whether the text is a heading such as `die roll` or `2d6`."""
    if len(text) > longest or text == "DR" or _COUNT_OF_DICE.search(text):
        return False
    return bool(_ROLL_WORD.search(text))


def is_only_roll(text: str) -> bool:
    """Whether the text is a heading such as `Die roll (d6)`, and not a title that names dice."""
    rest = _ROLL_WORD.sub("", text)
    return names_roll(text, LONGEST_LABEL) and is_neutral(" ".join(rest.split()) + " ")


def is_neutral(text: str) -> bool:
    """Whether a heading such as `Score` or `#` says nothing for or against a roll."""
    return text == "DR" or (len(text) <= LONGEST_CORNER and bool(_NEUTRAL.fullmatch(text)))


def is_otherwise(text: str) -> bool:
    """Whether a row's label stands for every roll that has no other row."""
    return bool(_OTHERWISE.fullmatch(text.rstrip(".:")))


def rolls_in(texts: Sequence[str]) -> list[str]:
    """The ranges in some cells, with dates turned back; none unless every cell holds rolls."""
    for reading in best_readings(texts):
        parts = list(map(roll_parts, reading))
        if all(parts):
            rolls = [roll for each in parts for roll in each]
            return rolls if len(rolls) == len(texts) else [rolls[i] for i in rising(rolls)]
    return []


def rising(rolls: Sequence[str]) -> list[int]:
    """The places of these rolls, from the lowest to the highest."""
    starts = [span.ends[0] if span else 0 for span in row_spans(rolls)]
    return sorted(range(len(rolls)), key=starts.__getitem__)


def are_a_run(texts: Sequence[str]) -> bool:
    """Whether the cells hold rolls that follow each other with no gap and no overlap."""
    return are_consecutive(rolls_in(texts))


@lru_cache(maxsize=4096)
def follows(roll: str, later: str) -> bool:
    """Whether `later` is the very next roll, up or down. A last `0` may be a ten."""
    return are_a_run([roll, later]) or (later == "0" and are_a_run([roll, "10"]))


@lru_cache(maxsize=4096)
def is_higher(roll: str, later: str) -> bool:
    """Whether `later` is a higher roll, next or not."""
    before, after = (parse_span((roll_parts(text) or ("",))[0]) for text in (roll, later))
    return bool(before and after and after.ends[0] > before.ends[-1])

"""What a table's labels mean: ranges of rolls, odds ratios and result codes."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

MOST_NAMED = 4
_PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−﹘﹣－", "-") | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", "")
)
_SIGNS = str.maketrans({"≤": "<=", "⩽": "<=", "≦": "<=", "≥": ">=", "⩾": ">=", "≧": ">=", "∶": ":"})

# Labels are matched without their spaces. Nine digits keep every value inside 32 bits.
_INT = r"([+-]?[0-9]{1,9})(?:[.,]0+)?"
_OR_LESS = r"(?:-|(?:or|and|&)(?:less|lower|fewer|under|below|worse))"
_OR_MORE = r"(?:\+|(?:or|and|&)(?:more|higher|greater|over|above|up|better))"
_SINGLE = re.compile(_INT)
_RANGE = re.compile(rf"{_INT}(?:--?(?=[0-9])|-|to|\.\.\.?|:){_INT}")
_NEGATIVE_RANGE = re.compile(r"(-[0-9]{1,9})-(-[0-9]{1,9})")
_OPEN_RANGE = re.compile(r"(<=?)?([0-9]{1,3}-[0-9]{1,3})(\+|or(?:more|higher))?")
_TO_TEN = re.compile(r"([1-9])-0")
_LIST = re.compile(r"[0-9]{1,3}(?:(?:,|or|&|/)[0-9]{1,3})+")
_AT_MOST = re.compile(rf"(?:<=|=<|upto){_INT}|{_INT}{_OR_LESS}")
_AT_LEAST = re.compile(rf"(?:>=|=>){_INT}|{_INT}{_OR_MORE}")
_BELOW = re.compile(rf"(?:<|lessthan|under|below){_INT}")
_ABOVE = re.compile(rf"(?:>|morethan|over|above){_INT}")
_TERM = r"([0-9]{1,4}(?:[.,][0-9]{1,3})?)"
_ODDS = re.compile(
    rf"(?:(<(?!=)|lessthan|under|below)|<=|>=?)?{_TERM}{_OR_MORE}?(?:-|:|to)"
    rf"{_TERM}(?:{_OR_MORE}|{_OR_LESS})?"
)
_FIGURES = re.compile(
    r"[<>=(]*([+-]?[0-9]{1,9}(?:\.[0-9]{1,3})?)(?:[-+/,&%().0-9]|to|or(?:less|more)?)*"
)
_NUMBER = re.compile(
    r"[+-]?(?:[0-9]{1,15}(?:\.[0-9]{1,20})?|\.[0-9]{1,20}|[0-9]{1,9}/[1-9][0-9]{0,8})"
)


@dataclass(frozen=True)
class Span:
    """The whole numbers from `low` to `high`. None leaves that end open."""

    low: int | None
    high: int | None

    def __contains__(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    @property
    def ends(self) -> tuple[int, ...]:
        """The ends that are not open."""
        return tuple(end for end in (self.low, self.high) if end is not None)


@dataclass(frozen=True)
class Odds:
    """Attacker to defender. `below` marks a column for anything less, such as `<1-1`."""

    ratio: Fraction
    below: bool = False


def tidy(text: str) -> str:
    """The text with single plain spaces, plain hyphens and no invisible characters."""
    return " ".join((text if text.isascii() else text.translate(_PLAIN)).split())


@lru_cache(maxsize=4096)
def code_key(text: str) -> str:
    """A key that all spellings of one result share.

    >>> code_key("1/2 d(−2) *") == code_key("½ D(-2)*")
    True
    """
    if not text.isascii():
        # Without the plus, 1½ would become eleven halves.
        text = re.sub(r"(?<=[0-9]) ?(?=[¼½¾⅓⅔])", "+", tidy(text)).translate(_SIGNS)
        text = unicodedata.normalize("NFKC", text).replace("⁄", "/").translate(_PLAIN)
    if "/" in text:
        text = re.sub(r"(?<=[0-9])\s+(?=[0-9]/[0-9])", "+", text)
    return "".join(text.casefold().split())


def label_key(label: str) -> str:
    """A key that all spellings of one row or column label share: `< 1:1` and `<1-1`."""
    return code_key(label).replace(":", "-")


def parse_number(text: str) -> Fraction | None:
    """The value of `3`, `-1`, `1.5`, `1,5`, `½`, `1½` or `20%`; None for anything else."""
    key = code_key(text)
    scale = 100 if key.endswith("%") else 1
    key = key.removesuffix("%")
    if re.fullmatch(r"[+-]?[0-9]+,[0-9]{1,2}", key):
        key = key.replace(",", ".")
    if mixed := re.fullmatch(r"(-?)([0-9]{1,9})\+([0-9]/[1-9])", key):
        return (int(mixed[2]) + Fraction(mixed[3])) * (-1 if mixed[1] else 1) / scale
    return Fraction(key) / scale if _NUMBER.fullmatch(key) else None


@lru_cache(maxsize=4096)
def parse_span(label: str) -> Span | None:
    """The numbers that a label such as `3`, `2-4`, `10+` or `2 or less` covers, if it is one.

    As on percentile dice, `00` alone or at the end of a range is 100, and on a d10 `9-0` ends at
    ten. `<1-3` and `4-6+` are open at one end, to take modified rolls.
    """
    key = code_key(re.sub(r"(?<=[0-9])\s+(?=[0-9])", "&", label))
    if match := _SINGLE.fullmatch(key):
        return Span(_roll(match[1]), _roll(match[1]))
    if match := _TO_TEN.fullmatch(key):
        return Span(int(match[1]), 10)
    if (match := _OPEN_RANGE.fullmatch(key)) and bool(match[1]) != bool(match[3]):
        low, high = map(_roll, match[2].split("-"))
        return (Span(None, high) if match[1] else Span(low, None)) if low < high else None
    if match := _NEGATIVE_RANGE.fullmatch(key) or _RANGE.fullmatch(key):
        low, high = int(match[1]), _roll(match[2])
        return Span(low, high) if low <= high else None
    if _LIST.fullmatch(key):
        rolls = [int(roll) for roll in re.findall("[0-9]+", key)]
        return Span(rolls[0], rolls[-1]) if all(b == a + 1 for a, b in pairwise(rolls)) else None
    if match := _AT_MOST.fullmatch(key):
        return Span(None, int(match[1] or match[2]))
    if match := _AT_LEAST.fullmatch(key):
        return Span(int(match[1] or match[2]), None)
    if match := _BELOW.fullmatch(key):
        return Span(None, int(match[1]) - 1)
    if match := _ABOVE.fullmatch(key):
        return Span(int(match[1]) + 1, None)
    return None


def closed(label: str) -> str:
    """The range within an open one: `4-6+` is `4-6`. Any other label stays as it is."""
    match = _OPEN_RANGE.fullmatch(code_key(label))
    return match[2] if match else label


def _roll(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def row_spans(rows: Sequence[str]) -> list[Span | None]:
    """The span of each row, where a zero means what its place in the table says.

    `00` opens a table of 00-99 as zero. `0` after rows from 1 is the ten of a d10.
    """
    spans = [parse_span(row) for row in rows]
    if len(rows) < 2:
        return spans
    first, before_last = spans[0], spans[-2]
    if code_key(rows[0]) == "00" and spans[1] is not None and spans[1].low == 1:
        spans[0] = Span(0, 0)
    is_ten = code_key(rows[-1]) == "0" and first and first.low == 1
    if is_ten and before_last and before_last.high == 9:
        spans[-1] = Span(10, 10)
    return spans


@lru_cache(maxsize=4096)
def parse_odds(label: str) -> Odds | None:
    """The ratio in a label such as `<1-1`, `3:2`, `1.5-1` or `4:1+`, if it is one."""
    match = _ODDS.fullmatch(code_key(label))
    if not match:
        return None
    attacker, defender = (Fraction(term.replace(",", ".")) for term in (match[2], match[3]))
    return Odds(attacker / defender, bool(match[1])) if attacker and defender else None


def are_odds(labels: Sequence[str]) -> bool:
    """Whether these are odds (`1-2 1-1 2-1`) and not ranges (`1-2 3-4 5-6`) or words."""
    odds = [each for each in map(parse_odds, labels) if each]
    if not odds or len(odds) < len(labels) or are_consecutive(labels):
        return False
    all_to_one = len(labels) > 1 and all(label_key(label).startswith("1-") for label in labels)
    return all_to_one or ":" in labels[0] or any(each.below or each.ratio >= 1 for each in odds)


def are_consecutive(labels: Sequence[str]) -> bool:
    """Whether these are two or more ranges, each beginning where the one before it ended."""
    spans = [span for span in row_spans(labels) if span]
    if len(spans) < max(len(labels), 2):
        return False
    return any(all(_follows(*pair) for pair in pairwise(way)) for way in (spans, spans[::-1]))


def _follows(before: Span, after: Span) -> bool:
    if before.high is None or after.low is None:
        return False
    # On d66, 21 follows 16.
    return after.low - before.high in ((1, 5) if before.high in (16, 26, 36, 46, 56) else (1,))


def strengths(labels: Sequence[str]) -> list[Fraction] | None:
    """A number for each label that puts odds or ranges in order; None if they have no order.

    Other figures, such as `+1/+2` and `50%`, go by their first number, if those stand in order.
    """
    labels = [label.rstrip("*†‡⁰¹²³⁴⁵⁶⁷⁸⁹") for label in labels]
    ratios = labels if are_consecutive(labels) else [label.replace("/", ":") for label in labels]
    if are_odds(ratios):
        return list(map(_ratio, ratios))
    firsts = [first for first in map(_first_number, labels) if first is not None]
    is_in_order = sorted(set(firsts)) in (firsts, firsts[::-1])
    is_plain = all(map(parse_span, labels))
    return firsts if len(firsts) == len(labels) and (is_plain or is_in_order) else None


def _ratio(label: str) -> Fraction:
    """The ratio of some odds. `<1-1` is just under 1, and `>3-1` just over 3."""
    odds = parse_odds(label)
    assert odds
    is_above = bool(re.match(">(?!=)", label))
    return odds.ratio + Fraction(is_above - odds.below, 10**9)


def _first_number(label: str) -> Fraction | None:
    if span := parse_span(label):
        return Fraction(span.ends[0])
    match = _FIGURES.fullmatch(code_key(label))
    return Fraction(match[1]) if match else None


def odd_heading(labels: Sequence[str]) -> str:
    """The label that most plainly keeps these from having an order."""
    kinds = ([label for label in labels if not parse(label)] for parse in (parse_odds, parse_span))
    return (min(kinds, key=len) or labels)[0]


def direction(labels: Sequence[str]) -> int:
    """1 if the odds or ranges rise all the way, -1 if they fall all the way, otherwise 0."""
    steps = {(b > a) - (b < a) for a, b in pairwise(strengths(labels) or [])}
    return steps.pop() if len(steps) == 1 else 0


def canonical(label: str) -> str:
    """A label as gcwsim writes it: `< 1–1` is `<1-1`, `3.0` is `3`. Words stay as they are."""
    label = tidy(label)
    if parse_span(label) is None and parse_odds(label) is None:
        return label
    key = code_key(label)
    if re.search(r"[^\W\d]|[0-9] [0-9]", label):
        return label
    if match := _SINGLE.fullmatch(key):
        return match[1]
    return key


def quoted(texts: Sequence[str]) -> str:
    """The first texts of what may be a long list, for a message."""
    listed = ", ".join(f"'{shortened(text, 20)}'" for text in texts[:MOST_NAMED])
    return f"{listed} and others" if len(texts) > MOST_NAMED else listed


def shortened(text: str, most: int) -> str:
    """`text` in at most so many letters, ending in an ellipsis if it was cut."""
    return text if len(text) <= most else text[: most - 1] + "…"

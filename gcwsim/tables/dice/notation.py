"""Dice as people write them, alone or within a heading or a sentence.

    dice  = term, then any number of (+ or -, and a term or a whole number)
    term  = [count] d sides [(0-9)] [kh, kl, dh or dl, and how many]

Words such as `3d6 drop lowest` and `two six-sided dice` are first put into that notation.
"""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gcwsim.errors import InputError
from gcwsim.tables.dice.chances import Dice
from gcwsim.tables.labels import code_key, tidy

MOST_DICE, MOST_SIDES = 20, 100
MOST_DICE_TO_KEEP_FROM, MOST_SIDES_TO_KEEP_FROM = 10, 20
LONGEST_TEXT = 400
EXAMPLES = "d6, 2d6, d10, 'd10 (0-9)', d66, d100, d6+2, d4+d8 or 2d6kh1"

_WORDS = {
    **{"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6},
    **{"eight": 8, "ten": 10, "twelve": 12, "twenty": 20},
}
_END = r"(high(?:e?st|er)?|best|low(?:e?st|er)?|worst)\b"
_LIKE_DICE = r"([0-9]{1,2}d[0-9]{1,3})"
_REWRITES = (
    (r"\b([0-9]+)[- ]sided(?: di(?:ce|e))?", r"d\1"),
    (r"\bpercentile(?: di(?:ce|e))?|(?<![a-z])d%", "d100"),
    (r"(^|\(|\broll |\bthrow )([0-9]{1,2}) ?[x×]? ?(?=d[0-9])", r"\1\2"),
    (r"(^|\(|\broll |\bthrow )([0-9])d(?![\w-]| [0-9])", r"\1\2d6"),
    (r"(^|\(|\broll |\bthrow )([0-9])d(?=-[0-9])", r"\1\2d6"),
    (r"(?<=[0-9]) (?:plus|and add) (?=[0-9]|d[0-9])", "+"),
    (r"(?<=[0-9]) (?:minus|and subtract) (?=[0-9]|d[0-9])", "-"),
    (r"\b[12]?(d[0-9]+) \(?(?:with )?advantage\)?", r"2\1kh1"),
    (r"\b[12]?(d[0-9]+) \(?(?:with )?disadvantage\)?", r"2\1kl1"),
)
_BEST_OF = re.compile(rf"(?:the )?{_END}(?: ([0-9]))?(?: die| dice)? of {_LIKE_DICE}")
_KEEPING = re.compile(
    rf"{_LIKE_DICE}[ ,;:(]+(?:and )?(?:(drop|discard|ignor|remov)\w* |(?:keep|tak|us)\w* "
    rf"|(?={_END}(?: [0-9])?(?: die)?(?:\)|$)))(?:the )?(?:([0-9]) )?{_END}(?: ([0-9]))?"
    r"(?: die| dice| roll)?\)?"
)
_TERM = re.compile(
    r"([0-9]{0,4})[dw]([0-9]{1,4}?)(?:(?:[(:_,-]|(?=0-9|1-10))(0?[01])-([0-9]{1,4})\)?)?"
    r"(?:(kh?|kl|dh|dl)([0-9]{0,2}))?(?=[+-]|$)"
)
_CONSTANT = re.compile(r"[0-9]{1,3}(?=[+-]|$)")

_ONE = r"[0-9]{0,4}[dw][0-9]{1,4}(?: ?\(0+-9+\)| 0+-9+)?(?: ?(?:kh|kl|k|dh|dl)[0-9]{0,2}\b)?"
# In `d6 +1 if elite`, the 1 is not part of every roll.
_ALWAYS = r"[0-9]{1,3}(?!\w|[:-][0-9]|,? ?\(?(?:if|per|for e|when|with|in|against|vs)\w*\b)"
_MENTION = re.compile(
    rf"(?<![a-z0-9])(?:{_ONE}(?: ?[+-] ?(?:{_ONE}|{_ALWAYS}))*|[0-9]{{1,2}}df\b)(?:'?s\b)?"
)
_NOT_COVERED = re.compile(
    r"^[\w!^]|^ ?(?:[x×*/÷]|times|[<>]=?) ?\(?d?[0-9]"
    r"|\b(?:explod|re-?roll|open[- ]ended|halve|multipl(?:y|ied)|divid|difference|average|doubled"
    r"|(?:drop|keep|tak|discard|us|subtract)\w* (?:\w+ ){0,2}(?:high|low|best|worst|middle|small))"
)


class Mention(NamedTuple):
    """Dice named in a text. `dice` is None if they are not understood; `rest` follows them."""

    dice: Dice | None
    rest: str


def parse_dice(text: str) -> Dice:
    """Dice from their notation.

    Parameters
    ----------
    text : str
        Such as `2d6`, `d66`, `d%`, `d10 (0-9)`, `d4+d8`, `d6-1`, `2d6kh1` or `3d6 drop lowest`.

    Returns
    -------
    Dice
        Anything that the notation does not cover is an InputError.

    Examples
    --------
    >>> parse_dice("3d6 drop lowest").name, list(parse_dice("d4 - 1").chances())
    ('3d6kh2', [0, 1, 2, 3])
    """
    key = code_key(in_notation(text)) if len(text) <= LONGEST_TEXT else ""
    key = {"0-9": "d10(0-9)", "1-10": "d10", "00-99": "d100(0-99)"}.get(key, key)
    key, at, plus = "+" + key, 0, 0
    terms: list[tuple[int, Dice]] = []
    while at < len(key):
        sign = 1 if key[at] == "+" else -1
        if match := _TERM.match(key, at + 1):
            terms.append((sign, _term(match, text)))
        elif match := _CONSTANT.match(key, at + 1):
            plus += sign * int(match[0])
        else:
            break
        at = match.end()
    if at < len(key) or not terms or terms[0][0] < 0:
        raise InputError(f"'{text}' names no dice that gcwsim knows; give dice such as {EXAMPLES}")
    if sum(dice.count for _, dice in terms) > MOST_DICE:
        raise InputError(f"'{text}': the limit is {MOST_DICE} dice")
    if any(dice.digits for _, dice in terms) and (plus or len(terms) > 1):
        raise InputError(f"'{text}': nothing can be added to dice read as digits; use --modifier")
    (_, first), *others = terms
    if others and all(sign > 0 and dice == first and dice.is_sum for sign, dice in others):
        first, others = Dice(first.count * len(terms), first.sides), []
    return replace(first, others=tuple(others), plus=plus)


def _term(match: re.Match[str], text: str) -> Dice:
    count, sides, first = int(match[1] or 1), int(match[2]), int(match[3] or 1)
    if count == 1 and sides in (66, 666) and not match[3] and not match[5]:
        return Dice(len(str(sides)), 6, digits=True)
    if not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise InputError(f"'{text}': the limit is 1 to {MOST_DICE} dice of 2 to {MOST_SIDES} sides")
    if match[4] and int(match[4]) != first + sides - 1:
        raise InputError(f"'{text}': a d{sides} is numbered 1-{sides} or 0-{sides - 1}")
    if not match[5]:
        return Dice(count, sides, first)
    named = int(match[6] or 1)
    kept = named if match[5].startswith("k") else count - named
    if not 0 < kept < count:
        raise InputError(f"'{text}' must keep some of its dice and drop some")
    if count > MOST_DICE_TO_KEEP_FROM or sides > (MOST_SIDES_TO_KEEP_FROM if kept > 1 else sides):
        raise InputError(
            f"'{text}': the limit for keeping some dice is {MOST_DICE_TO_KEEP_FROM} dice "
            f"of {MOST_SIDES_TO_KEEP_FROM} sides"
        )
    return Dice(count, sides, first, keep=-kept if match[5] in ("kl", "dh") else kept)


def in_notation(text: str) -> str:
    """The text in lower case, with dice that are told in words put into notation."""
    text = re.sub(r"[a-z]+", lambda word: str(_WORDS.get(word[0], word[0])), tidy(text).casefold())
    for pattern, notation in _REWRITES:
        text = re.sub(pattern, notation, text)
    text = _BEST_OF.sub(lambda m: f"{m[3]}k{_end(m[1])}{m[2] or 1}", text)
    return _KEEPING.sub(
        lambda m: f"{m[1]}{'d' if m[2] else 'k'}{_end(m[5])}{m[4] or m[6] or 1}", text
    )


def _end(word: str) -> str:
    return "h" if word.startswith(("high", "best")) else "l"


@lru_cache(maxsize=1024)
def mentions(text: str) -> tuple[Mention, ...]:
    """Each roll of dice that a heading or a sentence names."""
    plain, found = in_notation(text[:LONGEST_TEXT]), []
    for match in _MENTION.finditer(plain):
        rest = plain[match.end() :]
        # `D1` is a result or a section, never a die.
        if re.match(r"[dw][01](?![0-9])", match[0]):
            continue
        try:
            dice = None if _NOT_COVERED.search(rest) else parse_dice(match[0].rstrip("'s"))
        except InputError:
            dice = None
        found.append(Mention(dice, rest))
    return tuple(found)


def named_dice(text: str) -> Dice | None:
    """The dice that a heading such as `Roll (2d6)` names, if it names just one kind."""
    # "1d6 twice" may be 2d6 or d66: only the rows can tell.
    found = {each.dice for each in mentions(text) if not each.rest.startswith(" twice")}
    return found.pop() if len(found) == 1 else None

"""Each side's losses, from results such as `2/1`, `1/2R` and `A1/D2`."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from gcwsim.errors import InputError
from gcwsim.tables.exact import are_fractions, is_nothing, result_names
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key
from gcwsim.tables.meaning import Losses, Measure

# Marks for what is no loss of strength: retreats, disruption, morale checks, leaders, footnotes.
_MARKS = r"(?:[ +,]?\(?(?:ret(?:reat)?|rout|r[0-9]?|mc?|dg|[dspl]|[*†‡#•])\)?)*"
_HALF = re.compile(rf"([0-9]{{1,3}}|[-•·.]|ne|)({_MARKS})")
_SIDE = r"(a(?:tt(?:acker)?|tk)?|d(?:ef(?:ender)?)?)\.?"
_CODE = re.compile(
    rf"{_SIDE}(?:l|:| loses)? ?-?\(?([0-9]{{1,2}})\)?(?: steps?)?(r[0-9]?|[*†‡#])*"
    rf"|([0-9]{{1,2}}) ?{_SIDE}l?(r|[*†‡#])*(?![0-9])"
    rf"|{_SIDE} ?(r[0-9]?|retreats?)(?![a-z])|{_SIDE} ?(e|elim\w*|l)(?![a-z0-9])|[ /,;+&-]|and\b"
    r"|(\(?(?:ret(?:reats?)?|rout|r)(?![a-z]) ?[0-9]?(?![0-9]| ?[ad](?![a-z0-9]))\)?|[*†‡#])"
)
_NO_EFFECT = re.compile(r"ne|n/e|no ?(?:effect|result|loss(?:es)?)|nr|none|0")
_DEFENDER_FIRST = re.compile(
    r"\b(?:def\w*|d)\b[^./]{0,20}/ ?(?:\w+ ){0,2}(?:att\w*|atk|a)\b"
    r"|\b(?:left|first|before)\b(?:(?!attack)[^.;]){0,50}defend"
    r"|^(?:(?!attack).)*defend(?:(?!attack)[^.;]){0,40}\b(?:left|first|before)\b"
)
_ATTACKER_FIRST = re.compile(
    r"\b(?:att\w*|atk|a)\b[^./]{0,20}/ ?(?:\w+ ){0,2}(?:def\w*|d)\b"
    r"|^(?:(?!defend).)*attack(?:(?!defend)[^.;]){0,40}\b(?:left|first|before)\b"
)


class Loss(NamedTuple):
    """What a result costs one side. `steps` is None if it has no number, as with `E`.

    `is_marked` says that the side also suffers something else, such as a retreat.
    """

    steps: Fraction | None
    is_marked: bool = False


Pair = tuple[Loss, Loss]
NO_LOSS, UNKNOWN = Loss(Fraction(0)), Loss(None)


@dataclass(frozen=True)
class LossKey:
    """The user's numbers for results: both sides' for `EX=1/1`, and one side's for `E=4`."""

    pairs: Mapping[str, Pair]
    halves: Mapping[str, Loss]


def parse_loss_key(text: str) -> LossKey:
    """The losses in `EX=1/1, DE=0/4, E=4`, with the attacker's first."""
    pairs, halves = dict[str, Pair](), dict[str, Loss]()
    for entry in filter(str.strip, re.split(r"[,;\n]", text)):
        number = r"([0-9]{1,6}(?:\.[0-9]{1,6})?)"
        match = re.fullmatch(rf"(.+)={number}(?:/{number})?", code_key(entry))
        if not match:
            raise InputError(
                f"'{entry.strip()}' is not RESULT=ATTACKER/DEFENDER, such as EX=1/1, "
                "or one side's loss, such as E=4"
            )
        if match[3]:
            pairs[match[1]] = Loss(Fraction(match[2])), Loss(Fraction(match[3]))
        else:
            halves[match[1]] = Loss(Fraction(match[2]))
    return LossKey(pairs, halves)


def find_losses(grid: Grid, key: LossKey | None = None, swap: bool = False) -> Losses | None:
    """The losses of each result by side, if the table gives them.

    Parameters
    ----------
    grid : Grid
        A table whose results are pairs such as `2/1`, or codes such as `A1/D2`.
    key : LossKey, optional
        Numbers for the results that have none, such as `EX`.
    swap : bool
        Take the sides the other way round.

    Returns
    -------
    Losses or None
        None if the results are not losses by side.

    Examples
    --------
    >>> losses = find_losses(Grid(("1:1",), ("1-3", "4-6"), (("2/1",), ("-/3R",))))
    >>> losses.attacker.of("2/1"), losses.defender.of("-/3R")
    (Fraction(2, 1), Fraction(3, 1))
    """
    key, names = key or LossKey({}, {}), result_names(grid)
    counts = Counter(names[cell] for row in grid.cells for cell in row)
    told = {name: n for name, n in counts.items() if not _is_no_effect(name)}
    if not told or (are_fractions(counts) and not _says_sides(grid)):
        return None
    codes = {name: pair for name in told if (pair := _coded(name.casefold(), key))}
    pairs, how = (
        _as_pairs(grid, told, codes if _are_sides(codes, told, grid) else (), key, swap)
        or _as_codes(codes, told, swap)
        or ({}, "")
    )
    pairs |= {name: key.pairs[code_key(name)] for name in counts if code_key(name) in key.pairs}
    if not pairs:
        return None
    pairs = {name: (NO_LOSS, NO_LOSS) for name in counts if name not in told} | pairs
    return Losses(*_measures(pairs), how or "the losses are those given with --losses")


def _measures(pairs: Mapping[str, Pair]) -> tuple[Measure, Measure, Measure]:
    def side(index: int, name: str) -> Measure:
        steps = {r: n for r, pair in pairs.items() if (n := pair[index].steps) is not None}
        return Measure(name, steps, is_cost=not index, unit="losses", is_closed=True)

    marks = {result: pair[1].is_marked - pair[0].is_marked for result, pair in pairs.items()}
    # A retreat or the like is weighed as one loss.
    others = Measure("other harm", marks, unit="losses", is_closed=True, only_pays=True)
    return side(0, "attacker's losses"), side(1, "defender's losses"), others


def _are_sides(codes: Mapping[str, Pair], results: Iterable[str], grid: Grid) -> bool:
    """Whether the D of `1D/R` is the defender, and not an attacker's loss marked as disrupted.

    It is so beside `1A`, or where reading pairs would leave the second side without any loss.
    """
    if any(attacker.steps for attacker, _ in codes.values()):
        return True
    are_all_codes = all(name in codes for name in results if _has_digit(name))
    has_second_figure = any(re.search(r"[/\\-] ?[0-9]", name) for name in codes)
    return are_all_codes and not has_second_figure and not _says_sides(grid)


def _as_pairs(
    grid: Grid, counts: Mapping[str, int], codes: Container[str], key: LossKey, swap: bool
) -> tuple[dict[str, Pair], str] | None:
    """Results such as `2/1`. With a dash, as in `2-1`, they must not all look like ranges."""
    for mark in "/\\-":
        split = {n: n.split(mark) for n in counts if n.count(mark) == 1 and n not in codes}
        pairs = {n: (_half(a, key), _half(b, key)) for n, (a, b) in split.items()}
        numbered = [n for n, pair in pairs.items() if pair != (UNKNOWN, UNKNOWN) and _has_digit(n)]
        if mark == "-":
            numbered = [n for n in numbered if re.match(r"[0-9]+ ?- ?[0-9]", n)]
            steps = [[loss.steps or 0 for loss in pairs[name]] for name in numbered]
            if all(first < second for first, second in steps) and not _says_sides(grid):
                continue
        if not numbered or 2 * sum(counts[name] for name in pairs) <= sum(counts.values()):
            continue
        if 2 * len(numbered) < len(pairs):
            continue
        is_said = _is_defender_first(grid)
        is_turned = bool(is_said) != swap
        why = "as --swap-sides asks" if swap else "as is usual" if is_said is None else "as it says"
        first, second = ("defender", "attacker") if is_turned else ("attacker", "defender")
        how = (
            f"in a result such as {numbered[0]}, the first figure was taken as the {first}'s loss "
            f"and the second as the {second}'s, {why}"
        ) + ("" if swap else "; --swap-sides turns them round")
        return {name: (b, a) if is_turned else (a, b) for name, (a, b) in pairs.items()}, how
    return None


def _half(text: str, key: LossKey) -> Loss:
    text = text.strip().casefold()
    if code_key(text) in key.halves:
        return key.halves[code_key(text)]
    # `D2` names its side, and so belongs to the codes.
    match = _HALF.fullmatch(text) if len(text) <= 12 else None
    if not match:
        return UNKNOWN
    return Loss(Fraction(match[1]) if match[1].isdigit() else Fraction(0), bool(match[2]))


def _as_codes(
    pairs: Mapping[str, Pair], counts: Mapping[str, int], swap: bool
) -> tuple[dict[str, Pair], str] | None:
    """Results such as `A1/D2`, `2D` and `DR`.

    Alone, `2D` may be dice. So both sides must have a number, or one a number and a retreat.
    """
    has_both = all(any(pair[side].steps for pair in pairs.values()) for side in (0, 1))
    has_retreat = any(re.search(r"(?i)[0-9].*\br", name) for name in pairs)
    are_most = 2 * sum(counts[name] for name in pairs) > sum(counts.values())
    if not (are_most and (has_both or has_retreat)):
        return None
    a, d = ("defender", "attacker") if swap else ("attacker", "defender")
    how = (
        f"a number beside A was taken as the {a}'s loss and one beside D as the {d}'s; "
        "a retreat is no loss"
    ) + ("" if swap else "; --swap-sides turns them round")
    return {name: (b, a) if swap else (a, b) for name, (a, b) in pairs.items()}, how


def _coded(text: str, key: LossKey) -> Pair | None:
    sides, at, side = [NO_LOSS, NO_LOSS], 0, "d"
    while at < len(text) <= 60 and (match := _CODE.match(text, at)):
        at = match.end()
        # A retreat that names no side is that of the side named before it.
        if named := match[1] or match[5] or match[7] or match[9] or (match[11] and side):
            side = named
            before = sides[side[0] == "d"]
            lost = key.halves.get(match[10], UNKNOWN).steps if match[10] else None
            lost = lost if match[10] else Fraction(match[2] or match[4] or 0)
            is_marked = before.is_marked or bool(match[3] or match[6] or match[8] or match[11])
            is_known = lost is not None and before.steps is not None
            total = Loss((lost or 0) + (before.steps or Fraction(0)), is_marked)
            sides[side[0] == "d"] = total if is_known else UNKNOWN
    return (sides[0], sides[1]) if at == len(text) else None


def _is_no_effect(name: str) -> bool:
    return is_nothing(name) or bool(_NO_EFFECT.fullmatch(name.casefold()))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _texts(grid: Grid) -> Sequence[str]:
    about: Iterable[str] = (grid.corner, grid.title, *grid.reading.text, *grid.columns[:1])
    return [text[:400].casefold() for text in about]


def _is_defender_first(grid: Grid) -> bool | None:
    """What the text by the table says of the order; None if it says nothing."""
    for text in _texts(grid):
        if _ATTACKER_FIRST.search(text):
            return False
        if _DEFENDER_FIRST.search(text):
            return True
    return None


def _says_sides(grid: Grid) -> bool:
    return _is_defender_first(grid) is not None

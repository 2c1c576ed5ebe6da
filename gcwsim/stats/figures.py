"""Figures as text. Rounding never turns a rare thing into never, or a common one into always."""

from collections.abc import Sequence
from fractions import Fraction

MOST_DIGITS = 6
FLOAT_NOISE = 12
"""Beyond this many decimals, a sum of floats may differ from the whole number that it is."""


def percent(share: float | Fraction, digits: int = 1, most_digits: int = MOST_DIGITS) -> str:
    """A share. Only exactly none prints as 0%, and only exactly all as 100%.

    >>> percent(0.5), percent(1), percent(7775 / 7776), percent(0.003, 0), percent(0.003, 0, 0)
    ('50.0%', '100.0%', '99.99%', '0.3%', 'under 1%')
    """
    exact = share if isinstance(share, Fraction) else round(float(share), FLOAT_NOISE)
    text = decimal(100 * float(share), digits, most_digits)
    if 0 < exact < 1 and float(text) in (0, 100):
        least = 10.0**-most_digits
        word, limit = ("under", least) if share < 0.5 else ("over", 100 - least)
        return f"{word} {limit:.{most_digits}f}%"
    return f"{text}%"


def decimal(number: float, digits: int, most_digits: int = MOST_DIGITS, sign: str = "") -> str:
    """With more than `digits` decimals if it would otherwise be rounded to 0 or ±100.

    >>> decimal(0.04, 1, sign="+"), decimal(-0.0, 1, sign="+"), decimal(99.96, 1)
    ('+0.04', '+0.0', '99.96')
    """
    enough = (n for n in range(digits, most_digits + 1) if abs(round(number, n)) not in (0, 100))
    return f"{number:{sign}z.{next(enough, digits)}f}"


def span(low: float, high: float, digits: int) -> str:
    """The ends of a share's interval, in percent."""
    return " to ".join(percent(end, digits).removesuffix("%") for end in (low, high))


def counted(count: int, thing: str, none: str = "0") -> str:
    number = f"{count:,}" if count else none
    return f"{number} {thing}{'' if count == 1 else 's'}"


def listed(parts: Sequence[str]) -> str:
    """
    >>> listed(["Athens", "Crete", "Epirus"])
    'Athens, Crete and Epirus'
    """
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]

"""Labels such as `2-1` and `5-8` that a spreadsheet made into dates or times, turned back.

The first of February was typed as `2-1` where the month comes first, and as `1-2` elsewhere.
One spreadsheet does the same to every label, and the labels must then stand in order.
"""

import datetime as dt
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from gcwsim.tables.grid import MOST_ROWS
from gcwsim.tables.labels import are_consecutive, are_odds, direction, label_key, parse_span

# How each month's name begins, without accents, in the main European languages.
_MONTHS = (
    "jan ene gen sty tammi ιαν янв",
    "feb fev lut helmi φεβ фев",
    "mar mrz mrt maa μαρ мар",
    "apr avr abr kwi huhti απρ апр",
    "may mai mag mei maj touko μαι маи мая",
    "jun juin giu cze kesa ιουν июн",
    "jul juil lug lip heina ιουλ июл",
    "aug aou ago sie elo αυγ авг",
    "sep set wrz syys σεπ сен",
    "oct okt ott out paz loka οκτ окт",
    "nov lis marras νοε ноя",
    "dec dez dic des gru joulu δεκ дек",
)
_MONTH_OF = {start: i + 1 for i, starts in enumerate(_MONTHS) for start in starts.split()}
# A whole word is a month only with one of these endings, so that `2 marines` is not a date.
_ENDING = re.compile(
    r"|[a-z]|uary?|ruary?|ch|il|ust|tember|ober|ember|vier|rier|let|tembre|obre|embre|[^a-z]+"
)

_CLOCK = r"([0-9]{1,3}):([0-9]{2})(:00(?:\.0+)?)? ?([ap])?(?:\.?m\.?)?"
_MIDNIGHT = r"(?:[ t](?:0?0:00(?::00)?|12:00(?::00)? ?am))?"
_TIME = re.compile(rf"(?:1899-12-3[01][ t]|1900-01-0[01][ t])?{_CLOCK}")
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}}){_MIDNIGHT}")
_YEAR_LAST = re.compile(
    rf"([0-9]{{1,2}})([-/.]) ?([0-9]{{1,2}})\2 ?((?:19|20)?[0-9]{{2}}){_MIDNIGHT}"
)
_YEAR = r"(?:[-/., ]+([0-9]{4}|[0-9]{2}))?"
_DAY_NAME = re.compile(rf"([0-9]{{1,2}})[-/. ]+(?:de )?([^\W\d_]{{3,10}})\.?{_YEAR}")
_NAME_DAY = re.compile(rf"([^\W\d_]{{3,10}})[-/. ]+([0-9]{{1,2}}){_YEAR}")
_EAST_ASIAN = re.compile(r"([0-9]{1,2})[月월] ?([0-9]{1,2})[日일]")
_DAY_ZERO = dt.date(1899, 12, 30)
MOST_READINGS = 64


class Typed(NamedTuple):
    """What may have been typed. `with_year` is for `9-15` taken as September 2015."""

    month_first: str
    day_first: str
    with_year: str = ""


@lru_cache(maxsize=4096)
def typed_as(label: str) -> Typed | None:
    """What was typed to get this date or time; None if it is neither."""
    if not 4 <= len(label) <= 30:
        return None
    text = label.casefold()
    if match := _TIME.fullmatch(text):
        return _time(*match.groups())
    if match := _YEAR_FIRST.fullmatch(text):
        return _date(int(match[2]), int(match[3]), match[1])
    if match := _YEAR_LAST.fullmatch(text):
        first, second = int(match[1]), int(match[3])
        return _date(*((second, first) if first == 1 or first > 12 else (first, second)), match[4])
    if (match := _DAY_NAME.fullmatch(text)) and (month := _month(match[2])):
        return _date(month, int(match[1]), match[3])
    if (match := _NAME_DAY.fullmatch(text)) and (month := _month(match[1])):
        typed = _date(month, int(match[2]), match[3])
        return typed if match[3] else typed._replace(with_year=typed.month_first)
    if match := _EAST_ASIAN.fullmatch(text):
        return _date(int(match[1]), int(match[2]), None)
    # A date that lost its format shows as its count of days. Round numbers are meant as numbers.
    if re.fullmatch("4[0-9]{4}", text) and int(text) % 100:
        day = _DAY_ZERO + dt.timedelta(int(text))
        return _date(day.month, day.day, str(day.year))
    return None


def _time(hour: str, minute: str, seconds: str | None, half: str | None) -> Typed | None:
    if not (seconds or half or minute.startswith("0")):
        return None
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    label = f"{hours}:{int(minute)}"
    return Typed(label, label)


def _date(month: int, day: int, year: str | None) -> Typed:
    with_year = f"{month}-{year[-2:]}" if year and day == 1 else ""
    return Typed(f"{month}-{day}", f"{day}-{month}", with_year)


def _month(word: str) -> int | None:
    word = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word)))
    for length in range(min(len(word), 6), 2, -1):
        if word[:length] in _MONTH_OF and _ENDING.fullmatch(word[length:]):
            return _MONTH_OF[word[:length]]
    return None


def best_readings(labels: Sequence[str], like: Sequence[str] = ()) -> list[tuple[str, ...]]:
    """The labels with their dates turned back, in each way that makes the most sense.

    One reading settles it. `like` are the labels of the table that is being replaced.
    """
    dates = [typed_as(label) for label in labels]
    if not any(dates) or len(labels) > MOST_ROWS:
        return [tuple(labels)]
    options = [date or Typed(label, label) for label, date in zip(labels, dates, strict=True)]
    readings = [tuple(each[order] for each in options) for order in (0, 1)]
    for order in (0, 1):
        choices = [filter(None, (each[order], each.with_year)) for each in options]
        readings += filter(are_consecutive, islice(product(*choices), MOST_READINGS))
    sense = {reading: _sense(reading, like) for reading in readings}
    best = max(sense.values())
    return [reading for reading, score in sense.items() if score == best]


def _sense(reading: tuple[str, ...], like: Sequence[str]) -> tuple[int, ...]:
    keys, expected = set(map(label_key, reading)), set(map(label_key, like))
    order = direction(reading)
    in_order = bool(order) and (are_odds(reading) or are_consecutive(reading))
    return (
        keys == expected,
        are_consecutive(reading),
        in_order,
        in_order and order == direction(like),
        len(keys & expected),
        # Beside a plain roll such as `7`, the others must be ranges too.
        all(map(parse_span, reading)) and any(label.isdigit() for label in reading),
    )

"""Reading playtesters' records: a row for each turn of each game, with both sides' scores."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from gcwsim.engine.codes import UNDECIDED
from gcwsim.errors import InputError, first_few, suggest
from gcwsim.kit.protocol import Game
from gcwsim.rules.limits import MAX_TURNS
from gcwsim.rules.workbook.rows import heading_key
from gcwsim.stats.figures import counted, listed
from gcwsim.tables.labels import shortened
from gcwsim.tables.sheet import Line, NoValue, Sheet
from gcwsim.tables.split import delimited_sheets
from gcwsim.tables.text import decode, read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES, Workbook, is_workbook

MOST_GAMES, MOST_ROWS = 2000, 100_000
GAME, TURN, WINNER = "game", "turn", "winner"
HEADINGS = {
    GAME: r"(game|session|playtest|test|match)(id|no|nr|num|number|name)?",
    TURN: r"(endof|after|game)?(turn|round)(no|nr|num|number)?|gt",
    WINNER: r"winner|wonby|(who)?won|winningside|victor|result|outcome",
}
SCORE_WORDS = "score|points|pts|side|end|final"
SET_UP = r"set ?-?up|start|initial"
BLANK = r"[-?.]*|n/?a|#n/a|nan|null|none|tbd|[\"”'〃]+|ditto"
NO_WINNER = r"draw|tie|drawn|tied|undecided|nobody|noone|neither|stalemate"
UNFINISHED = r"unfinished|abandoned|incomplete|stopped|ongoing|inprogress|dnf"
SHEET_ERROR = r"#[A-Z/0]+[!?]|Err:\d+"
SUMMARY = r"totals?|sum|average|mean|avg"
SHORTEST_NAME = 3


@dataclass
class Record:
    """One real game."""

    name: str
    scores: dict[int, tuple[int, int]] = field(default_factory=dict)
    """By the turn just ended. Turn 0 is the set-up."""
    winner: int | None = None
    """A side's index, or `UNDECIDED`. None if the record does not say."""


class Records(NamedTuple):
    games: Sequence[Record]
    notes: Sequence[str]


def read_records(path: Path, game: Game, top_score: int, sheet: str | None = None) -> Records:
    """Every sheet of a workbook that has the headings is read, unless one is named."""
    reader = _Reader(game, top_score)
    headed = [each for each in _sheets(path, sheet) if any(map(reader.columns_in, each.lines))]
    if not headed:
        raise InputError(
            f"{path}: no row has the headings turn, {game.sides[0]} and {game.sides[1]}. Give a "
            f"row for each turn, under: game, turn, {', '.join(game.sides)}, winner"
        )
    # A text may have several delimiters in it, and the surest comes first.
    for each in headed if headed[0].name else headed[:1]:
        reader.read(each, f"{each.name} " if each.name and len(headed) > 1 else "")
    if reader.problems:
        raise InputError(*(f"{path}: {problem}" for problem in first_few(reader.problems)))
    games = [record for record in reader.records.values() if record.scores]
    if not games or len(games) > MOST_GAMES:
        found = counted(len(games), "game", "no")
        raise InputError(f"{path} has scores for {found}; it takes from 1 to {MOST_GAMES:,}")
    for one, other in pairwise(games):
        is_late = min(other.scores) == max(one.scores) + 1 > 1
        if is_late and one.winner in (None, other.winner):
            why = "these are taken as separate games, though one goes on where the other stops"
            reader.notes.setdefault(why, []).append(f"{one.name} with {other.name}")
    notes = (f"{why}: {shortened(listed(places), 120)}" for why, places in reader.notes.items())
    return Records(games, [*notes])


def _sheets(path: Path, wanted: str | None) -> Iterator[Sheet]:
    data = read_bytes(path, MOST_WORKBOOK_BYTES)
    if not is_workbook(data):
        if wanted:
            raise InputError(f"{path} is not a workbook, so it has no sheet '{wanted}'")
        yield from delimited_sheets(decode(data, str(path)))
        return
    book = Workbook(data, str(path), marks_faults=True)
    titles = [t for t in book.titles if not wanted or t.casefold() == wanted.casefold()]
    if wanted and not titles:
        raise InputError(f"{path} has no sheet '{wanted}'{suggest(wanted, book.titles)}")
    yield from map(book.sheet, titles)


class _Reader:
    def __init__(self, game: Game, top_score: int) -> None:
        self.game, self.top_score = game, top_score
        self.records: dict[str, Record] = {}
        self.problems: list[str] = []
        self.notes: dict[str, list[str]] = {}
        extra = f"(?:the|{SCORE_WORDS}|{re.escape(heading_key(game.score_name))})"
        self._padding = re.compile(rf"\b{extra}\b|s?{extra}$|'s\b|\bw[io]ns?\b|\bvictory\b")

    def columns_in(self, line: Line) -> dict[str, list[int]]:
        """Where each of our headings stands. Empty unless the line has all that are needed."""
        found: dict[str, list[int]] = {}
        for column, text in line.cells.items():
            key = heading_key(text)
            name = next((n for n, words in HEADINGS.items() if re.fullmatch(words, key)), None)
            if name := name or self._side_in(text):
                found.setdefault(name, []).append(column)
        return found if found.keys() >= {TURN, *self.game.sides} else {}

    def _side_in(self, text: str) -> str | None:
        """By its name, or by a short form such as Gov or Govt, if that fits only one side."""
        spaced = re.sub(
            r"[_()\[\]]|\b0 ?(?:-|to) ?\d+", " ", text[:100].casefold().replace("’", "'")
        )
        keys = {heading_key(spaced), heading_key(self._padding.sub("", spaced))}
        sides = zip(self.game.sides, self.game.side_names, strict=True)
        names = {side: {heading_key(side), heading_key(name)} for side, name in sides}
        whole = [side for side, own in names.items() if own & keys]
        fits = whole or [
            side for side, own in names.items() if any(_is_short(k, n) for k in keys for n in own)
        ]
        return fits[0] if len(fits) == 1 else None

    def read(self, sheet: Sheet, prefix: str) -> None:
        if len(sheet.lines) > MOST_ROWS:
            raise InputError(f"the records are over the limit of {MOST_ROWS:,} rows")
        columns: dict[str, int] = {}
        record, last_turn = None, -1
        for line in sheet.lines:
            if found := self.columns_in(line):
                for name in (name for name, own in found.items() if len(own) > 1):
                    places = listed([sheet.place(line.number, column) for column in found[name]])
                    self.problems.append(f"{places} are all headed {name}; rename all but one")
                columns = {name: own[0] for name, own in found.items()}
                continue
            texts = {
                name: normalize("NFKC", line.cells.get(column, ""))
                for name, column in columns.items()
            }
            texts = {k: v for k, v in texts.items() if not re.fullmatch(BLANK, v.lower())}
            turn = _turn_in(texts.get(TURN, ""))
            if not texts or (turn is None and re.fullmatch(SUMMARY, heading_key(line.first))):
                continue
            places_of = {name: sheet.place(line.number, column) for name, column in columns.items()}
            # A game's name is often written only on its first row, or not at all.
            if re.fullmatch(SHEET_ERROR, texts.get(GAME, "")) or isinstance(
                line.cells.get(columns.get(GAME, -1)), NoValue
            ):
                self.problems.append(f"{places_of[GAME]} holds an error, and not a game's name")
                continue
            if GAME in texts:
                record = self._named(prefix + _game_name(texts[GAME]))
                last_turn = -1
            elif record is None or (turn is not None and turn < last_turn):
                if record and GAME in columns:
                    self.problems.append(
                        f"{places_of[GAME]} is empty, but the turns start again; name that game"
                    )
                elif record and len(record.scores) == 1 and turn == last_turn - 1 > 0:
                    self.problems.append(
                        f"{places_of[TURN]}: the turns run backwards; add a column for the game"
                    )
                record = self._named(f"{prefix}{len(self.records) + 1}")
            last_turn = last_turn if turn is None else turn
            self._add(record, turn, texts, places_of)

    def _named(self, name: str) -> Record:
        return self.records.setdefault(name.casefold(), Record(name))

    def _add(
        self, record: Record, turn: int | None, texts: Mapping[str, str], places: Mapping[str, str]
    ) -> None:
        if WINNER in texts:
            self._add_winner(record, texts[WINNER], places[WINNER])
        given = [side for side in self.game.sides if side in texts]
        if not given:
            return
        if turn is None:
            held = f"holds '{shortened(texts[TURN], 30)}'" if TURN in texts else "is empty"
            self.problems.append(
                f"{places[TURN]} {held}; give the turn's number, up to {MAX_TURNS}"
            )
            return
        first, second = (self._score(texts.get(side), places[side]) for side in self.game.sides)
        if first is None or second is None:
            return
        if record.scores.setdefault(turn, (first, second)) != (first, second):
            self.problems.append(
                f"{places[TURN]}: game {record.name} already has other scores for turn {turn}. "
                "Keep those at the turn's end, or give each game a name of its own"
            )

    def _score(self, text: str | None, place: str) -> int | None:
        if text is None:
            self.notes.setdefault("rows with only one score are left out", []).append(place)
            return None
        unit = re.escape(self.game.score_name.casefold())
        found = re.fullmatch(
            rf"(-?[0-9]{{1,6}})(?:[.,]0{{1,2}}|\.0{{4,}})? ?(?:{unit})?", text.casefold()
        )
        if not found or abs(score := int(found[1])) > 2 * self.top_score:
            self.problems.append(
                f"{place} holds '{shortened(text, 30)}', which is not a whole score from "
                f"0 to {self.top_score}. Give the {self.game.score_name} itself, and not its change"
            )
            return None
        if not 0 <= score <= self.top_score:
            why = f"scores beyond the track, 0 to {self.top_score}, are taken as its end"
            self.notes.setdefault(why, []).append(place)
        return min(max(score, 0), self.top_score)

    def _add_winner(self, record: Record, text: str, place: str) -> None:
        if re.fullmatch(UNFINISHED, key := heading_key(text)):
            return
        side = self._side_in(text)
        winner = self.game.side_index(side) if side else UNDECIDED
        if not side and not re.fullmatch(NO_WINNER, key):
            self.problems.append(
                f"{place} holds '{shortened(text, 30)}'; the winner is "
                f"{', '.join(self.game.sides)}, draw, or left empty"
            )
        elif record.winner not in (None, winner):
            self.problems.append(f"{place}: game {record.name} already has another winner")
        record.winner = winner


def _is_short(short: str, name: str) -> bool:
    """Its start, and perhaps its last letter."""
    start = short[:-1] if short[-1:] == name[-1:] and len(short) > SHORTEST_NAME else short
    return len(start) >= SHORTEST_NAME and name.startswith(start)


def _turn_in(text: str) -> int | None:
    if re.fullmatch(SET_UP, text.casefold()):
        return 0
    found = re.fullmatch(
        r"(?:turn|round|gt|t|#)? ?([0-9]{1,4})(?:[.,]0{0,2}|\.0{4,})?", text.casefold()
    )
    return int(found[1]) if found and int(found[1]) <= MAX_TURNS else None


def _game_name(text: str) -> str:
    """`Game 2`, `#2` and `2.0` are all the same game."""
    found = re.fullmatch(r"(?:game)? ?#? ?0*([0-9]+)(?:[.,]0+)?", text.casefold())
    return found[1] if found else shortened(text, 80)

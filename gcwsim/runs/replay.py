"""One game, played by the batch kernel with its event log on."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from gcwsim.engine.codes import NONE, SharedEvent
from gcwsim.engine.output import Keep
from gcwsim.errors import InputError
from gcwsim.folders import write_page
from gcwsim.games import DEFAULT_RULES, restore
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies, whole_number
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.playing_on.chances import Chances, play_on
from gcwsim.runs.playing_on.swings import Swing, explain, rolls_of, story, swing_turns
from gcwsim.runs.pool import open_pool
from gcwsim.version import SCHEMA_VERSION

if TYPE_CHECKING:
    import pandas as pd

    from gcwsim.runs.luck.judge import Judge

PLAYING_ON = 700
"""The use of fresh dice for the games that are played on from a replay's positions."""


@dataclass(frozen=True, repr=False)
class Replay:
    job: Job
    number: int
    events: list[dict[str, Any]]
    """Each has its `turn`, its kind as `event`, a `side` or None, and fields of its own."""
    outcome: np.ndarray = field(compare=False)
    """The game's row of outcomes, as the only row of an array."""
    records: Mapping[int, Any] = field(compare=False)
    """The kernel's own record of the position as each turn ended."""

    @cached_property
    def positions(self) -> list[dict[str, Any]]:
        """What is on the table after the set-up, and then as each `turn` ends."""
        describe = self.job.game.part("describe")
        return [describe(self.job.rules, record) for record in self.records.values()]

    @property
    def text(self) -> str:
        game, rules = self.job.game, self.job.rules
        players = ", ".join(f"{game.side_name(p.side)} plays {p.name}" for p in self.job.policies)
        heading = f"{game.title} ({rules.name}), game {self.number} of seed {self.job.seed}."
        lines = game.part("narrate")(rules, self.events)
        return "\n".join([heading, f"{players}.", *rules.changes_in_brief(), *lines])

    def rules_at(self, turn: int) -> Rules:
        """The rules, with a `[position]` from which this game goes on at the start of `turn`.

        With this game's seed, number and policies, play from there ends just as it did here.
        """
        rules = self.job.rules
        turn = whole_number("the turn to save", turn, rules.first_turn, max(self.records))
        data = rules.to_data()
        data["values"][POSITION] = self.job.game.part("saved")(rules, self.records[turn - 1])
        return restore(data | {"name": f"{rules.name} at turn {turn}"}, rules.schema)

    @cached_property
    def _onward(self) -> dict[int, Job]:
        """By the turn just ended, what plays on from there, on dice that the game never met."""
        fresh = self.job.on_fresh_dice(PLAYING_ON)
        return {turn: fresh.under(self.rules_at(turn + 1)) for turn in list(self.records)[:-1]}

    @cached_property
    def _chances(self) -> Chances:
        winner = int(Outcomes(self.job, self.outcome)["winner"][0])
        with open_pool() as pool:
            return play_on(pool, self._onward, max(self.records), winner)

    @cached_property
    def chances(self) -> "pd.DataFrame":
        """The first side's `win_chance` after the set-up and after each `turn`, by playing on."""
        import pandas as pd

        found = self._chances
        rows = [(turn, *found.of(0, turn), found.games(turn)) for turn in found.turns]
        return pd.DataFrame(rows, columns=["turn", "win_chance", "low", "high", "games"])

    @cached_property
    def swings(self) -> list[Swing]:
        """The turns that moved that chance most, each with the rolls that did it."""
        job, chances, swings = self.job, self._chances, []
        again = play_chunk(Task(job, [self.number], Keep.EVENTS))
        if (again.games != self.outcome).any():
            from gcwsim.runs.luck.course import FICKLE

            raise InputError(FICKLE)
        rows, events = again.events, list(decode_events(job, again.events))
        with open_pool() as pool:
            for turn in swing_turns(chances):
                rolls = list(rolls_of(job, rows, events, turn))
                onward = self._onward[turn - 1]
                swings.append(explain(pool, job, self.number, onward, rolls, chances))
        return swings

    @property
    def story(self) -> str:
        """The game in a few sentences, by its winner's chances."""
        return story(self.job.game, self._chances)

    def to_html(self, judge: "Judge | None" = None) -> str:
        """The game as a page. `judge` is not needed, since the chances come from playing on."""
        from gcwsim.pages.replay import replay_page

        lines = self.job.game.part("narrate")(self.job.rules, self.events)
        return replay_page(self.job, self.number, lines, self.positions, self._chances, self.swings)

    def save(
        self, path: str | os.PathLike[str], turn: int | None = None, *, overwrite: bool = False
    ) -> Path:
        """Write the page as `.html`, or `rules_at(turn)` as a `.toml` file or a workbook."""
        if Path(path).suffix.lower() != ".html":
            if turn is None:
                raise InputError(f"{path}: a page is saved as .html, and a position needs a turn")
            return self._save_position(path, turn, overwrite)
        if turn is not None:
            raise InputError(f"a page holds every turn; to open it at one, use {path}#turn-{turn}")
        return write_page(Path(path), self.to_html, overwrite, self.job.inputs)

    def _save_position(self, path: str | os.PathLike[str], turn: int, overwrite: bool) -> Path:
        from gcwsim.runs.rules_file import check_destination, write_changes

        rules, job = self.rules_at(turn), self.job
        if Path(path).suffix.lower() not in (".toml", ".xlsx"):
            raise InputError(f"{path}: a position is saved as .toml or .xlsx")
        players = " and ".join(f"{p.side}={p.name}" for p in job.policies)
        remark = (
            f"The start of turn {turn} in game {self.number} of seed {job.seed}, with the policies "
            f"{players}. With those three, play from here ends just as that game did."
        )
        target = check_destination(Path(path), rules.base.name, overwrite, job.inputs)
        return write_changes(target, rules, rules.base.name, remark)

    def to_json(self) -> dict[str, Any]:
        return {
            "schema_version": SCHEMA_VERSION,
            **self.job.to_json(),
            "game": self.number,
            "events": self.events,
        }

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        """In a frame, the page's style and keys cannot meet the notebook's."""
        text = f'<pre style="max-height: 30em; overflow: auto">{escape(self.text)}</pre>'
        try:
            page = escape(self.to_html())
        except InputError as error:
            return f"<p>{escape(str(error))}</p>{text}"
        frame = 'title="Replay" sandbox="allow-scripts" style="width:100%;height:46em;border:0"'
        folded = f"<details><summary>As text</summary>{text}</details>"
        return f'<div><iframe {frame} srcdoc="{page}"></iframe>{folded}</div>'


def replay(
    rules: RulesSource = DEFAULT_RULES,
    game: int = 0,
    seed: int = DEFAULT_SEED,
    policies: Policies = None,
) -> Replay:
    """Tell one game step by step, just as it goes in a run.

    Parameters
    ----------
    game
        The game's number in its run, from 0.
    rules, seed, policies
        Those of the run, as for `simulate`.

    Returns
    -------
    Replay
        `.text` is the story in words, and `.events` holds each step as a dict.
        `.positions` has the map and the scores after the set-up and after each turn.
        `.chances` has the first side's chance of winning at those times, and `.swings` says which
        rolls moved it most. Both play the game on many times, which takes seconds.
        `.rules_at(turn)` and `.save(path, turn)` give rules that play on from the start of a turn.
        `.save("game.html")` writes a page with the map, which Jupyter also shows.

    Examples
    --------
    >>> replay("greece", game=7).events[-1]["event"]
    'game_over'
    """
    return replay_job(Job.of(rules, policies, seed), game)


def replay_job(job: Job, number: int, *, compiled: bool = True, draws: bool = False) -> Replay:
    """With `draws`, the events also hold the key of every random draw."""
    number = whole_number("game", number, 0, MAX_GAMES - 1)
    if compiled:
        with open_pool(1) as pool:
            pool.prepare(job)
    records = {}

    def watch(position: Any) -> None:
        records[int(position.turn)] = position

    chunk = play_chunk(Task(job, [number], Keep.EVENTS), compiled=compiled, watch=watch)
    rows = chunk.events
    if not draws:
        rows = rows[rows[:, 1] != SharedEvent.DRAW]
    return Replay(job, number, list(decode_events(job, rows)), chunk.games, records)


def decode_events(job: Job, rows: np.ndarray) -> Iterator[dict[str, Any]]:
    kinds = {
        int(kind): (kind.label, [(each.name, each.labels_in(job.rules)) for each in fields])
        for kind, fields in job.game.all_events.items()
    }
    for turn, kind, side, *values in rows.tolist():
        label, fields = kinds[kind]
        event = {"turn": turn, "event": label, "side": _label(job.game.sides, side)}
        for (name, labels), value in zip(fields, values, strict=False):
            event[name] = value if labels is None else _label(labels, value)
        yield event


def _label(labels: Any, code: int) -> Any:
    return None if code == NONE else labels[code]

"""Games worth reading: a typical one, a comeback and a rout."""

from dataclasses import dataclass

import pandas as pd

from gcwsim.analysis.luck import Luck
from gcwsim.runs.columns import UNDECIDED_LABEL, ledger_column
from gcwsim.runs.run import Run


@dataclass(frozen=True)
class Story:
    kind: str
    number: int
    text: str

    @property
    def file(self) -> str:
        """The name of its page in a report, which the next report there replaces."""
        return f"replay-{self.kind.split()[1]}.html"


def stories(run: Run, luck: Luck | None = None) -> list[Story]:
    """Chosen among the games kept in detail. A kind that no game fits is left out.

    With `luck` they are chosen by the chance of winning, which says more than the scores do.
    """
    games = run.games[run.games["game"].isin(run.turns["game"])].set_index("game")
    usual_in, comeback_by, rout_by = ["length", "lead_changes", "deficit"], "deficit", ["length"]
    if luck:
        judged = luck.games.drop(columns=["winner", "length"]).set_index("game")
        games = games.join(judged, how="inner").assign(peril=lambda g: 1 - g["lowest_chance"])
        games["decided_turn"] = games["decided_turn"].fillna(games["length"]).astype(int)
        usual_in, comeback_by = ["length", "decided_turn", "luck"], "peril"
        rout_by = ["decided_turn", "length"]
    decided = games[games["winner"] != UNDECIDED_LABEL]
    if games.empty:
        return []
    usual = games[games["winner"] == games["winner"].mode()[0]]
    spread = usual[usual_in]
    chosen = {"A typical game": ((spread.rank(pct=True) - 0.5) ** 2).sum(axis=1).idxmin()}
    if len(decided) and (decided["comeback"] if luck else decided["deficit"]).any():
        chosen["A comeback"] = decided[comeback_by].idxmax()
    if len(decided):
        chosen["A rout"] = decided.sort_values([*rout_by, comeback_by], kind="stable").index[0]
    return [_story(run, kind, int(number), games.loc[number]) for kind, number in chosen.items()]


def _story(run: Run, kind: str, number: int, outcome: pd.Series) -> Story:
    game, sources = run.game, run.game.sources_under(run.rules)
    start = {
        side: outcome[side] - sum(outcome[ledger_column(side, s)] for s in sources)
        for side in game.sides
    }
    scores = " to ".join(map(str, sorted((outcome[side] for side in game.sides), reverse=True)))
    if outcome["winner"] == UNDECIDED_LABEL:
        text = f"it is undecided after {outcome['length']} turns, at {scores}"
    else:
        at_set_up = max(start.values()) - start[outcome["winner"]]
        behind = (
            f", after trailing by {outcome['deficit']}" if outcome["deficit"] > at_set_up else ""
        )
        winner = game.side_name(outcome["winner"])
        text = f"the {winner} wins by {scores} on turn {outcome['length']}{behind}"
    return Story(kind, number, f"{kind}, number {number}: {text}.")

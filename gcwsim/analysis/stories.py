"""Games worth reading: a typical one, a comeback and a rout."""

from dataclasses import dataclass

import pandas as pd

from gcwsim.runs.columns import UNDECIDED_LABEL, ledger_column
from gcwsim.runs.run import Run


@dataclass(frozen=True)
class Story:
    kind: str
    number: int
    text: str
    track: pd.DataFrame
    """`turn` and both scores, from the set-up on."""


def stories(run: Run) -> list[Story]:
    """Chosen among the games kept in detail. A kind that no game fits is left out."""
    games = run.games[run.games["game"].isin(run.turns["game"])].set_index("game")
    decided = games[games["winner"] != UNDECIDED_LABEL]
    if games.empty:
        return []
    usual = games[games["winner"] == games["winner"].mode()[0]]
    spread = usual[["length", "lead_changes", "deficit"]]
    chosen = {"A typical game": ((spread.rank(pct=True) - 0.5) ** 2).sum(axis=1).idxmin()}
    if len(decided) and decided["deficit"].max() > 0:
        chosen["A comeback"] = decided["deficit"].idxmax()
    if len(decided):
        chosen["A rout"] = decided.sort_values(["length", "deficit"], kind="stable").index[0]
    return [_story(run, kind, int(number), games.loc[number]) for kind, number in chosen.items()]


def _story(run: Run, kind: str, number: int, outcome: pd.Series) -> Story:
    game = run.game
    start = {
        side: outcome[side] - sum(outcome[ledger_column(side, s)] for s in game.ledger_sources)
        for side in game.sides
    }
    turns = run.turns.loc[run.turns["game"] == number, ["turn", *game.sides]]
    track = pd.concat(
        [pd.DataFrame([{"turn": run.rules.first_turn - 1, **start}]), turns], ignore_index=True
    )
    scores = " to ".join(map(str, sorted((outcome[side] for side in game.sides), reverse=True)))
    if outcome["winner"] == UNDECIDED_LABEL:
        text = f"it is undecided after {outcome['length']} turns, at {scores}"
    else:
        at_set_up = max(start.values()) - start[outcome["winner"]]
        behind = f", after trailing by {outcome['deficit']}" * bool(outcome["deficit"] > at_set_up)
        winner = game.side_name(outcome["winner"])
        text = f"the {winner} wins by {scores} on turn {outcome['length']}{behind}"
    return Story(kind, number, f"{kind}, number {number}: {text}.", track)

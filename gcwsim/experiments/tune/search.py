"""A local search over sets of edits. Many play a few games, and only the best play more."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from math import ceil
from typing import Any

from gcwsim.experiments.shared.roll_effects import WHOLE_GAME, measure_sway
from gcwsim.experiments.tune.guesses import Guesses
from gcwsim.experiments.tune.moves import Move, left_alone, sway_guesses
from gcwsim.experiments.tune.trials import Trial, Trials, in_order
from gcwsim.stats.figures import counted, listed

MOST_KEYS_NAMED = 4


@dataclass(frozen=True)
class Coverage:
    singles: int
    """The single edits that were played."""
    refused: int
    """Those that the rules refuse, or that bring a new table warning."""
    unplayed: dict[str, int]
    """By key, those for which the budget had no room."""
    sets: int
    """The sets of two edits or more that were played."""
    left_alone: list[str]
    """The sections of the rules that were not allowed to change."""
    is_idle: bool
    """Whether every edit played left every game's result as it was."""

    @property
    def tried(self) -> int:
        return self.singles + self.sets

    def __str__(self) -> str:
        singles = counted(self.singles, "single edit")
        sets = f", and {counted(self.sets, 'likely set')} of several" if self.sets else ""
        told = [f"It played {singles}{sets}."]
        if self.is_idle:
            told.append("None of them changed the result of any game.")
        if self.refused:
            told.append(f"It passed over {self.refused:,} that are illegal or add a table warning.")
        if self.unplayed:
            keys = list(self.unplayed)
            where = listed(keys) if len(keys) <= MOST_KEYS_NAMED else counted(len(keys), "value")
            count = counted(sum(self.unplayed.values()), "more single edit")
            told.append(f"The budget had no room for {count}, to {where}.")
        if self.left_alone:
            told.append(f"It never tried {listed(self.left_alone)}; --vary names what may change.")
        return " ".join(told)

    def to_json(self) -> dict[str, Any]:
        never = {"refused": self.refused, "unplayed": self.unplayed, "sections": self.left_alone}
        return {"tried": self.tried, "singles_tried": self.singles, "never_tried": never}


AIM = 0.45
"""The search stops this share of the tolerance from the target, leaving room for an interval."""
MOST_STEPS = 24
STEPS_BUDGETED = 5
MOST_FOR_SINGLES = 0.6
"""The share of the budget that may go on giving every single edit its first games."""
SINGLES_SHARE, SINGLES_KEPT, SINGLE_RACES = 0.15, 1 / 3, 3
"""The share of the budget for each round of single edits, and the share that go on to the next."""
SWAY_SHARE, SCREEN_SHARE = 0.12, 0.35
MOST_SWAY_GAMES, MOST_SCREEN_GAMES, LEAST_SCREEN_GAMES = 12_000, 1000, 100
SHORTLIST = 10
HEATS = ((8, 1 / 6), (4, 1 / 2), (2, 1))
"""How many trials run in each heat of a race, and for what share of its full length."""
RACE_LENGTHS_A_STEP = 8
ERRORS_OF_DOUBT = 2.5


class Search:
    """`longest` is how many games a trial should play before it is believed."""

    def __init__(self, trials: Trials, moves: Mapping[str, Sequence[Any]], longest: int) -> None:
        self.trials, self.guesses, self.longest = trials, Guesses(trials, moves), longest
        self.allowance = trials.left // (STEPS_BUDGETED * len(trials.start.jobs))
        self.length = max(1, min(longest, self.allowance // RACE_LENGTHS_A_STEP))
        self.swayed: set[Trial] = set()

    def run(self, alternatives: int) -> list[Trial]:
        """Try each single edit, climb from the best, cut what is needless, and name the best."""
        trials, best = self.trials, self.trials.start
        trials.play([best], self._games(HEATS[0][1]))
        if not self._meets_goal(best):
            best = self._best_single()
        for step in range(MOST_STEPS):
            if self._meets_goal(best):
                break
            before = trials.left
            if step < SINGLE_RACES and (in_doubt := self._singles_in_doubt()):
                # They get more games before any pair gets some.
                trials.play(in_doubt, min(self.longest, 2 * min(each.games for each in in_doubt)))
                best = min([best, *in_doubt], key=self._caution)
            else:
                best = self._step(best, trials.brief.most_edits)
            if trials.left == before:
                break
        if best.edits and self._meets_goal(best):
            while len(best.edits) > 1 and (shorter := self._shorter(best)):
                best = shorter
            self._rivals(best, alternatives)
        return self._finalists(alternatives)

    def coverage(self) -> Coverage:
        trials, moves = self.trials, self.guesses.moves
        singles = [frozenset([Move(key, value)]) for key, own in moves.items() for value in own]
        sizes = Counter(min(2, len(trial.edits)) for trial in trials.played)
        unplayed = Counter(move.key for edits in singles if trials.is_new(edits) for move in edits)
        refused = sum(map(trials.is_refused, singles))
        start, edited = trials.start, [trial for trial in trials.played if trial.edits]
        is_idle = bool(edited) and all(each.went_as(start) for each in edited)
        fixed = left_alone(start.rules, moves)
        return Coverage(sizes[1], refused, unplayed, sizes[2], fixed, is_idle)

    def _best_single(self) -> Trial:
        """All play a few games. Those that may yet meet the goal play more, round by round."""
        trials = self.trials
        self._guess_from_sway(trials.start)
        budget = SINGLES_SHARE * trials.left / len(trials.start.jobs)
        least = min(LEAST_SCREEN_GAMES, self.length)
        room = MOST_FOR_SINGLES * trials.left / len(trials.start.jobs)
        field = list(islice(self.guesses.singles(), max(1, int(room / least))))
        games = min(MOST_SCREEN_GAMES, self.length, max(least, int(budget / max(1, len(field)))))
        while field and games <= self.length:
            trials.play([trials.start, *field], games)
            field = sorted(filter(self._may_meet_goal, field), key=self._hope)
            if len(field) <= HEATS[0][0]:
                break
            field, games = field[: ceil(SINGLES_KEPT * len(field))], round(games / SINGLES_KEPT)
        for _ in range(SINGLE_RACES):
            if not (field := [each for each in field if each.games and self._may_meet_goal(each)]):
                break
            if self._meets_goal(best := self._race(field)):
                return best
            field.remove(best)
        return self._race(trials.played) if trials.played else trials.start

    def _singles_in_doubt(self) -> list[Trial]:
        """The likeliest of those that have played too few games to tell that they miss the goal."""
        singles = (t for t in self.trials.played if len(t.edits) == 1 and t.games < self.longest)
        likely = sorted((t for t in singles if self._may_meet_goal(t, doubt=2)), key=self._hope)
        return list(dict.fromkeys([*self.guesses.straddled(), *likely]))[: HEATS[1][0]]

    def _step(self, current: Trial, most_edits: int) -> Trial:
        self._explore(current, most_edits)
        return self._race([t for t in self.trials.played if len(t.edits) <= most_edits])

    def _explore(self, current: Trial, most_edits: int) -> None:
        trials = self.trials
        trials.guide_by(current)
        screen = round(SCREEN_SHARE * min(self.allowance, trials.left) / (2 * SHORTLIST))
        screen = min(MOST_SCREEN_GAMES, max(screen, min(LEAST_SCREEN_GAMES, self.length)))
        if len(current.edits) < most_edits:
            self._guess_from_sway(current)
        # The second shortlist learns from the first, which is how a range is narrowed.
        for _ in range(2):
            trials.play(self.guesses.shortlist(current, most_edits, SHORTLIST), screen)

    def _guess_from_sway(self, current: Trial) -> None:
        trials = self.trials
        games = min(MOST_SWAY_GAMES, round(SWAY_SHARE * min(self.allowance, trials.left)))
        tables = {key.split(".")[1] for key in self.guesses.moves if key.startswith("tables.")}
        if tables and games and current not in self.swayed:
            self.swayed.add(current)
            trials.left -= games
            job = current.jobs[0][0]
            cells = measure_sway(trials.pool, job, trials.brief.side, games, tables)
            self.guesses.note_sway(current, sway_guesses(cells[cells["stage"] == WHOLE_GAME]))

    def _race(self, field: Sequence[Trial]) -> Trial:
        """Successive halving. It ends early while the goal is far, when any good step will do."""
        trials = self.trials
        for runners, share in HEATS:
            field = sorted(field, key=self._hope)[:runners]
            trials.play([trials.start, *field], self._games(share))
            if not any(map(self._may_meet_goal, field)):
                break
        return min(field, key=self._caution)

    def _shorter(self, best: Trial) -> Trial | None:
        """An early edit may have been made needless by later ones, or two replaced by one."""
        trials = self.trials
        cuts = list(filter(None, (trials.get(best.edits - {m}) for m in in_order(best.edits))))
        trials.play(cuts, self._games(HEATS[0][1]))
        origin = min((cut for cut in cuts if cut.games), key=self._caution, default=trials.start)
        found = self._step(origin, len(best.edits) - 1)
        return found if self._meets_goal(found) else None

    def _rivals(self, best: Trial, most: int) -> None:
        """Other sets of as many edits, each to different keys."""
        self._explore(best, len(best.edits))
        field = [t for t in self.trials.played if t.edits and len(t.edits) <= len(best.edits)]
        for _ in range(most - 1):
            field = [t for t in field if dict(t.edits).keys() != dict(best.edits).keys()]
            if not any(map(self._may_meet_goal, field)):
                return
            best = self._race(field)

    def _finalists(self, most: int) -> list[Trial]:
        """The likeliest to pass on fresh dice, preferring those that edit different keys."""
        trials = self.trials
        ranked = sorted(trials.played, key=self._caution)
        near = [t for t in ranked if trials.miss(t.figures) + t.error <= trials.brief.tolerance]
        sure = [t for t in near if trials.miss(t.figures) <= AIM * trials.brief.tolerance]
        best = (sure or near or ranked)[0]
        if best is trials.start and near:
            return [best]
        shorter = [trial for trial in near if len(trial.edits) < len(best.edits)]
        by_keys = {frozenset(dict(trial.edits)): trial for trial in reversed(near)}
        distinct = [trial for trial in near if trial in by_keys.values()]
        padded = {trial for trial in ranked if sure and trial.edits > best.edits}
        others = [t for t in (*distinct, *near, *ranked) if t.edits and t not in padded]
        return list(dict.fromkeys([best, *shorter[:1], *others]))[:most]

    def _games(self, share: float) -> int:
        return max(1, round(self.length * share))

    def _hope(self, trial: Trial) -> float:
        return self.trials.loss(trial) - trial.error

    def _caution(self, trial: Trial) -> float:
        return self.trials.loss(trial) + trial.error

    def _may_meet_goal(self, trial: Trial, doubt: float = ERRORS_OF_DOUBT) -> bool:
        miss = self.trials.miss(trial.figures)
        return miss <= AIM * self.trials.brief.tolerance + doubt * trial.error

    def _meets_goal(self, trial: Trial) -> bool:
        """A promising trial first plays on, since it may owe its place to luck."""
        trials = self.trials
        for games in (self.length, min(self.longest, trial.games + trials.left // 4)):
            if not self._may_meet_goal(trial):
                return False
            trials.play([trial], games)
        return self._may_meet_goal(trial, doubt=0)

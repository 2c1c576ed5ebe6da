"""What the workbench holds: the rules as opened, the trial in hand, and the way back.

Every tab shows the same desk. An edit names one value, so two tabs never undo each other's work.
"""

import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import RLock
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.history import History, digest_of
from gcwsim.games import load
from gcwsim.pages.sheet import Sheet
from gcwsim.pages.workbench.playing import BEGINNERS, EXPERTS, Findings, Playing, Question
from gcwsim.pages.workbench.saving import Folder
from gcwsim.rules.differences import differences
from gcwsim.rules.files import parse_setting
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.job import Job, Policies

AS_OPENED = 0
"""Stands for a trial's number, where nothing is edited."""
COLOURS = PLAIN, USE, SWAY = "plain", "use", "sway"
MOST_UNDONE, MOST_LONGER, MOST_FINDINGS_KEPT = 200, 4, 20


class Desk:
    """Hold its `lock` to read it or to change it. `on_change` may be called from any thread."""

    def __init__(
        self,
        source: str,
        overrides: Mapping[str, Any],
        policies: Policies,
        seed: int,
        workers: int | None,
        history: History,
    ) -> None:
        self.source, self.overrides, self.history = source, overrides, history
        self.policies, self.seed, self.workers = policies, seed, workers
        self.folder, self.lock = Folder(source), RLock()
        self.on_change: Callable[[], None] = lambda: None
        self.version, self.notice = 0, ""
        self._playing: Playing | None = None
        self._found: dict[tuple[int, int, int], Findings] = {}
        self._pieces: dict[tuple[str, range], Chunk] = {}
        self._open()
        kept = history.desk(self._key)
        self.past: list[int] = kept.get("past", [])
        self.future: list[int] = kept.get("future", [])
        self.colour, self.shown = kept.get("colour", PLAIN), kept.get("shown", EXPERTS)
        self._carry_over(kept.get("trial", AS_OPENED), kept.get("opened"))
        with suppress(InputError):
            self._measure_from(kept.get("against", AS_OPENED))
        self.longer: int = kept.get("longer", 0)

    @property
    def findings(self) -> Findings:
        return self._playing.findings if self._playing else Findings()

    @property
    def question(self) -> Question:
        asked = Question(self.job.under(self.sheet.before), self.rules, self.policies, self.longer)
        return asked._replace(sway_for=self.players_shown if self.colour == SWAY else "")

    @property
    def players_shown(self) -> str:
        return str(self.shown) if self._has_experts else BEGINNERS

    def start(self) -> None:
        """Drop the work in hand, and play what the desk now holds."""
        if self._playing:
            self._playing.drop()
        known = self._found.get((self.trial, self.against, self.longer), Findings())
        self._playing = Playing(self.question, known, self._pieces, self.workers, self._hear)
        self._playing.thread.start()
        self._keep()

    def _keep(self) -> None:
        self._changed()
        names = "trial", "against", "longer", "past", "future", "colour", "shown"
        state = {name: getattr(self, name) for name in names}
        self.history.keep_desk(self._key, state | {"opened": digest_of(self.job.rules)})

    def stop(self) -> None:
        if self._playing:
            self._playing.drop()
        self._playing = None

    def edit(self, key: str, text: str) -> None:
        if not (box := self.sheet.boxes.get(key)):
            raise InputError(f"the sheet has no value '{key}'")
        if not text.strip() and box.kind != "rows" and box.text:
            raise InputError("give a value, or press Escape to leave it as it was")
        value = parse_setting(key, text if text.strip() or box.kind != "rows" else "[]")
        if box.shape.types == {"string"} and not isinstance(value, str):  # a name such as 5
            value = text.strip()
        if box.kind == "rows" and not isinstance(value, list):
            raise InputError(
                "write a list of rows, as in [{ key = value, ... }, ...], with any text in quotes"
            )
        if (edited := load(self.rules, {key: value})) != self.rules:
            self._go_to(edited)
        self._changed()

    def restore(self, trial: int) -> None:
        self._go_to(self._rules_of(trial))

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def rename(self, trial: int, name: str) -> None:
        self.history.rename(trial, name)
        self._changed()

    def set_against(self, trial: int) -> None:
        self._measure_from(trial)
        self.longer = 0
        self.start()

    def play_longer(self, trial: int) -> None:
        if trial != self.trial:
            self.restore(trial)
        self.longer = min(self.longer + 1, MOST_LONGER)
        self.start()

    def show(self, colour: str, players: str) -> None:
        if colour not in COLOURS or players not in (BEGINNERS, EXPERTS):
            raise InputError("that is not one of the ways to show the tables")
        self.colour, self.shown = colour, players
        if colour == SWAY:
            self.start()
        else:
            self._keep()

    def save(self, name: str) -> None:
        file, copy = self.folder.save(self.rules, name)
        if file == self.folder.opened:
            before, self.overrides = self.job.rules, {}  # they are in the file now
            self._open()
            if before != self.job.rules:  # Undo can then go back to what the file held.
                earlier = self.history.add(self.job, before, "serve")
                self.past, self.future = [each or earlier for each in self.past], []
            self.start()
        self.notice = f"Saved {file}."
        if copy:
            self.notice += f" It is written afresh; your own notes and sheets are in {copy.name}."
        if script := self.rules.schema.file:
            self.notice += f" To use it in a command, add --plugin {script}."
        self._changed()

    def read_again(self) -> None:
        trial, opened = self.trial, digest_of(self.job.rules)
        self._open()
        self._carry_over(trial, opened)
        self.start()

    @property
    def _key(self) -> str:
        return json.dumps([str(self.folder.opened or self.source), self.overrides], default=str)

    def _open(self) -> None:
        self.job = Job.of(self.folder.read(self.source, self.overrides), self.policies, self.seed)
        self.trial = self.against = AS_OPENED
        self.rules, self.longer = self.job.rules, 0
        self._has_experts = EXPERTS in Question(self.job, self.rules, self.policies).pairs
        self.sheet = Sheet(self.rules, self.rules)
        self._found.clear()

    def _carry_over(self, trial: int, opened: str | None) -> None:
        """If the file has changed since it was `opened`, the trial's edits are made again."""
        if opened != digest_of(self.job.rules):  # Undo must not take back what was done there.
            self.past, self.future = [AS_OPENED] if trial else [], []
        if trial == AS_OPENED:
            return
        try:
            base, rules = self.history.rules_of(trial, self.job.rules.schema)
            is_same = base == self.job.rules
            self._hold(self._rules_of(trial) if is_same else self._edited(rules, base))
        except InputError as error:
            self.notice = (
                f"The edits of trial {trial} do not fit the rules as they now are: {error}"
            )

    def _edited(self, rules: Rules, base: Rules) -> Rules:
        """The opened rules, with the edits that turn `base` into `rules`."""
        edits = {".".join(keys): value for keys, value in differences(rules, base)}
        return load(self.job.rules, edits)

    def _rules_of(self, trial: int) -> Rules:
        if trial == AS_OPENED:
            return self.job.rules
        _, stored = self.history.rules_of(trial, self.job.rules.schema)
        with suppress(InputError):  # As edits, they keep the name and the files of those opened.
            if (edited := self._edited(stored, self.job.rules)) == stored:
                return edited
        return stored

    def _hold(self, rules: Rules) -> None:
        is_edit = rules != self.job.rules
        self.trial = self.history.add(self.job, rules, "serve") if is_edit else AS_OPENED
        self.rules, self.sheet = rules, Sheet(rules, self.sheet.before)
        self.longer, self.notice = 0, ""

    def _go_to(self, rules: Rules) -> None:
        left = self.trial
        self._hold(rules)
        if self.trial != left:
            self.past, self.future = [*self.past, left][-MOST_UNDONE:], []
        self.start()

    def _step(self, way: list[int], back: list[int]) -> None:
        if way:
            left = self.trial
            self._hold(self._rules_of(way.pop()))
            back.append(left)
            self.start()

    def _measure_from(self, trial: int) -> None:
        self.sheet, self.against = Sheet(self.rules, self._rules_of(trial)), trial

    def _hear(self, playing: Playing) -> None:
        with self.lock:
            if playing is not self._playing:
                return
            findings = playing.findings
            if findings.is_whole:
                self._found[self.trial, self.against, self.longer] = findings
                if len(self._found) > MOST_FINDINGS_KEPT:
                    del self._found[next(iter(self._found))]
            if findings.answer and self.against == AS_OPENED:
                self.history.note_answer(self.trial, findings.answer.in_brief())
            self._changed()

    def _changed(self) -> None:
        self.version += 1
        self.on_change()

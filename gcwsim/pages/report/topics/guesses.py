"""The rules that gcwsim had to guess, by how much they matter to good players."""

from typing import Any

from gcwsim.experiments.shared.settings import direction, what_else_moves
from gcwsim.pages.blocks import Block, Bullets, Data, Fold
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.studies.guesses import Guess
from gcwsim.pages.report.topics.topic import Finding, Topic, command_for, sentence, setting
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job


def _answer(rules: Rules, guess: Guess) -> str:
    factor, answer = guess.assumption, guess.other_answer
    if factor.group:
        return factor.label(answer)
    if isinstance(answer, bool):
        return "the opposite"
    ours, other = (str(each).replace("_", " ") for each in (rules[factor.name], answer))
    return (
        f"“{other}” in place of “{ours}”"
        if isinstance(answer, str)
        else f"{other} in place of {ours}"
    )


def _our_guess(guess: Guess) -> str:
    return "" if guess.assumption.group else f"Our guess: {guess.assumption.why} "


def _command(job: Job, guess: Guess) -> str:
    factor = guess.assumption
    if factor.group:
        return command_for(job, "sensitivity")
    values = ",".join(map(factor.label, (job.rules[factor.name], guess.other_answer)))
    return command_for(job, "sweep", "--vary", f"{factor.name}={values}", "--games", "2000")


def guesses_json(studies: Studies) -> list[dict[str, Any]]:
    return [
        {"name": factor.name, "question": factor.question, "value": factor.label(answer)}
        | {"difference": flips.difference(), "games": flips.games}
        for factor, answer, flips in studies.guesses
    ]


def topic(studies: Studies) -> Topic | None:
    if not (studies.guesses and studies.cells):
        return None
    job, rate = studies.cells.job, studies.cells.win_rate_name
    clear = [guess for guess in studies.guesses if direction(guess.flips.difference())]
    findings = [
        Finding(
            guess.flips.size,
            f"Look this up in your game: {guess.assumption.question}",
            _our_guess(guess)
            + sentence(
                f"{setting(studies, job)}, {_answer(job.rules, guess)} moves the {rate} by "
                f"{guess.flips.difference().points()}"
            ),
            "Give gcwsim the true answer in a workbook or with --set.",
            _command(job, guess),
            what_else_moves(guess.flips, job.game, job.game.sides[0]).strip(),
            f"From {guess.flips.games:,} games each way.",
        )
        for guess in clear[:1]
    ]
    lines = [
        f"{guess.assumption.question} {_our_guess(guess)}Try {_answer(job.rules, guess)}, and the "
        f"{rate} moves by {guess.flips.difference().points()}."
        + what_else_moves(guess.flips, job.game, job.game.sides[0])
        for guess in studies.guesses
    ]
    method = (
        "Where our sources are silent, we had to guess. Each guess was changed by itself, "
        f"{setting(studies, job)}."
    )
    listing = Bullets(lines)
    data = Data("guesses", guesses_json(studies))
    blocks: list[Block] = [f"{method} These moved the win rate most.", listing, data]
    if not clear:
        nearest = Fold("Those that came nearest", [listing, data])
        blocks = [f"{method} None clearly moved the win rate, in these few games.", nearest]
    return Topic("assumptions", "Guesses", "Rules that we had to guess", findings, blocks)

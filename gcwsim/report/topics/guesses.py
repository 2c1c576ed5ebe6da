"""The rules that gcwsim had to guess, by how much they matter to good players."""

from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.experiments.shared.settings import direction, what_else_moves
from gcwsim.report.blocks import Block, Data, Fold
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.guesses import Guess
from gcwsim.report.topics.topic import Finding, Topic, expert_command, sentence, setting
from gcwsim.rules.ruleset import Rules


def _answer(rules: Rules, guess: Guess) -> str:
    factor, answer = guess.assumption, guess.other_answer
    if factor.group:
        return factor.label(answer)
    if type(answer) in (int, float):
        return f"{answer:g} in place of {rules[factor.name]}"
    return "the other reading" if len(factor.levels) == 2 else "another reading"


def _command(rules: Rules, guess: Guess) -> str:
    factor = guess.assumption
    if factor.group:
        return expert_command(rules, "sensitivity")
    values = ",".join(map(factor.label, (rules[factor.name], guess.other_answer)))
    return expert_command(rules, "sweep", "--vary", f"{factor.name}={values}", "--games", "2000")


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
            sentence(
                f"{setting(studies, job)}, another answer than our guess moves the {rate} by "
                f"{guess.flips.difference().points()}"
            )
            + what_else_moves(guess.flips, job.game, job.game.sides[0]),
            "Give gcwsim the true answer in a workbook or with --set.",
            _command(job.rules, guess),
            "Until you have looked it up, a win rate from gcwsim may not be that of your game.",
            f"From {guess.flips.games:,} games each way.",
        )
        for guess in clear[:1]
    ]
    rows = [
        (guess.assumption.question, _answer(job.rules, guess), guess.flips.difference().points())
        for guess in studies.guesses
    ]
    method = (
        "Where our sources are silent, we had to guess. Each guess was changed by itself, "
        f"{setting(studies, job)}."
    )
    listing = Listing("", ("question", "another answer", f"change in the {rate}"), rows)
    data = Data("guesses", guesses_json(studies))
    blocks: list[Block] = [f"{method} These moved the win rate most.", listing, data]
    if not clear:
        nearest = Fold("Those that came nearest", [listing, data])
        blocks = [f"{method} None clearly moved the win rate, in these few games.", nearest]
    return Topic("assumptions", "Guesses", "Rules that we had to guess", findings, blocks)

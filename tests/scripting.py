"""A test's own answers, given through the same seam as any player's."""

from contextlib import contextmanager

from gcwsim.engine.seating import EVERY_KIND, address_of, seat


class Refused(Exception):
    """The rules did not offer a scripted choice."""


@contextmanager
def scripted(states, questions, choices):
    """`choices[kind](about)` gives the leading fields of an option, or None for the suggestion."""
    seam = states[0].seam

    def answer():
        choice = choices.get(questions.kinds[seam.kind])
        wanted = choice and choice(questions.about(seam))
        if wanted is None:
            return int(seam.suggested)
        for index, option in enumerate(questions.options(seam)):
            if tuple(option.values())[: len(wanted)] == wanted:
                return index
        raise Refused

    with address_of(answer) as address:
        seam.answerer_count = 0
        seat(states, address, [EVERY_KIND] * 2)
        yield

"""A referee for Greek games, written from the chart sheet and sharing no code with gcwsim.

It takes the rules as plain data and a game's event log, rebuilds the position, and raises `Foul`
at the first step that the rules forbid, or that they require and the log leaves out.
"""

from tests.greece.referee.sequence import referee
from tests.refereeing import Foul

__all__ = ["Foul", "referee"]

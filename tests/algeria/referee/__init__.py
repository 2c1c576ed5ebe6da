"""A referee for Algerian games, written from the rules and sharing no code with gcwsim.

It takes the rules as plain data and a game's event log, rebuilds the position, and raises `Foul`
at the first step that the rules forbid, or that they require and the log leaves out.

Where the rules are silent and no switch decides, it reads them as the engine does:

- A unit that a Flush contacts in OPS goes to OC, and so loses its mission.
- The points of one combat are summed before either end of the track applies.
- A Front or Failek that is hit is eliminated if no Cadre or Band counter is free.
- The OAS appears or leaves, and slow reaction ends, only as Reinforcement begins.
- The OAS acts first in Operations, and leaves the area open to an ordinary Suppression.
- Units return from Suez active. The last unit sent to NATO may overshoot in any edition.
- Upkeep is paid before anything is mobilized.
- A Move by areas takes a shortest route, and meets the zone of a country that it leaves or names.
"""

from tests.algeria.referee.sequence import referee
from tests.refereeing import Foul

__all__ = ["Foul", "referee"]

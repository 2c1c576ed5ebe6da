"""Algeria's map and counters are the published ones, so it has no groups to vary."""

from gcwsim.rules.marks import Assumptions

ASSUMPTIONS = Assumptions(needs={"timed_independence": "optional.timed_independence"})

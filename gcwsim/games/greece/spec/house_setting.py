"""What a house rule can name in the Greek game."""

from functools import partial

from gcwsim.engine.codes import labels
from gcwsim.games.greece.codes import SIDES, Doctrine, Politics
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.spec.position_checks import placement_faults
from gcwsim.games.greece.spec.schema import Placement, Values
from gcwsim.games.greece.spec.sheet import landings, politics_value
from gcwsim.rules.house_checks import Setting
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unit_rows import Row


def setting_of(rules: Rules) -> Setting:
    values: Values = rules.values
    return Setting(
        SIDES,
        range(1, values.pi.maximum + 1),
        [region.name for region in values.map.regions],
        abroad=[region.name for region in values.map.regions if region.terrain == "foreign"],
        counters={name: kind.counters for name, kind in kinds_in(values).items() if kind.unit},
        misplaced=partial(_misplaced, values),
        stances=doctrines_in(rules),
        opens_in_play=rules.is_position,
    )


def _misplaced(values: Values, row: Row) -> str:
    region = next(region for region in values.map.regions if region.name == row["region"])
    faults = placement_faults(Placement(**row), region, kinds_in(values)[row["type"]])
    return f"{row['type']} in {region.name}: {faults[0]}" if faults else ""


def doctrines_in(rules: Rules) -> set[str]:
    """Those that can be in force."""
    asked, position = rules.values.politics.doctrine, rules.values.position
    if asked in labels(Doctrine):
        return {asked}
    if asked == "chosen":
        return set(labels(Doctrine))
    cells = rules.tables["politics"].column(Politics.DOCTRINE)
    rows = {row for _, row in landings(rules, "politics")[0]}
    rolled = {Doctrine(politics_value(Politics.DOCTRINE, cells[row])).label for row in rows}
    return rolled | ({position.doctrine} if position and position.doctrine else set())

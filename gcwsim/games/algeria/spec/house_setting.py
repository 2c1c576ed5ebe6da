"""What a house rule can name in Algeria."""

from collections import Counter
from functools import partial

from gcwsim.games.algeria.codes import SIDES, Kind
from gcwsim.games.algeria.spec.kinds import types_in
from gcwsim.games.algeria.spec.position_checks import never_there
from gcwsim.games.algeria.spec.schema import Values
from gcwsim.rules.house_checks import Setting
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unit_rows import Row, counts_of


def setting_of(rules: Rules) -> Setting:
    values: Values = rules.values
    types = types_in(values).items()
    return Setting(
        SIDES,
        range(1, values.psl.maximum + 1),
        [area.name for area in values.map.areas],
        abroad=[area.name for area in values.map.areas if area.abroad],
        counters={name: each.counters for name, each in types if each.code != Kind.DISPERSED},
        misplaced=partial(_misplaced, values),
        opens_in_play=rules.is_position,
    )


def _misplaced(values: Values, row: Row) -> str:
    area = next(area for area in values.map.areas if area.name == row["area"])
    types, units = types_in(values), Counter[Kind]()
    for name, count in counts_of(row).items():
        units[types[name].like] += count
    return f"{area.name}: {fault}" if (fault := never_there(area, units)) else ""

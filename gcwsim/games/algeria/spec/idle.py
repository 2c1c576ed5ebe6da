"""What valid Algerian rules may hold that can never act, or that nothing reads."""

from collections.abc import Iterator

from gcwsim.games.algeria.spec.house_setting import setting_of
from gcwsim.games.algeria.spec.position_checks import Faults
from gcwsim.games.algeria.spec.schema import Values
from gcwsim.rules.house_checks import idle_house_rules
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Unread
from gcwsim.rules.unread import idle_modifiers, unread_edits

READ_ONLY_IF = {
    ("reinforcement.upkeep", True): "upkeep",
    ("reinforcement.upkeep", False): "activation deployment.idle_divisions_change_mode",
    ("reinforcement.bands_from_cadres", True): "costs.band_from_cadre",
    ("intimidation.replaces_raid", True): (
        "intimidation.cost intimidation.once_a_turn intimidation.fln_award"
    ),
    ("intimidation.replaces_raid", False): "costs.raid",
    ("react.airmobile_alone", True): "react.airmobile_alone_to_strike",
    ("adjustment.resettled_costs", True): "adjustment.counts_twice",
    ("adjustment.pays_abroad", True): "adjustment.abroad_divisor",
    ("border_zone.by_country", False): "income.border_zone_intercepts",
    ("nato.in_brigades", True): "nato.division_worth",
    ("psl.graded", True): "psl.substantial psl.decisive",
    ("optional.shorter_game", True): "shorter_game",
    ("optional.slow_reaction", True): "slow_reaction",
    ("optional.timed_independence", True): "timed_independence",
}
"""By a switch and its value, the keys and sections that are read only then."""


def idle(rules: Rules) -> Faults:
    terrains = {
        area.name: {area.terrain, "remote"} if area.terrain == "rural" else {area.terrain}
        for area in rules.values.map.areas
    }
    yield from idle_house_rules(rules, setting_of(rules))
    yield from idle_modifiers(rules, terrains)
    yield from unread_edits(rules)


def unread(rules: Rules) -> Iterator[Unread]:
    values: Values = rules.values
    for (switch, needed), keys in READ_ONLY_IF.items():
        yield Unread(keys, rules[switch] != needed, f"{switch} is {str(not needed).lower()}")
    copied = {new.like for new in values.units.added.values()}
    for name in type(values.counters).model_fields.keys() - copied:
        keys = " ".join(
            f"{section}.{name}" for section in ("costs", "units", "activation", "upkeep")
        )
        yield Unread(keys, not getattr(values.counters, name), f"counters.{name} is 0")
    blocks = values.income.navy_cuts_income or values.income.border_zone_intercepts
    yield Unread("income.navy_cuts_all", not blocks, "nothing is taken off the FLN's income")
    yield Unread(
        "missions.lost_failek_scores_twice",
        not values.counters.failek and "failek" not in copied,
        "counters.failek is 0",
    )
    rolled = rules.tables["events"].column(0)
    for name in values.events:
        yield Unread((f"events.{name}",), name not in rolled, "no roll on the table gives it")

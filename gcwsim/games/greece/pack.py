"""Writing rules and policies into the kernel's state, as plain values."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gcwsim.engine.bits import bits_of
from gcwsim.engine.codes import NONE, TrackSource, labels
from gcwsim.engine.fields import YES_NO
from gcwsim.engine.modifiers import pack_modifiers
from gcwsim.games.greece.codes import (
    ATTACKER,
    CRTS,
    DEFENDER,
    SIDES,
    Doctrine,
    Kind,
    Politics,
    Share,
    Source,
    Table,
    Terrain,
)
from gcwsim.games.greece.opening import pack_start
from gcwsim.games.greece.players.attack_odds import pack_odds
from gcwsim.games.greece.players.doctrine import pack_doctrine_worths
from gcwsim.games.greece.players.unit_worths import pack_worths
from gcwsim.games.greece.spec import sheet
from gcwsim.games.greece.spec.house_setting import setting_of
from gcwsim.games.greece.spec.kinds import is_at_risk, kinds_in
from gcwsim.games.greece.spec.schema import Values
from gcwsim.games.greece.spec.weights import PLAYERS
from gcwsim.games.greece.state import NO_LIMIT, USUAL_STRENGTH, Crt, DiceTable, GreekRules, State
from gcwsim.kit.batch import new_state
from gcwsim.kit.house_rules import pack_house_rules
from gcwsim.players.policy import Policy
from gcwsim.rules.limits import MAX_MODIFIED, MAX_SCORE
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import parse_dice


def pack(rules: Rules, policies: Sequence[Policy]) -> np.ndarray:
    states, game = new_state(State, rules, rules.values.pi.maximum)
    values: Values = rules.values
    _pack_words(game.rules, values)
    _pack_kinds(game, values)
    sources = len(TrackSource) + len(Source)
    pack_house_rules(game.rules, rules, setting_of(rules), sources, list(kinds_in(values)))
    _pack_map(game, values)
    _pack_unhindered_reach(game)
    _pack_results(game, values)
    _pack_modifiers(game, values)
    pack_start(game.rules, rules)
    _pack_politics(game, rules)
    for table in CRTS:
        _pack_crt(game.rules.crts[table], rules, table.label)
    pack_odds(game, rules)
    for side, policy in enumerate(policies):
        PLAYERS[side].pack(policy, game.policies[side])
        pack_worths(game, rules, policy)
    pack_doctrine_worths(game, rules)
    return states


def _pack_words(packed: GreekRules, values: Values) -> None:
    """The values that are words in a rules file."""
    first = values.initiative.first
    packed.zero_loses, packed.overflow_hurts = True, values.pi.overflow == "opponent"
    packed.forced_first = SIDES.index(first) if first in SIDES else NONE
    packed.garrison_die_under = Doctrine[values.garrison.die_under.upper()]
    packed.points_deducted = values.conflict.points == "deducted"
    packed.civic_needs_conventional = values.conflict.civic_action == "conventional"
    packed.airstrike_cap = _limit(values.airstrike.cap)
    packed.stacking_limit = _limit(values.stacking.limit)
    packed.attacks_a_phase = _limit(values.conflict.attacks_a_phase)
    packed.at_risk[:], packed.terrain_cost[:] = values.conflict.at_risk, values.movement.costs
    packed.box_cost, packed.costs_differ = values.movement.box, len({*values.movement.costs}) > 1


def _limit(value: int | str) -> int:
    return NO_LIMIT if value == "none" else int(value)


def _pack_kinds(game: State, values: Values) -> None:
    kinds = kinds_in(values)
    brigades = {Kind.DIVISION: values.mobilization.brigades_in_division, Kind.BRIGADE: 1}
    game.rules.kind_count = len(kinds)
    for packed, kind in zip(game.rules.kinds, kinds.values(), strict=False):
        packed.side, packed.like, packed.counter = (
            kind.side,
            kind.like,
            [*kinds].index(kind.counter),
        )
        packed.cost, packed.counters = kind.cost, kind.counters
        packed.brigades = brigades.get(kind.like, 0)
        if unit := kind.unit:
            for name, value in unit.model_dump(exclude={"factors"}).items():
                packed[name] = value
            # Other units never lose a level, and an expert must not act as if they could.
            packed.fragile &= is_at_risk(values, kind)
            has_one_level = len(unit.factors) == 1 and not unit.conventional
            packed.fragile |= has_one_level and any(values.conflict.at_risk)
            # This reading still marks them all, as it did when the experts learned it.
            packed.fragile |= values.conflict.below_level_one == "eliminated"
            for boxes in range(len(packed.steps)):
                left = unit.movement - boxes * values.movement.box
                steps = 0 if unit.static else left // min(values.movement.costs)
                packed.steps[boxes] = steps if left >= 0 else -1
            packed.levels = len(unit.factors)
            packed.factor[1 : packed.levels + 1] = unit.factors


def _pack_modifiers(game: State, values: Values) -> None:
    kinds = kinds_in(values)
    conditions: dict[str, Sequence[Any]] = {
        "attacker": SIDES,
        "region": [region.name for region in values.map.regions],
        "terrain": labels(Terrain),
        "terror": YES_NO,
        "doctrine": labels(Doctrine),
        "table": labels(Table),
    }
    in_mix = [name for name, kind in kinds.items() if kind.counters]
    pack_modifiers(
        game.rules.modifiers, values.modifiers, conditions, list(kinds), in_mix, values.turn_limit
    )


def _pack_map(game: State, values: Values) -> None:
    rules = game.rules
    regions = values.map.regions
    numbers = {region.name: number for number, region in enumerate(regions)}
    rules.region_count = len(regions)
    for terrain in ("urban", "rural", "foreign"):
        game.rules[terrain] = bits_of(numbers[r.name] for r in regions if r.terrain == terrain)
    rules.greece = bits_of(numbers.values()) & ~rules.foreign
    rules.closing = bits_of(numbers[region.name] for region in regions if region.closes)
    for packed, region in zip(rules.regions, regions, strict=False):
        packed.terrain = Terrain[region.terrain.upper()]
        packed.neighbours = bits_of(numbers[name] for name in region.neighbours)
        packed.boxes = bits_of(range(1, region.boxes + 1))
        packed.value[:] = (region.government, region.dse)
        prizes = rules.house_rules["prizes"][:, numbers[region.name]]
        packed.income[:] = (packed["value"] + prizes).clip(0)
    for number in range(len(regions)):
        sets_with_it = np.arange(256) >> number % 8 & 1
        rules["borders"][number // 8] |= sets_with_it * rules.regions[number].neighbours


def _pack_unhindered_reach(game: State) -> None:
    rules, numbers = game.rules, np.arange(game.rules.region_count)
    regions = rules["regions"][: len(numbers)]
    for side, allowed in enumerate((rules.greece, rules.greece | rules.foreign)):
        within = regions["within"][:, side]
        within[:, 1] = 1 << numbers
        for step in range(2, within.shape[1]):
            is_reached = within[:, step - 1, None] >> numbers & 1
            beyond = np.bitwise_or.reduce(is_reached * regions["neighbours"], axis=1)
            within[:, step] = within[:, step - 1] | beyond & allowed


def _pack_results(game: State, values: Values) -> None:
    for packed, result in zip(game.rules.results, values.results.values(), strict=False):
        packed.winner = ATTACKER if result.points == "attacker" else DEFENDER
        packed.times = result.times
        for role, effect in enumerate((result.attackers, result.defenders)):
            share = Share[effect.share.upper()]
            packed.effects[role] = (share, effect.levels, effect.eliminated, effect.retreat)


def _pack_rows(table: DiceTable, rules: Rules, name: str) -> None:
    dice = parse_dice(getattr(rules.values.dice, name))
    table.dice, table.sides = dice.count, dice.sides
    for die, rows in sheet.landings(rules, name).items():
        for roll, row in rows:
            table.row[roll + die + MAX_MODIFIED] = row


def _pack_crt(crt: Crt, rules: Rules, name: str) -> None:
    _pack_rows(crt, rules, name)
    grid, codes = rules.tables[name], list(rules.values.results)
    crt.columns = len(grid.columns)
    attacks, defences = np.ogrid[:USUAL_STRENGTH, :USUAL_STRENGTH]
    for column, odds in enumerate(sheet.least_odds(grid)):
        crt.least_attack[column], crt.least_defence[column] = odds.as_integer_ratio()
        is_reached = attacks * odds.denominator >= defences * odds.numerator
        crt["usual_column"][:] += is_reached & (column > 0)
        cells = [sheet.crt_cell(rules.values, text) for text in grid.column(column)]
        crt.result[: len(cells), column] = [codes.index(cell.code) for cell in cells]
        crt.terror[: len(cells), column] = [cell.terror for cell in cells]


def _pack_politics(game: State, rules: Rules) -> None:
    values, grid, table = rules.values, rules.tables["politics"], game.rules.politics_table
    politics, rows = values.politics, dict(sheet.landings(rules, "politics")[0])
    _pack_rows(table, rules, "politics")
    table.linked, table.is_chosen = politics.rolls == "linked", politics.doctrine == "chosen"
    for part in Politics:
        forced = getattr(politics, part.label)
        is_open = forced in ("rolled", "chosen")
        table.forced[part] = NONE if is_open else sheet.politics_value(part, str(forced))
        printed = [sheet.politics_value(part, cell) for cell in grid.column(part)]
        table.value[part, list(rows)] = [printed[row] for row in rows.values()]
    scores = range(MAX_SCORE + 1)
    game.rules.aid_at[:] = [
        sheet.percentage(values, values.mobilization.aid_percent, pi) for pi in scores
    ]
    limits = {int(table.forced[Politics.LIMIT]), int(game.rules.start.politics[Politics.LIMIT])}
    for percent in {*table["value"][Politics.LIMIT].tolist(), *limits} - {NONE}:
        game.rules.limit_at[percent] = [
            sheet.percentage(values, percent, 100 - pi) for pi in scores
        ]

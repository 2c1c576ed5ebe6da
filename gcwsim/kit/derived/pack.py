"""Writing an author's rules, and the policies, into the kernel's state."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from gcwsim.engine.bits import bits_of
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import DRAW_BITS
from gcwsim.engine.modifiers import pack_modifiers
from gcwsim.engine.parts import layout
from gcwsim.kit.batch import new_state
from gcwsim.kit.derived.blueprint import Blueprint
from gcwsim.kit.derived.features import pack_views
from gcwsim.kit.derived.house_rules import pack_house
from gcwsim.kit.derived.schema import has_odds, totals_of
from gcwsim.kit.design import TableDesign
from gcwsim.kit.fields import is_names
from gcwsim.kit.protocol import Game
from gcwsim.kit.state import AnyState, Kit, Table
from gcwsim.players.policy import Policy
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import parse_dice
from gcwsim.tables.dice.rows import spans_of
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import parse_odds

MOST_SURPRISES_A_TABLE = 12


def pack(plan: Blueprint, declared: Game, rules: Rules, policies: Sequence[Policy]) -> np.ndarray:
    states, game = new_state(AnyState, rules, declared.top_score(rules))
    design, kit = plan.design, game.kit
    game.rules.zero_loses, game.rules.top_wins = design.zero_loses, design.top_wins
    game.rules.opening.turn = rules.first_turn - 1
    for word, slot in enumerate(plan.values):
        game.rules.words[word] = slot.code(rules[".".join(slot.keys)])
    kit.region_count, kit.source_count = len(design.regions), len(design.sources or ())
    for region in design.regions:
        kit.borders[region] = bits_of(design.neighbours(region))
    _pack_position(kit, plan, rules)
    _pack_tables(game, plan, rules)
    pack_house(game, plan, rules)
    pack_views(kit, plan)
    for side, (player, policy) in enumerate(zip(declared.players, policies, strict=True)):
        player.pack(policy, game.policies[side])
    own: type = plan.state
    return states.view((np.record, layout(own)))


def _pack_position(kit: Kit, plan: Blueprint, rules: Rules) -> None:
    kit.start[:] = [rules.flat.get(f"position.scores.{s}", rules[f"start.{s}"]) for s in plan.sides]
    kit.word_count, kit.regions[:] = len(plan.position), NONE
    given = [rules.flat.get(".".join(["position", *slot.keys])) for slot in plan.position]
    kit.is_set_up = None in given or not rules.is_position
    for word, (slot, value) in enumerate(zip(plan.position, given, strict=True)):
        kit.blank[word] = NONE if is_names(slot.kind) else 0
        kit.is_given[word], kit.given[word] = value is not None, slot.code(value or 0)
    for word, (side, region) in plan.on_the_map.items():
        kit.sides[word], kit.regions[word] = NONE if side is None else side, region


def _pack_tables(game: AnyState, plan: Blueprint, rules: Rules) -> None:
    design, kit = plan.design, game.kit
    kit.table_count = len(design.tables)
    for packed, (name, table) in zip(kit.tables, design.tables.items(), strict=False):
        _pack_table(packed, table, rules.tables[name], rules[f"dice.{name}"])
        packed.first_surprise = kit.surprise_count
        kit.surprise_count += 2 * min(MOST_SURPRISES_A_TABLE, packed.results or 2)
    conditions: dict[str, Sequence[Any]] = {"table": list(design.tables), "side": plan.sides}
    # A roll that is made nowhere meets only the modifiers that name no Region.
    conditions["region"] = [*(region.label for region in design.regions), None]
    modifiers = getattr(rules.values, "modifiers", ())
    pack_modifiers(game.rules.modifiers, modifiers, conditions, (), (), rules.values.turn_limit)


def _pack_table(packed: Table, table: TableDesign, grid: Grid, dice_name: str) -> None:
    dice, totals, spans = parse_dice(dice_name), totals_of(grid, dice_name), spans_of(grid.rows)
    chances = dice.chances()
    packed.is_digits, packed.roll_count = dice.digits, len(chances)
    packed.rolls[: len(chances)] = list(chances)
    packed.limits[: len(chances)] = [round(c * 2**DRAW_BITS) for c in accumulate(chances.values())]
    packed.lowest, packed.highest = totals[0], totals[-1]
    for place, total in enumerate(totals):
        packed.rows[place] = next((row for row, span in enumerate(spans) if total in span), 0)

    packed.columns, packed.has_odds = len(grid.columns), has_odds(table)
    for column, odds in enumerate(map(parse_odds, grid.columns) if packed.has_odds else ()):
        packed.least_odds[column] = odds.ratio.as_integer_ratio() if odds and column else (0, 1)
    codes = {result.printed: result for result in table.results or ()}
    packed.results = len(codes)
    for row, line in enumerate(grid.cells):
        packed.cells[row, : len(line)] = [codes[cell] if codes else int(cell) for cell in line]

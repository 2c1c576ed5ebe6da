"""The attack that a unit could join, if it stood in the Open beside the enemy."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, OPEN, Option, Table
from gcwsim.games.greece.play.odds import legal_tables
from gcwsim.games.greece.players.attack_odds import attack_odds, force_in
from gcwsim.games.greece.players.features.memory import GameMind
from gcwsim.games.greece.state import ODDS_STEPS, State
from gcwsim.players.network import squashed


@inlined
def note_target(game: State, mind: GameMind, side: int, region: int) -> None:
    """Forget what attacks on a Region would give, if what they would meet there has changed."""
    attacks, box = mind.attacks[side, region], mind.sightings[region].box
    enemy, terror = force_in(game, 1 - side, region, box), has(game.position.terror, region)
    marks = (enemy.units == 1) + 2 * (enemy.sturdy > 0) + 4 * (box == OPEN) + 8 * terror
    target = marks + (enemy.worth << 4) + (enemy.rise << 24) + (enemy.fall << 44)
    attacks.target, attacks.known = target, attacks.known * (attacks.target == target)


@inlined
def prospect(
    game: State, mind: GameMind, side: int, region: int, code: int, beside: int, factor: int
) -> tuple[float, ...]:
    """The attack with `beside` factors of other units, and how much better this makes the odds."""
    attacks, defence = mind.attacks[side, region], mind.sightings[region].defence
    step = min(int((beside + factor) / defence), ODDS_STEPS - 1)
    row = 4 * step + 2 * (beside == 0) + game.rules.kinds[code].conventional
    if game.rules.modifiers.live or not has(attacks.known, row):
        attacks.known |= bit(row)
        _best_attack(game, mind, side, region, code, row)
    figures = attacks.figures
    odds = 1.0, step / 4, (step - min(int(beside / defence), ODDS_STEPS - 1)) / 4
    gains = figures[row, 0], figures[row, 1], figures[row, 2], figures[row, 3]
    return (*odds, *gains, figures[row, 4], figures[row, 5], figures[row, 6])


@apart
def _best_attack(game: State, mind: GameMind, side: int, region: int, code: int, row: int) -> None:
    """A rough guess picks the CRT. The network then makes what it will of that CRT's figures."""
    sighting, value = mind.sightings[region], game.rules.regions[region].value
    enemy = force_in(game, 1 - side, region, sighting.box)
    conventional, figures = row & 1, mind.attacks[side, region].figures
    tables = legal_tables(game, sighting.box, conventional == 1, False)
    best, most_points = -1e9, -1.0
    for table in each(
        tables & ~(game.policies[side].forbidden >> Option.CIVIC) | bit(Table.GUERRILLA)
    ):
        kinds = bit(code) | enemy.kinds
        odds = attack_odds(game, table, side, region, max(1, row // 4 * 2), 2, kinds)
        ours, theirs = (
            odds.fates[ATTACKER, row >> 1 & 1],
            odds.fates[DEFENDER, int(enemy.units == 1)],
        )
        points = squashed(ours.points * value[side] - theirs.points * value[1 - side], 1)
        cleared = theirs.routed + (0.0 if enemy.sturdy else theirs.broken)
        terror = -odds.removes_terror if has(game.position.terror, region) else odds.places_terror
        levels = (conventional | game.rules.at_risk[ATTACKER]) * (ours.rise - ours.fall)
        harm = theirs.lost + (theirs.fall * enemy.fall - theirs.rise * enemy.rise) / enemy.worth
        guess = points + cleared + harm - ours.lost + levels / 3 + terror * (2 * side - 1)
        most_points = max(most_points, points)
        if guess > best:
            best = guess
            for index, figure in enumerate((points, cleared, terror, levels, harm, ours.lost)):
                figures[row, index] = figure
    figures[row, 6] = most_points

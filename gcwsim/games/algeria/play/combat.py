"""Combat: both sides fire at once on the Combat Results Table."""

from gcwsim.engine.dice import d6
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Cause,
    Event,
    Metric,
    Mission,
    Purpose,
    Source,
    Table,
)
from gcwsim.games.algeria.play.casualties import (
    hit_engaged,
    neutralize_engaged,
    neutralize_government,
    split,
)
from gcwsim.games.algeria.play.forces import total, types_by_side
from gcwsim.games.algeria.play.modifiers import announce_modifiers, column_for, row_for, runs
from gcwsim.games.algeria.play.options import free_air
from gcwsim.games.algeria.play.rolls import throw
from gcwsim.games.algeria.state import NEUTRALIZED, State


@kernel
def combat(game: State, mission: int, area: int, force: int, pile: int) -> None:
    """A Government `force`, in `pile`, fights the FLN units that are engaged."""
    position = game.position
    position.task_force = force
    firepower = total(game, force, game.rules.firepower)
    if mission == Mission.HARASS:
        firepower = (firepower + 1) // 2
    available = free_air(game, mission, area)
    air = ask.choose_air(game, GOVERNMENT, mission, area, firepower, available) if available else 0
    position.air_used += air

    guerrillas = total(game, position.engaged[0] + position.engaged[1], game.rules.firepower)
    on_government = fire(game, FLN, mission, area, guerrillas, 0)
    on_fln = fire(game, GOVERNMENT, mission, area, firepower, air)
    game.journal.metrics[Metric.COMBATS] += 1
    game.journal.metrics[Metric.AIR_POINTS_USED] += air
    game.journal.metrics[Metric.HITS_ON_GOVERNMENT] += on_government
    game.journal.metrics[Metric.HITS_ON_FLN] += on_fln

    if force & game.rules.army or not game.rules.combat.mobile_hits_only:
        split(game, on_government * game.rules.combat.hit_award, Source.GOVERNMENT_CASUALTIES)
    for _ in range(on_fln):
        if not position.engaged[0] + position.engaged[1]:
            break
        kind, neutralized = ask.choose_casualty(game, FLN, Cause.HIT, area)
        hit_engaged(game, kind, area, neutralized)

    # Hits beyond those that found a target still count here.
    if on_fln > on_government:
        neutralize_engaged(game, position.engaged[0], area, Cause.COMBAT)
    elif on_government > on_fln and pile < NEUTRALIZED:
        neutralize_government(game, force, area, pile, Cause.COMBAT)


@kernel
def fire(game: State, side: int, mission: int, area: int, firepower: int, air: int) -> int:
    """The hits that one side scores."""
    rules, position = game.rules, game.position
    bombs = throw(game, side, Purpose.AIR, area, air * rules.combat.air_dice)
    fighting = position.task_force + position.engaged[0] + position.engaged[1]
    added, shift = announce_modifiers(game, Table.COMBAT, side, mission, area, fighting)
    column = column_for(game, firepower + bombs, air * rules.combat.air_shift + shift)
    die = d6(game, side, Purpose.COMBAT, area)
    row = row_for(game, Table.COMBAT, die + added)
    hits = rules.tables.hits[row, column]
    log(game, Event.FIRE, side, (firepower, air, bombs, column, die, hits, added))
    details = runs(mission), mission, added, firepower + bombs, air, shift
    types = types_by_side(game, fighting) if seldom(game.journal.notes_types) else (0, 0)
    note_roll(game, (Table.COMBAT, column, row, die, side, area, *details, *types))
    return hits

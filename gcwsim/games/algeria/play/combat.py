"""Combat on the Combat Results Table. The sides fire at once, or else the FLN first."""

from gcwsim.engine.dice import d6
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import kernel
from gcwsim.engine.log import log, note_roll
from gcwsim.engine.score import settle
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
    position, rules, metrics = game.position, game.rules, game.journal.metrics
    position.task_force = force
    firepower = total(game, force, rules.firepower)
    if mission == Mission.HARASS:
        firepower = (firepower + 1) // 2
    fires_back, fln_first = (
        pile < NEUTRALIZED or rules.harass.neutralized_fire,
        rules.combat.fln_first,
    )
    air = call_air(game, mission, area, firepower) if fires_back and not fln_first else 0

    guerrillas = total(game, position.engaged[0] + position.engaged[1], rules.firepower)
    on_government = fire(game, FLN, mission, area, guerrillas, 0)
    metrics[Metric.COMBATS] += 1
    metrics[Metric.HITS_ON_GOVERNMENT] += on_government
    if fln_first:
        score_hits(game, force, on_government)
        settle(game)
        if position.over:
            return
        air = call_air(game, mission, area, firepower) if fires_back else 0

    on_fln = fire(game, GOVERNMENT, mission, area, firepower, air) if fires_back else 0
    metrics[Metric.HITS_ON_FLN] += on_fln
    if not fln_first:
        score_hits(game, force, on_government)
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
        position.task_force = 0


@kernel
def call_air(game: State, mission: int, area: int, firepower: int) -> int:
    available = free_air(game, mission, area)
    air = ask.choose_air(game, GOVERNMENT, mission, area, firepower, available) if available else 0
    game.position.air_used += air
    game.journal.metrics[Metric.AIR_POINTS_USED] += air
    return air


@kernel
def score_hits(game: State, force: int, hits: int) -> None:
    """On a Government `force`."""
    if force & game.rules.army or not game.rules.combat.mobile_hits_only:
        split(game, hits * game.rules.combat.hit_award, Source.GOVERNMENT_CASUALTIES)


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

"""The Sequence of Play."""

from gcwsim.engine.bits import size
from gcwsim.engine.codes import NONE, UNDECIDED
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import clear_forces, log, note_force
from gcwsim.engine.score import victory_check
from gcwsim.games.algeria.codes import Event, Grade, Metric, Mission, Phase, Stock
from gcwsim.games.algeria.play.deployment import deploy_fln, deploy_government
from gcwsim.games.algeria.play.forces import headcount, total
from gcwsim.games.algeria.play.house_rules import house_rules
from gcwsim.games.algeria.play.interphase import (
    coup_check,
    depreciate,
    determine_control,
    final_adjustment,
    recover_from_terror,
    recover_units,
)
from gcwsim.games.algeria.play.oas import place_oas, roll_for_oas
from gcwsim.games.algeria.play.operations import operations
from gcwsim.games.algeria.play.random_events import back_from_nato, back_from_suez, random_event
from gcwsim.games.algeria.play.redeployment import redeploy
from gcwsim.games.algeria.play.reinforcement import (
    activate,
    build,
    collect_ap,
    end_slow_reaction,
    mobilize,
    watch_slow_reaction,
)
from gcwsim.games.algeria.play.upkeep import pay_upkeep
from gcwsim.games.algeria.state import State


@kernel
def play_turn(game: State) -> None:
    position = game.position
    begin_turn(game)
    house_rules(game, NONE)
    if begins(game, Phase.RANDOM_EVENT):
        random_event(game)
        if position.oas_in_play and not position.over:
            roll_for_oas(game)
    if begins(game, Phase.REINFORCEMENT):
        end_slow_reaction(game)
        place_oas(game)
        back_from_suez(game)
        if game.rules.reinforcement.upkeep:
            pay_upkeep(game)
        mobilize(game, NONE)
        if not game.rules.reinforcement.upkeep:
            activate(game)
        collect_ap(game)
        build(game)
    if begins(game, Phase.DEPLOYMENT):
        deploy_government(game)
        deploy_fln(game)
    if begins(game, Phase.OPERATIONS):
        operations(game)
    if begins(game, Phase.CONTROL):
        determine_control(game)
    if begins(game, Phase.DEPRECIATION):
        depreciate(game)
    if begins(game, Phase.RECOVERY):
        recover_units(game)
        recover_from_terror(game)
    if begins(game, Phase.REDEPLOYMENT):
        redeploy(game)
    if begins(game, Phase.COUP_CHECK):
        coup_check(game)
    if begins(game, Phase.FINAL_ADJUSTMENT):
        final_adjustment(game)
    shorter = game.rules.shorter_game
    if (
        game.rules.optional.shorter_game
        and not position.over
        and position.turn % shorter.every == 0
    ):
        victory_check(game, shorter.lead, shorter.checks)
    end_turn(game)


@kernel
def begins(game: State, phase: int) -> bool:
    """Open a phase, unless the game is over."""
    if not game.position.over:
        log(game, Event.PHASE, NONE, (phase,))
        watch_slow_reaction(game)
    return not game.position.over


@kernel
def begin_turn(game: State) -> None:
    """Whatever lasted for one turn lapses."""
    position = game.position
    position.event = NONE
    position.amnesty = position.slow_orders = position.border_built = 0
    position.rivalry, position.border_active = False, game.rules.reinforcement.upkeep
    for mission in range(Mission.OAS + 1):
        position.done[mission] = 0
    for area in range(game.rules.scenario.areas):
        position.inquiries[area] = position.zones_built[area] = 0
    back_from_nato(game)


@kernel
def end_turn(game: State) -> None:
    """Grade a victory, and fill the turn's row in the order of `TURN_FIELDS`."""
    position = game.position
    position.task_force = position.engaged[0] = position.engaged[1] = 0
    if position.over and position.winner != UNDECIDED and game.rules.psl.graded:
        psl, rules = position.score[position.winner], game.rules.psl
        grade = Grade.SUBSTANTIAL if psl >= rules.substantial else Grade.MARGINAL
        grade = Grade.DECISIVE if psl >= rules.decisive else grade
        game.journal.metrics[Metric.WIN_MARGINAL + grade] = 1
        log(game, Event.GRADE, position.winner, (grade,))
    fields = (
        position.event,
        headcount(game, position.in_play & game.rules.government),
        headcount(game, position.in_play & game.rules.fln),
        position.stock[Stock.AP],
        position.stock[Stock.AIR],
        position.stock[Stock.HELICOPTER],
        position.stock[Stock.NAVAL],
        size(position.resettled),
        position.oas_in_play,
    )
    for index, value in enumerate(fields):
        game.journal.turn_fields[index] = value
    game.journal.marked = position.terror
    if game.journal.notes_forces:
        note_forces(game)


@apart
def note_forces(game: State) -> None:
    rules, forces = game.rules, game.position.force
    clear_forces(game, rules.scenario.areas)
    for area in range(rules.scenario.areas):
        for side, kinds in enumerate((rules.government, rules.fln)):
            force = (forces[0, area] + forces[1, area]) & kinds
            note_force(
                game, side, area, headcount(game, force), total(game, force, rules.firepower)
            )

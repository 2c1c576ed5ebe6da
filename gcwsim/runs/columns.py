"""The names and labels of the integer columns that kernels write."""

from math import inf

from gcwsim.engine.codes import TrackSource, labels
from gcwsim.engine.fields import Field
from gcwsim.engine.state import GAME_COLUMNS, PURCHASE_COLUMNS, ROLL_COLUMNS, TURN_COLUMNS
from gcwsim.games import game_of
from gcwsim.kit.protocol import Game
from gcwsim.rules.ruleset import Rules
from gcwsim.stats.intervals import Limits

UNDECIDED_LABEL = "undecided"
MARKED = TURN_COLUMNS[-1]


def ledger_column(side: str, source: str) -> str:
    return f"{side}_from_{source}"


def house_counts(source: str) -> tuple[str, str]:
    """The columns of how often a house rule acted, and of its units that could not arrive."""
    return f"times_{source}", f"units_missing_{source}"


def game_fields(game: Game, rules: Rules | None = None) -> list[Field]:
    """Outcomes, each side's points by source, the game's own counts, and any house rules'."""
    coded = {"winner": (*game.sides, UNDECIDED_LABEL), "ending": game.endings}
    ledger = [ledger_column(side, source) for side in game.sides for source in game.ledger_sources]
    names = [*_with_sides(GAME_COLUMNS, game), *ledger, *labels(game.metrics)]
    for source in game.house_sources(rules) if rules else ():
        names += [*(ledger_column(side, source) for side in game.sides), *house_counts(source)]
    return [Field(name, coded.get(name)) for name in names]


def column_limits(column: str, *variants: Rules) -> Limits:
    """What a column of `game_fields` can hold in one game, under any of these rules."""
    game = game_of(variants[0])
    turns = max(rules.values.turn_limit for rules in variants)
    top = max(map(game.top_score, variants))
    side, _, source = column.partition("_from_")
    if column in (*game.sides, "deficit"):
        return Limits(0, top)
    if side in game.sides:
        gains = source == TrackSource.BELOW_ZERO.label
        loses = source in labels(TrackSource) and not gains
        return Limits(0 if gains else -inf, 0 if loses else inf, top)
    bounded = {
        "length": Limits(min(rules.first_turn for rules in variants), turns),
        "lead_changes": Limits(0, turns),
    }
    # The rest are counts, and an unusual game is taken to count one in every turn.
    return bounded.get(column, Limits(0, inf, turns))


def turn_fields(game: Game) -> list[Field]:
    marked = next(iter(game.markers), MARKED)
    names = (marked if name == MARKED else name for name in _with_sides(TURN_COLUMNS, game))
    return [*map(Field, names), *game.turn_fields]


def largest_table(rules: Rules) -> tuple[int, int]:
    """The most columns and the most rows."""
    sizes = [(len(grid.columns), len(grid.rows)) for grid in rules.tables.values()] or [(0, 0)]
    return max(columns for columns, _ in sizes), max(rows for _, rows in sizes)


def roll_fields(game: Game) -> list[Field]:
    """`column` and `row` stay bare here, since their labels depend on the table."""
    return [*_named(ROLL_COLUMNS, game), *game.roll_fields]


def purchase_fields(game: Game) -> list[Field]:
    return [*_named(PURCHASE_COLUMNS, game), *game.purchase_fields]


def _named(columns: tuple[str, ...], game: Game) -> list[Field]:
    coded = {
        "table": Field("table", tuple(game.schema.tables)),
        "side": Field("side", game.sides),
        "region": Field("region", lambda rules: [place.name for place in game.places(rules)]),
    }
    return [coded.get(name, Field(name)) for name in columns]


def _with_sides(columns: tuple[str, ...], game: Game) -> list[str]:
    names: dict[str, str] = {}
    for index, side in enumerate(game.sides):
        names |= {f"score{index}": side, f"control{index}": f"{side}_control"}
    return [names.get(column, column) for column in columns]

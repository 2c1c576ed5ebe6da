"""The names and labels of the integer columns that kernels write."""

from gcwsim.engine.codes import Ending, labels
from gcwsim.engine.state import GAME_COLUMNS, ROLL_COLUMNS, TURN_COLUMNS
from gcwsim.games.protocol import Field, Game

UNDECIDED_LABEL = "undecided"


def ledger_column(side: str, source: str) -> str:
    return f"{side}_from_{source}"


def game_fields(game: Game) -> list[Field]:
    """Outcomes, then each side's points by source, then the game's own counts."""
    coded = {"winner": (*game.sides, UNDECIDED_LABEL), "ending": labels(Ending)}
    ledger = [ledger_column(side, source) for side in game.sides for source in game.ledger_sources]
    names = [*_with_sides(GAME_COLUMNS, game), *ledger, *labels(game.metrics)]
    return [Field(name, coded.get(name)) for name in names]


def turn_fields(game: Game) -> list[Field]:
    return [*map(Field, _with_sides(TURN_COLUMNS, game)), *game.turn_fields]


def roll_fields(game: Game) -> list[Field]:
    """`column` and `row` stay bare here, since their labels depend on the table."""
    head = {
        "table": Field("table", tuple(game.schema.tables)),
        "side": Field("side", game.sides),
        "region": Field("region", lambda rules: [place.name for place in game.places(rules)]),
    }
    return [*(head.get(name, Field(name)) for name in ROLL_COLUMNS), *game.roll_fields]


def _with_sides(columns: tuple[str, ...], game: Game) -> list[str]:
    names: dict[str, str] = {}
    for index, side in enumerate(game.sides):
        names |= {f"score{index}": side, f"control{index}": f"{side}_control"}
    return [names.get(column, column) for column in columns]

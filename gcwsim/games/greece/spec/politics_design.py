"""The Politics Table (16.5) as a designed experiment."""

from functools import partial

from gcwsim.games.greece.codes import GOVERNMENT, SIDES, Doctrine, Politics, Source, Table
from gcwsim.games.greece.spec.sheet import politics_text, politics_value
from gcwsim.kit.protocol import Factor, ForcedDesign
from gcwsim.rules.ruleset import Rules


def _printed(part: Politics, rules: Rules) -> dict[str, str | int]:
    """The results in one column of the table as it stands, edits included."""
    cells = rules.tables[Table.POLITICS.label].column(part)
    return {
        politics_text(part, value): Doctrine(value).label if part == Politics.DOCTRINE else value
        for value in sorted({politics_value(part, cell) for cell in cells})
    }


def _factor(name: str, part: Politics) -> Factor:
    return Factor(name, f"politics.{part.label}", partial(_printed, part))


POLITICS_DESIGN = ForcedDesign(
    table=Table.POLITICS.label,
    side=SIDES[GOVERNMENT],
    crossed=(_factor("doctrine", Politics.DOCTRINE), _factor("spending limit", Politics.LIMIT)),
    alone=(
        _factor("duration", Politics.DURATION),
        Factor(
            "rolls", "politics.rolls", lambda _: {way: way for way in ("independent", "linked")}
        ),
    ),
    outlays={"spending": Source.MOBILIZATION.label, "garrison penalties": Source.GARRISON.label},
)

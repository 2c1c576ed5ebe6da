"""What a designer's modifiers do to a table, exactly."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from gcwsim.analysis.exact_match import dice_of
from gcwsim.rules.modifiers import (
    NO_EFFECT,
    Effect,
    Modifier,
    die_range,
    on_table,
    standing_effect,
    total,
)
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.exact import analyse
from gcwsim.tables.meaning import NUMBERS, Figure, Study


def modifier_studies(rules: Rules) -> Iterator[Study]:
    """For each table that has modifiers, what each column is worth under each of them."""
    for name, grid in rules.tables.items():
        if not (modifiers := on_table(rules.values, name)):
            continue
        standing = standing_effect(rules.values, name)
        cases = {"no modifier": NO_EFFECT}
        if standing != NO_EFFECT:
            cases[f"always: {standing}"] = standing
        for modifier in modifiers:
            if modifier.conditions.keys() - {"table"}:
                effect = _with_implied(modifier, modifiers)
                others = ", and others that then apply" if effect != modifier.effect else ""
                cases[modifier.in_words(with_table=False) + others] = effect
        for die in die_range(rules.values, name):
            if die not in {effect.die for effect in cases.values()}:
                cases[f"several together: {Effect(die, 0)}"] = Effect(die, standing.shift)
        measure = rules.schema.exact.meaning(rules, name, grid).better or NUMBERS
        rows: list[list[Figure]] = [
            [words, *effect, *_means(rules, name, effect)] for words, effect in cases.items()
        ]
        yield Study(
            f"modifiers-{name}",
            f"What each modifier does to the {grid.title}: expected {measure.name}",
            ["modifier", "die", "shift", *grid.columns],
            rows,
            "Each column is the one reached before any shift. A roll or a shift past the end of "
            "the table stops there. For all the chances of one line, give `gcwsim tables` its "
            "--modifier and --shift, which are added to any that always apply.",
            [name],
        )


def _with_implied(modifier: Modifier, on_its_table: Sequence[Modifier]) -> Effect:
    """A modifier never comes without those that ask for only some of the same conditions."""
    met = modifier.conditions.items() | {("table", each.table) for each in on_its_table}
    return total([each for each in on_its_table if each.conditions.items() <= met])


def standing_notes(rules: Rules, names: list[str]) -> list[str]:
    return [
        f"the odds of the {rules.tables[name].title} include its modifier of {effect}, which "
        "always applies"
        for name in names
        if (effect := standing_effect(rules.values, name)) != NO_EFFECT
    ]


def _means(rules: Rules, name: str, effect: Effect) -> list[Fraction | None]:
    grid = rules.tables[name]
    meaning = rules.schema.exact.meaning(rules, name, grid)
    columns = analyse(
        grid,
        dice_of(rules, name),
        modifier=effect.die,
        shift=effect.shift,
        legend=meaning.better.values if meaning.better else None,
        codes=meaning.codes or (),
    )
    return [column.mean for column in columns]

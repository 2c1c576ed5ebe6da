"""What a designer should know of how the house rules fared in some games."""

from collections.abc import Callable, Iterator

from gcwsim.games import game_of
from gcwsim.rules.house_rules import named_rules
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.unit_rows import counts_of
from gcwsim.runs.columns import house_counts
from gcwsim.stats.figures import counted, percent

MANY_MISSING = 0.05


def house_notes(rules: Rules, games: int, mean: Callable[[str], float]) -> Iterator[str]:
    """`mean` takes a column of `Run.games`."""
    sources = game_of(rules).house_sources(rules)
    for source, (name, rule) in zip(sources, named_rules(rules.values).items(), strict=True):
        acts, missing = map(mean, house_counts(source))
        due = acts * sum(sum(counts_of(row).values()) for row in rule.given("units"))
        if not acts:
            yield f"'{name}' never acted in {counted(games, 'game')}"
        elif missing > MANY_MISSING * due:
            share = f"{percent(missing / due, 0)} of the units of '{name}'"
            yield (
                f"{share} could not arrive, and a replay says why; players build from the same "
                "counters, so you may need to raise those"
            )
